"""Rank the senses of every word of a text."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import orjson

from wsdcore.cli import training
from wsdcore.cli.terminal import print_table, progress_bar
from wsdcore.inventory import Inventory
from wsdcore.keys import is_word
from wsdcore.methods import Ranking, create_method
from wsdcore.methods.tags import without_tags
from wsdcore.records import Sentence, Suggestion

BATCH_SENTENCES = 5000
GLOSS_WIDTH = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", type=Path, metavar="TEXT", help="plain text or a corpus; its own tags are not learnt")
    training.add_training_arguments(parser)
    parser.add_argument("--top", type=training.at_least(1), default=5, metavar="N", help="senses a word (default: 5)")


def run(options: argparse.Namespace) -> None:
    data = training.read_training_data(options)
    text = training.read_corpora(options, [options.text], data.inventory)
    data = replace(data, sentences=[*data.sentences, *map(without_tags, text)])
    model = create_method(options.method, training.method_options(options), training.prepare_vectors(options, data))
    with progress_bar("Learning") as progress:
        model.fit(data, progress)
    for start in range(0, len(text), BATCH_SENTENCES):
        batch = text[start : start + BATCH_SENTENCES]
        for sentence, ranking in zip(batch, model.suggest(batch), strict=True):
            best = [suggestions[: options.top] for suggestions in ranking]
            if sys.stdout.isatty():
                print_table(f"{sentence.id}  {sentence.text}", _rows(sentence, best, data.inventory), text_columns=5)
            else:
                sys.stdout.buffer.writelines(_json_lines(sentence, best))


def _words(sentence: Sentence, ranking: Ranking) -> Iterator[tuple[int, str, list[Suggestion]]]:
    for number, (token, suggestions) in enumerate(zip(sentence.tokens, ranking, strict=True), 1):
        if is_word(token.form):
            yield number, token.form, suggestions


def _json_lines(sentence: Sentence, ranking: Ranking) -> Iterator[bytes]:
    for number, form, suggestions in _words(sentence, ranking):
        senses = [{"id": sense, "probability": round(share, 4), "reason": why} for sense, share, why in suggestions]
        row = {"sentence": sentence.id, "token": number, "form": form, "senses": senses}
        yield orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)


def _rows(sentence: Sentence, ranking: Ranking, inventory: Inventory) -> list[list[str]]:
    rows = []
    for number, form, suggestions in _words(sentence, ranking):
        word = f"{number} {form}"
        for sense, probability, reason in suggestions:
            gloss = inventory.senses[sense].gloss if sense in inventory.senses else ""
            short = gloss if len(gloss) <= GLOSS_WIDTH else gloss[: GLOSS_WIDTH - 1] + "…"
            rows.append([word, f"{probability:4.0%}", sense, short, reason])
            word = ""
        if not suggestions:
            rows.append([word, "", "", "", "no suggestion"])
    return rows
