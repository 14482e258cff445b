from uuid import uuid4

from annotator.models import Annotation
from tests.support import add_corpus, add_inventory, conllu, tag, tokens_of


def test_a_batch_answers_each_save_as_a_put_would(project, annotator, api):
    add_corpus(project, conllu("bank bank bank"))
    first, second, third = tokens_of(project, "bank")
    tag(annotator, second, "newer")
    saves = [{"id": uuid4(), "token": token.id, "senses": ["x"], "replaces": None} for token in (first, second, third)]
    for _ in range(2):
        answers = api(annotator, "annotations", "post", [*saves, {"senses": []}, 7])
        assert [answer["status"] for answer in answers] == [200, 409, 200, 400, 400]
    assert [token.senses for token in tokens_of(project, "bank")] == [("x",), ("newer",), ("x",)]
    assert len(api(annotator, "annotations")["results"]) == 3
    api(annotator, "annotations", "post", saves * 200, status=400)


def test_a_wordnet_id_with_a_prefix_is_saved_as_the_listed_one(project, annotator, api):
    add_inventory(project, "lemma\tupos\tsense_id\tdefinition\nbe\tVERB\t02604760-v\tto have a quality\n")
    add_corpus(project, conllu("be"))
    save = {"id": "save-1", "senses": ["eng-30-02604760-v", "02604760-v", "unlisted"]}
    for _ in range(2):
        stored = api(annotator, "annotation", "put", save, token=tokens_of(project, "be")[0])
        assert stored["senses"] == ["02604760-v", "unlisted"]
    assert Annotation.objects.count() == 1


def test_a_stale_expression_replaces_no_newer_tag_on_its_other_parts(project, annotator, api):
    add_corpus(project, conllu("give up"))
    give, up = tokens_of(project, "give")[0], tokens_of(project, "up")[0]
    tag(annotator, up, "upward")
    save = {"senses": ["quit"], "tokens": [up.id], "replaces": None}
    assert api(annotator, "annotation", "put", save, token=give, status=409)["error"]["current"]["senses"] == ["upward"]
    assert tokens_of(project, "up")[0].senses == ("upward",)


def test_replacing_a_tag_that_was_withdrawn_is_a_conflict(project, annotator, api):
    add_corpus(project, conllu("bank"))
    [token] = tokens_of(project, "bank")
    api(annotator, "annotation", "put", {"id": "1", "senses": ["money"]}, token=token)
    api(annotator, "annotation", "put", {"senses": [], "replaces": "1"}, token=token)
    api(annotator, "annotation", "put", {"senses": ["river"], "replaces": "1"}, token=token, status=409)


def test_someone_elses_outbox_is_told_to_wait_even_by_an_outsider(project, annotator, outsider, api):
    add_corpus(project, conllu("bank"))
    [token] = tokens_of(project, "bank")
    save = {"senses": ["money"], "token": token.id, "author": annotator.id}
    assert api(outsider, "annotation", "put", save, token=token, status=403)["error"]["code"] == "wrong_author"
    assert api(outsider, "annotations", "post", [save], status=403)["error"]["code"] == "wrong_author"
