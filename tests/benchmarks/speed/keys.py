"""The tagging page in Chromium, from a key press to the next word's list, while saves and retrains go on."""

import json

from playwright.sync_api import sync_playwright

from tests.benchmarks.speed.inputs import corpus_of, untagged
from tests.benchmarks.speed.timing import once, report, spread
from tests.browser import chromium

PRESSES = 100
PAUSE_MS = 200

# This listener runs after the page's own. Asking for a size makes the browser lay the new list out.
STOPWATCH = """() => {
  window.times = { "laid out": [], painted: [] };
  addEventListener("keydown", ({ timeStamp }) => {
    document.getElementById("options").offsetHeight;
    times["laid out"].push(performance.now() - timeStamp);
    requestAnimationFrame(() => setTimeout(() => times.painted.push(performance.now() - timeStamp)));
  });
}"""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
  .filter((file) => file.name.endsWith(".js")).reduce((sum, file) => sum + file.decodedBodySize, 0)"""


def processor_times(trace):
    """Unlike the clock, these do not grow when other programs keep the machine busy."""
    events = [event for event in json.loads(trace)["traceEvents"] if event["name"] == "EventDispatch"]
    return [event["tdur"] / 1000 for event in events if event["args"]["data"]["type"] == "keydown" and "tdur" in event]


def time_key_presses(browser, page):
    page.evaluate(STOPWATCH)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    waits = 0
    for _ in range(PRESSES):
        page.keyboard.press("Enter" if page.locator("#options li").count() else "x")
        waits += page.locator("#pause").is_visible()
        page.wait_for_timeout(PAUSE_MS)
    times = page.evaluate("times") | {"laid out, in processor time": processor_times(browser.stop_tracing())}
    for name, milliseconds in times.items():
        report(f"Key press to list {name}", spread([each / 1000 for each in milliseconds]))
    report("Waits for the network", f"{waits:6} in {PRESSES} presses")


def open_page(page, address):
    page.goto(address)
    page.wait_for_selector("#word")


def run(bench):
    if not chromium.PATH:
        report("Skipped", "it needs Chromium")
        return
    project, sentences, path = bench.serve().create_project(), bench.input.sentences(), bench.folder / "partly.conllu"
    kept = len(sentences) * 3 // 4
    path.write_bytes(corpus_of(untagged(sentences[kept:]) + sentences[:kept]))
    bench.add_inventory(project)
    bench.add(project, path)
    cookies = [{"name": name, "value": value, "url": bench.url} for name, value in bench.browser().cookies.items()]
    bench.settled(project)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        page = browser.new_page()
        page.context.add_cookies(cookies)
        once("Open the tagging page", open_page, page, f"{bench.url}/projects/{project}/tag/")
        report("Its script, uncompressed", f"{page.evaluate(SCRIPT_BYTES) / 1000:6.0f} KB")
        time_key_presses(browser, page)
