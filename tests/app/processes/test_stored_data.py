"""Databases and backups of every format version open, whole."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.installation import Installation
from tests.services import postgresql_server
from tests.support import ROOT

VERSIONS = sorted(path.parent for path in (ROOT / "tests" / "app" / "stored").glob("*/backup.zip"))
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}
# A restore asks for a retrain.
RESTORE_CHANGES = {"revision", "oldest_revision", "retrain_after"}


def rows_of(backup):
    with zipfile.ZipFile(backup) as archive:
        return {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{name}.jsonl").splitlines()
            ]
            for name, table in json.loads(archive.read("manifest.json"))["tables"].items()
        }


def assert_holds_all_of(installation, stored):
    """Returns the backup that it judged by."""
    installation.run("backup", backup := installation.folder / "backup.zip")
    now = rows_of(backup)
    for table, rows in rows_of(stored).items():
        by_id = {row["id"]: row for row in now[table]}
        for row in rows:
            kept = {column: value for column, value in row.items() if column not in RESTORE_CHANGES}
            assert {column: by_id[row["id"]][column] for column in kept} == kept, table
    return backup


def load_database(installation, version):
    installation.data.mkdir()
    with closing(sqlite3.connect(installation.data / "annotator.sqlite3")) as database:
        database.executescript((version / "database.sql").read_text())


def test_there_is_stored_data():
    assert len(rows_of(VERSIONS[0] / "backup.zip")["annotation"]) == 8


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_a_stored_database_opens_and_its_lost_snapshots_are_rebuilt(tmp_path, version):
    with Installation(tmp_path, **EMBEDDED) as installation:
        load_database(installation, version)
        api = installation.api("newcomer")
        assert_holds_all_of(installation, version / "backup.zip")
        installation.up()
        words = api.tokens(1, "सोना")
        assert [word["senses"] for word in words] == [["gold"], ["gold"], ["sleep"]]
        assert api.call("GET", f"tokens/{words[0]['id']}/suggestions/")["senses"]
        api.settled(1)
        assert api.call("GET", f"tokens/{words[0]['id']}/suggestions/")["snapshot"]


@pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)
def test_a_backup_from_sqlite_restores_into_postgresql_and_back(tmp_path, version):
    stored = backup = version / "backup.zip"
    with postgresql_server() as postgresql:
        for name, url in (("team", postgresql.url), ("embedded", "")):
            with Installation(tmp_path / name, DATABASE_URL=url, REDIS_URL="") as installation:
                installation.run("restore", backup)
                backup = assert_holds_all_of(installation, stored)
                installation.run("create-user", f"new-on-{name}", "--token")


def test_a_sqlite_database_is_copied_before_it_is_migrated(tmp_path):
    with Installation(tmp_path, **EMBEDDED) as installation:
        load_database(installation, VERSIONS[0])
        installation.run("migrate", "sessions", "zero")
        installation.up()
        (copy,) = installation.data.glob("before-upgrade-*.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM annotator_annotation").fetchone() == (8,)
        assert database.execute("SELECT count(*) FROM django_migrations WHERE app = 'sessions'").fetchone() == (0,)
