"""Every page and its API twin, and a lead's and an annotator's actions, in the midst of a campaign."""

import json
from urllib.parse import quote

import requests

from tests.benchmarks.speed.bench import fetch, save
from tests.benchmarks.speed.inputs import corpus_of, untagged
from tests.benchmarks.speed.timing import once, repeated
from tests.installation import Api

BATCH = 100
SIMULATE = "from tests.benchmarks.speed.campaign import simulate; simulate({project}, {corpus!r}, {answered})"

LEADS_PAGES = """settings/ data/ export/ coverage/ coverage/words/?sense={sense} coverage/words/?annotator={annotator}
people/ people/assign/ people/assignments/ quality/ quality/adjudication/ quality/checks/ quality/moves/ model/
proposals/"""
LEADS_API = """jobs/ corpora/ inventories/ coverage/ coverage/words/?sense={sense} coverage/lemmas.csv people/
assignments/ items/ agreement/ agreement/lemmas.csv disputes/ moves/ sway/ model/ proposals/"""
ANNOTATORS_PAGES = """tag/ concordance/?word={word} worklist/ my-work/ recent/ card/?sense={sense}
context/?token={token}"""
ANNOTATORS_API = """sentences/ passage/?token={token}&count=1 passage/?token={token}&count=20 next/ worklist/ my-work/
concordance/?word={word}&tagged=true senses/?q={word} senses/?q= card/?sense={sense} annotations/"""


def start_campaign(bench):
    """The first half of the text is left to be tagged. Returns the project, and what `campaign.simulate` tells."""
    api, sentences, path = bench.serve(), bench.input.sentences(), bench.folder / "half-tagged.conllu"
    path.write_bytes(corpus_of(untagged(sentences[: len(sentences) // 2]) + sentences[len(sentences) // 2 :]))
    project = api.create_project(method="first")
    bench.add_inventory(project)
    bench.add(project, path)
    script = SIMULATE.format(project=project, corpus=str(bench.input.corpus), answered=bench.options.answered)
    told = json.loads(bench.run("shell", "--no-imports", "-c", f"import sys; sys.path.append('.'); {script}").stdout)
    api.call("PATCH", f"projects/{project}/", {"method": bench.options.method})
    bench.settled(project)
    return project, told


def time_reads(bench, project, told, annotator):
    values = {name: quote(str(told[name])) for name in ("sense", "word", "token", "annotator")}
    tables = [f"coverage/{table}/" for table in told["breakdowns"]]
    agreement = [f"agreement/{table}/" for table in told["agreement"]]
    lead, visitor = bench.browser(), bench.enter_context(requests.Session())
    visitor.trust_env = False
    visitor.cookies.set("sessionid", told["session"])
    repeated("Page /", fetch, lead, f"{bench.url}/")
    for session, routes in [
        (lead, ["", *LEADS_PAGES.split(), *tables, *(f"quality/{route}" for route in agreement)]),
        (bench.admin, [*LEADS_API.split(), *tables, *agreement]),
        (visitor, ANNOTATORS_PAGES.split()),
        (annotator, ANNOTATORS_API.split()),
    ]:
        label, base = ("API", "") if isinstance(session, Api) else ("Page", f"{bench.url}/")
        for route in routes:
            address = f"{base}projects/{project}/{route.format(**values)}"
            repeated(f"{label} {route or 'of the project'}", fetch, session, address)


def time_annotators_actions(api, home, told):
    sense, token, word = told["sense"], told["token"], told["word"]
    tokens = iter(told["open"])
    repeated("Save a tag", lambda: save(api, next(tokens), sense), times=20)
    saves = [{"token": next(tokens), "senses": [sense], "bulk": True} for _ in range(BATCH)]
    once(f"Save {BATCH} tags at once", api.call, "POST", f"{home}annotations/", saves)
    once("Correct a lemma", api.call, "PATCH", f"tokens/{token}/", {"lemma": "corrected"})
    form = told["form"]
    first = once("Split a token", api.call, "POST", f"tokens/{token}/split/", {"pieces": [form[:1], form[1:]]})["id"]
    sentences = api.call("GET", f"{home}passage/?token={first}&count=1")["sentences"]
    ids = [each["id"] for each in sentences[0]["tokens"]]
    once("Join two tokens", api.call, "POST", f"tokens/{first}/join/", {"following": ids[ids.index(first) + 1]})
    once("Propose a sense", api.call, "POST", f"{home}senses/", {"id": "proposed", "lemma": word, "gloss": "A gloss"})


def time_leads_actions(api, home, told):
    once("Write a guideline", api.call, "PUT", f"{home}guideline/", {"word": told["word"], "text": "Take care."})
    disputed = iter(api.call("GET", f"{home}disputes/")["results"])
    repeated("Adjudicate", lambda: save(api, next(disputed)["token"], told["sense"], "adjudication"))
    once("Agreement, after these", fetch, api, f"{home}agreement/")
    merge = {"source": told["sense"], "target": "proposed", "merges": True}
    move = once("Merge the commonest sense", api.call, "POST", f"{home}moves/", merge)["id"]
    once("Undo that", api.call, "DELETE", f"{home}moves/{move}/")
    people = {"users": ["annotator", "teammate"]}
    once("Assign a lemma", api.call, "POST", f"{home}assignments/", people | {"lemmas": [told["word"]]})
    once(
        "Share lemmas out",
        api.call,
        "POST",
        f"{home}assignments/share-out/",
        people | {"unit": "lemma", "lemma_count": 50},
    )
    once("Invite someone", api.call, "POST", f"{home}invitations/", {"role": "annotator"})


def run(bench):
    project, told = start_campaign(bench)
    annotator = bench.enter_context(Api(bench.url, told["secret"]))
    time_reads(bench, project, told, annotator)
    time_annotators_actions(annotator, f"projects/{project}/", told)
    time_leads_actions(bench.admin, f"projects/{project}/", told)
