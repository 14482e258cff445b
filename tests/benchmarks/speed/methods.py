"""Each method in the app, with the inventory; the plan, the evaluation and the search for likely mistakes."""

from tests.benchmarks.speed.bench import fetch
from tests.benchmarks.speed.timing import once, repeated, report, seconds, spread
from wsdcore.methods import DEFAULT_METHOD

SAMPLES = 40
JOBS = {"Make a plan": "plan/", "Evaluate the method": "model/evaluation/", "Find likely mistakes": "mistakes/"}


def run(bench):
    api = bench.serve()
    project = api.create_project(method="first")
    home = f"projects/{project}/"
    bench.add_inventory(project)
    bench.add(project, bench.input.corpus)
    passages = [f"{home}passage/?sentences={sentence['id']}" for sentence in bench.first_sentences(project, SAMPLES)]
    for name in sorted(bench.input.methods(), key=lambda name: name == DEFAULT_METHOD):
        bench.settled(project)
        api.call("PATCH", home, {"method": name})
        once(f"Retrain, {name}", bench.settled, project)
        fetch(api, passages[-1])
        report(f"Next sentence, {name}", spread([seconds(fetch, api, passage) for passage in passages]))
    for label, route in JOBS.items():
        once(label, bench.done, api.call("POST", home + route, {})["id"])
    browser = bench.browser()
    for route in ("plan/", "plan/components/", "mistakes/"):
        repeated(f"API {route}", fetch, api, home + route)
    for route in ("plan/", "plan/examples/", "plan/components/", "quality/mistakes/", "model/"):
        repeated(f"Page {route}", fetch, browser, f"{bench.url}/{home}{route}")
    once("Share the plan out", api.call, "POST", f"{home}plan/assign/", {"plan": api.call("GET", f"{home}plan/")["id"]})
