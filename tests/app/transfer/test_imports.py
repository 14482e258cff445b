import gzip
import socket

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.urls import reverse

from annotator.errors import Refused
from annotator.models import Corpus, Document, Entry, Inventory, Job, JobState, Purpose, Sentence, Tally, Token
from annotator.models.uploads import UploadKind
from annotator.queries.corpora import pending_imports
from annotator.queries.inventories import project_inventory
from annotator.queries.sentences import project_sentences, sentences_by_id, stream_sentences
from annotator.queries.tallies import sense_counts, tally_rows
from annotator.queries.training import model_only_sentences
from annotator.services import imports, storing, uploads
from annotator.services.final_tags import settle_sentences
from annotator.services.imports import import_corpus, import_inventory
from annotator.services.running import run_job
from tests.support import ROOT, SHARED, add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of
from wsdcore.final_tags import TokenState
from wsdcore.formats import read_corpus

KEYED_INVENTORY = "lemma\tsense_id\tgloss\taliases\nbank\t00000001-n\ta shore\tbank%1:17:01::\n"


def file(text, name="corpus.conllu"):
    return ContentFile(text.encode(), name=name)


def finished(job):
    run_jobs()
    job.refresh_from_db()
    return job


def stored_files():
    return set(default_storage.listdir("uploads")[1]) if default_storage.exists("uploads") else set()


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(storing, "ROWS_PER_TRANSACTION", 3)


def test_a_corpus_arrives_with_its_tags_and_counts(project, small_batches):
    before = stored_files()
    job = add_corpus(project, conllu("The/non-content-word Bank/money;river .", "a bank", "bank/money"))
    assert job.result == {"corpus": project.corpora.get().id, "sentences": 3, "tokens": 6, "tags": 3}
    assert list(Token.objects.order_by("id").values_list("sentence__name", "position", "key", "senses", "outcome")) == [
        ("s1", 0, "the", (), "no-tag"),
        ("s1", 1, "bank", ("money", "river"), ""),
        ("s1", 2, ".", (), ""),
        ("s2", 0, "a", (), ""),
        ("s2", 1, "bank", (), ""),
        ("s3", 0, "bank", ("money",), ""),
    ]
    counts = Document.objects.values_list("token_count", "word_count", "tagged_count", "done_count").get()
    assert counts == (6, 5, 2, 3)
    assert sense_counts(tally_rows(project, ["bank"])) == {"bank": {"money": 2, "river": 1}}
    assert stored_files() == before


def test_imported_tags_are_final_by_the_one_definition(project):
    add_corpus(project, conllu("a/1|MWE=m b/outcome:unsure|MWE=m c/2", "d/3|MWE=m e f/3|MWE=m"))
    imported = list(Token.objects.order_by("id").values())
    assert [row["state"] == TokenState.FINAL for row in imported] == [False, False, True, True, False, True]
    settle_sentences(project, Sentence.objects.values_list("id", flat=True))
    assert list(Token.objects.order_by("id").values()) == imported


def test_sentences_load_by_id_within_their_project_only(project, outsider):
    add_corpus(project, conllu("one", "two", "three"))
    first, _, third = Sentence.objects.order_by("id").values_list("id", flat=True)
    assert [stored.record.text for stored in sentences_by_id(project, [third, first]).values()] == ["one", "three"]
    assert sentences_by_id(outsider.memberships.get().project, [first]) == {}


def test_several_files_make_one_corpus(project):
    samples = ROOT / "tests/core/formats/samples"
    files = [ContentFile(path.read_bytes(), name=path.name) for path in sorted(samples.glob("unified.*"))]
    files += [ContentFile(gzip.compress("कथा।".encode()), name="कथा.txt.gz")]
    assert finished(import_corpus(project, None, files)).result["tags"] == 2
    assert list(Document.objects.order_by("id").values_list("corpus__name", "name")) == [
        ("unified.data.xml and 2 more", "d0"),
        ("unified.data.xml and 2 more", "कथा"),
    ]


def test_a_bad_file_leaves_nothing(project, small_batches):
    before = stored_files()
    job = finished(import_corpus(project, None, [file(conllu(*["a b/1 c"] * 5) + "1\tcut\n")]))
    assert job.state == JobState.FAILED
    assert job.error.startswith("corpus.conllu, line 26: a word needs 10 columns")
    assert [model.objects.count() for model in (Corpus, Document, Sentence, Token, Tally)] == [0] * 5
    assert stored_files() == before


@pytest.mark.parametrize(
    ("start", "content", "last_step", "model", "rows"),
    [
        (import_corpus, conllu("a b/1"), "finish_job", Token, 2),
        (import_inventory, KEYED_INVENTORY, "locked", Entry, 1),
        (import_inventory, KEYED_INVENTORY, "finish_job", Entry, 1),
    ],
    ids=["corpus", "inventory", "inventory-when-ready"],
)
def test_an_import_that_is_run_again_counts_once(project, monkeypatch, start, content, last_step, model, rows):
    def lose_database(*_, **__):
        raise OperationalError

    job = start(project, None, [file(content, "data")])
    with monkeypatch.context() as patch:
        patch.setattr(imports, last_step, lose_database)
        run_job(job.id)
    Job.objects.filter(id=job.id, state=JobState.RUNNING).update(state=JobState.QUEUED)
    assert (finished(job).state, job.attempt) == (JobState.DONE, 2)
    run_job(job.id)
    assert (model.objects.count(), Corpus.objects.count() + Inventory.objects.count()) == (rows, 1)


