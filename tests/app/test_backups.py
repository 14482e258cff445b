import zipfile
from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest
from django.db import connection

from annotator.errors import Refused
from annotator.models import Annotation, Answer, Project, Token
from annotator.queries.senses import sense_details
from annotator.services.backups import MANIFEST, restore_backup, write_backup
from annotator.services.proposals import propose_sense
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(project, annotator, tmp_path):
    add_inventory(project)
    add_corpus(project, conllu("the bank/money closed", "we sat on the bank"))
    tag(annotator, tokens_of(project, "bank")[1], "river", note="line one\nline two 😀")
    write_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def rewritten(backup, name, change):
    path = backup.with_name("changed.zip")
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(path, "w") as target:
        for member in source.namelist():
            target.writestr(member, change(source.read(member)) if member == name else source.read(member))
    return path


def test_restore_overwrites_only_when_told_and_work_goes_on(project, annotator, backup):
    tag(annotator, tokens_of(project, "sat")[0], "sit")
    with pytest.raises(Refused, match="--overwrite"):
        restore_backup(backup)
    assert Annotation.objects.count() == 2
    restore_backup(backup, overwrite=True)
    assert Annotation.objects.get().note == "line one\nline two 😀"
    tag(annotator, tokens_of(project, "closed")[0], "close")
    run_jobs()
    assert Project.objects.get().snapshot.tag_count == 3


def test_a_running_server_keeps_nothing_from_before_a_restore(project, annotator, backup):
    propose_sense(project, annotator, "later", "bank", "added after the backup")
    assert sense_details(Project.objects.get(), ["later"])["later"]["status"] == "proposed"
    restore_backup(backup, overwrite=True)
    assert sense_details(Project.objects.get(), ["later"])["later"]["status"] == "bare"


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        (MANIFEST, lambda text: orjson.dumps(orjson.loads(text) | {"version": 99}), "later release"),
        (MANIFEST, lambda text: b"[]", "not a backup"),
        ("token.jsonl", lambda text: text.partition(b"\n")[2], "missing"),
        ("annotation.jsonl", lambda text: text[:20], "damaged"),
        ("user.jsonl", lambda text: b"[9999" + text.lstrip(b"[0123456789"), "do not fit"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, name, change, cause):
    before = list(Token.objects.order_by("id").values())
    with pytest.raises(Refused, match=cause):
        restore_backup(rewritten(backup, name, change), overwrite=True)
    assert list(Token.objects.order_by("id").values()) == before


def test_a_backup_is_of_one_moment_and_holds_up_no_save(project, annotator, backup):
    senses = iter(range(1000))

    def save():
        tag(annotator, tokens_of(project, "sat")[0], f"s{next(senses)}")
        connection.close()

    with ThreadPoolExecutor(1) as other_connection:
        write_backup(backup, lambda share: other_connection.submit(save).result(10))
    assert Annotation.objects.count() > 5
    restore_backup(backup, overwrite=True)
    assert (Annotation.objects.count(), Answer.objects.count(), Project.objects.get().log_number) == (1, 1, 1)
    assert tokens_of(project, "sat")[0].senses == ()
    assert backup.stat().st_mode & 0o077 == 0
