"""How many of the first likely mistakes are real: python -m tests.benchmarks.likely_mistakes [PACK]...

3% of a pack's tags are changed to another sense of the same lemma. Only those count as found, though a pack has
mistakes of its own. SemCor is given without WordNet, whose sense order was counted from it.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import partial
from random import Random

from tests.benchmarks.packs import DATA, inventory_of, pack, vectors_for
from wsdcore.inventory import Inventory
from wsdcore.keys import lookup_key
from wsdcore.methods import DEFAULT_METHOD, TrainingData, create_method
from wsdcore.mistakes import likely_mistakes

CHANGED_SHARE = 0.03
FIRST = 100


def word(token):
    return lookup_key(token.lemma or token.form), token.upos


def with_mistakes(sentences, inventory, chance):
    senses = defaultdict(set)
    for entry in inventory.entries:
        senses[lookup_key(entry.lemma), entry.upos].add(entry.sense)
    tagged = {(n, p): token for n, s in enumerate(sentences) for p, token in enumerate(s.tokens) if token.senses}
    for token in tagged.values():
        senses[word(token)].update(token.senses)
    others = {place: sorted(senses[word(token)].difference(token.senses)) for place, token in tagged.items()}
    changed = chance.sample([place for place in tagged if others[place]], round(CHANGED_SHARE * len(tagged)))
    sentences = list(sentences)
    for number, position in changed:
        tokens = list(sentences[number].tokens)
        tokens[position] = tokens[position]._replace(senses=(chance.choice(others[number, position]),))
        sentences[number] = replace(sentences[number], tokens=tuple(tokens))
    return sentences, set(changed), len(tagged)


def planted(name, seed):
    inventory = inventory_of(name) if (DATA / name / "inventory.tsv.xz").exists() else Inventory()
    sentences, changed, tags = with_mistakes(pack(name), inventory, Random(seed))
    return TrainingData(sentences, inventory=inventory), changed, tags


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=["elexis-bg", "elexis-et", "elexis-sl"])
    parser.add_argument("--encoder", default="", help="as for wsd: a name, a folder or none")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.packs:
        data, changed, tags = planted(name, options.seed)
        vectors = vectors_for(DEFAULT_METHOD, data, options.encoder)
        doubts = likely_mistakes(partial(create_method, DEFAULT_METHOD, vectors=vectors), data)[:FIRST]
        found = sum((doubt.sentence, doubt.position) in changed for doubt in doubts)
        print(f"{name:12}{len(changed):,} of {tags:,} tags changed; {found} of the first {len(doubts)}", flush=True)


if __name__ == "__main__":
    main()
