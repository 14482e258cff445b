import pytest
from django.urls import reverse
from pytest import approx

from annotator.models import Annotation, Token
from annotator.services.assignments import assign
from annotator.services.projects import update_project
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of


@pytest.fixture
def answered(annotator, teammate, banks, blind):
    for user, senses in ((annotator, "money money money river"), (teammate, "money money river river")):
        for token, sense in zip(banks, senses.split(), strict=True):
            tag(user, token, sense)
    return banks


@pytest.fixture
def decide(lead, client_of):
    def put(token, user=lead, **body):
        return client_of(user).put(reverse("api:adjudication", args=[token.id]), body, content_type="application/json")

    return put


def finals(tokens):
    return [";".join(Token.objects.get(id=token.id).senses) for token in tokens]


def test_agreement_as_worked_by_hand(answered, decide, api):
    # Kappa: (3/4 - 1/2) / (1 - 1/2). Alpha: 1 - 2 / (2 * 5 * 3 / 7).
    figures = {"items": 4, "observed": 0.75, "kappa": 0.5, "alpha": approx(8 / 15)}
    decide(answered[2], senses=["river"])
    found = api("agreement")
    assert {name: found[name] for name in figures} == figures
    assert found["pairs"] == [{"first": "annotator", "second": "teammate", **figures}]
    assert api("agreement-table", "lemmas")["results"] == [{"lemma": "bank", "disagreements": 1, **figures}]
    assert api("agreement-csv", "confusions").splitlines()[1] == '"bank","money","river",1'


def test_unsure_answers_and_ones_that_saw_the_final_tag_are_no_items(project, annotator, teammate, banks, api):
    for user in (annotator, teammate):
        tag(user, banks[0], "money")
    tag(annotator, banks[1], "money")
    tag(teammate, banks[1], "river")
    assign(project, [annotator, teammate], lemmas=["bank"])
    tag(annotator, banks[2], "money")
    tag(teammate, banks[2], outcome="unsure")
    found = api("agreement")
    assert [found[name] for name in ("items", "observed", "kappa", "alpha")] == [0, None, None, None]


def test_a_reopened_word_counts_once_it_has_its_second_answer(project, annotator, teammate, banks, api):
    tag(annotator, banks[0], "money", "river")
    assign(project, [teammate], lemmas=["bank"], reopen=True)
    tag(teammate, banks[0], "river", "money")
    assert (api("agreement")["items"], api("agreement")["observed"], api("coverage")["tagged"]) == (1, 1, 1)


def test_the_queue_holds_disagreements_and_unsure_tags(project, annotator, teammate, answered, api):
    boat, closed = tokens_of(project, "boat")[0], tokens_of(project, "closed")[0]
    for user in (annotator, teammate):
        tag(user, boat, outcome="unsure", note="a ship?")
    tag(annotator, closed, outcome="unsure")
    queue = api("disputes")
    assert ([case["token"] for case in queue["results"]], queue["total"]) == ([answered[2].id, boat.id], 2)
    (case,) = api("disputes", word="Bank")["results"]
    assert {answer["user"]: answer["senses"] for answer in case["answers"]} == {
        "annotator": ["money"],
        "teammate": ["river"],
    }


def test_an_adjudication_keeps_the_answers_and_can_be_withdrawn(admin, answered, decide, api):
    token = answered[2]
    assert decide(token, outcome="unsure").status_code == 400
    decision = decide(token, senses=["river"], replaces=None).json()
    assert (finals([token]), api("disputes")["total"]) == (["river"], 0)
    assert len(api("disputes", token=token.id)["results"][0]["answers"]) == 2
    assert decide(token, admin, senses=["money"], replaces=None).status_code == 409
    decide(token, senses=[], replaces=decision["id"])
    assert (finals([token]), api("disputes")["total"]) == ([""], 1)


def test_a_merge_moves_every_kind_of_tag_and_undoes_exactly(project, annotator, teammate, answered, api):
    add_corpus(project, conllu("shore/river shore/river;money shore"), name="early.conllu")
    history, counts = list(Annotation.objects.values()), api("coverage-table", "senses")
    tokens = [*answered, *tokens_of(project, "shore")]
    move = api("moves", method="post", source="river", target="money", merges=True)
    assert (finals(tokens), move["token_count"]) == (["money"] * 6 + [""], 4)
    assert (api("agreement")["observed"], api("disputes")["total"]) == (1, 0)
    assert "river" not in api("export", "conllu")
    api("move", move["id"], method="delete")
    api("move", move["id"], method="delete")
    assert finals(tokens) == ["money", "money", "", "river", "river", "river;money", ""]
    assert (list(Annotation.objects.values()), api("coverage-table", "senses")) == (history, counts)


