import json
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator.models import Annotation, Corpus, Entry, Sentence, Tally, Token
from annotator.models.uploads import Upload
from annotator.queries.exports import EXPORT_FORMATS
from annotator.services.annotations import Save, save_annotation
from annotator.services.projects import update_project
from annotator.services.uploads import discard_stale_uploads
from tests.core.formats.test_conllu import TREEBANK
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of
from wsdcore.formats import CORPUS_FORMATS


@pytest.fixture
def api(project, lead, client_of):
    client = client_of(lead)

    def call(method, route, body=None):
        as_json = {"content_type": "application/json"} if method != "get" and "file" not in (body or {}) else {}
        return getattr(client, method)(f"/api/v1/projects/{project.id}/{route}", body or {}, **as_json)

    def result(response):
        assert response.status_code == 202, response.json()
        run_jobs()
        return client.get(f"/api/v1/jobs/{response.json()['id']}/").json()["result"]

    call.result = result
    call.download = lambda format: b"".join(call("get", f"export/{format}").streaming_content)
    return call


def file(content, name="corpus.conllu"):
    return ContentFile(content.encode() if isinstance(content, str) else content, name=name)


def test_a_treebank_comes_out_as_it_went_in(api):
    api.result(api("post", "corpora/", {"file": file(TREEBANK)}))
    response = api("get", "export/conllu/")
    assert response["Content-Disposition"] == 'attachment; filename="Study.conllu"'
    assert b"".join(response.streaming_content).decode() == TREEBANK


@pytest.mark.parametrize("format", [name for name in EXPORT_FORMATS if name in CORPUS_FORMATS])
def test_an_export_imports_again_with_the_same_tags(api, project, annotator, format):
    add_corpus(project, conllu("😊 \u095bरा/007 ज\u093cरा ध्यान क्\u200dष दो"))
    tokens = list(Token.objects.order_by("id"))
    tag(annotator, tokens[2], "1", "2")
    save_annotation(project, annotator, Save(tokens[3].id, ("9",), other_tokens=(tokens[5].id,)))
    again = api.result(api("post", "corpora/", {"file": file(api.download(f"{format}/"), "export")}))["corpus"]
    senses = [(), ("007",), ("1",) if format == "cfilt" else ("1", "2"), ("9",), (), ("9",)]
    back = Token.objects.filter(corpus=again).order_by("id")
    assert [(token.form, token.senses) for token in back] == [(t.form, s) for t, s in zip(tokens, senses, strict=True)]
    lost = {
        loss["feature"] for loss in api("get", f"export/{format}/losses/?corpus={tokens[0].corpus_id}").json()["losses"]
    }
    assert (back[3].expression == back[5].expression != "") == ("expressions" not in lost)


def test_json_lines_have_every_answer_and_other_formats_say_that_they_do_not(api, project, lead, annotator, teammate):
    add_corpus(project, conllu("bank/money", "boat/boat"))
    update_project(project, lead, overlap=2)
    assert api("get", "export/conllu/losses/").json() == {"losses": []}
    tag(annotator, tokens_of(project, "bank")[0], "river")
    tag(teammate, tokens_of(project, "bank")[0], outcome="name")
    disputed, untouched = map(json.loads, api.download("jsonl/").splitlines())
    assert [(a["annotator"], a["senses"], a["outcome"], a["origin"]) for a in disputed["annotations"]] == [
        (None, ["money"], None, "imported"),
        ("annotator", ["river"], None, "single"),
        ("teammate", [], "name", "single"),
    ]
    assert (disputed["tokens"], untouched["tokens"]) == ([{"form": "bank"}], [{"form": "boat", "senses": ["boat"]}])
    [loss] = api("get", "export/conllu/losses/").json()["losses"]
    assert (loss["feature"], loss["number"]) == ("answers", 2)


def test_the_models_tags_come_marked_or_not_at_all(api, project, lead):
    update_project(project, lead, method="mfs")
    add_corpus(project, conllu(*["bank/money"] * 30, "bank"))
    assert api.download("conllu/?model_tags=0.5").count(b"WSDBy=model") == 1
    assert api("get", "export/cfilt/?model_tags=0.5").status_code == 400


def test_an_export_takes_no_more_queries_for_more_sentences(api, project, annotator):
    def queries():
        add_corpus(project, conllu("bank/money boat", "bank"))
        for token in tokens_of(project, "bank"):
            tag(annotator, token, "river")
        with CaptureQueriesContext(connection) as captured:
            api.download("jsonl/")
        return len(captured)

    assert queries() == queries()


