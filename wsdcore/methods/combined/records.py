"""Dataclasses of arrays: saving them, and treating their fields as the columns of a table."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, get_args, get_type_hints

import numpy as np

from wsdcore.methods.arrays import Flags, Ints

Record = TypeVar("Record", bound=Any)


def state_of(record: Any) -> dict[str, Any]:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {name: state_of(value) if is_dataclass(value) else value for name, value in values.items()}


def restored(kind: type[Record], state: Mapping[str, Any]) -> Record:
    values = {}
    for name, hint in get_type_hints(kind).items():
        inner = next((each for each in (hint, *get_args(hint)) if isinstance(each, type) and is_dataclass(each)), None)
        values[name] = restored(inner, state[name]) if inner and state[name] is not None else state[name]
    record: Record = kind(**values)
    return record


def take(table: Record, rows: Ints | Flags) -> Record:
    return replace(table, **{field.name: getattr(table, field.name)[rows] for field in fields(table)})


def joined(tables: Sequence[Record]) -> Record:
    names = [field.name for field in fields(tables[0])]
    return replace(tables[0], **{name: np.concatenate([getattr(table, name) for table in tables]) for name in names})
