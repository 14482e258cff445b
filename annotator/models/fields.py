from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

SENSE_SEPARATOR = "\t"


class KeyField(models.TextField[str, str]):
    """Text that compares byte by byte on every database, which is also the quickest to index."""

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return 'text COLLATE "C"' if connection.vendor == "postgresql" else "text"

    def get_internal_type(self) -> str:
        """For a type that it knows, `bulk_create` casts to an array of `db_type`, which cannot name a collation."""
        return "KeyField"


def split_senses(stored: str) -> tuple[str, ...]:
    return tuple(stored.split(SENSE_SEPARATOR)) if stored else ()


class SensesField(models.Field[Iterable[str], tuple[str, ...]]):
    """A tuple of sense ids in one column, so that a tag is compared, indexed and copied as one value."""

    db_type = KeyField.db_type

    def from_db_value(self, value: str | None, *_: Any) -> tuple[str, ...] | None:
        return None if value is None else split_senses(value)

    def to_python(self, value: Any) -> tuple[str, ...]:
        return split_senses(value) if isinstance(value, str) else tuple(value)

    def get_prep_value(self, value: Any) -> str | None:
        return value if value is None or isinstance(value, str) else SENSE_SEPARATOR.join(value)

    def value_to_string(self, obj: models.Model) -> str:
        return SENSE_SEPARATOR.join(self.value_from_object(obj))


def denormalised(model: str) -> Any:
    """A link that repeats what another link implies. It has no index and no check, which would slow imports."""
    return models.ForeignKey(model, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+")
