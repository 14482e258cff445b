"""No tag is lost, repeated or silently overwritten, whatever the connection does."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotator.models import Annotation
from annotator.services.corrections import split_token
from annotator.services.projects import update_project
from tests.browser.driving import answers, options, press, saved, slow_down, visit, word
from tests.support import PASSWORD, add_corpus, add_inventory, conllu, tokens_of

# Notes, before the page handles a digit, the word and the sense that the screen shows for it.
WITNESS = """() => {
  window.intended = {};
  addEventListener("keydown", (event) => {
    const sense = document.querySelectorAll("#options li")[event.key - 1].dataset.sense;
    intended[document.querySelector(".token.current").dataset.token] = sense;
  }, true);
  document.addEventListener("focusout", () => (window.lostFocus = true));
}"""


@pytest.fixture
def banks(project, lead):
    """With the method `first`, 1 is always money and 2 the river."""
    update_project(project, lead, method="first")
    add_inventory(project)
    add_corpus(project, conllu(*["bank , bank , bank ."] * 20))
    return tokens_of(project, "bank")


def log_in(page, user):
    page.locator("[name=username]").fill(user.username)
    page.locator("[name=password]").fill(PASSWORD)
    press(page, "Enter")


def test_fifty_fast_key_presses_on_a_slow_connection(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "tagging", project)
    slow_down(page, 400)
    page.evaluate(WITNESS)
    page.keyboard.type("12211" * 10, delay=25)
    expect(page.locator("#save-status")).to_contain_text("Saving")
    saved(page)
    intended = {int(token): (sense,) for token, sense in page.evaluate("intended").items()}
    assert list(intended) == [token.id for token in banks[:50]]
    assert answers(annotator) == intended
    assert Annotation.objects.count() == 50
    assert page.evaluate("[document.activeElement.id, Boolean(window.lostFocus)]") == ["text", False]


@pytest.mark.parametrize("leaving", ["reload", "close"])
def test_tags_made_offline_survive(page_of, project, annotator, banks, leaving):
    page = visit(page_of(annotator), "tagging", project)
    profile = page.context
    profile.set_offline(True)
    press(page, *"22222")
    expect(page.locator("#save-status")).to_have_text("No connection. Unsaved: 5")
    expect(page.locator("#text .unsaved")).to_have_count(5)
    if leaving == "close":
        page.close()
        page = profile.new_page()
    # The page itself comes through first, while saves still fail.
    profile.route("**/annotation*/", lambda route: route.abort())
    profile.set_offline(False)
    visit(page, "tagging", project)
    expect(page.locator("#save-status")).to_have_text("No connection. Unsaved: 5")
    expect(page.locator('#text .unsaved[data-state="tagged"]')).to_have_count(5)
    assert answers(annotator) == {}
    profile.unroute("**/annotation*/")
    saved(page)
    assert answers(annotator) == {token.id: ("river",) for token in banks[:5]}
    assert Annotation.objects.count() == 5


def test_unsaved_tags_wait_for_their_author(page_of, project, annotator, teammate, banks):
    page = visit(page_of(annotator), "tagging", project)
    Session.objects.all().delete()
    press(page, *"22222")
    page.get_by_role("link", name="Log in again").click()
    log_in(page, teammate)
    expect(page.locator("#word")).to_be_visible()
    saved(page)
    page.get_by_role("button", name="Log out").click()
    assert not Annotation.objects.exists()
    log_in(page, annotator)
    saved(page)
    assert answers(annotator) == {token.id: ("river",) for token in banks[:5]}
    assert Annotation.objects.count() == 5


def test_an_expired_login_prompts_and_keeps_the_tag(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "tagging", project)
    Session.objects.all().delete()
    press(page, "2")
    expect(page.get_by_role("alert")).to_contain_text("Your login has expired", use_inner_text=True)
    expect(page.locator("#save-status")).to_have_text("Logged out. Unsaved: 1")
    page.get_by_role("link", name="Log in again").press("Enter")
    log_in(page, annotator)
    expect(word(page, banks[0])).to_have_attribute("data-state", "tagged")
    saved(page)
    assert answers(annotator) == {banks[0].id: ("river",)}


def test_a_save_whose_answer_is_lost_is_stored_once(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "tagging", project)
    page.route("**/annotation/", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "2")
    expect(page.locator("#save-status")).to_contain_text("No connection")
    saved(page)
    assert Annotation.objects.count() == 1


@pytest.mark.parametrize(
    ("decision", "outcome"), [("Keep the newer tag", "river"), ("Replace it with this one", "money")]
)
def test_a_save_from_an_old_tab_is_a_conflict(page_of, project, annotator, banks, decision, outcome):
    old = visit(page_of(annotator), "tagging", project)
    new = visit(old.context.new_page(), "tagging", project)
    press(new, "2")
    saved(new)
    assert options(old) == ["money", "river"]
    press(old, "1")
    expect(old.locator("#refused-saves")).to_contain_text("Conflict")
    expect(word(old, banks[0])).to_have_attribute("title", "the land beside a river")
    assert answers(annotator) == {banks[0].id: ("river",)}
    old.get_by_role("button", name=decision).press("Enter")
    saved(old)
    assert answers(annotator) == {banks[0].id: (outcome,)}
    expect(old.locator("#text")).to_be_focused()


def test_a_save_for_a_word_that_is_gone_is_shown_and_stops_no_other(page_of, project, annotator, lead, banks):
    page = visit(page_of(annotator), "tagging", project)
    page.context.set_offline(True)
    press(page, *"222")
    split_token(banks[1], lead, ["ba", "nk"])
    page.context.set_offline(False)
    expect(page.locator("#refused-saves")).to_contain_text("no longer there")
    expect(page.locator("#save-status")).to_have_text("Not saved: 1")
    assert answers(annotator).keys() == {banks[0].id, banks[2].id}


def test_a_forbidden_save_holds_up_no_other_and_can_be_tried_again(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "tagging", project)
    refusal = {"error": {"code": "permission_denied", "message": "Only a lead can do this."}}
    page.route("**/annotation/", lambda route: route.fulfill(status=403, json=refusal), times=1)
    press(page, "2")
    expect(page.locator("#refused-saves")).to_contain_text("Only a lead")
    press(page, "2")
    expect(page.locator("#save-status")).to_have_text("Not saved: 1")
    assert answers(annotator).keys() == {banks[1].id}
    page.get_by_role("button", name="Try again").click()
    saved(page)
    assert answers(annotator).keys() == {banks[0].id, banks[1].id}
