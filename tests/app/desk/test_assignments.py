from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from annotator.errors import Refused
from annotator.models import Token
from annotator.models.assignments import Assignment
from annotator.queries.assignments import assigned_to
from annotator.services import work_items
from annotator.services.accounts import create_user
from annotator.services.assignments import assign_tokens, request_work
from annotator.services.projects import set_member, update_project
from tests.support import add_corpus, conllu, tag, tokens_of
from wsdcore.final_tags import TokenState

BOTH = ["annotator", "teammate"]


def add_documents(project, *sizes):
    add_corpus(project, "".join(f"# newdoc id = d{n}\n" + conllu(f"w{n} " * size) for n, size in enumerate(sizes)))


def forms_for(project, user):
    return set(Token.objects.filter(assigned_to(project, user), project=project).values_list("form", flat=True))


def state(token):
    return Token.objects.get(id=token.id).state


def test_assignments_lead_people_to_their_own_words(project, lead, annotator, teammate, api):
    add_documents(project, 1, 1, 1, 1)
    assert forms_for(project, annotator) == {"w0", "w1", "w2", "w3"}
    api("assignments", method="post", users=["Annotator"], documents=[tokens_of(project, "w0")[0].document_id])
    api("assignments", method="post", users=["annotator"], lemmas=["W1"])
    assign_tokens(project, {"chosen": [tokens_of(project, "w2")[0].id]}, [annotator])
    assert forms_for(project, annotator) == {"w0", "w1", "w2"}
    assert forms_for(project, teammate) == {"w3"}
    assert len(forms_for(project, lead)) == 4
    work = api("my-work", user=annotator)["results"]
    assert [(row["kind"], row["left"]) for row in work] == [("document", 1), ("lemma", 1), ("tokens", 1)]


@pytest.mark.parametrize(
    "body",
    [{"users": ["outsider"], "lemmas": ["bank"]}, {"lemmas": ["bank", "absent"]}, {"documents": [10**9]}, {}],
)
def test_a_bad_assignment_changes_nothing(project, annotator, outsider, banks, api, body):
    api("assignments", method="post", status=400, **{"users": ["annotator"], **body})
    assert not project.work_items.exists()


def test_sharing_out_is_even_by_words(project, annotator, teammate, api):
    add_documents(project, 6, 1, 3, 2)
    api("share-out", method="post", users=BOTH)
    assert {frozenset(forms_for(project, user)) for user in (annotator, teammate)} == {
        frozenset({"w0"}),
        frozenset({"w1", "w2", "w3"}),
    }
    api("share-out", method="post", status=400, users=BOTH)


@pytest.mark.parametrize("unit", ["document", "lemma"])
def test_overlap_on_a_sample_needs_two_answers_there_alone(project, annotator, teammate, api, unit):
    add_documents(project, 1, 1, 1, 1)
    api("share-out", method="post", status=400, users=["annotator"], unit=unit, overlap=2)
    assert api("share-out", method="post", users=BOTH, unit=unit, overlap=2, overlap_percent=25)["assignments"] == 5
    (shared,) = forms_for(project, annotator) & forms_for(project, teammate)
    for token in Token.objects.all():
        tag(annotator, token, "sense")
        assert state(token) == (TokenState.AWAITING if token.form == shared else TokenState.FINAL)


def test_a_long_document_is_cut_into_parts(project, annotator, teammate, api, monkeypatch):
    monkeypatch.setattr(work_items, "WORDS_PER_PART", 4)
    add_corpus(project, conllu("a b", "c d", "e f", "g h"))
    for user in (annotator, teammate):
        api("my-work", method="post", user=user)
    assert (forms_for(project, annotator), forms_for(project, teammate)) == (set("abcd"), set("efgh"))


def test_releasing_keeps_the_overlap_and_cancelling_ends_it(project, annotator, teammate, banks, api):
    api("assignments", method="post", users=BOTH, lemmas=["bank"])
    tag(annotator, banks[0], "money")
    theirs = teammate.assignments.get()
    api("assignment", theirs.id, method="delete")
    assert state(banks[0]) == TokenState.AWAITING
    assert api("items")["results"] == [{"id": theirs.item_id, "name": "bank", "free": 1}]
    api("item", theirs.item_id, method="delete")
    assert state(banks[0]) == TokenState.FINAL


def test_more_overlap_applies_only_to_words_with_no_final_tag(annotator, teammate, banks, api):
    tag(annotator, banks[0], "money")
    tag(annotator, banks[1], outcome="unsure")
    api("assignments", method="post", users=BOTH, lemmas=["bank"])
    tag(annotator, banks[0], "river")
    assert (state(banks[0]), state(banks[1])) == (TokenState.FINAL, TokenState.AWAITING)


def test_finished_work_leaves_the_list_and_nobody_hoards(project, annotator, api):
    add_documents(project, 1, 1, 1, 1, 1)
    tag(annotator, tokens_of(project, "w0")[0], "sense")
    assert [api("my-work", method="post", user=annotator)["name"] for _ in range(3)] == ["d1", "d2", "d3"]
    api("my-work", method="post", user=annotator, status=400)
    tag(annotator, tokens_of(project, "w1")[0], "sense")
    assert api("my-work", method="post", user=annotator)["name"] == "d4"
    assert [row["name"] for row in api("my-work", user=annotator)["results"]] == ["d2", "d3", "d4"]


def test_tokens_of_another_project_cannot_be_assigned(outsider, banks):
    with pytest.raises(Refused):
        assign_tokens(outsider.memberships.get().project, {"theirs": [banks[0].id]})


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("overlap", [1, 2])
def test_people_who_ask_at_the_same_moment_never_exceed_the_overlap(project, lead, overlap):
    add_documents(project, 1, 1)
    project = update_project(project, lead, overlap=overlap)
    users = [set_member(project, create_user(f"annotator{n}", None).username, "annotator").user for n in range(6)]
    start = Barrier(len(users))

    def ask(user):
        start.wait()
        try:
            return request_work(project, user).item.name
        except Refused:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(users)) as pool:
        assert Counter(pool.map(ask, users)) == {"d0": overlap, "d1": overlap, None: 6 - 2 * overlap}
    assert Assignment.objects.count() == 2 * overlap
