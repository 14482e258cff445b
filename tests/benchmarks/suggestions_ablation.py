"""What each kind of evidence adds to `combined`: train without it on some corpora, and test on the last.

python -m tests.benchmarks.suggestions_ablation --corpus FILE INVENTORY --corpus FILE INVENTORY... -o TABLE.md
"""

import argparse
from dataclasses import replace

import numpy as np

from wsdcore.cli import refit, training
from wsdcore.methods.combined.course import Course
from wsdcore.methods.combined.curriculum import states_of
from wsdcore.methods.combined.evidence import EVIDENCE
from wsdcore.methods.combined.network import Lessons, Network, Schedule

SCHEDULE = Schedule(steps=1000, rate=0.004, decay=0.05)


def held_out(options, corpus, inventory):
    """Out-of-fold lessons with lemmas, with none, and with no inventory."""
    data = training.read_training_data(argparse.Namespace(**vars(options), tagged=[corpus], inventory=inventory))
    for state in states_of(data):
        course = Course.of(state).with_vectors(training.prepare_vectors(options, state), state.inventory)
        yield Lessons.joined(list(course.lessons(20_000, np.random.default_rng(0), without_vectors=0)))


def without(lessons, kinds):
    kept = [place for place, name in enumerate(lessons.names) if name.partition(".")[0] not in kinds]
    return replace(lessons, names=[lessons.names[place] for place in kept], features=lessons.features.take(kept, 1))


def accuracy(network, test):
    shares = network.probabilities(dict(zip(test.names, test.features.T, strict=True)), test.sizes)
    order = np.lexsort((-shares, np.arange(len(test.sizes)).repeat(test.sizes)))
    return 100 * test.right[order][test.sizes.cumsum() - test.sizes].mean()


def rows(lessons, tests):
    whole = None
    for kinds in [(), *((kind,) for kind in EVIDENCE), ("tagged_vectors", "gloss_vectors")]:
        chance, rest = np.random.default_rng(0), without(lessons, kinds)
        network = Network.untrained(rest, chance).trained(rest, SCHEDULE, chance)
        found = np.array([accuracy(network, test) for test in tests])
        whole = found if whole is None else whole
        cells = [f"{gain:+.1f}" for gain in whole - found] if kinds else [f"{share:.1f}" for share in found]
        yield f"| {' and '.join(kinds) or 'top-1 with all'} | {' | '.join(cells)} |\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    refit.add_arguments(parser)
    options = parser.parse_args()
    *others, last = options.corpus
    lessons = Lessons.joined([part for paths in others for part in refit.corpus_lessons(options, *paths)])
    with options.output.open("w", buffering=1) as table:
        table.writelines(rows(lessons, list(held_out(options, *last))))


if __name__ == "__main__":
    main()
