from playwright.sync_api import expect

from tests.support import run_jobs


def test_a_lead_makes_a_plan_and_an_annotator_gets_its_words(demo, lead, annotator, page_of):
    page = page_of(lead)
    page.goto(f"/projects/{demo.id}/plan/")
    page.get_by_label("Examples of each").fill("20")
    page.get_by_role("button", name="Make a plan").click()
    expect(page.locator("progress")).to_be_visible()
    run_jobs()
    first = page.locator("table.plan tbody tr").first
    first.locator("summary").click()
    expect(first.locator("mark").first).to_be_visible()
    word = first.locator("bdi").first.inner_text()
    page.get_by_role("button", name="Share out").click()
    expect(page.get_by_text("The plan is shared out.")).to_be_visible()
    assert annotator.assignments.filter(item__name=word).exists()
