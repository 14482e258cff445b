"""One lead and two annotators, from invitation to export. The figures are worked out by hand."""

from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.driving import choose, press, saved, visit
from tests.support import PASSWORD, add_corpus, add_inventory, conllu

TEXT = "# newdoc id = town\n" + conllu(*["bank"] * 6) + "# newdoc id = water\n" + conllu(*["bank"] * 4)
# They agree on 4 money and 3 river. Once only the first says money, and twice only the second.
ANSWERS = {
    "first": "money money money money money river river river river river",
    "second": "money money money money river money money river river river",
}
# Observed: 7/10. Kappa: chance is 0.5 * 0.6 + 0.5 * 0.4 = 0.5, so (0.7 - 0.5) / 0.5.
# Alpha: 11 money and 9 river, so 1 - 6 / (2 * 11 * 9 / 19).
AGREEMENT = {"items": "10", "observed": "70.0%", "kappa": "0.400", "alpha": "0.424"}


def shows(page, figures):
    for name, text in figures.items():
        expect(page.locator(f"#{name}")).to_have_text(text)


def invited(desk, page, project, name):
    visit(desk, "people", project).get_by_role("button", name="Make a link").click()
    page.goto(desk.locator("#link").input_value())
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Create my account and join").click()
    expect(page.get_by_role("heading", name=project.name)).to_be_visible()
    return page


def tag_assignments(page, project, senses):
    visit(page, "worklist", project)
    expect(page.locator("#my-work tbody td.number")).to_have_text(["6", "4"])
    page.get_by_role("link", name="town").click()
    for sense in senses.split():
        expect(page.locator("#options li")).not_to_have_count(0)
        expect(page.locator("#standing")).to_be_empty()
        choose(page, sense)
    saved(page)
    expect(visit(page, "worklist", project).locator("#my-work")).to_contain_text("no unfinished assignment")


def test_a_campaign(page_of, project, lead):
    add_inventory(project)
    add_corpus(project, TEXT)
    desk = page_of(lead)
    pages = {name: invited(desk, page_of(), project, name) for name in ANSWERS}

    share = visit(desk, "assign", project).locator("#share")
    share.get_by_label("Annotators per word").fill("2")
    share.get_by_role("button", name="Share out").click()
    expect(desk.get_by_text("New assignments: 4.")).to_be_visible()

    tag_assignments(pages["first"], project, ANSWERS["first"])
    shows(visit(desk, "coverage", project), {"tagged": "0", "awaiting": "10", "disputed": "0"})
    shows(visit(desk, "quality", project), {"items": "0", "kappa": "undefined"})

    tag_assignments(pages["second"], project, ANSWERS["second"])
    shows(visit(desk, "quality", project), AGREEMENT)
    expect(desk.locator("#pairs tbody td")).to_have_text(["first, second", *AGREEMENT.values()])
    expect(desk.locator("#confusions tbody td.number").first).to_have_text("3")
    shows(visit(desk, "coverage", project), {"done": "70% 7 of 10 words", "awaiting": "0", "disputed": "3"})

    desk.locator("#disputed").click()
    expect(desk.locator("#sides .who")).to_have_text(["first", "second"])
    press(desk, "Digit1", "KeyZ", "Digit2", "Digit1", "KeyX")
    expect(desk.locator("#pause")).to_have_text("Nothing is left to decide here.")
    saved(desk)

    shows(visit(desk, "coverage", project), {"done": "100% 10 of 10 words", "tagged": "9", "disputed": "0"})
    shows(visit(desk, "quality", project), AGREEMENT)
    with visit(desk, "exports", project).expect_download() as download:
        desk.locator("#download-conllu").click()
    rows = [line.split("\t") for line in Path(download.value.path()).read_text().splitlines() if "\tbank\t" in line]
    senses = [row[-1].removeprefix("WSD=") for row in rows]
    assert senses[:6] + senses[7:] == ["money"] * 4 + ["river"] * 5
    assert senses[6] not in ("money", "river")
    assert pages["first"].goto(reverse("quality", args=[project.id])).status == 403
