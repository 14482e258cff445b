"""The concordance, and tagging many words at once."""

import pytest
from playwright.sync_api import expect

from annotator.models import Annotation
from tests.browser.driving import answers, choose, press, saved, visit
from tests.support import add_corpus, add_inventory, conllu, tokens_of


@pytest.fixture
def banks(project):
    """Six untagged lines: four in a context that the tags tie to money, and two to the river."""
    add_inventory(project)
    money, river = "savings bank{} account", "muddy bank{} downstream"
    tagged = [money.format("/money")] * 12 + [river.format("/river")] * 12
    add_corpus(project, conllu(*tagged, *(line.format("") for line in [money, river, money, money, river, money])))
    return tokens_of(project, "bank")[24:]


def test_all_forms_stand_together_aligned_on_the_word(page_of, demo, annotator):
    token = tokens_of(demo, "सोते")[0]
    page = visit(page_of(annotator), "tagging", demo, token=token.id)
    press(page, "w")
    expect(page.locator(".line .current")).to_have_text("सोते")
    assert set(page.locator(".line .token").all_inner_texts()) == {"सोना", "सोने", "सोते", "सो"}
    boxes = [node.bounding_box() for node in page.locator(".line .token").all()]
    assert len({round(box["x"] + box["width"] / 2) for box in boxes}) == 1
    choose(page, "sleep")
    saved(page)
    assert answers(annotator) == {token.id: ("sleep",)}


def test_a_group_is_tagged_and_undone_as_one_step(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "concordance", project, word="bank")
    expect(page.locator("#text .group bdi")).to_have_text(["a firm that keeps money", "the land beside a river"])
    press(page, "g")
    expect(page.locator("#selected")).to_have_text("Selected: 4")
    press(page, "Enter", "Shift+ArrowDown", "u")
    saved(page)
    money = {banks[index].id: ("money",) for index in (0, 2, 3, 5)}
    assert answers(annotator) == money | {banks[1].id: "unsure", banks[4].id: "unsure"}
    assert set(Annotation.objects.values_list("origin", flat=True)) == {"bulk"}
    press(page, "z")
    saved(page)
    assert answers(annotator) == money
    press(page, "z")
    saved(page)
    assert answers(annotator) == {}


def test_confident_lines_are_shown_before_they_are_accepted(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "concordance", project, word="bank")
    press(page, "b")
    expect(page.locator("#threshold")).to_have_value("95")
    page.locator("#threshold").fill("100")
    expect(page.locator("#accept")).to_be_disabled()
    page.locator("#threshold").fill("60")
    expect(page.locator("#confident .line")).to_have_count(6)
    page.locator(f'#confident [data-line="{banks[0].id}"] input').press("Space")
    assert answers(annotator) == {}
    page.locator("#threshold").press("Enter")
    saved(page)
    senses = ["river", "money", "money", "river", "money"]
    assert answers(annotator) == {token.id: (sense,) for token, sense in zip(banks[1:], senses, strict=True)}
    press(page, "z")
    saved(page)
    assert answers(annotator) == {}


def test_a_leads_guideline_appears_beside_the_word_and_on_the_card(page_of, project, lead, annotator, banks):
    page = visit(page_of(lead), "concordance", project, word="bank")
    page.get_by_role("button", name="Guideline").click()
    page.keyboard.type("The building counts as the firm.")
    page.locator("#guideline-dialog").get_by_role("button", name="Save").click()
    expect(page.locator("#guideline")).to_be_visible()
    page = visit(page_of(annotator), "tagging", project, token=banks[0].id)
    expect(page.locator("#guideline")).to_have_text("The building counts as the firm.")
    press(page, "j", "i")
    for text in ["the land beside a river", "bank, shore", "The building counts", "muddy bank downstream"]:
        expect(page.locator("#fragment")).to_contain_text(text)
    press(page, "i", "c")
    expect(page.locator("#fragment .sentence")).to_have_count(14)
