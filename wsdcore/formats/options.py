"""What the person who brings a file may say about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from wsdcore.records import Outcome

DEFAULT_OUTCOMES: Mapping[str, Outcome] = MappingProxyType(
    {"non-content-word": Outcome.NO_TAG, "sense-not-found": Outcome.NO_SENSE}
)


@dataclass(frozen=True)
class ReadOptions:
    """Every field is JSON, so `ReadOptions(**json)` undoes `dataclasses.asdict`."""

    format: str = ""
    """A name in `CORPUS_FORMATS` or `INVENTORY_FORMATS`; if empty, the file's content decides."""
    encoding: str = "utf-8"
    """A byte order mark overrides it."""
    outcomes: Mapping[str, Outcome] = field(default_factory=lambda: dict(DEFAULT_OUTCOMES))
    """The tag values that are not senses."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """For a table: the header of the column that plays each role, where it is not a usual one."""
    layer: str = ""
    """For WebAnno TSV: the `layer|feature` that holds the sense."""
