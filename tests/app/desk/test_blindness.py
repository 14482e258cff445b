"""While a word awaits an independent answer, nothing that the other annotator can fetch depends on the first one."""

import re

import pytest
from django.urls import reverse

from annotator.models import JobKind, Token
from annotator.services.assignments import assign
from annotator.services.jobs import request_job
from annotator.services.moves import move_sense
from annotator.services.projects import update_project
from annotator.urls import SUBJECTS
from tests.support import add_corpus, conllu, run_jobs, tag, tokens_of
from wsdcore.final_tags import TokenState

# These change with every retrain or request, whatever was tagged.
INCIDENTAL = re.compile(r'"snapshot":\w+|name="csrfmiddlewaretoken" value="\w+"|\w+\s(second|minute)s? ago|\bnow\b')
QUERIES = [
    {"word": "bank", "sense": "river", "q": ""},
    {"word": "boat", "sense": "secret", "q": "bank"},
    {"q": "secret"},
]


@pytest.fixture
def view_of(project, banks, client_of):
    """All that a person gets from every route about the project or one of its words."""
    routes = [
        (prefix + route.name, list(route.pattern.converters))
        for subject in SUBJECTS
        for prefix, listed in (("", subject.pages), ("api:", subject.api))
        for route in listed
    ]
    urls = [reverse(name, args=[project.id]) for name, needs in routes if needs == ["project_id"]]
    urls += [reverse(name, args=[token.id]) for name, needs in routes if needs == ["token_id"] for token in banks]
    urls += [reverse("projects"), reverse("api:export", args=[project.id, "jsonl"])]

    def fetch(user):
        client, seen = client_of(user), {}
        for url in urls:
            for number, query in enumerate(QUERIES):
                response = client.get(url, query | ({"token": banks[0].id} if number == 1 else {}))
                seen[url, number] = response.status_code, INCIDENTAL.sub("", response.getvalue().decode())
                if response.status_code in (403, 405):
                    break
        return seen

    return fetch


def retrain(project):
    request_job(project, JobKind.RETRAIN)
    run_jobs()


def differences(before, after):
    return {url for url, number in before | after if before.get((url, number)) != after.get((url, number))}


def answer_in_every_way(project, user, banks):
    tag(user, banks[0], "river", note="a secret note")
    tag(user, banks[1], "secret")
    tag(user, banks[2], "river", other_tokens=(tokens_of(project, "muddy")[0].id,))
    tag(user, banks[3], outcome="unsure")
    tag(user, tokens_of(project, "the")[0], outcome="no-tag")


@pytest.mark.parametrize("method", ["combined", "cbl"])
def test_no_route_shows_a_waiting_tag_before_or_after_a_retrain(
    project, lead, annotator, teammate, banks, view_of, method
):
    update_project(project, lead, overlap=2, method=method)
    add_corpus(project, conllu("the bank/money opened"), name="known.conllu")
    before = view_of(teammate)
    answer_in_every_way(project, annotator, banks)
    assert differences(before, view_of(teammate)) == set()
    retrain(project)
    assert differences(before, view_of(teammate)) == set()


def test_the_same_look_does_see_tags_that_are_final(project, annotator, teammate, banks, view_of):
    before = view_of(teammate)
    answer_in_every_way(project, annotator, banks)
    paths = {reverse(f"api:{name}", args=[project.id]) for name in ("sentences", "passage", "senses", "card")}
    assert differences(before, view_of(teammate)) >= paths | {reverse("api:suggestions", args=[banks[3].id])}


def test_overlap_by_assignment_is_as_blind(project, annotator, teammate, banks, view_of):
    assign(project, [annotator, teammate], documents=[banks[0].document_id])
    before = view_of(teammate)
    answer_in_every_way(project, annotator, banks)
    retrain(project)
    assert differences(before, view_of(teammate)) == set()


def test_two_answers_stay_hidden_from_a_third_even_when_a_merge_makes_them_agree(
    project, lead, annotator, teammate, admin, banks, client_of
):
    update_project(project, lead, overlap=3)
    tag(annotator, banks[0], "river")
    tag(admin, banks[0], "money")
    move_sense(project, lead, "money", "river", merges=True)
    sentences = client_of(teammate).get(reverse("api:sentences", args=[project.id])).json()["results"]
    assert [token["senses"] for token in sentences[0]["tokens"]] == [[], [], []]


def test_a_waiting_tag_helps_its_author_and_reaches_the_lead(project, annotator, banks, blind, client_of, api):
    tag(annotator, banks[0], "secret")
    ranked = client_of(annotator).get(reverse("api:suggestions", args=[banks[1].id])).json()["senses"]
    assert "secret" in [sense["id"] for sense in ranked]
    assert api("coverage-words", annotator=annotator.id)["results"][0]["answers"][0]["senses"] == ["secret"]
    assert "secret" not in api("export", "conllu")


def test_reopened_tags_leave_the_model_at_once(project, annotator, teammate, banks, view_of, client_of):
    assign(project, [teammate], lemmas=["bank"])
    before = view_of(teammate)
    tag(annotator, banks[0], "secret")
    run_jobs()
    suggestions = reverse("api:suggestions", args=[banks[1].id])
    assert b"secret" in client_of(teammate).get(suggestions).content

    assign(project, [teammate], lemmas=["bank"], reopen=True)
    assert Token.objects.get(id=banks[0].id).state == TokenState.AWAITING
    assert b"secret" not in client_of(teammate).get(suggestions).content
    run_jobs()
    # Their own assignment now says that it has two annotators.
    assert differences(before, view_of(teammate)) == {reverse("api:my-work", args=[project.id])}
