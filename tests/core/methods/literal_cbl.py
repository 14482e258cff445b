"""Context-based lists, word for word as the paper has them, with plain lists and the whole cross product."""

from collections import Counter, defaultdict
from itertools import product

from wsdcore.methods.cbl.lists import END, START


def windows(sentence):
    forms = [START, *(token.form for token in sentence.tokens), END]
    return [((forms[at], forms[at + 2]), token) for at, token in enumerate(sentence.tokens)]


def word_lists(sentences):
    lists = defaultdict(list)
    for sentence in sentences:
        for context, token in windows(sentence):
            lists[context].append(token.form)
    return dict(lists)


def extended_context_list(lists, word, context):
    left, right = context
    pre = [other for words in lists.values() if left in words for other in set(words)]
    post = [other for words in lists.values() if right in words for other in set(words)]
    return Counter(pair for pair in product(pre, post) if word in lists.get(pair, ()))


def highest(counts):
    return sorted(context for context, count in counts.items() if count == max(counts.values()))


class LiteralCbl:
    def __init__(self, tagged, raw, options):
        self.options = options
        self.tagged, self.raw = word_lists(tagged), word_lists(raw)
        self.senses = defaultdict(Counter)
        self.sense_lists = defaultdict(list)
        for sentence in tagged:
            for context, token in windows(sentence):
                for sense in token.senses:
                    self.senses[token.form][sense] += 1
                    self.sense_lists[context].append((token.form, sense))

    def answer(self, word, context):
        """The step that answers, and its sense."""
        if len(self.senses[word]) == 1:
            return "single", next(iter(self.senses[word]))
        return self.present(word, context) if self.senses[word] else self.absent(word, context)

    def present(self, word, context):
        counts = self.senses[word]
        if exact := Counter(sense for other, sense in self.sense_lists[context] if other == word):
            return "1.2", max(counts, key=lambda sense: (exact[sense], counts[sense]))
        best = highest(extended_context_list(self.tagged, word, context))
        for step, contexts in (("1.10", best), ("1.15", [context])):
            found = {sense for each in contexts for _, sense in self.sense_lists[each]}
            if final := [sense for sense in counts if sense in found]:
                return step, max(final, key=counts.get)
        return "1.17", max(counts, key=counts.get)

    def absent(self, word, context):
        best = highest(extended_context_list(self.tagged, word, context))
        if best and (sense := self.supported(self.tagged[best[0]])):
            return "2.6", sense
        raw, tagged = {word, *self.raw.get(context, [])}, set(self.tagged.get(context, []))
        smaller = min(len(raw), len(tagged))
        matching = smaller >= self.options.min_list_size and len(raw & tagged) >= smaller - 1
        if matching and (sense := self.supported(self.tagged[context])):
            return "2.12", sense
        best = highest(extended_context_list(self.raw, word, context))
        if best and (sense := self.supported(self.tagged.get(best[0], []))):
            return "2.19", sense
        return "2.21", None

    def supported(self, words):
        unique = sorted(set(words))
        if len(unique) < self.options.min_list_size:
            return None
        probable = [
            sense
            for word in unique
            for sense in self.senses[word]
            if sum(sense in self.senses[other] for other in unique) >= len(unique) * self.options.min_sense_share
        ]
        return max(probable, key=lambda sense: sum(sense in self.senses[word] for word in words), default=None)