def test_a_failure_stays_on_the_data_page_until_a_later_import_succeeds(project):
    failed = import_corpus(project, None, [file("1\tcut")])
    add_corpus(project, conllu("queued beside it"))
    assert pending_imports(project) == [failed]
    add_corpus(project, conllu("mended"))
    assert pending_imports(project) == []


@pytest.mark.skipif(not SHARED.is_dir(), reason="the shared samples are absent")
def test_every_shared_sample_imports_whole(project):
    samples = SHARED / "samples"
    for name in ["cfilt", "elexis/elexis-wsd-sl_corpus.conllu", "naf", "semcor", "unified-xml", "webanno"]:
        paths = sorted((samples / name).glob("*")) or [samples / name]
        job = import_corpus(project, None, [ContentFile(path.read_bytes(), name=path.name) for path in paths])
        run_job(job.id)
        job.refresh_from_db()
        stored = stream_sentences(project_sentences(project).filter(corpus=job.result["corpus"]))
        assert [sentence.record for sentence in stored] == list(read_corpus(samples / name))


def test_tags_can_be_ignored_or_mapped(project):
    add_corpus(project, conllu("one/1"), ignore_tags=True)
    add_corpus(project, conllu("two/NE"), outcomes={"NE": "name"})
    assert list(Token.objects.order_by("id").values_list("imported_senses", "outcome")) == [((), ""), ((), "name")]


@pytest.mark.parametrize(("purpose", "senses"), [(Purpose.RAW, ()), (Purpose.BACKGROUND, ("1",))])
def test_text_for_the_model_has_no_tokens_to_tag(project, purpose, senses):
    add_corpus(project, conllu("one/1"), purpose=purpose)
    assert [sentence.tokens[0].senses for sentence in model_only_sentences(project, purpose)] == [senses]
    assert not Token.objects.exists()


def test_an_upload_past_the_limit_is_refused(project, lead, client_of, settings):
    settings.MAX_UPLOAD_BYTES = 1 << 20
    assert 'data-limit="1048576"' in client_of(lead).get(reverse("data", args=[project.id])).text
    with pytest.raises(Refused, match="at most 1 MB"):
        import_corpus(project, None, [file("a" * (1 << 19)), file("b" * ((1 << 19) + 1))])


@pytest.mark.parametrize("inventory_first", [True, False])
def test_other_names_of_a_sense_resolve_whichever_comes_first(project, annotator, inventory_first):
    if inventory_first:
        add_inventory(project, KEYED_INVENTORY)
    text = conllu("bank/bank%1:17:01:: bank/eng-30-00000001-n bank/unlisted bank")
    add_corpus(project, text)
    add_corpus(project, text, purpose=Purpose.BACKGROUND)
    tag(annotator, tokens_of(project, "bank")[3], "00000001-n" if inventory_first else "bank%1:17:01::")
    add_inventory(project, KEYED_INVENTORY)
    settle_sentences(project, Sentence.objects.values_list("id", flat=True))
    expected = [("00000001-n",), ("00000001-n",), ("unlisted",)]
    assert [token.senses for token in tokens_of(project, "bank")] == [*expected, ("00000001-n",)]
    assert sense_counts(tally_rows(project, ["bank"])) == {"bank": {"00000001-n": 3, "unlisted": 1}}
    assert [token.senses for token in next(model_only_sentences(project, Purpose.BACKGROUND)).tokens[:3]] == expected


def test_a_newer_inventory_combines_with_the_old_and_loses_no_tag(project, annotator):
    add_inventory(project)
    add_corpus(project, conllu("bank/river boat"))
    tag(annotator, tokens_of(project, "boat")[0], "boat")
    add_inventory(project, "lemma\tid\tgloss\nकिनारा\triver\t\nbank\tmoney\ta lender\n")
    inventory = project_inventory(project)
    glosses = [inventory.senses[inventory.entries_by_key["किनारा"][0].sense].gloss, inventory.senses["money"].gloss]
    assert glosses == ["the land beside a river", "a lender"]
    assert list(Token.objects.order_by("id").values_list("senses", flat=True)) == [("river",), ("boat",)]


def test_tidying_keeps_a_stale_upload_until_the_bucket_is_back(project, settings):
    upload = uploads.store_upload(project, None, UploadKind.CORPUS, [file("Some words.")])
    project.uploads.update(created_at=upload.created_at - 2 * uploads.KEPT_FOR)
    folder, account = settings.STORAGES, {"access_key": "a", "secret_key": "b", "region_name": "us-east-1"}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        options = {"bucket_name": "files", "endpoint_url": f"http://127.0.0.1:{deaf.getsockname()[1]}", **account}
        settings.STORAGES = folder | {"default": {"BACKEND": "annotator.services.bucket.Bucket", "OPTIONS": options}}
        uploads.discard_stale_uploads()
    assert project.uploads.get().file == upload.file
    settings.STORAGES = folder
    uploads.discard_stale_uploads()
    assert not project.uploads.exists()
    assert not default_storage.exists(upload.file.name)
