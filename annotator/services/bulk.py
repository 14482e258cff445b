"""Writing many rows at once, several times faster than `bulk_create`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models, transaction

T = TypeVar("T")

# Small enough that a save never waits long for SQLite's one write lock.
ROWS_PER_TRANSACTION = 4000


def batches(items: Iterable[T], size: int = ROWS_PER_TRANSACTION) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_rows(model: type[models.Model], columns: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert values as the database takes them. The columns left out get their defaults."""
    omitted = [field for field in model._meta.concrete_fields if field.column not in columns and not field.primary_key]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in omitted)
    names = [connection.ops.quote_name(name) for name in (*columns, *(str(field.column) for field in omitted))]
    target = f"{model._meta.db_table} ({', '.join(names)})"
    with transaction.atomic(savepoint=False), connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + defaults)
        else:
            placeholders = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {target} VALUES ({placeholders})", [row + defaults for row in rows])


def delete_in_batches(rows: models.QuerySet[Any], size: int = ROWS_PER_TRANSACTION) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:size]):
        rows.model._default_manager.filter(pk__in=ids).only("pk").delete()
