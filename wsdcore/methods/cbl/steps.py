"""Algo 1 and Algo 2. Each step yields the senses that it supports, so the first of all is the paper's answer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from wsdcore.methods.arrays import Flags, Ints, ints
from wsdcore.methods.baselines import tagged_so
from wsdcore.methods.cbl.lists import END, START, UNKNOWN, ExtendedContexts, Trigram, WordLists
from wsdcore.methods.cbl.senses import SenseLists
from wsdcore.options import Options
from wsdcore.records import Suggestion

Supported = Iterator[tuple[str, str]]
"""Senses, each with its reason."""

# The paper gives no probabilities. Algo 2 is right this often at best in its Table 1.
ABSENT_PROBABILITY = 0.3


def _frame(left: str, right: str) -> str:
    return "“" + " ".join(word for word in (left, "…", right) if word not in (START, END)) + "”"


class Steps:
    """The steps for one batch of trigrams."""

    def __init__(
        self, options: Options, senses: SenseLists, raw: WordLists, decisive: Flags, batch: Sequence[Trigram]
    ) -> None:
        self.options, self.senses, self.tagged, self.raw = options, senses, senses.lists, raw
        self.decisive = decisive.copy()
        """The tagged contexts whose lists may pass both thresholds. No other is worth extending to."""
        for word in senses.changed_words:
            self.decisive[self.tagged.contexts_of(word)] = True
        sizes = [(trigram, len(senses.of_word(trigram.word))) for trigram in batch]
        self.like_tagged = ExtendedContexts(self.tagged, (trigram for trigram, size in sizes if size != 1))
        self.like_raw = ExtendedContexts(raw, (trigram for trigram, size in sizes if size == 0))
        self.shared_senses = cache(self._shared_senses)
        self.decisive_contexts = cache(self._decisive_contexts)

    def suggest(self, trigram: Trigram) -> list[Suggestion]:
        """Section 3.1, steps 5 and 6."""
        counts = self.senses.of_word(trigram.word)
        reasons: dict[str, str] = {}
        for sense, reason in self._present(trigram, counts) if counts else self._absent(trigram):
            reasons.setdefault(sense, reason)
            if len(reasons) == len(counts):
                break
        if counts:  # the word's shares of tags, dealt out by rank
            whole = counts.total() + 0.5
            shares = [count / whole for count in sorted(counts.values(), reverse=True)]
        else:
            shares = [ABSENT_PROBABILITY / 2**rank for rank in range(len(reasons))]
        return list(map(Suggestion, reasons, shares, reasons.values()))

    def _present(self, trigram: Trigram, counts: Counter[str]) -> Supported:
        """Algo 1. Step 12 always holds, as the text being tagged is raw text."""
        left, word, right = trigram
        by_count = [sense for sense, _ in counts.most_common()]
        if len(by_count) == 1:
            yield by_count[0], tagged_so(counts.total(), counts.total(), "and never otherwise")
        here = self.senses.in_context(left, right)
        exact = Counter({sense: here[word, sense] for sense in by_count if (word, sense) in here})
        for sense, count in exact.most_common():  # steps 1 and 2
            yield sense, tagged_so(count, exact.total(), f"in {_frame(left, right)}")
        similar: dict[str, str] = {}
        for context in map(self.tagged.neighbours, self.like_tagged.best(trigram)):  # steps 4 to 10
            for sense in (counts.keys() & self.senses.listed_in(*context)) - similar.keys():
                similar[sense] = f"tagged in the similar context {_frame(*context)}"
        yield from ((sense, similar[sense]) for sense in by_count if sense in similar)
        of_others = self.senses.listed_in(left, right)  # steps 12 to 15
        yield from ((s, f"given to another word in {_frame(left, right)}") for s in by_count if s in of_others)
        total = counts.total()
        yield from ((sense, tagged_so(counts[sense], total)) for sense in by_count)  # steps 17 and 19

    def _absent(self, trigram: Trigram) -> Supported:
        """Algo 2. To yield nothing is `NOEXISTSEN`."""
        yield from self._from_extended(self.like_tagged, trigram, "a similar tagged context")  # steps 1 to 6
        context = self.tagged.context(trigram.left, trigram.right)
        if context != UNKNOWN and self.shared_senses(context) and self._lists_match(trigram, context):  # steps 8 to 12
            reason = f"shared by the words tagged in {_frame(trigram.left, trigram.right)}"
            yield from ((sense, reason) for sense in self.shared_senses(context))
        yield from self._from_extended(self.like_raw, trigram, "a similar context in raw text")  # steps 14 to 19

    def _from_extended(self, extended: ExtendedContexts, trigram: Trigram, origin: str) -> Supported:
        worthwhile = self.decisive_contexts(extended.lists, trigram.word)
        if len(worthwhile) and extended.counts(trigram, worthwhile).any():
            context = extended.lists.neighbours(extended.best(trigram)[0])
            reason = f"shared by the words in {_frame(*context)}, {origin}"
            yield from ((sense, reason) for sense in self.shared_senses(self.tagged.context(*context)))

    def _decisive_contexts(self, lists: WordLists, word: str) -> Ints:
        contexts = lists.contexts_of(word)
        if lists is self.tagged:
            return contexts[self.decisive[contexts]]
        in_tagged = ((context, self.tagged.context(*lists.neighbours(context))) for context in contexts.tolist())
        return ints(context for context, tagged in in_tagged if tagged != UNKNOWN and self.decisive[tagged])

    def _lists_match(self, trigram: Trigram, context: int) -> bool:
        """Step 10."""
        raw = {trigram.word, *self.raw.word_list(self.raw.context(trigram.left, trigram.right))}
        tagged = self.tagged.word_list(context).keys()
        return len(raw) >= self.options.min_list_size and len(raw & tagged) >= min(len(raw), len(tagged)) - 1

    def _shared_senses(self, context: int) -> list[str]:
        """The senses of a tagged list that pass both thresholds, by `TotalSenseSupport`."""
        if context == UNKNOWN or not self.decisive[context]:
            return []
        words = self.tagged.word_list(context)
        if len(words) < self.options.min_list_size:
            return []
        unique: Counter[str] = Counter()
        total: Counter[str] = Counter()
        for word, instances in words.items():
            for sense in self.senses.of_word(word):
                unique[sense] += 1
                total[sense] += instances
        return [s for s, _ in total.most_common() if unique[s] >= len(words) * self.options.min_sense_share]
