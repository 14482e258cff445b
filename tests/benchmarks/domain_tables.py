"""Our version of Tables 2 and 3 of Kulkarni et al. 2010: python -m tests.benchmarks.domain_tables"""

import argparse
import gc
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tests.benchmarks.packs import DATA, fitted, inventory_of, pack, records, scorer
from wsdcore.encoder import DEFAULT_ENCODER
from wsdcore.evaluation.measures import judge, scores
from wsdcore.methods import TrainingData
from wsdcore.methods.tags import without_tags


class System(NamedTuple):
    method: str
    semcor: bool = False
    nouns: int | None = None
    encoder: str = "none"
    published: str = ""
    alter: Callable = lambda model: None


def without_pruning(model):
    model.kept = set()


def without_distances(model):
    model.weights = lambda senses: np.zeros((len(senses), len(senses)))


SYSTEMS = {
    "Random": System("random", published="23.0 / 23.0"),
    "First sense": System("first", published="50.5 / 50.5"),
    "PPR": System("ppr", published="37.3 / 36.8"),
    "KB": System("kb", published="51.2 / 49.5"),
    "KB, pruning alone": System("kb", alter=without_distances),
    "KB, distances alone": System("kb", alter=without_pruning),
    "IWSD": System("iwsd", True),
    "WS-20": System("ws", True, 20, published="54.8 / 53.5"),
    "WS-80": System("ws", True, 80, published="55.4 / 54.0"),
    "WS-200": System("ws", True, 200, published="57.0 / 55.5"),
    "combined-200, no encoder": System("combined", True, 200),
    "combined-200": System("combined", True, 200, DEFAULT_ENCODER),
}


def judged(system, name, inventory):
    """Each test word's part of speech and judgement. The splits are the scorer's, and no model sees a test tag."""
    options = argparse.Namespace(pack=DATA / name, train=DATA / "semcor", budget=0, domain_nouns=system.nouns, folds=4)
    for split in scorer.splits(options):
        test = records(split.test)
        hidden = list(map(without_tags, test))
        data = TrainingData([*records(split.tagged), *hidden], pack("semcor") if system.semcor else (), inventory)
        model = fitted(system.method, data, system.encoder)
        system.alter(model)
        for sentence, ranking in zip(test, model.suggest(hidden), strict=True):
            for token, suggestions in zip(sentence.tokens, ranking, strict=True):
                if token.senses:
                    yield token.upos, judge(suggestions, token.senses)


def figures(judgements, upos=None):
    found = scores([judgement for own, judgement in judgements if upos in (None, own)])
    return f"{100 * found.precision:.1f} / {100 * found.recall:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", default="semeval2010")
    parser.add_argument("--system", action="append", choices=SYSTEMS, help="repeatable (default: all)")
    options = parser.parse_args()
    gc.set_threshold(200_000)
    inventory = inventory_of(options.pack)
    print("Precision / recall\n\n| System | Published | All words | Nouns | Verbs |\n|---|---|---|---|---|")
    for title in options.system or SYSTEMS:
        judgements = list(judged(SYSTEMS[title], options.pack, inventory))
        cells = [title, SYSTEMS[title].published, *(figures(judgements, upos) for upos in (None, "NOUN", "VERB"))]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
