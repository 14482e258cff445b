import pytest
from django.urls import reverse
from pytest import approx

from annotator.models import JobKind, Project, Token
from annotator.queries.sway import is_unranked
from annotator.services.annotations import Shown
from annotator.services.projects import update_project
from annotator.services.running import run_job
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of
from wsdcore.intervals import difference, share_of

REGULAR = ["the bank/money lends cash", "a muddy bank/river floods"] * 16


@pytest.fixture
def regular(project):
    """Thirty-two tags that their contexts give away, one that goes against them, and two words to tag."""
    add_inventory(project)
    add_corpus(project, conllu(*REGULAR, "the bank/river lends cash", "the bank lends cash", "a muddy bank floods"))
    return tokens_of(project, "bank")


def test_what_people_chose_is_counted_for_seen_and_unseen_words(project, annotator, banks, api):
    for token, rank, new in zip(banks, (1, 3, None, 1), (False, False, False, True), strict=True):
        tag(annotator, token, "money", shown=Shown(snapshot=1, rank=rank, new=new))
    tag(annotator, tokens_of(project, "boat")[0], "boat")  # Through the API, with no list shown.
    found = api("model")["acceptance"]
    assert [found["seen"][name] for name in ("tags", "first", "top3")] == approx([3, 1 / 3, 2 / 3])
    assert [found["unseen"]["days"][0][name] for name in ("tags", "first", "top3")] == [1, 1, 1]


def test_the_sway_check_hides_the_ranking_of_its_share_of_words(project, annotator, regular, client_of, api):
    assert api("sway")["percent"] == 0
    api("sway", method="put", status=400, percent=101)
    api("sway", method="put", percent=30)
    project.refresh_from_db()
    assert sum(is_unranked(project, token) for token in range(2000)) == approx(600, abs=70)
    api("sway", method="put", percent=100)
    client = client_of(annotator)
    lists = [client.get(reverse("api:suggestions", args=[token.id])).json()["senses"] for token in regular[:20]]
    assert {(sense["probability"], sense["reason"]) for senses in lists for sense in senses} == {(None, "")}
    assert {senses[0]["rank"] for senses in lists} >= {1, 2}


def test_the_sway_check_compares_the_same_people(project, lead, annotator, teammate, regular, client_of, api):
    choices = [(False, 1)] * 9 + [(False, 2)] + [(True, 1)] * 2 + [(True, None)] * 3
    for token, (hidden, rank) in zip(regular, choices, strict=False):
        tag(annotator, token, "money", shown=Shown(snapshot=1, rank=rank, hidden=hidden))
    tag(teammate, regular[-1], "money", shown=Shown(snapshot=1, rank=1))
    found = api("sway")
    assert [(found[group]["first"], found[group]["tags"]) for group in ("shown", "hidden")] == [(9, 10), (2, 5)]
    assert found["difference"] == difference(share_of(9, 10), share_of(2, 5))._asdict()
    assert "+50.0" in client_of(lead).get(reverse("checks", args=[project.id])).text


def test_the_comparison_holds_tags_out(project, lead, regular, client_of, api):
    job = api("evaluation", method="post")
    assert api("evaluation", method="post")["id"] == job["id"]
    run_jobs()
    methods = {method["name"]: method for method in api("model")["evaluation"]["result"]["methods"]}
    assert list(methods) == ["combined", "cbl", "mfs"]
    assert methods["cbl"]["scores"]["all"]["recall"] == approx(32 / 33)
    assert methods["mfs"]["scores"]["all"]["recall"] < 0.6
    assert [point["sentences"] for point in methods["cbl"]["curve"]] == [20, 24]
    assert "model_tags=0.5" in client_of(lead).get(reverse("model", args=[project.id])).text


@pytest.mark.parametrize(("route", "kind"), [("evaluation", JobKind.EVALUATE), ("mistakes", JobKind.REVIEW)])
def test_a_job_delivered_twice_has_its_effect_once(project, regular, api, route, kind):
    job = api(route, method="post")
    run_job(job["id"])
    once = list(project.jobs.filter(kind=kind).values()), list(project.likely_mistakes.values())
    run_job(job["id"])
    assert (list(project.jobs.filter(kind=kind).values()), list(project.likely_mistakes.values())) == once


def test_the_page_says_why_training_failed(project, lead, banks, client_of):
    update_project(project, lead, method="ppr")
    run_jobs()
    assert "Training failed last time" in client_of(lead).get(reverse("model", args=[project.id])).text


def test_too_few_tags_are_a_clear_failure(project, lead, banks, client_of, api):
    api("evaluation", method="post")
    api("mistakes", method="post")
    run_jobs()
    for page in ("model", "checks"):
        assert "tagged sentences, and there are 0" in client_of(lead).get(reverse(page, args=[project.id])).text


def test_a_likely_mistake_is_listed_until_a_lead_decides(project, lead, regular, client_of, api):
    api("mistakes", method="post")
    run_jobs()
    (case,) = api("mistakes")["results"]
    assert (case["token"], case["suggestion"]["id"]) == (regular[32].id, "money")
    keep = reverse("api:adjudication", args=[case["token"]])
    client_of(lead).put(keep, {"senses": ["river"]}, content_type="application/json")
    assert api("mistakes")["total"] == 0
    api("mistakes", method="post")
    run_jobs()
    assert project.jobs.filter(kind=JobKind.REVIEW).latest("id").result == {"found": 0}


def test_the_models_tags_reach_only_an_export_that_asks(project, annotator, regular, api):
    tag(annotator, regular[-1], outcome="unsure")
    before = api("coverage")["tagged"], Project.objects.get(id=project.id).log_number
    marked = [line for line in api("export", "conllu", model_tags=0.5).splitlines() if "WSDBy=model" in line]
    (bank,) = (line for line in marked if "\tbank\t" in line)
    assert "WSD=money" in bank
    assert "WSDBy" not in api("export", "conllu", model_tags=1) + api("export", "conllu")
    assert (api("coverage")["tagged"], Project.objects.get(id=project.id).log_number) == before
    assert Token.objects.get(id=regular[-2].id).senses == ()


def test_a_lead_picks_the_method_but_no_new_encoder(project, lead, banks, client_of):
    client, page = client_of(lead), reverse("model", args=[project.id])
    settings = {"method": "cbl", "min_list_size": 2, "min_sense_share": 0.6, "encoder": ""}
    for wrong in ({"encoder": "some/model"}, {"min_sense_share": 2}, {"method": "none"}):
        assert client.post(page, settings | wrong).status_code == 200
    assert client.post(page, settings).status_code == 302
    run_jobs()
    project.refresh_from_db()
    assert (project.snapshot.method, project.min_list_size, project.encoder) == ("cbl", 2, "")
