"""The `wsd` command: suggestions, evaluation and conversion with no server and no database."""

import argparse
import os
import sys
from collections.abc import Sequence

from wsdcore.cli import convert, evaluate, refit, suggest
from wsdcore.errors import WsdError

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="wsd", description="Word sense suggestions, their evaluation, and files.")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, module in {"suggest": suggest, "evaluate": evaluate, "convert": convert, "refit": refit}.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as with `| head`; Python would complain again when it flushes on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (WsdError, OSError) as error:
        print(f"wsd: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
