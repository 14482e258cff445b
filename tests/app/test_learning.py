"""How a tag becomes a better suggestion."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.models import JobKind, JobState, Project, Purpose
from annotator.queries.training import training_data
from annotator.services.imports import import_corpus
from annotator.services.jobs import claim_job
from annotator.services.projects import update_project
from annotator.services.running import run_job
from annotator.services.serving import loaded_models
from annotator.services.training import revise_project, run_retrain
from tests.support import BANK_INVENTORY, add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of
from wsdcore.methods import METHODS
from wsdcore.records import ignore_progress

TEXT = conllu(*["we sat on the bank"] * 4, "the boat/boat left", "two boats left the shore")


@pytest.fixture
def banks(project):
    add_inventory(project)
    add_corpus(project, TEXT)
    return tokens_of(project, "bank")


@pytest.fixture
def suggested(client_of, annotator):
    client = client_of(annotator)
    return lambda token: client.get(f"/api/v1/tokens/{token.id}/suggestions/").json()


def first(answer):
    return answer["senses"][0]["id"]


@pytest.mark.parametrize("method", ["combined", "cbl", "mfs"])
def test_a_tag_and_its_undo_count_from_the_next_request(project, admin, annotator, banks, suggested, method):
    update_project(project, admin, method=method)
    run_jobs()
    before = suggested(banks[-1])
    tag(annotator, banks[0], "river")
    after = suggested(banks[-1])
    assert (first(after), after["snapshot"]) == ("river", before["snapshot"])
    assert after["senses"] != before["senses"]
    tag(annotator, banks[0])
    assert suggested(banks[-1]) == before


def test_an_undo_also_takes_back_what_a_snapshot_learnt(project, admin, annotator, banks, suggested):
    update_project(project, admin, method="mfs")
    tag(annotator, banks[0], "river")
    run_jobs()
    assert first(suggested(banks[-1])) == "river"
    tag(annotator, banks[0])
    assert first(suggested(banks[-1])) == "money"


def test_an_imports_tags_count_before_its_retrain_ends(project, suggested):
    add_inventory(project)
    text = ContentFile(conllu(*["a bank/river"] * 5, "the bank").encode(), name="text.conllu")
    run_job(import_corpus(project, None, [text]).id)
    assert first(suggested(tokens_of(project, "bank")[-1])) == "river"


def test_a_word_never_tagged_gets_suggestions(project, banks, suggested):
    assert first(suggested(tokens_of(project, "boats")[0])) == "boat"


@pytest.mark.parametrize("method", ["combined", "cbl"])
def test_the_app_and_wsd_give_the_same_answers(project, admin, suggested, tmp_path, method):
    files = {
        "inventory.tsv": BANK_INVENTORY,
        "tagged.conllu": conllu("we sat on the bank/river", "the bank/money closed", "a boat/boat left"),
        "text.conllu": conllu("boats left the bank", "we sat on the shore"),
        "raw.conllu": conllu("they sat on the grass"),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    update_project(project, admin, method=method)
    add_inventory(project)
    add_corpus(project, files["tagged.conllu"], "tagged.conllu")
    text = add_corpus(project, files["text.conllu"], "text.conllu").result["corpus"]
    add_corpus(project, files["raw.conllu"], "raw.conllu", purpose=Purpose.RAW)

    options = (
        f"--tagged tagged.conllu --raw raw.conllu --inventory inventory.tsv --encoder none --top 9 --method {method}"
    )
    command = [Path(sys.executable).parent / "wsd", "suggest", "text.conllu", *options.split()]
    lines = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout.splitlines()
    rows = [json.loads(line) for line in lines]
    assert any(row["senses"] for row in rows)
    for row in rows:
        tokens = tokens_of(project, row["form"])
        (token,) = [t for t in tokens if t.corpus_id == text and t.sentence.name == row["sentence"]]
        in_app = suggested(token)["senses"]
        assert [(s["id"], s["reason"]) for s in in_app] == [(s["id"], s["reason"]) for s in row["senses"]]
        assert [s["probability"] for s in in_app] == pytest.approx([s["probability"] for s in row["senses"]], abs=1e-3)


def test_tags_made_while_a_retrain_reads_are_left_to_the_log(project, annotator, banks):
    as_claimed = Project.objects.get(id=project.id)
    tag(annotator, banks[0], "river")
    tag(annotator, banks[0], "money")
    tag(annotator, tokens_of(project, "boat")[0], "ship")
    learnt = [token.senses for sentence in training_data(as_claimed).sentences for token in sentence.tokens]
    assert [senses for senses in learnt if senses] == [("boat",)]


def test_a_failed_retrain_leaves_the_old_model_serving(project, lead, banks, suggested, client_of, monkeypatch):
    before = suggested(banks[-1])["snapshot"]
    monkeypatch.setattr(METHODS[project.method], "fit", lambda *_: 1 / 0)
    tag(lead, banks[0], "river")
    run_jobs()
    assert project.jobs.filter(kind=JobKind.RETRAIN).latest("id").state == JobState.FAILED
    after = suggested(banks[-1])
    assert (after["snapshot"], first(after)) == (before, "river")
    assert "Training failed" in client_of(lead).get(f"/projects/{project.id}/").text


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:500])])
def test_a_lost_snapshot_is_rebuilt_and_counts_serve_meanwhile(project, annotator, banks, suggested, damage):
    tag(annotator, banks[0], "river")
    run_jobs()
    project.refresh_from_db()
    damage(Path(project.snapshot.file.path))
    loaded_models.clear()
    meanwhile = suggested(banks[-1])
    assert (meanwhile["snapshot"], [sense["id"] for sense in meanwhile["senses"]]) == (None, ["river", "money"])
    run_jobs()
    assert suggested(banks[-1])["snapshot"] > project.snapshot_id


def test_a_retrain_that_began_before_its_tags_were_retired_never_serves(project, annotator, banks, suggested):
    tag(annotator, banks[0], "river")
    job = claim_job(project.jobs.get(state=JobState.QUEUED).id)
    revise_project(project, retire_snapshots=True)
    run_retrain(job, ignore_progress)
    assert suggested(banks[-1])["snapshot"] is None
    run_jobs()
    assert suggested(banks[-1])["snapshot"]


def test_disk_use_does_not_grow_with_retrains(project, annotator, banks):
    for token in banks:
        tag(annotator, token, "river")
        run_jobs()
    assert len(default_storage.listdir(f"snapshots/{project.id}")[1]) == project.snapshots.count() == 2


def test_an_encoder_that_cannot_be_had_is_reported_and_suggestions_go_on(project, admin, banks, suggested, tmp_path):
    update_project(project, admin, encoder=str(tmp_path))
    run_jobs()
    assert "has no config.json" in project.jobs.get(kind=JobKind.ENCODE).error
    assert suggested(banks[0])["senses"]
    tag(admin, banks[0], "river")
    run_jobs()
    assert project.jobs.filter(kind=JobKind.ENCODE).count() == 1


def test_a_passage_takes_as_many_queries_for_twice_the_text(project, annotator, banks, client_of):
    client = client_of(annotator)
    tag(annotator, banks[0], "bare-sense")

    def queries(count):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(f"/api/v1/projects/{project.id}/passage/", {"count": count}).status_code == 200
        return len(captured)

    queries(1)
    assert queries(2) == queries(4)
