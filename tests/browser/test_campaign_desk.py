"""Adjudicating by keyboard, and the look of the lead's pages."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotator.models import JobKind, Token
from annotator.models.quality import LikelyMistake
from annotator.services.annotations import Shown
from annotator.services.assignments import assign
from annotator.services.evaluation import start_job
from tests.browser.driving import press, saved, visit
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of

MARKUP = "<b>bold"


@pytest.fixture
def disputed(project, annotator, teammate):
    """Three alike disagreements on "bank", then one on "boat" in which an expression meets "unsure"."""
    add_inventory(project)
    add_corpus(project, conllu(f"{MARKUP} bank", "a bank", "the bank", "tug boat", *["a shore/river"] * 5))
    banks, (tug,), (boat,) = (tokens_of(project, form) for form in ("bank", "tug", "boat"))
    assign(project, [annotator, teammate], documents=[boat.document_id])
    for token in banks:
        tag(annotator, token, "money", note=MARKUP, shown=Shown(snapshot=1, rank=1))
        tag(teammate, token, "river", shown=Shown(snapshot=1, rank=2, hidden=True))
    tag(annotator, tug, "boat", other_tokens=(boat.id,))
    for token in (tug, boat):
        tag(teammate, token, outcome="unsure")
    return [*banks, tug, boat]


def opened(page, project, route="adjudication", **query):
    expect(visit(page, route, project, **query).locator("#word")).to_be_visible()
    return page


def finals(page, tokens):
    saved(page)
    return [";".join(Token.objects.get(id=token.id).senses) for token in tokens]


def test_a_lemma_is_decided_and_undone_in_one_step(page_of, project, lead, disputed):
    page = opened(page_of(lead), project)
    expect(page.locator("#cases .sentence").first).to_contain_text(MARKUP)
    expect(page.locator("#sides .reason")).to_have_text(MARKUP)
    press(page, "KeyW")
    expect(page.locator("#cases li")).to_have_count(3)
    press(page, "Shift+Digit2")
    assert finals(page, disputed) == ["river"] * 3 + [""] * 2
    press(page, "KeyZ")
    assert finals(page, disputed) == [""] * 5
    expect(page.locator("#left")).to_have_text("Left: 3")


def test_an_expression_is_decided_whole_and_any_sense_can_be_found(page_of, project, lead, disputed):
    page = opened(page_of(lead), project)
    press(page, "KeyS")
    page.keyboard.type("vessel\n")
    expect(page.locator("#options li")).to_contain_text(["a small vessel"])
    press(page, "Digit3", "ArrowDown", "ArrowDown", "Digit1")
    assert finals(page, disputed) == ["boat", "", "", "boat", "boat"]
    expect(page.locator("#left")).to_have_text("Left: 2")


def test_another_leads_decision_is_not_overwritten(page_of, project, lead, admin, disputed):
    page = opened(page_of(lead), project)
    tag(admin, disputed[0], "river", adjudicates=True)
    press(page, "Digit1")
    expect(page.locator("#refused-saves")).to_contain_text("Conflict")
    expect(page.locator("#cases .decided .summary")).to_have_text("the land beside a river")
    page.get_by_role("button", name="Keep the newer tag").click()
    assert finals(page, disputed[:1]) == ["river"]


def test_likely_mistakes_are_kept_or_changed(page_of, project, lead, disputed):
    shores = tokens_of(project, "shore")[:2]
    for token in shores:
        LikelyMistake.objects.create(project=project, token=token, senses=["river"], suggested="boat", probability=0.9)
    page = opened(page_of(lead), project, "mistakes")
    expect(page.locator("#sides .who")).to_have_text(["Imported", "The model (90%)"])
    press(page, "Digit1", "Digit2")
    assert finals(page, shores) == ["river", "boat"]
    expect(visit(page, "mistakes", project).locator("#pause")).to_have_text("Nothing is left to decide here.")


def test_coverage_refreshes_by_itself(page_of, project, lead, disputed):
    page = page_of(lead)
    page.clock.install()
    expect(visit(page, "coverage", project).locator("#tagged")).to_have_text("5")
    tag(lead, disputed[0], "river", adjudicates=True)
    page.clock.run_for(10_000)
    expect(page.locator("#tagged")).to_have_text("6")


def test_axe_finds_nothing_serious_at_the_desk(page_of, project, lead, disputed):
    start_job(project, JobKind.EVALUATE)
    run_jobs()
    page, serious = page_of(lead), []
    for route in ("coverage", "people", "assignments", "assign", "quality", "adjudication", "checks", "model"):
        visit(page, route, project).wait_for_load_state("networkidle")
        found = Axe().run(page).response["violations"]
        serious += [(route, v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
    assert serious == []
