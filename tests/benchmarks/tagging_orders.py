"""Which words should be tagged first? python -m tests.benchmarks.tagging_orders [PACK...]

Three quarters of a pack are tagged in each order. At each number of tags `combined` is fitted anew, and judged on the
other quarter. Only the words that the pack has a tag for can be chosen, and a tag is read only once it is paid for.
"""

import argparse
import gc
import heapq
from collections import Counter, defaultdict
from dataclasses import replace

from tests.benchmarks.packs import fitted, inventory_of, pack
from wsdcore.evaluation.experiments import BLOCK_SENTENCES
from wsdcore.evaluation.measures import judge, scores
from wsdcore.methods import TrainingData
from wsdcore.methods.domain.words import Dictionary
from wsdcore.methods.tags import without_tags
from wsdcore.plan import Place, make_plan, tagging_gain
from wsdcore.records import Change, Outcome

PACKS = ("elexis-bg", "elexis-et", "elexis-sl", "semeval2010")
BUDGETS = (200, 400, 800, 1600)
FIRST_BATCH = 50


class Campaign:
    def __init__(self, name):
        corpus, self.inventory = pack(name), inventory_of(name)
        self.test = [s for number, s in enumerate(corpus) if number // BLOCK_SENTENCES % 4 == 0]
        self.pool = [s for number, s in enumerate(corpus) if number // BLOCK_SENTENCES % 4]
        self.hidden = list(map(without_tags, self.pool))
        self.places = [Place(n, p) for n, s in enumerate(self.pool) for p, token in enumerate(s.tokens) if token.senses]
        self.budgets = [budget for budget in BUDGETS if budget < len(self.places)]
        self.dictionary = Dictionary.of(self.inventory, self.hidden)

    def token(self, place):
        return self.pool[place.sentence].tokens[place.position]

    def pool_with(self, tokens):
        return [
            replace(s, tokens=tuple(tokens.get((n, p), token) for p, token in enumerate(s.tokens)))
            for n, s in enumerate(self.hidden)
        ]

    def model(self, tagged):
        text = [*self.pool_with({place: self.token(place) for place in tagged}), *map(without_tags, self.test)]
        return fitted("combined", TrainingData(text, (), self.inventory))

    def accuracy(self, tagged):
        rankings = self.model(tagged).suggest(list(map(without_tags, self.test)))
        words = (
            pair for s, ranking in zip(self.test, rankings, strict=True) for pair in zip(s.tokens, ranking, strict=True)
        )
        return 100 * scores([judge(suggestions, token.senses) for token, suggestions in words if token.senses]).recall


def text_order(campaign):
    return campaign.places


def least_certain(campaign):
    """The pool is ranked again whenever the tags have grown by half."""
    model, order = campaign.model([]), []
    while len(order) < campaign.budgets[-1]:
        changes = [Change(campaign.hidden[p.sentence], p.position, (), campaign.token(p).senses) for p in order]
        rankings = model.suggest(campaign.hidden, changes)
        lists = {place: rankings[place.sentence][place.position] for place in set(campaign.places) - set(order)}
        unsure = sorted(
            (suggestions[0].probability if suggestions else 0, place) for place, suggestions in lists.items()
        )
        order += [place for _, place in unsure[: max(FIRST_BATCH, len(order) // 2)]]
    return order


def plan(campaign):
    """Five examples a word, for as many words as the tags will pay for."""
    others = {
        (n, p): token._replace(outcome=Outcome.NAME)
        for n, sentence in enumerate(campaign.pool)
        for p, token in enumerate(sentence.tokens)
        if not token.senses
    }
    made = make_plan(campaign.pool_with(others), campaign.dictionary, words=len(campaign.places))
    return [place for word in made.words for place in word.examples]


def worklist(campaign):
    """Always the next occurrence of the word with the highest `tagging_gain`."""
    left, listed, tags = defaultdict(list), defaultdict(set), defaultdict(Counter)
    for place in reversed(campaign.places):
        reading = campaign.dictionary.read(campaign.hidden[place.sentence].tokens[place.position])
        left[reading.word.lemma].append(place)
        listed[reading.word.lemma].update(reading.senses, reading.others)

    def entry(word):
        return -tagging_gain(len(left[word]), len(listed[word]), tags[word].values()), word

    queue, order = sorted(map(entry, left)), []
    while queue:
        _, word = heapq.heappop(queue)
        order.append(left[word].pop())
        tags[word].update(campaign.token(order[-1]).senses)
        if left[word]:
            heapq.heappush(queue, entry(word))
    return order


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=PACKS)
    gc.set_threshold(200_000)
    for name in parser.parse_args().packs:
        campaign = Campaign(name)
        print(f"\n{name:14}", *(f"{budget:5}" for budget in (0, *campaign.budgets)))
        untaught = campaign.accuracy([])
        for choose in (text_order, least_certain, plan, worklist):
            # An order that runs out goes on in text order.
            order = list(dict.fromkeys([*choose(campaign), *campaign.places]))
            curve = [untaught, *(campaign.accuracy(order[:budget]) for budget in campaign.budgets)]
            print(f"{choose.__name__:14}", *(f"{accuracy:5.1f}" for accuracy in curve), flush=True)


if __name__ == "__main__":
    main()
