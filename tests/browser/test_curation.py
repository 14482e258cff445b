"""Search, added senses, expressions and corrections."""

from playwright.sync_api import expect

from annotator.models import Token
from tests.browser.driving import answers, current, options, press, saved, visit, word
from tests.support import add_corpus, add_inventory, conllu, tag, tokens_of


def test_latin_letters_find_a_devanagari_lemma(page_of, demo, annotator):
    page = visit(page_of(annotator), "tagging", demo)
    token = current(page)
    press(page, "/")
    page.keyboard.type("kitab")
    expect(page.locator("#search-results:not([aria-busy]) li").first).to_contain_text("किताब")
    press(page, "Enter")
    saved(page)
    assert answers(annotator) == {token: ("book",)}
    expect(page.locator("#text")).to_be_focused()


def test_a_sense_added_offline_is_used_at_once_then_edited_approved_and_merged(page_of, project, annotator, lead):
    add_inventory(project)
    add_corpus(project, conllu("bank", "bank", "bank"))
    page = visit(page_of(annotator), "tagging", project)
    page.context.set_offline(True)
    press(page, "a")
    page.keyboard.type("a rivers edge\n")
    press(page, "3")
    page.context.set_offline(False)
    saved(page)
    added = project.proposals.get().identifier
    assert [token.senses for token in tokens_of(project, "bank")] == [(added,), (added,), ()]

    desk = visit(page_of(lead), "proposals", project)
    desk.get_by_label("Gloss").fill("a river's edge")
    desk.get_by_role("button", name="Approve").click()
    expect(desk.locator(".proposal .badge").first).to_have_text("Approved")
    desk.get_by_text("Merge into another sense").click()
    desk.locator('button[value="river"]').click()
    expect(desk.locator(".proposal")).to_contain_text("Merged into: the land beside a river")
    expect(desk.locator(".proposal table")).to_contain_text("a rivers edge")
    assert [token.senses for token in tokens_of(project, "bank")] == [("river",), ("river",), ()]
    visit(page, "recent", project)
    expect(page.locator("tbody tr").first).to_contain_text("A lead moved it to: the land beside a river")


def test_a_listed_expression_is_offered_across_a_gap_and_undo_restores_its_parts(page_of, demo, annotator):
    defeat, accept = tokens_of(demo, "हार")[-1], tokens_of(demo, "मानी")[0]
    tag(annotator, accept, "accept")
    page = visit(page_of(annotator), "tagging", demo, token=defeat.id)
    expect(page.locator("#expression-offer")).to_contain_text("हार मानना")
    press(page, "e")
    expect(page.locator("#text .part")).to_have_text(["हार", "मानी"])
    assert options(page) == ["give-up"]
    press(page, "1")
    saved(page)
    assert answers(annotator) == {defeat.id: ("give-up",), accept.id: ("give-up",)}
    assert set(Token.objects.exclude(expression="")) == {defeat, accept}
    press(page, "z")
    saved(page)
    assert answers(annotator) == {accept.id: ("accept",)}


def test_any_words_of_a_sentence_can_make_an_expression(page_of, project, annotator):
    add_corpus(project, conllu("New old York is big"))
    page = visit(page_of(annotator), "tagging", project)
    press(page, "e", "ArrowRight", "ArrowRight", "Space")
    expect(page.locator("#word")).to_have_text("New York")
    press(page, "n")
    saved(page)
    assert answers(annotator) == {tokens_of(project, form)[0].id: "name" for form in ("New", "York")}
    expect(page.locator("#word")).to_have_text("old")


def test_a_corrected_lemma_brings_its_senses(page_of, project, annotator):
    add_inventory(project)
    add_corpus(project, conllu("vessels"))
    page = visit(page_of(annotator), "tagging", project)
    press(page, "l")
    page.keyboard.type("boat\n")
    expect(page.locator("#lemma")).to_contain_text("boat")
    assert "boat" in options(page)


def test_splitting_and_joining_flag_the_tags_that_they_displace(page_of, project, annotator, teammate):
    add_inventory(project)
    add_corpus(project, conllu("riverbank bo at bank"))
    compound, bank = tokens_of(project, "riverbank")[0], tokens_of(project, "bank")[0]
    tag(teammate, compound, "river")
    tag(teammate, bank, "money")
    page = visit(page_of(annotator), "tagging", project, token=compound.id)
    press(page, "l")
    page.get_by_label("Split").fill("river bunk")
    press(page, "Enter")
    expect(page.locator("#correction-error")).to_contain_text("must spell")
    page.get_by_label("Split").fill("river bank")
    press(page, "Enter")
    expect(page.locator("#word")).to_have_text("river")
    word(page, tokens_of(project, "bo")[0]).click()
    press(page, "l")
    page.locator("#join").press("Enter")
    expect(page.locator("#text .token")).to_have_text(["river", "bank", "bo at", "bank"])
    expect(page.locator("#text .sentence")).to_have_text("riverbank bo at bank")
    assert answers(teammate) == {bank.id: ("money",)}

    theirs = visit(page_of(teammate), "worklist", project)
    expect(theirs.locator("#displaced")).to_contain_text("the land beside a river")
    theirs.locator("#displaced a").click()
    expect(theirs.locator("#standing")).to_contain_text("split or joined")
