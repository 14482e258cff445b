"""Queries whose SQL is built once. On the tagging page, building a query takes five times as long as running it."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, NoReturn, ParamSpec, get_args, get_type_hints

import orjson
from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

P = ParamSpec("P")

# No row has such an id, so where one turns up among the parameters, an argument goes.
_FIRST_MARK = 2**62


def prepared(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """Turn a function that returns a `values_list` into one that returns its rows, as tuples.

    It is called once, with stand-ins, so it must build the same query whatever its arguments and the time. Each
    argument is positional: a model instance of which only the id is used, an `int`, or a `Collection` of `int` or
    `str` for `__in`.
    """
    kinds = [kind for name, kind in get_type_hints(build).items() if name != "return"]

    @cache
    def compiled() -> tuple[Any, str, tuple[Any, ...]]:
        marks = range(_FIRST_MARK, _FIRST_MARK + len(kinds))
        with connection.execute_wrapper(_refuse_query):
            compiler = build(*map(_stand_in, kinds, marks)).query.get_compiler(connection.alias)  # type: ignore[call-arg]
            sql, parameters = compiler.as_sql()
        if not set(marks) <= {parameter for parameter in parameters if isinstance(parameter, int)}:
            raise TypeError(f"{build.__name__} must use each of its arguments as it is.")
        return compiler, sql, tuple(parameters)

    @wraps(build)
    def rows(*arguments: P.args, **_: P.kwargs) -> list[tuple[Any, ...]]:
        compiler, sql, parameters = compiled()
        values = dict(enumerate(map(_value, arguments), _FIRST_MARK))
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[p] if isinstance(p, int) and p >= _FIRST_MARK else p for p in parameters])
            return list(compiler.results_iter([cursor.fetchall()], tuple_expected=True))

    return rows


def _stand_in(kind: Any, mark: int) -> Any:
    if kind is int:
        return mark
    if not get_args(kind):
        return kind.from_db(connection.alias, ["id"], [mark])
    if connection.vendor == "postgresql":
        return RawSQL(f"SELECT unnest(%s::{'bigint' if get_args(kind) == (int,) else 'text'}[])", [mark])
    return RawSQL("SELECT value FROM json_each(%s)", [mark])


def _value(argument: Any) -> Any:
    if isinstance(argument, int):
        return argument
    if isinstance(argument, Model):
        return argument.pk
    return list(argument) if connection.vendor == "postgresql" else orjson.dumps(list(argument)).decode()


def _refuse_query(*_: Any) -> NoReturn:
    raise TypeError("A prepared query may not read the database, or any field but the id, while it is built.")
