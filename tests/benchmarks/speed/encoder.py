"""The default encoder, with the vectors from --vectors. Any that it lacks are computed first, which takes minutes."""

import shutil

from tests.benchmarks.speed.team import time_tagging
from tests.benchmarks.speed.timing import report
from wsdcore.encoder import DEFAULT_ENCODER


def run(bench):
    if not bench.options.vectors:
        report("Skipped", "it needs --vectors")
        return
    api = bench.serve()
    shutil.copytree(bench.options.vectors, bench.data / "files" / "vectors")
    project = api.create_project(encoder=DEFAULT_ENCODER)
    bench.add(project, bench.input.corpus)
    bench.settled(project)
    raw = bench.add(project, bench.input.corpus, purpose="raw")
    report("Retrain, with as much raw text again", bench.retrain_after(project, raw))
    time_tagging(api, project, bench.first_sentences(project))
