"""Fit starting weights for the combined method on tagged corpora, ideally of several languages."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from wsdcore.cli import training
from wsdcore.cli.reading import add_read_arguments
from wsdcore.cli.terminal import notify
from wsdcore.errors import WsdError
from wsdcore.methods.combined.curriculum import fit_starting_weights, lessons_from, states_of
from wsdcore.methods.combined.network import Lessons
from wsdcore.methods.combined.starting import save_weights


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corpus",
        type=Path,
        nargs="+",
        action="append",
        required=True,
        metavar=("FILE", "INVENTORY"),
        help="a tagged corpus, and its inventory if it has one; repeatable",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    training.add_encoder_argument(parser)
    add_read_arguments(parser)
    parser.set_defaults(method="combined", raw=[], background=[])


def run(options: argparse.Namespace) -> None:
    if any(len(paths) > 2 for paths in options.corpus):
        raise WsdError("--corpus takes one corpus and at most one inventory. Repeat it for more.")
    lessons = [part for paths in options.corpus for part in corpus_lessons(options, *paths)]
    notify(f"Training on {sum(len(part.sizes) for part in lessons):,} tokens.")
    save_weights(fit_starting_weights(lessons, np.random.default_rng(0)), options.output)


def corpus_lessons(options: argparse.Namespace, corpus: Path, inventory: Path | None = None) -> Iterator[Lessons]:
    notify(f"Gathering evidence from {corpus.name}.")
    data = training.read_training_data(argparse.Namespace(**vars(options), tagged=[corpus], inventory=inventory))
    chance = np.random.default_rng(0)
    for state in states_of(data):
        yield from lessons_from(state, training.prepare_vectors(options, state), chance)
