"""Keys under which a process may keep what it has read. Each has a creation time, since a restore reuses ids."""

from datetime import datetime

from annotator.models import Inventory, Project

CHANGES_PER_ERA = 200


def inventory_version(inventory: Inventory, project: Project) -> tuple[datetime, int]:
    """An upload never changes; the added senses may with every revision."""
    return inventory.created_at, project.revision if inventory.added else 0


def tags_version(project: Project) -> tuple[datetime, int, int]:
    """For what may lag a little behind the final tags. It changes often while a project is young, then steadily."""
    changes = project.log_number
    return project.created_at, project.revision, changes.bit_length() + changes // CHANGES_PER_ERA
