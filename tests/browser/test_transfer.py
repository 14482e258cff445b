"""Uploading, previewing, exporting and deleting, as a lead does it."""

from playwright.sync_api import expect

from annotator.models import Corpus, Entry, Token
from tests.browser.driving import visit
from tests.support import add_corpus, conllu, run_jobs, tag, tokens_of


def upload(page, kind, **files):
    payloads = [{"name": f"{name}.txt", "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator(f"#upload-{kind} input[type=file]").set_input_files(payloads)
    page.locator(f"#upload-{kind} button").click()
    work(page)


def work(page):
    """The page waits with a progress bar, and moves on by itself once the job is done."""
    expect(page.locator("progress[id^=job]")).to_be_visible()
    run_jobs()
    expect(page.locator("progress[id^=job]")).to_have_count(0)


def submit(page, label):
    page.get_by_role("button", name=label, exact=True).click()
    work(page)


def test_a_corpus_is_previewed_mapped_imported_and_recognised_again(page_of, project, lead):
    files = {"one": conllu("Ram/NE <b>sleeps/7").encode(), "two": "वह सो गया।".encode()}
    page = visit(page_of(lead), "data", project)
    upload(page, "corpus", **files)
    expect(page.locator("#files tr")).to_have_text(["one.txtCoNLL-U", "two.txtPlain text"])
    expect(page.locator(".glossed").first).to_contain_text("<b>sleeps")
    page.get_by_text("Tag values that are not senses").click()
    page.locator("#choices tr:has(input[value=NE]) select").select_option(label="A name")
    submit(page, "Preview again")
    expect(page.locator("#unlisted code")).to_have_text(["7"])
    assert not Corpus.objects.exists()
    submit(page, "Import")
    expect(page.locator("#corpora tbody th")).to_have_text("one.txt and 1 more")
    assert (tokens_of(project, "Ram")[0].outcome, Token.objects.count()) == ("name", 6)

    upload(page, "corpus", **files)
    expect(page.locator("#preview")).to_contain_text("already in this project")
    page.get_by_role("button", name="Discard").click()
    expect(page.locator("#holdings")).not_to_contain_text("not imported yet")


def test_an_unreadable_table_is_mended_on_its_preview(page_of, project, lead):
    page = visit(page_of(lead), "data", project)
    upload(page, "inventory", words="Дума;Код\nкнига;007\n".encode("cp1251"))
    expect(page.locator("#preview .error")).to_contain_text("encoding utf-8")
    page.get_by_label("Encoding").fill("windows-1251")
    submit(page, "Preview again")
    expect(page.locator("#preview .error")).to_contain_text("no header row")
    page.get_by_label("Lemma", exact=True).select_option("Дума")
    page.get_by_label("Sense id").select_option("Код")
    submit(page, "Preview again")
    submit(page, "Import")
    assert Entry.objects.values_list("lemma", "sense").get() == ("книга", "007")


def test_an_export_says_what_it_loses(page_of, project, lead):
    add_corpus(project, conllu("bank/money;river"))
    page = visit(page_of(lead), "exports", project)
    expect(page.locator("#format-conllu")).to_contain_text("Nothing is lost")
    expect(page.locator("#format-cfilt")).to_contain_text("keep only the first: 1")
    with page.expect_download() as download:
        page.locator("#download-conllu").click()
    assert "WSD=money;river" in download.value.path().read_text()


def test_deleting_asks_again_if_someone_has_tagged_since(page_of, project, lead, annotator):
    add_corpus(project, conllu("bank/money boat"))
    page = visit(page_of(lead), "data", project)
    page.get_by_role("link", name="Delete…").click()
    button = page.get_by_role("button", name="Delete the corpus")
    expect(button).to_have_text("Delete the corpus and 1 tag")
    tag(annotator, tokens_of(project, "boat")[0], "boat")
    button.click()
    expect(button).to_have_text("Delete the corpus and 2 tags")
    button.click()
    expect(page.locator("#holdings")).to_contain_text("There is no corpus yet")
