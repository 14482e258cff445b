"""The corpora and inventories that are timed. The public ones lie beside the repository."""

import lzma
import random
import re
import string
from dataclasses import dataclass
from pathlib import Path

from wsdcore.formats import read_inventory
from wsdcore.methods import METHODS
from wsdcore.methods.domain.method import GraphMethod

DATA = Path(__file__).parents[4] / "shared" / "data"

NAMED = {
    "small": (DATA / "elexis-sl" / "corpus.conllu.xz", DATA / "elexis-sl" / "inventory.tsv.xz"),
    "large": (DATA / "semcor" / "corpus.conllu.xz", DATA / "wordnet-3.0.tar.xz"),
    "random": (None, None),
}


@dataclass(frozen=True)
class Input:
    corpus: Path
    inventory: Path | None
    tokens: int

    def methods(self):
        """The names of those that can run: the domain methods need relations between senses."""
        related = self.inventory and any(sense.relations for sense in read_inventory(self.inventory).senses.values())
        return [name for name, method in METHODS.items() if related or not issubclass(method, GraphMethod)]

    def sentences(self):
        return self.corpus.read_text("utf-8").strip().split("\n\n")


def load_input(source, folder, copies, inventory=None):
    corpus, own_inventory = NAMED.get(source, (Path(source), None))
    if corpus and not corpus.exists():
        raise SystemExit(f"There is no {corpus}. Give a CoNLL-U file as --input, or `--input random`.")
    text = _unpacked(corpus, folder).read_text("utf-8").strip() + "\n\n" if corpus else _random_corpus()
    path = folder / "timed.conllu"
    with path.open("w", encoding="utf-8") as file:
        file.writelines(text.replace("# newdoc id = ", f"# newdoc id = {copy}-") for copy in range(copies))
    inventory = inventory or own_inventory
    return Input(path, inventory and _unpacked(inventory, folder), copies * len(re.findall(r"(?m)^\d+\t", text)))


def _unpacked(path, folder):
    if path.suffix != ".xz" or path.stem.endswith(".tar"):
        return path
    (folder / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    return folder / path.stem


def _random_corpus():
    """As the peers' timer makes it: 15,000 sentences of 28 words, with 15 tags each from 20 senses."""
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 8))) for _ in range(20_000)]
    lines = []
    for _ in range(15_000):
        tagged = set(chance.sample(range(2, 29), 15))
        for place, word in enumerate(chance.choices(words, k=28), 1):
            misc = f"WSD=sense{chance.randrange(20)}" if place in tagged else "_"
            lines.append("\t".join([str(place), word, *"_______", misc]))
        lines.append("")
    return "\n".join([*lines, ""])


def corpus_of(sentences):
    return "\n\n".join([*sentences, ""]).encode()


def untagged(sentences):
    return [re.sub(r"\b(WSD|MWE)=[^|\n]*", "_", sentence) for sentence in sentences]
