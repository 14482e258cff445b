"""Time the workbench in Chromium, from a key press to the next word's list, and the requests behind its pages.

    python -m tests.benchmarks.key_press CORPUS.conllu INVENTORY.tsv

The tags of the corpus's last quarter are removed, and its words are then tagged with Enter while saves, refreshes and
retrains go on.
"""

import argparse
import json
import os
import re
import statistics
import tempfile
import time
from importlib import import_module
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from tests.browser import chromium

PASSWORD = "a long benchmark phrase"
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


def partly_untagged(corpus):
    sentences = corpus.strip().split("\n\n")
    kept = len(sentences) * 3 // 4
    untagged = [re.sub(r"WSD=[^|\n]*", "Was=tagged", sentence) for sentence in sentences[kept:]]
    return "\n\n".join([*sentences[:kept], *untagged, ""])


def report(name, milliseconds):
    p95 = statistics.quantiles(milliseconds, n=20, method="inclusive")[-1]
    print(f"{name:32} median {statistics.median(milliseconds):6.1f} ms   95th percentile {p95:6.1f} ms")


def time_requests(api, project):
    worklist = api.call("GET", f"projects/{project}/worklist/")
    word = worklist["words"][0]["word"]
    routes = {
        "passage, 20 sentences": f"passage/?token={worklist['resume']}&count=20",
        "concordance": f"concordance/?word={word}&tagged=true",
        "search": f"senses/?q={word[:3]}",
        "worklist": "worklist/",
    }
    for name, route in routes.items():
        times = []
        for _ in range(21):
            started = time.perf_counter()
            api.call("GET", f"projects/{project}/{route}")
            times.append((time.perf_counter() - started) * 1000)
        report(name, times[1:])


def processor_times(trace):
    """Unlike the clock, these do not grow when other programs keep the machine busy."""
    events = [event for event in json.loads(trace)["traceEvents"] if event["name"] == "EventDispatch"]
    return [event["tdur"] / 1000 for event in events if event["args"]["data"]["type"] == "keydown" and "tdur" in event]


def time_key_presses(url, project, presses):
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        page = browser.new_page()
        page.goto(f"{url}/projects/{project}/tag/")
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_selector("#word")
        print(f"script loaded: {page.evaluate(SCRIPT_BYTES) / 1000:.0f} KB, uncompressed")
        page.evaluate(STOPWATCH)
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        waits = 0
        for _ in range(presses):
            page.keyboard.press("Enter" if page.locator("#options li").count() else "x")
            waits += page.locator("#pause").is_visible()
            page.wait_for_timeout(PAUSE_MS)
        for name, times in page.evaluate("times").items():
            report(f"key press to list {name}", times)
        report("processor time until laid out", processor_times(browser.stop_tracing()))
        print(f"waits for the network: {waits} in {presses} presses")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("inventory", type=Path)
    parser.add_argument("--presses", type=int, default=200)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    del os.environ["DJANGO_SETTINGS_MODULE"]
    with (
        tempfile.TemporaryDirectory() as folder,
        import_module("tests.installation").Installation(folder) as installation,
    ):
        installation.up()
        api = installation.api()
        installation.run("shell", "-c", f"user = User.objects.get(); user.set_password({PASSWORD!r}); user.save()")
        project = api.create_project(encoder="")
        api.imported(project, "inventories", options.inventory.name, options.inventory.read_bytes())
        api.imported(project, "corpora", options.corpus.name, partly_untagged(options.corpus.read_text("utf-8")))
        api.settled(project, seconds=600)
        time_requests(api, project)
        time_key_presses(installation.url, project, options.presses)


if __name__ == "__main__":
    main()
