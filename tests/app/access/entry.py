from collections.abc import Callable
from dataclasses import dataclass, field

# Each role may do all that those before it may. An outsider is logged in, and leads another project.
ROLES = ("stranger", "outsider", "annotator", "lead", "admin")


@dataclass(frozen=True)
class Entry:
    """One method of one route, and the least role that may use it.

    `arguments` makes the route's arguments other than `project_id`, and `body` the request's data. Each is given the
    world: `project` (with BANK_INVENTORY and a little text), `token`, `job`, `user` (the caller), and the cast by name.
    """

    route: str
    least: str
    method: str = "GET"
    arguments: Callable = field(default=lambda world: {})
    body: Callable = field(default=lambda world: {})
    personal: bool = False
    """It belongs to no project, so an outsider is no different from an annotator."""
