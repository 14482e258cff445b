"""Context-based lists, as published by Rani, Pudi and Sharma in 2017."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from wsdcore.keys import is_word
from wsdcore.methods.arrays import Flags
from wsdcore.methods.base import Method, Ranking, State, TrainingData
from wsdcore.methods.cbl.lists import WordLists, trigrams
from wsdcore.methods.cbl.senses import FittedTags, SenseLists
from wsdcore.methods.cbl.steps import Steps
from wsdcore.methods.tags import changed_tags, is_tagged
from wsdcore.records import Change, Progress, Sentence, ignore_progress

# A batch holds a row of A·Aᵀ for each of its words.
BATCH_SENTENCES = 5000


class ContextBasedLists(Method):
    description = "Context-based lists (Rani et al. 2017): the two neighbouring words, with no inventory"

    tagged: WordLists
    raw: WordLists
    tags: FittedTags
    decisive: Flags

    def fit(self, data: TrainingData, progress: Progress = ignore_progress) -> Self:
        """Section 3.1, steps 1 to 4."""
        tagged = list(filter(is_tagged, [*data.sentences, *data.background]))
        self.tagged = WordLists.collect(tagged)
        progress(0.4)
        self.raw = WordLists.collect([sentence for sentence in data.sentences if not is_tagged(sentence)])
        self.tags = FittedTags.collect(tagged, self.tagged)
        self.decisive = self._decisive_contexts()
        progress(1)
        return self

    def suggest(self, sentences: Sequence[Sentence], changes: Sequence[Change] = ()) -> list[Ranking]:
        senses = SenseLists(self.tags, self.tagged, changed_tags(changes))
        rankings = []
        for start in range(0, len(sentences), BATCH_SENTENCES):
            batch = [trigrams(sentence) for sentence in sentences[start : start + BATCH_SENTENCES]]
            words = list(dict.fromkeys(t for sentence in batch for t in sentence if is_word(t.word)))
            steps = Steps(self.options, senses, self.raw, self.decisive, words)
            answers = {trigram: steps.suggest(trigram) for trigram in words}
            rankings += [[list(answers.get(trigram, ())) for trigram in sentence] for sentence in batch]
        return rankings

    def state(self) -> State:
        lists = {"tagged": self.tagged.state(), "raw": self.raw.state()}
        return {**lists, "tags": self.tags.state(), "decisive": self.decisive}

    def restore(self, state: Mapping[str, Any]) -> Self:
        self.tagged, self.raw = WordLists.restore(state["tagged"]), WordLists.restore(state["raw"])
        self.tags, self.decisive = FittedTags.restore(state["tags"]), state["decisive"]
        return self

    def _decisive_contexts(self) -> Flags:
        """Which tagged lists have a sense that passes both thresholds."""
        list_support = np.diff(self.tagged.by_context.indptr)
        large = np.flatnonzero(list_support >= self.options.min_list_size)
        unique_support = (self.tagged.incidence_by_context[large] @ self.tags.word_senses()).tocoo()
        contexts = large[unique_support.row]
        decisive = np.zeros(len(list_support), bool)
        decisive[contexts[unique_support.data >= list_support[contexts] * self.options.min_sense_share]] = True
        return decisive
