"""Everything that a fit derives from its data, and the lessons that the ranker is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from wsdcore.encoder.store import VectorStore
from wsdcore.inventory import Inventory
from wsdcore.methods.arrays import Flags, Floats, Ints, firsts, ints, numbered, places_among, places_in_runs
from wsdcore.methods.base import TrainingData
from wsdcore.methods.combined.alignment import align
from wsdcore.methods.combined.candidates import Candidates, Query
from wsdcore.methods.combined.codes import NOTHING
from wsdcore.methods.combined.evidence import gather
from wsdcore.methods.combined.examples import Examples, Foundation
from wsdcore.methods.combined.lexicon import Entries, Lexicon
from wsdcore.methods.combined.memory import Memory
from wsdcore.methods.combined.network import Lessons
from wsdcore.methods.combined.order import honest_order, tags_by_entry
from wsdcore.methods.combined.records import take
from wsdcore.methods.combined.tally import pair
from wsdcore.methods.combined.texts import sense_texts
from wsdcore.methods.combined.themes import Themes
from wsdcore.methods.combined.tokens import Tokens
from wsdcore.methods.combined.vectors import Space, Uses
from wsdcore.methods.combined.vocabulary import Analysis, Vocabulary
from wsdcore.records import Outcome, Sentence

Chance = np.random.Generator

FOLDS = 5
BLOCK_SENTENCES = 10
CHUNK_TOKENS = 2000
# The share of lessons that go without, so that the ranker also serves text that lacks them.
WITHOUT_LEMMAS = 0.1
WITHOUT_VECTORS = 0.1
OWN_WEIGHT = 15
NO_SENSE_FITS = (Outcome.NO_SENSE, Outcome.NAME, Outcome.NO_TAG)


@dataclass(frozen=True)
class Course:
    sentences: Sequence[Sentence]
    domain: int
    """How many of the sentences, from the first, are the domain's own."""
    base: Foundation
    analysis: Analysis
    examples: Examples
    store: VectorStore | None = None
    uses: Uses | None = None
    """For each example."""

    @classmethod
    def of(cls, data: TrainingData) -> Self:
        sentences = [*data.sentences, *data.background]
        tags = [
            (number, position, sense, 1)
            for number, sentence in enumerate(sentences)
            for position, token in enumerate(sentence.tokens)
            for sense in token.senses
        ]
        listed = (entry.sense for entry in data.inventory.entries)
        numbers = numbered([*listed, *data.inventory.senses, *(sense for _, _, sense, _ in tags)])
        tokens, lexicon = Tokens.of(sentences), Lexicon.of(data.inventory, numbers)
        tagged = tokens.starts[ints(tag[0] for tag in tags)] + ints(tag[1] for tag in tags)
        vocabulary, themes = Vocabulary.of(tokens, tagged, lexicon), Themes.of(tokens, lexicon)
        base = Foundation(list(numbers), lexicon, vocabulary, themes, bool(data.background))
        analysis = base.vocabulary.analyse(tokens, lexicon)
        examples = Examples.of(tags, sentences, analysis, numbers, len(data.sentences))
        return cls(sentences, len(data.sentences), base, analysis, examples)

    def with_vectors(self, store: VectorStore | None, inventory: Inventory) -> Self:
        if store is None:
            return self
        texts = sense_texts(inventory, self.sentences)
        senses = [texts.get(sense, ()) for sense in self.base.senses]
        space = Space.of(store, self.sentences, self.analysis, senses, self.base.lexicon.relations)
        if space is None:
            return self
        uses = space.uses(store, self.sentences, self.analysis.tokens, self.examples.token)
        alignment = align(self.base.lexicon, space) if len(space.glosses) > 1 else None
        return replace(self, base=replace(self.base, space=space, alignment=alignment), store=store, uses=uses)

    def with_order(self, entries: Entries) -> Self:
        return replace(self, base=replace(self.base, lexicon=replace(self.base.lexicon, entries=entries)))

    def memory(self) -> Memory:
        return Memory.of(self.base, self.analysis, self.examples, self.uses)

    @cached_property
    def tags_by_entry(self) -> Floats:
        return tags_by_entry(self.base.lexicon, self.analysis, self.examples)

    def lessons(self, most: int, chance: Chance, without_vectors: float = WITHOUT_VECTORS) -> Iterator[Lessons]:
        """Tagged tokens as the ranker would meet them: each is ranked from the tags of the other folds."""
        sentence, folds = self.analysis.tokens.sentence, self._folds()
        shuffled = chance.permutation(self._judged())
        # The domain's own first, and from as few folds as will do, since each fold costs a count of all the others.
        chosen = np.sort(shuffled[np.lexsort((folds[sentence[shuffled]], sentence[shuffled] >= self.domain))][:most])
        for fold in np.unique(folds[sentence[chosen]]):
            known = folds[sentence[self.examples.token]] != fold
            yield from self._lessons(known, chosen[folds[sentence[chosen]] == fold], chance, without_vectors)

    def early_lessons(self, budget: int, most: int, chance: Chance, without_vectors: float) -> Iterator[Lessons]:
        """As early in a campaign: tokens ranked from the tags of a run of only `budget` sentences."""
        sentence, judged = self.analysis.tokens.sentence, self._judged()
        first = chance.integers(max(1, len(self.sentences) - budget))
        tagged = (sentence >= first) & (sentence < first + budget)
        chosen = np.sort(chance.permutation(judged[~tagged[judged]])[:most])
        yield from self._lessons(tagged[self.examples.token], chosen, chance, without_vectors)

    def _lessons(self, known: Flags, chosen: Ints, chance: Chance, without_vectors: float) -> Iterator[Lessons]:
        tokens, examples, lexicon = self.analysis.tokens, take(self.examples, known), self.base.lexicon
        known_tags = tags_by_entry(lexicon, self.analysis, examples)
        base = self.with_order(honest_order(lexicon.entries, self.tags_by_entry, known_tags, chance)).base
        memory = Memory.of(base, self.analysis, examples, self.uses and self.uses.take(known))
        plain = np.clip((tokens.lemma[tokens.is_word] == NOTHING).mean(), WITHOUT_LEMMAS, 0.5)
        analysis = replace(self.analysis, tokens=tokens.without_analysis(chance.random(len(self.sentences)) < plain))
        for at in np.array_split(chosen, len(chosen) // CHUNK_TOKENS + 1):
            uses = base.space.uses(self.store, self.sentences, tokens, at) if base.space else None
            if uses:
                uses.present[chance.random(len(at)) < without_vectors] = False
            if len((rows := Candidates.of(Query(base, memory, analysis, at, uses))).sense):
                yield self.lesson(rows)

    def lesson(self, rows: Candidates) -> Lessons:
        features, at = gather(rows), rows.query.at[rows.asked]
        right = places_among(self._answers, pair(at, rows.sense)) >= 0
        own = self.analysis.tokens.sentence[at[rows.starts]] < self.domain
        # The domain's tags say nothing of a background token, and would be learnt to be worthless.
        features |= {name: values * own[rows.group] for name, values in features.items() if name.startswith("domain.")}
        table = np.ascontiguousarray(np.array(list(features.values()), np.float32).T, np.float16)
        return Lessons(list(features), table, right, np.bincount(rows.group), np.where(own, OWN_WEIGHT, 1.0))

    @cached_property
    def _answers(self) -> Ints:
        return np.sort(pair(self.examples.token, self.examples.sense))

    def _judged(self) -> Ints:
        """The tokens that have a sense, or that a person found none for."""
        outcomes = (token.outcome in NO_SENSE_FITS for sentence in self.sentences for token in sentence.tokens)
        judged = np.fromiter(outcomes, bool)
        judged[self.examples.token] = True
        return np.flatnonzero(judged & self.analysis.tokens.is_word)

    def _folds(self) -> Ints:
        """By sentence. Every other document goes to one fold whole and the rest are dealt out in blocks, so that
        the lessons show both a new document and one that is partly tagged."""
        tokens = self.analysis.tokens
        tagged = np.unique(tokens.sentence[self.examples.token])
        begins = firsts(tokens.documents[tagged])
        document = begins.cumsum() - 1
        sizes = np.bincount(document)[document]
        whole = (document % 2 == 1) & (sizes <= len(tagged) / FOLDS)
        block = max(1, min(BLOCK_SENTENCES, len(tagged) // (2 * FOLDS)))
        folds = np.arange(len(self.sentences)) % FOLDS
        folds[tagged] = (begins | (~whole & (places_in_runs(document) % block == 0))).cumsum() % FOLDS
        return folds