def test_later_tags_follow_a_merge_and_the_sense_is_no_longer_offered(project, annotator, banks, client_of, api):
    api("moves", method="post", source="river", target="money", merges=True)
    tag(annotator, banks[0], "river")
    add_corpus(project, conllu("shore/river"), name="late.conllu")
    run_jobs()
    assert finals([banks[0], *tokens_of(project, "shore")]) == ["money", "money"]
    assert b'"river"' not in client_of(annotator).get(reverse("api:passage", args=[project.id])).content


def test_a_retag_moves_todays_tags_of_one_lemma(project, annotator, banks, api):
    add_corpus(project, conllu("shore/river"), name="shore.conllu")
    tag(annotator, banks[0], "river")
    api("moves", method="post", source="river", target="money", merges=False, headword="Bank")
    tag(annotator, banks[1], "river")
    assert finals([*banks[:2], *tokens_of(project, "shore")]) == ["money", "river", "river"]


def test_moves_chain_and_undo_in_any_order(annotator, banks, api):
    tag(annotator, banks[0], "river")
    first = api("moves", method="post", source="river", target="money", merges=True)
    second = api("moves", method="post", source="money", target="boat", merges=False)
    assert finals(banks[:1]) == ["boat"]
    api("moves", method="post", status=400, source="boat", target="river", merges=True)
    for move in (first, second):
        api("move", move["id"], method="delete")
        assert finals(banks[:1]) == ["river"]


@pytest.mark.parametrize(("source", "target"), [("money", "money"), ("money", "mistyped"), ("boat", "money")])
def test_a_senseless_retag_is_refused(project, answered, api, source, target):
    api("moves", method="post", status=400, source=source, target=target, merges=False)
    assert not project.sense_moves.exists()


def test_a_disagreement_stays_an_item_when_the_overlap_falls(project, lead, answered, decide, api):
    update_project(project, lead, overlap=1)
    decide(answered[2], senses=["river"])
    assert api("agreement")["observed"] == 0.75


def test_the_page_lists_a_lemmas_senses_then_merges_and_undoes(project, lead, answered, client_of):
    client, page = client_of(lead), reverse("moves", args=[project.id], query={"word": "Bank"})
    assert "money · a firm that keeps money (2)" in client.get(page).text
    client.post(page, {"source": "river", "target": "money", "merges": "merge", "headword": "bank"})
    assert finals(answered) == ["money"] * 4
    client.post(reverse("undo-move", args=[project.id, project.sense_moves.get().id]))
    assert finals(answered) == ["money", "money", "", "river"]


@pytest.mark.parametrize("senses", [["money"], []])
def test_following_an_adjudication_does_not_raise_agreement(teammate, answered, decide, api, senses):
    decide(answered[2], senses=["money"])
    for _ in range(2):
        tag(teammate, answered[2], *senses)
    assert (api("agreement")["items"], api("agreement")["observed"]) == (4, 0.75)


def test_a_retag_of_one_lemma_outlasts_a_corrected_lemma(project, annotator, banks, client_of, api):
    tag(annotator, banks[0], "river")
    api("moves", method="post", source="river", target="money", merges=False, headword="bank")
    correction = client_of(annotator).patch(
        reverse("api:token", args=[banks[0].id]), {"lemma": "banks"}, content_type="application/json"
    )
    tag(annotator, tokens_of(project, "lends")[0], "lend")
    assert (correction.status_code, finals(banks[:1])) == (200, ["money"])


def test_an_imported_expression_is_confirmed_and_retagged_whole(project, annotator, blind, api):
    add_inventory(project)
    add_corpus(project, conllu("tug/river|MWE=m1 boat/river|MWE=m1"))
    tug, boat = parts = [tokens_of(project, form)[0] for form in ("tug", "boat")]
    tag(annotator, tug, "river", other_tokens=(boat.id,))
    assert finals(parts) == ["river", "river"]
    tag(annotator, tug)
    api("moves", method="post", source="river", target="boat", merges=False, headword="boat")
    assert finals(parts) == ["boat", "boat"]
