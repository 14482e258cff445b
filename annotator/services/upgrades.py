"""Bringing the database to this release's schema."""

import fcntl
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def upgrade_database() -> Path | None:
    """Migrate if need be. A SQLite database that was in use is copied first, and the copy's path is returned."""
    with (settings.DATA_DIR / "upgrade.lock").open("w") as lock:
        # `up` and `create-user` are often started together on an empty folder.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_up_to_date():
            return None
        copy = _copy_sqlite() if connection.vendor == "sqlite" and connection.introspection.table_names() else None
        call_command("migrate", verbosity=0, skip_checks=True)
    return copy


def _copy_sqlite() -> Path:
    path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
