"""Each format that can be written, out of the API and back in; previews, deletion and the model's tags."""

from tests.benchmarks.speed.bench import fetch
from tests.benchmarks.speed.inputs import corpus_of, untagged
from tests.benchmarks.speed.timing import once, report
from wsdcore.formats import CORPUS_FORMATS, INVENTORY_FORMATS

PLAIN_SENTENCES = 500


def time_round_trips(bench, project, kind, formats):
    for name, format in formats.items():
        if format.write:
            path = bench.folder / f"exported{format.extension}"
            path.write_bytes(once(f"Export {name}", fetch, bench.admin, f"projects/{project}/export/{name}/").content)
            other = bench.admin.create_project(name=name, method="first")
            once(f"Import {name}", bench.add, other, path, kind, format=name)
            bench.settled(other)


def time_model_tags(bench, project):
    path = bench.folder / "untagged.conllu"
    path.write_bytes(corpus_of(untagged(bench.input.sentences()[:PLAIN_SENTENCES])))
    added = bench.add(project, path)["result"]
    bench.settled(project)
    route = f"projects/{project}/export/conllu/?model_tags=0.8&corpus={added['corpus']}"
    once(f"Export {added['tokens']:,} tokens with the model's tags", fetch, bench.admin, route)


def run(bench):
    api = bench.serve()
    project = api.create_project()
    once("Preview", bench.add, project, bench.input.corpus, preview="true")
    added = bench.add(project, bench.input.corpus)["result"]
    bench.add_inventory(project)
    bench.settled(project)
    time_round_trips(bench, project, "corpora", CORPUS_FORMATS)
    once("What a format leaves out", fetch, api, f"projects/{project}/export/cfilt/losses/")
    report("The web process's peak memory", f"{bench.peak_memory('serve'):6} MB")
    if bench.input.inventory:
        time_round_trips(bench, project, "inventories", INVENTORY_FORMATS)
    time_model_tags(bench, project)
    once("Delete the corpus", api.call, "DELETE", f"projects/{project}/corpora/{added['corpus']}/?tags={added['tags']}")
    once("  and purge its rows, and retrain", bench.settled, project)