@pytest.mark.parametrize("format", ["inventory-tsv", "wn-lmf"])
def test_the_inventory_imports_again(api, project, format):
    add_inventory(project)
    again = api.result(api("post", "inventories/", {"file": file(api.download(f"{format}/"), "export")}))["inventory"]
    rows = Entry.objects.order_by("id").values_list("lemma", "upos", "sense")
    assert list(rows.filter(inventory=again)) == list(rows.exclude(inventory=again))


def test_one_corpus_can_be_exported_alone(api, project):
    add_corpus(project, conllu("first"))
    second = add_corpus(project, conllu("second")).result["corpus"]
    assert api.download(f"cfilt/?corpus={second}").split() == [b"ctx_1", b"second##u#w1#0"]
    assert [api("get", route).status_code for route in ["export/cfilt/?corpus=0", "export/text/"]] == [404, 404]


def test_a_preview_stores_nothing_until_it_is_imported_once(api, project):
    add_inventory(project)
    text = conllu("bank/river Ram/NE Ram/NE", "boat/raft")
    preview = api.result(api("post", "corpora/", {"file": file(text), "preview": "true"}))
    assert (preview["files"], preview["unlisted"]) == ([["corpus.conllu", "conllu"]], [["NE", 2], ["raft", 1]])
    assert [preview["counts"][name] for name in ("sentences", "tokens", "tagged")] == [2, 4, 4]
    route = f"uploads/{preview['upload']}/"
    assert api.result(api("patch", route, {"outcomes": {"NE": "name"}}))["unlisted"] == [["raft", 1]]
    assert not Corpus.objects.exists()
    assert api.result(api("post", route + "import/", {"name": "Rivers"}))["tags"] == 4
    assert api("post", route + "import/").status_code == 409
    assert [token.outcome for token in tokens_of(project, "Ram")] == ["name", "name"]
    again = api.result(api("post", "corpora/", {"file": file(text, "renamed.txt"), "preview": "true"}))
    assert api("get", f"uploads/{again['upload']}/").json()["already_here_as"] == ["Rivers"]


def test_choices_come_with_the_file(api):
    choices = {"encoding": "windows-1251", "columns": json.dumps({"lemma": "Дума", "sense_id": "Код"})}
    api.result(api("post", "inventories/", {"file": file("Дума;Код\nкнига;007".encode("cp1251")), **choices}))
    assert Entry.objects.values_list("lemma", "sense").get() == ("книга", "007")


@pytest.mark.parametrize(
    "bad", [{"outcomes": '{"NE": "odd"}'}, {"columns": "[1]"}, {"columns": '{"\\u0000": "a"}'}, {"file": []}]
)
def test_bad_choices_are_refused(api, bad):
    assert api("post", "corpora/", {"file": file("Text."), **bad}).status_code == 400
    assert not Upload.objects.exists()


def test_an_unanswered_preview_goes_with_its_file(api):
    for _ in range(3):
        api.result(api("post", "corpora/", {"file": file("Text.", "a.txt"), "preview": "true"}))
    discarded, stale, fresh = Upload.objects.order_by("id")
    api("delete", f"uploads/{discarded.id}/")
    Upload.objects.filter(id=stale.id).update(created_at=timezone.now() - timedelta(days=3))
    discard_stale_uploads()
    assert [upload["id"] for upload in api("get", "uploads/").json()["results"]] == [fresh.id]
    assert [u.file.storage.exists(u.file.name) for u in (discarded, stale, fresh)] == [False, False, True]


def test_a_corpus_is_deleted_only_with_the_number_of_its_tags(api, project, annotator):
    doomed = add_corpus(project, conllu("bank/money boat")).result["corpus"]
    add_corpus(project, conllu("kept/1"))
    tag(annotator, tokens_of(project, "boat")[0], "boat")
    assert api("get", f"corpora/{doomed}/").json()["tags"] == 2
    refusal = api("delete", f"corpora/{doomed}/?tags=1")
    assert (refusal.status_code, refusal.json()["error"]["tags"]) == (409, 2)
    assert api("delete", f"corpora/{doomed}/?tags=2").status_code == 204
    assert len(api("get", "corpora/").json()["results"]) == 1
    run_jobs()
    assert [model.objects.count() for model in (Corpus, Sentence, Token, Tally, Annotation)] == [1, 1, 1, 1, 0]


def test_deleting_an_inventory_keeps_its_tags(api, project):
    inventory = add_inventory(project).result["inventory"]
    add_corpus(project, conllu("bank/money"))
    assert api("delete", f"inventories/{inventory}/").status_code == 204
    assert (Entry.objects.count(), Token.objects.get().senses) == (0, ("money",))
