"""Accessibility, weight, and fitting a tablet."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotator.services.proposals import propose_sense
from tests.browser.driving import answers, press, saved, visit

SCRIPT_BUDGET_BYTES = 100_000


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    serious = [finding for finding in found if finding["impact"] in ("serious", "critical")]
    return [(finding["id"], [node["html"] for node in finding["nodes"]]) for finding in serious]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(page_of, demo, lead, scheme):
    propose_sense(demo, lead, "tune", "कल", "मधुर ध्वनि")
    page = visit(page_of(lead, color_scheme=scheme), "tagging", demo)
    press(page, "1", "u", "ArrowLeft")
    saved(page)
    findings = {"tagging": serious_findings(page)}
    dialogs = {
        "Shift+Slash": "#keys-title",
        "s": "#result-0",
        "i": "#fragment h2",
        "l": "#join",
        "a": "#proposal-gloss",
    }
    for key, ready in dialogs.items():
        press(page, key)
        expect(page.locator(ready)).to_be_visible()
        findings[ready] = serious_findings(page)
        press(page, "Escape")
    for route in ("worklist", "recent", "proposals", "concordance"):
        findings[route] = serious_findings(visit(page, route, demo, word="कल"))
    assert {place: found for place, found in findings.items() if found} == {}


@pytest.mark.parametrize("route", ["tagging", "concordance"])
def test_a_page_loads_little_script_and_nothing_from_elsewhere(page_of, live_server, demo, annotator, route):
    page = visit(page_of(annotator), route, demo, word="कल")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(file => [file.name, file.decodedBodySize])")
    assert 0 < sum(size for url, size in loaded if url.endswith(".js")) <= SCRIPT_BUDGET_BYTES
    assert all(url.startswith(live_server.url) for url, _ in loaded)
    page.wait_for_function(
        "() => [...document.fonts].some(f => f.family.includes('Devanagari') && f.status == 'loaded')"
    )


def test_a_tablet_tags_by_touch(page_of, demo, annotator):
    page = visit(page_of(annotator, viewport={"width": 768, "height": 1024}, has_touch=True), "tagging", demo)
    page.locator(".option").first.tap()
    page.get_by_role("button", name="Unsure").tap()
    saved(page)
    assert list(answers(annotator).values()) == [("goldsmith",), "unsure"]
    for part in ("#text .current", "#options li:first-child", ".commands"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 768


def test_the_interface_follows_a_hindi_browser(page_of, demo, annotator):
    page = visit(page_of(annotator, locale="hi-IN"), "tagging", demo)
    expect(page.locator("html")).to_have_attribute("lang", "hi")
    press(page, "u")
    expect(page.locator("#last-action")).to_have_text("सुनार: अनिश्चित")
    expect(page.locator("#save-status")).to_have_text("सब सहेजा गया")
