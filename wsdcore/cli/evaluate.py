"""Measure a method on a tagged corpus, beside the baselines."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from wsdcore.cli import training
from wsdcore.cli.terminal import print_table, progress_bar
from wsdcore.evaluation import Create, Judgement, calibration, cross_validate, group_scores, learning_curve, replay
from wsdcore.methods import TrainingData, create_method
from wsdcore.records import Sentence

BASELINES = ("random", "mfs")
TITLES = {"all": "All tagged words", "polysemous": "Polysemous words", "unseen": "Words never tagged in training"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="sense-tagged text")
    training.add_training_arguments(parser)
    parser.add_argument("--folds", type=training.at_least(2), default=4, metavar="N", help="default: 4")
    parser.add_argument("--curve", action="store_true", help="also show accuracy by the number of tagged sentences")
    parser.add_argument("--replay", action="store_true", help="also tag the corpus in order and count corrections")


def run(options: argparse.Namespace) -> None:
    data = training.read_training_data(options)
    corpus = training.read_corpora(options, [options.corpus], data.inventory)
    vectors = training.prepare_vectors(options, replace(data, sentences=[*data.sentences, *corpus]))
    names = dict.fromkeys([*BASELINES, "cbl", options.method])
    methods: dict[str, Create] = {
        n: partial(create_method, n, training.method_options(options), vectors) for n in names
    }
    judged = {}
    for name, create in methods.items():
        with progress_bar(f"Testing {name}") as progress:
            judged[name] = cross_validate(create, corpus, data, options.folds, progress=progress)
    _print_scores(judged, options.folds)
    _print_calibration(options.method, judged[options.method])
    if options.curve:
        _print_curves(methods, corpus, data, options.folds)
    if options.replay:
        _print_replays(methods, corpus, data)


def _percent(*shares: float) -> list[str]:
    return [f"{100 * share:.1f}" for share in shares]


def _print_scores(judged: dict[str, list[Judgement]], folds: int) -> None:
    by_method = {name: group_scores(judgements) for name, judgements in judged.items()}
    for group, title in TITLES.items():
        scores = {name: groups[group] for name, groups in by_method.items()}
        rows = [[name, *_percent(s.precision, s.recall, s.f, s.top3)] for name, s in scores.items()]
        header = ["method", "precision", "recall", "F", "top-3"]
        print_table(f"{title}: {scores['mfs'].words:,}, in {folds} folds", [header, *rows])


def _print_calibration(name: str, judgements: list[Judgement]) -> None:
    found = calibration(judgements)
    rows = [[f"{b.lowest:.0%} up", f"{b.words:,}", *_percent(b.shown, b.right)] for b in found.bins]
    header = ["first suggestion", "words", "shown", "right"]
    print_table(f"Calibration of {name}: error {found.error:.3f}", [header, *rows])


def _print_curves(methods: dict[str, Create], corpus: list[Sentence], data: TrainingData, folds: int) -> None:
    curves = []
    for name, create in methods.items():
        with progress_bar(f"Learning curve of {name}") as progress:
            curves.append(learning_curve(create, corpus, data, folds, progress))
    rows = [[f"{budget:,}", *_percent(*(curve[budget].recall for curve in curves))] for budget in curves[0]]
    print_table("Learning curve: recall on all tagged words", [["tagged sentences", *methods], *rows])


def _print_replays(methods: dict[str, Create], corpus: list[Sentence], data: TrainingData) -> None:
    rows = [["method", "corrections", "in the last quarter", "not in the list"]]
    for name, create in methods.items():
        with progress_bar(f"Replaying {name}") as progress:
            found = replay(create, corpus, data, progress)
        rows.append([name, *(f"{rate:.1f}" for rate in (found.corrections, found.last_quarter, found.searches))])
    print_table("Replay of a campaign: per 100 words", rows)
