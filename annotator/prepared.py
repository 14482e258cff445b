"""Queries that are built, and planned, once. On the tagging page, either takes longer than running them."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, wraps
from typing import Any, NoReturn, ParamSpec, TypeVar, get_args, get_type_hints
from uuid import UUID, uuid4
from weakref import WeakKeyDictionary

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

P = ParamSpec("P")
M = TypeVar("M", bound=Model)

# No row has such an id, so where one turns up among the parameters, an argument goes.
_FIRST_MARK = 2**62
_LARGEST_ID = 2**63 - 1
_SQL_TYPES = {str: "text", UUID: "uuid"}

_statements_of_connection: WeakKeyDictionary[Any, set[str]] = WeakKeyDictionary()


def prepared(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """Turn a function that returns a `values_list` into one that returns its rows, as tuples.

    It is called once, with stand-ins, so it must build the same query whatever its arguments and the time. Each
    argument is positional: a model instance of which only the id is used, an `int`, a `str`, or a `Collection` of
    `int`, `str` or `UUID` for `__in`. One plan serves all arguments, so the query should be a look-up by index.
    """
    statement = cache(lambda: _Statement(build))

    @wraps(build)
    def rows(*arguments: P.args, **_: P.kwargs) -> list[tuple[Any, ...]]:
        return statement().rows(arguments)

    return rows


def prepared_objects(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """The same for a function that returns whole objects, perhaps annotated."""
    statement = cache(lambda: _Statement(build))

    @wraps(build)
    def objects(*arguments: P.args, **_: P.kwargs) -> list[M]:
        return list(map(statement().object_from, statement().rows(arguments)))

    return objects


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._kinds = [kind for name, kind in get_type_hints(build).items() if name != "return"]
        marks = range(_FIRST_MARK, _FIRST_MARK + len(self._kinds))
        with connection.execute_wrapper(_refuse_query):
            self._compiler: Any = build(*map(_stand_in, self._kinds, marks)).query.get_compiler(connection.alias)
            self._sql, parameters = self._compiler.as_sql()
        places = {str(mark): place for place, mark in enumerate(marks)}
        # Each with the place of the argument that it stands for, or None if it is a constant.
        self._parameters = [(parameter, places.get(str(parameter))) for parameter in parameters]
        if not places.keys() <= set(map(str, parameters)):
            raise TypeError(f"{build.__name__} must use each of its arguments as it is.")
        self._converters = self._compiler.get_converters([column for column, *_ in self._compiler.select])
        self._name = f"{build.__name__}_{uuid4().hex[:8]}"

    def rows(self, arguments: Sequence[Any]) -> list[tuple[Any, ...]]:
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            if database.vendor == "postgresql":
                self._prepare(database.connection)
                values = [_value(argument, _array) for argument in arguments]
                cursor.execute(f"EXECUTE {self._name} ({', '.join(['%s'] * len(values))})", values)
            else:
                values = [_value(argument, _json) for argument in arguments]
                cursor.execute(self._sql, [value if at is None else values[at] for value, at in self._parameters])
            rows: list[tuple[Any, ...]] = cursor.fetchall()
        return list(map(tuple, self._compiler.apply_converters(rows, self._converters))) if self._converters else rows

    def object_from(self, row: tuple[Any, ...]) -> Any:
        model = self._compiler.query.model
        found = model.from_db(connection.alias, None, row[: len(model._meta.concrete_fields)])
        for name, column in self._compiler.annotation_col_map.items():
            setattr(found, name, row[column])
        return found

    def _prepare(self, session: Any) -> None:
        """SQLite keeps its plans by itself. PostgreSQL, unless told not to, would plan anew for each list of ids."""
        known = _statements_of_connection.setdefault(session, set())
        if self._name not in known:
            sql = self._sql % tuple(
                connection.ops.compose_sql("%s", [constant]) if place is None else f"${place + 1}"  # type: ignore[attr-defined]
                for constant, place in self._parameters
            )
            statement = f"PREPARE {self._name} ({', '.join(map(_sql_type, self._kinds))}) AS {sql}"
            with connection.wrap_database_errors:
                session.execute(f"SET plan_cache_mode = force_generic_plan; {statement}")
            known.add(self._name)


def _sql_type(kind: Any) -> str:
    return f"{_sql_type(*get_args(kind))}[]" if get_args(kind) else _SQL_TYPES.get(kind, "bigint")


def _stand_in(kind: Any, mark: int) -> Any:
    if kind in (int, str):
        return kind(mark)
    if not get_args(kind):
        return kind.from_db(connection.alias, ["id"], [mark])
    if connection.vendor == "postgresql":
        # The limit cuts nothing. It makes the planner expect one item, and so look each up instead of scanning.
        return RawSQL("SELECT unnest(%s) LIMIT cardinality(%s)", [mark, mark])
    return RawSQL("SELECT value FROM json_each(%s)", [mark])


def _value(argument: Any, as_text: Callable[[Any], str]) -> Any:
    if isinstance(argument, int):
        # A number from a URL may be too large for the database, and is then no row's id.
        return min(argument, _LARGEST_ID)
    if isinstance(argument, str):
        return argument
    return argument.pk if isinstance(argument, Model) else as_text(argument)


def _json(items: Collection[Any]) -> str:
    return orjson.dumps([item.hex if isinstance(item, UUID) else item for item in items]).decode()


def _array(items: Collection[Any]) -> str:
    """psycopg takes several times as long over a list."""
    escaped = [str(item).replace("\\", "\\\\").replace('"', '\\"') for item in items]
    return '{"' + '","'.join(escaped) + '"}' if escaped else "{}"


def _refuse_query(*_: Any) -> NoReturn:
    raise TypeError("A prepared query may not read the database, or any field but the id, while it is built.")
