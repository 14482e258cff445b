"""A person's tag is never lost or silently overwritten."""

import random
from collections import Counter
from uuid import uuid4

import pytest

from annotator.models import Annotation, Document, JobKind, Token
from annotator.queries.tallies import project_tallies
from annotator.services.projects import update_project
from tests.support import add_corpus, conllu, tag, tokens_of
from wsdcore.final_tags import TokenState


@pytest.fixture
def bank(project):
    add_corpus(project, conllu("the bank gave it up", "a boat/boat"))
    return tokens_of(project, "bank")[0]


@pytest.fixture
def put(client_of, annotator, bank):
    client = client_of(annotator)

    def send(token=bank, **body):
        return client.put(f"/api/v1/tokens/{token.id}/annotation/", body, content_type="application/json")

    return send


def final(token):
    token.refresh_from_db()
    return token.senses


def test_a_save_records_what_was_shown_and_asks_for_one_retrain(project, bank, put):
    put(senses=["money"])
    put(senses=["river"], shown={"snapshot": 7, "rank": 2})
    assert final(bank) == ("river",)
    history = Annotation.objects.order_by("id").values_list("senses", "shown_snapshot", "shown_rank")
    assert list(history) == [(("money",), None, None), (("river",), 7, 2)]
    log = project.changes.order_by("number").values_list("number", "old_senses", "new_senses")
    assert list(log) == [(1, (), ("money",)), (2, ("money",), ("river",))]
    assert project.jobs.filter(kind=JobKind.RETRAIN, state="queued").count() == 1


def test_a_resend_changes_nothing_even_after_a_later_save(bank, put):
    first = {"id": str(uuid4()), "senses": ["money"], "replaces": None}
    put(**first)
    put(senses=["river"], replaces=first["id"])
    assert put(**first).status_code == 200
    assert final(bank) == ("river",)
    assert Annotation.objects.count() == 2


def test_an_id_used_for_another_tag_is_refused(bank, put):
    used = put(senses=["money"]).json()["id"]
    assert put(id=used, senses=["river"]).status_code == 409
    assert final(bank) == ("money",)


def test_a_stale_save_conflicts_and_the_newer_tag_stays(bank, put):
    old = put(senses=["money"]).json()["id"]
    put(senses=["river"], replaces=old)
    for replaces in (old, None):
        stale = put(senses=["boat"], replaces=replaces)
        assert (stale.status_code, stale.json()["error"]["current"]["senses"]) == (409, ["river"])
    assert final(bank) == ("river",)


def test_a_save_made_by_someone_else_is_refused(put, teammate):
    assert put(senses=["money"], author=teammate.id).status_code == 403
    assert not Annotation.objects.exists()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "senses or an outcome"),
        ({"senses": "money"}, "list"),
        ({"senses": [""]}, "blank"),
        ({"senses": ["a\tb"]}, "control"),
        ({"senses": ["a\0"]}, "control"),
        ({"senses": ["क" * 100]}, "bytes"),
        ({"senses": list("abcdefghi")}, "8"),
        ({"outcome": "maybe"}, "choice"),
        ({"senses": ["money"], "outcome": "name"}, "not both"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(put, body, cause):
    response = put(**body)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]
    assert not Annotation.objects.exists()


def test_withdrawing_a_correction_brings_the_imported_tag_back(project, bank, annotator):
    boat = tokens_of(project, "boat")[0]
    tag(annotator, boat, "ship")
    assert final(boat) == ("ship",)
    tag(annotator, boat)
    assert final(boat) == ("boat",)


def test_a_second_person_who_disagrees_overwrites_nothing(bank, annotator, teammate):
    tag(annotator, bank, "money")
    tag(teammate, bank, "river")
    assert (final(bank), bank.state, bank.answers.count()) == ((), TokenState.DISPUTED, 2)


def test_an_expression_comes_and_goes_whole(project, bank, annotator):
    gave, up = tokens_of(project, "gave")[0], tokens_of(project, "up")[0]
    tag(annotator, gave, "quit", other_tokens=(up.id,))
    assert final(gave) == final(up) == ("quit",)
    assert gave.expression == up.expression != ""
    tag(annotator, up, "upward")
    assert (final(gave), final(up), up.expression) == ((), ("upward",), "")


def test_a_change_of_overlap_leaves_final_tags_alone(project, bank, admin, annotator):
    gave = tokens_of(project, "gave")[0]
    tag(annotator, bank, "money")
    update_project(project, admin, overlap=2)
    tag(annotator, gave, "give")
    assert (final(bank), final(gave)) == (("money",), ())
    update_project(project, admin, overlap=1)
    assert final(gave) == ("give",)


@pytest.mark.parametrize("overlap", [1, 2])
def test_the_counts_and_the_log_equal_the_tokens_after_any_saves(project, bank, admin, annotator, teammate, overlap):
    update_project(project, admin, overlap=overlap)
    chance, tokens = random.Random(overlap), list(Token.objects.order_by("id"))
    replayed = {token.id: token.senses for token in tokens}
    for _ in range(80):
        token = chance.choice(tokens)
        senses = chance.sample(["a", "b"], chance.choice([0, 1, 1, 1, 2]))
        others = [t.id for t in tokens if t.sentence_id == token.sentence_id and chance.random() < 0.1]
        outcome = "" if senses else chance.choice(["", "name", "unsure"])
        tag(chance.choice([annotator, teammate]), token, *senses, outcome=outcome, other_tokens=tuple(others))

    tokens = list(Token.objects.all())
    for change in project.changes.order_by("number"):
        assert replayed[change.token_id] == change.old_senses
        replayed[change.token_id] = change.new_senses
    assert replayed == {token.id: token.senses for token in tokens}
    counted = {(t.key, t.sense, t.outcome): t.uses for t in project_tallies(project)}
    assert counted == Counter((t.key, sense, t.outcome) for t in tokens for sense in t.senses or [""])
    document = Document.objects.get()
    assert document.tagged_count == sum(bool(token.senses) for token in tokens)
    assert document.done_count == sum(bool(token.final_tag) for token in tokens)
