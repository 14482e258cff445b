"""Short ways to use the workbench as a person would, and to read what it shows."""

from django.urls import reverse
from playwright.sync_api import expect

from annotator.models import Answer


def visit(page, route, project, **query):
    page.goto(reverse(route, args=[project.id], query=query))
    if route in ("tagging", "concordance"):
        expect(page.locator("#word")).to_be_visible()
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def current(page):
    """The id of the token whose list is on screen."""
    return int(page.locator(".token.current[data-token]").get_attribute("data-token"))


def word(page, token):
    return page.locator(f'[data-token="{token.id}"]')


def options(page):
    return page.locator("#options li").evaluate_all("rows => rows.map(row => row.dataset.sense)")


def choose(page, sense, modifier=""):
    press(page, f"{modifier}Digit{options(page).index(sense) + 1}")


def saved(page):
    expect(page.locator("#save-status")).to_have_attribute("data-state", "saved")


def answers(user):
    """The user's standing answers by token id: the senses, or else the outcome."""
    rows = Answer.objects.filter(author=user).select_related("annotation")
    return {answer.token_id: answer.annotation.senses or answer.annotation.outcome for answer in rows}


def slow_down(page, milliseconds):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": milliseconds, "downloadThroughput": 100_000, "uploadThroughput": 30_000}
    network.send("Network.emulateNetworkConditions", conditions)
