"""The `wsd` command, with no encoder: convert, suggest by each method, evaluate and refit."""

import os
import sys
from pathlib import Path

from tests.benchmarks.speed.inputs import corpus_of, untagged
from tests.benchmarks.speed.timing import command
from wsdcore.methods import METHODS

WSD = Path(sys.executable).with_name("wsd")
RANKED_SENTENCES = 300


def run(bench):
    corpus, sentences = bench.input.corpus, bench.input.sentences()
    inventory = [bench.input.inventory] if bench.input.inventory else []
    text, tagged = bench.folder / "text.conllu", bench.folder / "tagged.conllu"
    text.write_bytes(corpus_of(untagged(sentences[:RANKED_SENTENCES])))
    tagged.write_bytes(corpus_of(sentences[RANKED_SENTENCES:]))
    options = ["--encoder", "none", *(f"--inventory={path}" for path in inventory)]
    command("wsd convert", [WSD, "convert", corpus, "--to", "jsonl", "-o", os.devnull])
    for name in bench.input.methods():
        tags = ["--tagged", tagged] if METHODS[name].learns else []
        command(f"wsd suggest --method {name}", [WSD, "suggest", text, "--method", name, *tags, *options])
    command("wsd evaluate", [WSD, "evaluate", corpus, *options])
    weights = bench.folder / "weights"
    command("wsd refit", [WSD, "refit", "--corpus", corpus, *inventory, "--encoder", "none", "-o", weights])
