"""Other scripts, other keyboards, and text that looks like markup."""

from django.urls import reverse
from playwright.sync_api import expect

from annotator.services.guidelines import set_guideline
from annotator.services.projects import update_project
from tests.browser.driving import answers, current, options, press, saved, visit, word
from tests.support import add_corpus, add_inventory, conllu, tokens_of

HEADER = "lemma\tupos\tsense_id\tdefinition\n"
MARKUP = "<img/src=x/onerror=alert(1)><b>&amp;"


def key_down(page, **event):
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", {"type": "keyDown", **event})


def test_keys_go_by_their_place_under_inscript(page_of, demo, annotator):
    page = visit(page_of(annotator), "tagging", demo, token=tokens_of(demo, "कल")[2].id)
    token, first = current(page), options(page)[0]
    key_down(page, code="Digit1", key="१", text="१")
    key_down(page, code="Digit1", key="१", text="१", autoRepeat=True)
    saved(page)
    assert answers(annotator) == {token: (first,)}
    key_down(page, code="KeyZ", key="ॆ", text="ॆ")
    saved(page)
    assert answers(annotator) == {}


def test_enter_while_composing_in_search_does_nothing(page_of, demo, annotator):
    page = visit(page_of(annotator), "tagging", demo)
    token, ime = current(page), page.context.new_cdp_session(page)
    press(page, "s")
    ime.send("Input.imeSetComposition", {"text": "किताब", "selectionStart": 5, "selectionEnd": 5})
    expect(page.locator("#search-results:not([aria-busy]) li").first).to_have_attribute("data-sense", "book")
    key_down(page, code="Enter", key="Enter", windowsVirtualKeyCode=13)
    expect(page.locator("#search-dialog")).to_be_visible()
    saved(page)
    assert answers(annotator) == {}
    ime.send("Input.insertText", {"text": "किताब"})
    expect(page.locator("#search-results:not([aria-busy]) li").first).to_have_attribute("data-sense", "book")
    press(page, "Enter")
    saved(page)
    assert answers(annotator) == {token: ("book",)}


def test_a_word_after_an_emoji_is_marked_and_exported(page_of, project, lead):
    add_inventory(project, HEADER + "सोना\tNOUN\tgold\tधातु\n")
    add_corpus(project, "😀 सोना महँगा है", name="text.txt")
    page = visit(page_of(lead), "tagging", project)
    expect(page.locator("#text .current")).to_have_text("सोना")
    press(page, "1")
    saved(page)
    expect(page.locator('#text [data-state="tagged"]')).to_have_text(["सोना"])
    exported = page.request.get(reverse("api:export", args=[project.id, "conllu"])).text()
    assert [line.split("\t")[1] for line in exported.splitlines() if "WSD=gold" in line] == ["सोना"]


def test_urdu_with_latin_digits_keeps_its_order(page_of, project, lead, annotator):
    project = update_project(project, lead, language="ur")
    add_inventory(project, HEADER + "سونا\tNOUN\tgold\tدھات\n")
    add_corpus(project, "اس نے 2019 میں سونا 25 گرام New Delhi سے خریدا۔", name="text.txt")
    page = visit(page_of(annotator), "tagging", project, token=tokens_of(project, "سونا")[0].id)
    page.evaluate("document.fonts.ready")
    places = "nodes => nodes.map(node => [node.getBoundingClientRect().x, node.textContent])"
    before = page.locator("#text .token").evaluate_all(places)
    right_to_left = [form for _, form in sorted(before, reverse=True)]
    assert right_to_left == ["اس", "نے", "2019", "میں", "سونا", "25", "گرام", "Delhi", "New", "سے", "خریدا", "۔"]
    expect(page.locator("#text .sentence")).to_have_attribute("lang", "ur")
    press(page, "1")
    expect(page.locator("#word")).to_have_text("25")
    for key, form in [("f", "گرام"), ("ArrowLeft", "New"), ("n", "Delhi"), ("ArrowRight", "New")]:
        press(page, key)
        expect(page.locator("#word")).to_have_text(form)
    assert page.locator("#text .token").evaluate_all(places) == before


def test_markup_is_shown_as_text(page_of, project, lead):
    form = "<b>x<i>"
    add_inventory(project, HEADER + f"{form}\tNOUN\t<u>id\t{MARKUP}\n")
    add_corpus(project, conllu(f"{form} {form}"))
    set_guideline(project, form, MARKUP)
    first, _ = tokens_of(project, form)
    page = visit(page_of(lead), "tagging", project)

    def shows_as_text(selector, text=MARKUP):
        expect(page.locator(selector).first).to_contain_text(text)
        assert page.locator("main img, main i, main u").count() == 0

    expect(word(page, first)).to_have_text(form)
    shows_as_text("#options")
    shows_as_text("#guideline")
    press(page, "Shift+Digit1", "m")
    page.keyboard.type(MARKUP + "\n")
    shows_as_text("#standing", f"Note: {MARKUP}")
    for key, selector, text in [("i", "#fragment", MARKUP), ("c", "#fragment", form), ("s", "#search-results", MARKUP)]:
        press(page, key)
        shows_as_text(selector, text)
        press(page, "Escape")
    press(page, "a")
    page.keyboard.type(MARKUP + "\n")
    saved(page)
    for route, text in [("recent", MARKUP), ("proposals", MARKUP), ("worklist", form)]:
        visit(page, route, project)
        shows_as_text("main", text)
    visit(page, "concordance", project, word=form, tagged="")
    shows_as_text("#text")
