"""The plan, the components, and the graph methods as a project uses them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotator.models import JobKind, JobState, Purpose
from annotator.models.assignments import Assignment, WorkToken
from annotator.queries.domain import current_plan, surveys
from annotator.queries.jobs import last_finished_job
from annotator.services.domain import start_survey
from annotator.services.running import run_job
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of

WORDNET = (
    "lemma\tupos\tsense_id\tdefinition\thypernyms\n"
    "bank\tNOUN\tlender\ta firm that lends\tfirm\n"
    "bank\tNOUN\tshore\tland <b>beside</b> water\tland\n"
    "spring\tNOUN\tseason\tafter winter\t\n"
    "spring\tNOUN\tsource\tland where water rises\tland\n"
    "land\tNOUN\tland\tsolid ground\t\n"
    "firm\tNOUN\tfirm\ta business\t\n"
)
TEXT = ("the bank closed", "a spring bank", "two banks", "dry land", "my bank")


@pytest.fixture
def leader(project, lead, client_of):
    add_inventory(project, WORDNET)
    add_corpus(project, conllu(*TEXT))
    return client_of(lead)


def url(name, project):
    return reverse(name, args=[project.id])


def post(client, name, project, **body):
    return client.post(url(name, project), body, content_type="application/json")


def planned(client, project, **body):
    assert post(client, "api:plan", project, **body).status_code == 202
    run_jobs()
    return client.get(url("api:plan", project)).json()


def test_a_plan_has_the_frequent_ambiguous_words_and_their_share(project, leader):
    assert leader.get(url("api:plan", project)).status_code == 404
    plan = planned(leader, project, words=1, examples=2)
    (entry,) = plan["entries"]
    assert (entry["word"], entry["occurrences"], entry["senses"], len(entry["tokens"])) == ("bank", 4, 2, 2)
    assert set(entry["tokens"]) < {token.id for form in ("bank", "banks") for token in tokens_of(project, form)}
    assert (plan["covered_words"], plan["ambiguous_words"], plan["corpus_words"]) == (4, 5, 12)
    page = leader.get(url("plan", project)).text
    assert "33.3%" in page
    assert "80%" in page
    assert leader.get(url("plan-examples", project), {"word": "bank"}).text.count("<mark") == 2


def test_the_form_makes_a_plan_and_leaves_words_out(project, leader):
    page = leader.post(url("plan", project), {"words": 200, "examples": 5, "left_out": "BANK, land"}, follow=True)
    assert "<progress" in page.text
    run_jobs()
    assert [entry["word"] for entry in current_plan(project)["entries"]] == ["spring"]


@pytest.mark.parametrize("body", [{"words": 0}, {"words": 1001}, {"examples": "many"}])
def test_bad_numbers_start_nothing(project, leader, body):
    assert post(leader, "api:plan", project, **body).status_code == 400
    assert "errorlist" in leader.post(url("plan", project), {"words": 1, "examples": 1, **body}).text
    assert not surveys(project).exists()


def test_a_project_with_no_text_is_told_so(project, lead, client_of):
    assert (
        "Upload a corpus" in client_of(lead).post(url("plan", project), {"words": 1, "examples": 1}, follow=True).text
    )
    assert post(client_of(lead), "api:plan", project).status_code == 400


def test_one_click_shares_out_what_is_still_untagged_and_only_once(project, leader, annotator, teammate):
    plan, done = planned(leader, project), tokens_of(project, "banks")[0]
    tag(annotator, done, "lender")
    assert leader.post(url("assign-plan", project), {"plan": plan["id"]}).url == url("assignments", project)
    due = {token.id for form in ("bank", "spring") for token in tokens_of(project, form)}
    assert set(WorkToken.objects.values_list("token", flat=True)) == due
    assert {assignment.user for assignment in Assignment.objects.all()} == {annotator, teammate}
    assert post(leader, "api:assign-plan", project, plan=plan["id"]).status_code == 409
    assert Assignment.objects.count() == 2


def test_a_new_plan_replaces_the_old_and_counts_what_that_gave_out(project, leader, annotator):
    first = planned(leader, project, words=1, examples=2)
    assert post(leader, "api:assign-plan", project, plan=first["id"]).json() == {"plan": first["id"], "tokens": 2}
    second = planned(leader, project, words=1, examples=3)
    assert second["to_tag"] == 1
    assert not set(second["entries"][0]["tokens"]) & set(first["entries"][0]["tokens"])
    assert post(leader, "api:assign-plan", project, plan=first["id"]).status_code == 409
    assert surveys(project).count() == 1


def test_a_survey_delivered_twice_does_not_undo_the_sharing_out(project, leader, lead):
    job = start_survey(project, lead, 5, 5)
    run_job(job.id)
    assert post(leader, "api:assign-plan", project, plan=job.id).status_code == 201
    run_job(job.id)
    assert current_plan(project)["assigned"]


def test_components_show_words_and_glosses_as_text(project, leader):
    assert "Make a plan first" in leader.get(url("components", project)).text
    planned(leader, project)
    (component,) = leader.get(url("api:components", project)).json()["components"]
    assert [sense["id"] for sense in component["senses"]] == ["shore", "land", "source"]
    assert "land &lt;b&gt;beside&lt;/b&gt; water" in leader.get(url("components", project)).text


def test_raw_text_counts_for_the_components(project, leader):
    add_corpus(project, conllu("the firm"), purpose=Purpose.RAW)
    planned(leader, project)
    assert [c["size"] for c in leader.get(url("api:components", project)).json()["components"]] == [3, 2]


def test_the_pages_take_as_many_queries_for_more_words(project, leader):
    counts = []
    for words in (1, 2):
        planned(leader, project, words=words)
        with CaptureQueriesContext(connection) as queries:
            leader.get(url("plan", project))
            leader.get(url("components", project))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def choose_method(client, project, method):
    assert client.patch(url("api:project", project), {"method": method}, "application/json").status_code == 200
    run_jobs()


def first_sense(client, token):
    return client.get(f"/api/v1/tokens/{token.id}/suggestions/").json()["senses"][0]["id"]


def test_without_relations_the_plan_works_and_the_rest_says_why_not(project, lead, client_of):
    add_inventory(project)
    add_corpus(project, conllu(*TEXT))
    leader = client_of(lead)
    assert planned(leader, project)["to_tag"] == 4
    assert "no relations" in leader.get(url("components", project)).text
    choose_method(leader, project, "kb")
    retrain = last_finished_job(project, JobKind.RETRAIN)
    assert retrain.state == JobState.FAILED
    assert "need an inventory with relations" in retrain.error
    assert first_sense(leader, tokens_of(project, "bank")[0]) in {"money", "river"}


def test_a_sense_that_the_annotator_chose_is_a_fixed_point_for_them_alone(project, leader, annotator, client_of):
    project.overlap = 2
    project.save(update_fields=["overlap"])
    choose_method(leader, project, "iwsd")
    spring, bank = tokens_of(project, "spring")[0], tokens_of(project, "bank")[1]
    tag(annotator, spring, "source")
    assert first_sense(client_of(annotator), bank) == "shore"
    assert first_sense(leader, bank) == "lender"


def test_ws_uses_the_background_until_the_domain_has_a_tag(project, leader, annotator):
    add_corpus(project, conllu(*["the bank/shore"] * 9), purpose=Purpose.BACKGROUND)
    choose_method(leader, project, "ws")
    first, _, last = tokens_of(project, "bank")
    assert first_sense(leader, last) == "shore"
    tag(annotator, first, "lender")
    assert first_sense(leader, last) == "lender"
