"""The main job: running text, tagged by keyboard."""

import pytest
from playwright.sync_api import expect

from annotator.models import Annotation
from tests.browser.driving import answers, choose, current, options, press, saved, visit, word
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of


@pytest.fixture
def banks(project):
    add_inventory(project)
    add_corpus(project, conllu("the bank closed", "a boat sank", "the bank closed"))
    return tokens_of(project, "bank")


def test_a_digit_or_enter_tags_and_moves_on_past_function_words(page_of, demo, annotator):
    page = visit(page_of(annotator), "tagging", demo)
    goldsmith, gold, ring = tokens_of(demo, "सुनार")[0], tokens_of(demo, "सोने")[2], tokens_of(demo, "अँगूठी")[0]
    assert current(page) == goldsmith.id
    expect(page.locator("#new-word")).to_be_visible()
    press(page, "Enter")
    assert current(page) == gold.id
    expect(page.locator("#new-word")).to_be_hidden()
    expect(page.locator('[data-sense="gold"]')).to_contain_text("कीमती धातु")
    expect(page.locator('[data-sense="gold"]')).to_contain_text("स्वर्ण")
    expect(page.locator('[data-sense="gold"] .reason')).not_to_be_empty()
    second = options(page)[1]
    press(page, "2")
    assert current(page) == ring.id
    press(page, "ArrowLeft")
    expect(page.locator("#word")).to_have_text("की")
    saved(page)
    assert answers(annotator) == {goldsmith.id: ("goldsmith",), gold.id: (second,)}
    shown = Annotation.objects.order_by("id").values_list("shown_rank", "shown_as_new", "shown_snapshot")
    demo.refresh_from_db()
    assert list(shown) == [(1, True, demo.snapshot_id), (2, False, demo.snapshot_id)]


def test_a_tag_and_its_undo_change_the_list_further_down(page_of, project, annotator, banks):
    page = visit(page_of(annotator), "tagging", project, token=banks[1].id)

    def list_further_down(action):
        with page.expect_response(lambda response: "sentences=" in response.url) as refresh:
            action()
        refresh.value.finished()
        page.wait_for_timeout(100)
        word(page, banks[1]).click()
        return options(page)

    first, second = options(page)[:2]
    word(page, banks[0]).click()
    assert list_further_down(lambda: choose(page, second))[:2] == [second, first]
    assert list_further_down(lambda: press(page, "z"))[:2] == [first, second]
    assert answers(annotator) == {}


def test_a_list_stays_put_when_a_retrain_finishes(page_of, project, annotator, teammate, banks):
    page = page_of(annotator)
    page.clock.install()
    visit(page, "tagging", project, token=banks[0].id)
    first, second = options(page)[:2]
    tag(teammate, banks[1], second)
    run_jobs()
    page.clock.fast_forward(30_000)
    expect(word(page, banks[1])).to_have_attribute("data-state", "tagged")
    assert options(page)[:2] == [first, second]
    press(page, "1")
    saved(page)
    assert answers(annotator) == {banks[0].id: (first,)}
    press(page, "z")
    assert options(page)[:2] == [second, first]


def test_a_project_with_no_inventory(page_of, project, annotator):
    add_corpus(project, conllu("shore/waterside", "bank", "bank", "bank"))
    first, second, third = tokens_of(project, "bank")
    page = visit(page_of(annotator), "tagging", project)
    press(page, "a")
    page.keyboard.type("a firm that keeps money\n")
    assert current(page) == second.id
    expect(page.locator("#options")).to_contain_text("a firm that keeps money")
    added = page.locator("#options li", has_text="proposed").get_attribute("data-sense")
    choose(page, added)
    press(page, "s")
    page.keyboard.type("shor")
    expect(page.locator("#search-results:not([aria-busy]) li")).to_have_text(["watersideshoreshorewaterside"])
    press(page, "Enter")
    saved(page)
    assert answers(annotator) == {first.id: (added,), second.id: (added,), third.id: ("waterside",)}
    expect(page.locator("#pause")).to_contain_text("No untagged word is left")


def test_outcomes_notes_and_several_senses(page_of, project, annotator):
    add_inventory(project)
    add_corpus(project, conllu("one two three four five bank six"))
    page = visit(page_of(annotator), "tagging", project)
    press(page, "x", "n", "f", "t", "u", "Shift+Digit1", "Shift+Digit2", "m")
    page.keyboard.type("a pun\n")
    press(page, "Enter", "m")
    page.keyboard.type("ask a lead\n")
    saved(page)
    outcomes = ["no-sense", "name", "no-tag", "text-error", "unsure", ("money", "river"), "unsure"]
    assert [said for _, said in sorted(answers(annotator).items())] == outcomes
    press(page, "Backspace")
    saved(page)
    assert len(answers(annotator)) == 6
    visit(page, "recent", project)
    expect(page.locator("tbody tr", has_text="a pun")).to_contain_text("the land beside a river")


def test_the_page_reads_on_and_jumps_over_tagged_text(page_of, project, annotator):
    add_inventory(project)
    add_corpus(project, conllu(*["bank"] * 70, *["boat/boat"] * 150, "bank"))
    banks = tokens_of(project, "bank")
    page = visit(page_of(annotator), "tagging", project)
    for token in banks[:-1]:
        expect(word(page, token)).to_contain_class("current")
        press(page, "1")
    expect(word(page, banks[-1])).to_contain_class("current")
    expect(word(page, banks[-1])).to_be_in_viewport()
    press(page, "z")
    expect(word(page, banks[-2])).to_contain_class("current")
    saved(page)
    assert len(answers(annotator)) == 69
    visit(page, "worklist", project)
    page.get_by_role("link", name="Resume").press("Enter")
    expect(word(page, banks[-2])).to_contain_class("current")


def test_a_note_enter_and_a_further_sense_build_on_a_final_tag(page_of, project, annotator):
    add_inventory(project)
    add_corpus(project, conllu("bank/river bank/money;river bank/river"))
    noted, confirmed, widened = tokens_of(project, "bank")
    page = visit(page_of(annotator), "tagging", project)
    press(page, "m")
    page.keyboard.type("is it?\n")
    press(page, "ArrowRight", "Enter")
    word(page, widened).click()
    choose(page, "money", "Shift+")
    saved(page)
    assert answers(annotator) == {
        noted.id: ("river",),
        confirmed.id: ("money", "river"),
        widened.id: ("river", "money"),
    }
