"""The options that say how to read a file, for every command that takes one."""

import argparse

from wsdcore.formats import CORPUS_FORMATS, DEFAULT_OUTCOMES, INVENTORY_FORMATS, ReadOptions
from wsdcore.records import Outcome


def add_read_arguments(parser: argparse.ArgumentParser) -> None:
    readable = [name for table in (CORPUS_FORMATS, INVENTORY_FORMATS) for name in table if table[name].read]
    group = parser.add_argument_group("reading")
    group.add_argument(
        "--format", default="", choices=readable, metavar="FORMAT", help=f"if not recognised: {', '.join(readable)}"
    )
    group.add_argument("--encoding", default="utf-8", metavar="NAME", help="such as windows-1251 (default: utf-8)")
    group.add_argument("--layer", default="", metavar="LAYER|FEATURE", help="where WebAnno TSV has the senses")
    group.add_argument(
        "--column", type=_pair, action="append", default=[], metavar="ROLE=HEADER", help="such as sense_id=Code"
    )
    group.add_argument(
        "--outcome",
        type=_outcome,
        action="append",
        default=[],
        metavar="VALUE=OUTCOME",
        help=f"a tag value that is not a sense but one of {', '.join(Outcome)}",
    )


def read_options(options: argparse.Namespace) -> ReadOptions:
    outcomes = {**DEFAULT_OUTCOMES, **dict(options.outcome)}
    return ReadOptions(options.format, options.encoding, outcomes, dict(options.column), options.layer)


def _pair(argument: str) -> tuple[str, str]:
    name, equals, value = argument.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{argument} lacks its =")
    return name, value


def _outcome(argument: str) -> tuple[str, Outcome]:
    value, _, name = argument.rpartition("=")
    if not value or name not in set(Outcome):
        raise argparse.ArgumentTypeError(f"write VALUE=OUTCOME, with one of {', '.join(Outcome)}")
    return value, Outcome(name)
