"""The figures of `combined` on the public packs: python -m tests.benchmarks.suggestion_quality FOLDER [PATTERN...]

FOLDER keeps starting weights, fitted on the first run: `all.npz`, which is what ships, and one file without each
language. The splits, groups and baseline are the scorer's. A pattern picks cases by name, such as "elexis.* text all".
"""

import argparse
import gc
import re
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests.benchmarks.packs import DATA, fitted, inventory_of, lexicon_of, pack, records, scorer, vectors_for
from wsdcore.inventory import Inventory
from wsdcore.methods import TrainingData
from wsdcore.methods.combined.curriculum import fit_starting_weights, lessons_from, states_of, without_lemmas
from wsdcore.methods.combined.starting import save_weights
from wsdcore.methods.tags import without_tags

ELEXIS = ("elexis-bg", "elexis-et", "elexis-sl")
TRAINED_ON_SEMCOR = ("senseval2", "semeval2010")
BUDGETS = (None, 0, 20, 200)


class Case(NamedTuple):
    pack: str
    setting: str
    budget: int | None
    encoder: str

    def __str__(self):
        return f"{self.pack} {self.setting} {'all' if self.budget is None else self.budget} {self.encoder or 'default'}"

    @property
    def weights(self):
        if self.pack in ELEXIS:
            return f"without-{self.pack}"
        return "all" if self.budget is None or self.pack == "cfilt-hi" else "without-semcor"


def cases():
    settings = [
        *product(ELEXIS, ("lemmas", "text", "bare")),
        *product(("cfilt-hi", "semcor"), ("bare",)),
        *product(TRAINED_ON_SEMCOR, ("lemmas",)),
    ]
    every = (Case(*pair, budget, encoder) for pair, budget, encoder in product(settings, BUDGETS, ("none", "")))
    return [case for case in every if (case.setting, case.budget) != ("bare", 0)]


def corpus_for_weights(name):
    """Of SemCor, every sixth document from the second: none of them is in the fold that is tested."""
    documents = list(dict.fromkeys(sentence.document for sentence in pack(name)))
    kept = set(documents[1::6] if name == "semcor" else documents)
    return TrainingData([s for s in pack(name) if s.document in kept], inventory=inventory_of(name))


def lessons_of(name):
    chance = np.random.default_rng(0)
    states = states_of(corpus_for_weights(name))
    return [part for state in states for part in lessons_from(state, vectors_for("combined", state, ""), chance)]


def fit_weights(folder):
    lessons = {name: lessons_of(name) for name in (*ELEXIS, "semcor")}
    folder.mkdir(parents=True)
    for left_out in (*lessons, None):
        parts = [part for name, own in lessons.items() if name != left_out for part in own]
        path = folder / (f"without-{left_out}.npz" if left_out else "all.npz")
        save_weights(fit_starting_weights(parts, np.random.default_rng(0)), path)


def ranked_by_model(case, split, weights):
    tagged, raw, test = (records(part) for part in (split.tagged, split.raw, split.test))
    text = [*tagged, *map(without_tags, [*raw, *test])]
    text = text if case.setting == "lemmas" else list(map(without_lemmas, text))
    data = TrainingData(text, inventory=Inventory() if case.setting == "bare" else inventory_of(case.pack))
    rankings = fitted("combined", data, case.encoder, starting_weights=str(weights)).suggest(text[-len(test) :])
    return {
        (sentence.id, number): suggestions
        for sentence, ranking in zip(test, rankings, strict=True)
        for number, suggestions in enumerate(ranking, 1)
    }


def measure(case, folder):
    train = DATA / "semcor" if case.pack in TRAINED_ON_SEMCOR else None
    folds = 1 if case.pack == "semcor" else scorer.FOLDS
    options = argparse.Namespace(pack=DATA / case.pack, train=train, budget=case.budget, domain_nouns=None, folds=folds)
    lexicon = {} if case.setting == "bare" else lexicon_of(case.pack)
    totals, outcomes = defaultdict(Counter), []
    for split in scorer.splits(options):
        groups = scorer.slices(split.tagged, split.test, lexicon)
        lists = ranked_by_model(case, split, folder / f"{case.weights}.npz")
        ranked = {place: [suggestion.sense for suggestion in found] for place, found in lists.items()}
        baseline = scorer.most_frequent_sense(split.tagged, split.test, lexicon, case.setting == "lemmas")
        outcomes += [(lists[at][0].probability, ranked[at][0] in gold) for at, gold in groups["all"] if lists[at]]
        for group, items in groups.items():
            totals[group, "baseline"] += scorer.tally(items, baseline)
            totals[group, "combined"] += scorer.tally(items, ranked)
    return {key: scorer.figures(counts) for key, counts in totals.items()}, scorer.calibration(outcomes)


def row(case, figures, calibration):
    def pair(group, measure):
        return " ".join(f"{figures[group, system][measure]:4.1f}" for system in ("baseline", "combined"))

    groups = (f"{g} {pair(g, 'top1')}, top-3 {pair(g, 'top3')}" for g in ("all", "ambiguous", "unseen"))
    return f"{case!s:32}{' | '.join(groups)} | error {calibration['error']:.3f}, sure {calibration['sure_right']}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("patterns", nargs="*", default=[""])
    options = parser.parse_args()
    gc.set_threshold(200_000)
    if not options.folder.exists():
        fit_weights(options.folder)
    print("Each pair is the baseline's figure, then that of combined.")
    for case in cases():
        if any(re.match(pattern, str(case)) for pattern in options.patterns):
            print(row(case, *measure(case, options.folder)), flush=True)


if __name__ == "__main__":
    main()
