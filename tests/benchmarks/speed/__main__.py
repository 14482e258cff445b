"""Time the product as its users meet it: real processes, through pages, the API and both commands.

With no arguments, every part but `crowd` runs on the small input, and `team` on the large and the random one too.
With DATABASE_URL and REDIS_URL set, each part runs on a scratch database of that PostgreSQL server.
"""

import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.speed import commands, crowd, encoder, keys, methods, pages, team, transfer, wsd
from tests.benchmarks.speed.bench import Bench
from tests.benchmarks.speed.inputs import NAMED, load_input
from wsdcore.methods import DEFAULT_METHOD

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (team, pages, keys, transfer, methods, encoder, commands, wsd, crowd)
}


def parse_options():
    listed = "\n".join(f"  {name:10}{part.__doc__.splitlines()[0]}" for name, part in PARTS.items())
    parser = argparse.ArgumentParser(
        "make bench", description=__doc__, epilog=f"parts:\n{listed}", formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART")
    add("--input", action="append", help=f"{', '.join(NAMED)} or a tagged CoNLL-U file; may be repeated")
    add("--inventory", type=Path, help="instead of the input's own")
    add("--copies", type=int, default=1, help="repeat the corpus, to see how times grow")
    add("--method", default=DEFAULT_METHOD, help="team, pages and crowd: the project's method")
    add("--servers", type=int, default=1, help="web processes")
    add("--answered", type=int, default=9000, help="pages: how many words two people have answered")
    add("--annotators", type=int, default=50, help="crowd: how many")
    add("--seconds", type=int, default=300, help="crowd: for how long")
    add("--vectors", type=Path, help="encoder: the `vectors` folder of a `wsd` cache or of a data folder")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {', '.join(unknown)}")
    return options


def runs(options):
    """Each as (input, part)."""
    parts = options.parts or [name for name in PARTS if name != "crowd"]
    chosen = [(source, part) for source in options.input or ["small"] for part in parts]
    return chosen if options.parts or options.input else [*chosen, ("large", "team"), ("random", "team")]


def main():
    options = parse_options()
    database = "PostgreSQL" if os.environ.get("DATABASE_URL") else "SQLite"
    for source, part in runs(options):
        started = time.monotonic()
        with TemporaryDirectory() as folder:
            given = load_input(source, Path(folder), options.copies, options.inventory)
            print(f"\n== {part}: {source}, {given.tokens:,} tokens, {database}", flush=True)
            with Bench(Path(folder), given, options) as bench:
                PARTS[part].run(bench)
        print(f"({time.monotonic() - started:.0f} s in all)")


if __name__ == "__main__":
    main()
