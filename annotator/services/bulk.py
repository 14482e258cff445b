"""Writing rows several times faster than the ORM does."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, groupby
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.backends.utils import CursorWrapper

from annotator.queries.batching import ROWS_PER_TRANSACTION, batches

_ROWS_PER_STATEMENT = 100
_FEW_ROWS = 3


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
            _insert_many_a_statement(cursor, target, len(names), [row + defaults for row in rows])


def _insert_many_a_statement(cursor: CursorWrapper, target: str, width: int, rows: list[tuple[Any, ...]]) -> None:
    """OR FAIL spares SQLite a journal for each statement. On an error the whole transaction is undone anyway."""
    one_row = f"({', '.join(['%s'] * width)})"
    for size, groups in groupby(batches(rows, _ROWS_PER_STATEMENT), len):
        values = [list(chain.from_iterable(group)) for group in groups]
        cursor.executemany(f"INSERT OR FAIL INTO {target} VALUES {', '.join([one_row] * size)}", values)


def insert_objects(objects: Sequence[models.Model], *, unless_present: bool = False) -> None:
    """Like `bulk_create`, for the few rows of a save, where that spends most of its time on building the statement."""
    database = connections[DEFAULT_DB_ALIAS]
    for batch in batches(objects, _ROWS_PER_STATEMENT):
        target, fields = _columns_of(type(batch[0]))
        one_row = f"({', '.join(['%s'] * len(fields))})"
        ending = "ON CONFLICT DO NOTHING" if unless_present else "RETURNING id"
        values = [field.get_db_prep_save(getattr(each, field.attname), database) for each in batch for field in fields]
        with database.cursor() as cursor:
            cursor.execute(f"INSERT INTO {target} VALUES {', '.join([one_row] * len(batch))} {ending}", values)
            for each, (row_id,) in zip(batch, [] if unless_present else sorted(cursor.fetchall()), strict=False):
                each.pk, each._state.adding, each._state.db = row_id, False, database.alias


@cache
def _columns_of(model: type[models.Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    return f"{model._meta.db_table} ({names})", fields


def update_rows(model: type[models.Model], ids: Iterable[int], **values: Any) -> None:
    """Like `update`, which also spends most of its time on building the statement."""
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in _columns_of(model)[1] if field.name in values]
    changes = ", ".join(f"{database.ops.quote_name(field.column)} = %s" for field in fields)
    stored = [field.get_db_prep_save(values[field.name], database) for field in fields]
    for batch in batches(ids):
        among = ", ".join(["%s"] * len(batch))
        with database.cursor() as cursor:
            cursor.execute(f"UPDATE {model._meta.db_table} SET {changes} WHERE id IN ({among})", [*stored, *batch])


def execute_each(statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """For a row or two, PostgreSQL's `executemany` costs more than it saves."""
    with connection.cursor() as cursor:
        if len(rows) > _FEW_ROWS:
            cursor.executemany(statement, rows)
        else:
            for row in rows:
                cursor.execute(statement, row)


def refresh_statistics(model: type[models.Model], *columns: str) -> None:
    """After many new rows. PostgreSQL takes a minute to notice, and until then may scan instead of using an index."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            names = ", ".join(map(connection.ops.quote_name, columns))
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {model._meta.db_table} ({names})")


def delete_rows(rows: models.QuerySet[Any]) -> None:
    """Like `delete`, but without making an object of each row. All that points at the rows goes too."""
    for link in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(link, models.ManyToOneRel) and link.on_delete is not models.DO_NOTHING:
            link.field.model._default_manager.filter(**{f"{link.field.name}__in": rows}).delete()
    rows._raw_delete(rows.db)


def delete_in_batches(rows: models.QuerySet[Any], size: int = ROWS_PER_TRANSACTION) -> None:
    while ids := list(rows.values_list("pk", flat=True)[:size]):
        rows.model._default_manager.filter(pk__in=ids).only("pk").delete()
