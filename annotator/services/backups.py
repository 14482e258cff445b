"""Backups: a zip with a manifest, and a JSON line for each row of each table. Any database reads any other's."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import orjson
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.models import Max
from django.utils import timezone

from annotator.errors import Refused
from annotator.models import Heartbeat, LoginFailure, Project, Snapshot, User
from annotator.queries.batching import ROWS_PER_TRANSACTION, batches
from annotator.services.bulk import insert_rows
from annotator.services.training import revise_project
from wsdcore.records import Progress, ignore_progress

FORMAT = "sense-annotator-backup"
VERSION = 1
MANIFEST = "manifest.json"
# Nobody entered these, and they come back by themselves.
LEFT_OUT = (Snapshot, Heartbeat, LoginFailure)

Table = type[models.Model]


def _tables() -> dict[str, Table]:
    everything = apps.get_app_config("annotator").get_models(include_auto_created=True)
    return {str(model._meta.model_name): model for model in everything if model not in LEFT_OUT}


def _fields(model: Table) -> dict[str, "models.Field[Any, Any]"]:
    """The primary key comes first."""
    fields = sorted(model._meta.concrete_fields, key=lambda field: not field.primary_key)
    return {field.attname: field for field in fields if field.related_model not in LEFT_OUT}


def write_backup(path: Path, progress: Progress = ignore_progress) -> None:
    """The file appears only when whole, and only its owner can read it."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as draft:
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, _one_moment():
            _write_tables(archive, progress)
        draft.flush()
        finished = Path(f"{draft.name}.whole")
        finished.hardlink_to(draft.name)
    finished.replace(path)


@contextmanager
def _one_moment() -> Iterator[None]:
    """A reading transaction that holds up no writer. `atomic` would take SQLite's write lock."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_tables(archive: zipfile.ZipFile, progress: Progress) -> None:
    tables = _tables()
    counts = {name: model._default_manager.count() for name, model in tables.items()}
    listed = {name: {"columns": list(_fields(model)), "rows": counts[name]} for name, model in tables.items()}
    archive.writestr(
        MANIFEST, orjson.dumps({"format": FORMAT, "version": VERSION, "made": timezone.now(), "tables": listed})
    )
    written = 0
    for name, model in tables.items():
        rows = model._default_manager.order_by("pk").values_list(*_fields(model))
        with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
            remaining = rows
            while batch := list(remaining[: _batch_size(model)]):
                member.write(b"\n".join(map(orjson.dumps, batch)) + b"\n")
                remaining, written = rows.filter(pk__gt=batch[-1][0]), written + len(batch)
                progress(written / sum(counts.values()))


def _batch_size(model: Table) -> int:
    """One JSON value may hold thousands of words."""
    has_json = any(isinstance(field, models.JSONField) for field in _fields(model).values())
    return ROWS_PER_TRANSACTION // 20 if has_json else ROWS_PER_TRANSACTION


def restore_backup(path: Path, *, overwrite: bool = False, progress: Progress = ignore_progress) -> None:
    """All of it, or nothing changes."""
    try:
        with zipfile.ZipFile(path) as archive, transaction.atomic():
            listed = _read_manifest(archive)
            if not overwrite and (User.objects.exists() or Project.objects.exists()):
                raise Refused("This installation already has data. To replace all of it, add --overwrite.")
            replaced = Project.objects.aggregate(newest=Max("revision", default=0))["newest"]
            _empty_database()
            _load_tables(archive, listed, progress)
            # A running server keeps what it has read by revision, so none may come round again.
            Project.objects.filter(revision__lt=replaced).update(revision=replaced)
            for project in Project.objects.all():
                revise_project(project, retire_snapshots=True)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError) as error:
        raise Refused(f"{path} is damaged, or is not a backup: {error}") from error
    except (IntegrityError, DataError) as error:
        raise Refused(f"The rows in {path} do not fit together: {error}") from error


def _read_manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    manifest = orjson.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise ValueError("its manifest is another program's")
    tables = _tables()
    known = all(
        name in tables and set(table["columns"]) <= _fields(tables[name]).keys()
        for name, table in manifest["tables"].items()
    )
    if manifest["version"] > VERSION or not known:
        raise Refused("This backup was made by a later release. Upgrade Sense Annotator, then restore it.")
    return dict(manifest["tables"])


def _empty_database() -> None:
    # Snapshots' ids go on rising, so that no running server takes its loaded model for a restored project's.
    emptied: list[Table] = [*_tables().values(), *LEFT_OUT, Session]
    names = [model._meta.db_table for model in emptied]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))


def _load_tables(archive: zipfile.ZipFile, listed: dict[str, Any], progress: Progress) -> None:
    tables, total, loaded = _tables(), sum(table["rows"] for table in listed.values()), 0
    for name, table in listed.items():
        model = tables[name]
        fields = [_fields(model)[column] for column in table["columns"]]
        with archive.open(f"{name}.jsonl") as member:
            rows = map(_row_reader(fields), io.BufferedReader(member))  # type: ignore[type-var]
            for batch in batches(rows, _batch_size(model)):
                insert_rows(model, [str(field.column) for field in fields], batch)
                loaded += len(batch)
                progress(loaded / total)
        if model._default_manager.count() != table["rows"]:
            raise ValueError(f"rows of the table {name} are missing")
    # Before the sequences move, as a rollback would not move them back.
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _row_reader(fields: list["models.Field[Any, Any]"]) -> Callable[[bytes], tuple[Any, ...]]:
    as_in_json = (models.IntegerField, models.TextField, models.CharField, models.BooleanField, models.ForeignKey)
    converted = [(place, field) for place, field in enumerate(fields) if not isinstance(field, as_in_json)]
    database = transaction.get_connection()

    def read(line: bytes) -> tuple[Any, ...]:
        row = orjson.loads(line)
        if len(row) != len(fields):
            raise ValueError("a row has the wrong number of values")
        for place, field in converted:
            row[place] = field.get_db_prep_save(field.to_python(row[place]), database)
        return tuple(row)

    return read
