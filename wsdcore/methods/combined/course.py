"""Everything that a fit derives from its data, and the lessons that the ranker is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wsdcore.encoder.store import VectorStore
from wsdcore.inventory import Inventory
from wsdcore.methods.arrays import Flags, Ints, firsts, ints, numbered, places_in_runs
from wsdcore.methods.base import TrainingData
from wsdcore.methods.combined.candidates import Candidates, Query
from wsdcore.methods.combined.codes import NOTHING
from wsdcore.methods.combined.evidence import gather
from wsdcore.methods.combined.examples import Examples, Foundation
from wsdcore.methods.combined.lexicon import Lexicon
from wsdcore.methods.combined.memory import Memory
from wsdcore.methods.combined.network import Lessons
from wsdcore.methods.combined.records import take
from wsdcore.methods.combined.tally import pair
from wsdcore.methods.combined.texts import sense_texts
from wsdcore.methods.combined.tokens import Tokens
from wsdcore.methods.combined.vectors import Space, Uses
from wsdcore.methods.combined.vocabulary import Analysis, Vocabulary
from wsdcore.records import Outcome, Sentence

FOLDS = 5
BLOCK_SENTENCES = 10
CHUNK_TOKENS = 2000
# The share of lessons that go without, so that the ranker also serves text that lacks them.
WITHOUT_LEMMAS = 0.1
WITHOUT_VECTORS = 0.1
OWN_WEIGHT = 5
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
        base = Foundation(list(numbers), lexicon, Vocabulary.of(tokens, tagged, lexicon), None, bool(data.background))
        analysis = base.vocabulary.analyse(tokens, lexicon)
        examples = Examples.of(tags, sentences, analysis, numbers, len(data.sentences))
        return cls(sentences, len(data.sentences), base, analysis, examples)

    def with_vectors(self, store: VectorStore | None, inventory: Inventory) -> Self:
        if store is None:
            return self
        texts = sense_texts(inventory, self.sentences)
        senses = [texts.get(sense, ()) for sense in self.base.senses]
        space = Space.of(store, self.sentences, self.analysis, self.domain, senses)
        uses = space.uses(store, self.sentences, self.analysis.tokens, self.examples.token) if space else None
        return replace(self, base=replace(self.base, space=space), store=store, uses=uses)

    def memory(self, among: Flags | None = None) -> Memory:
        if among is None:
            return Memory.of(self.base, self.analysis, self.examples, self.uses)
        return Memory.of(self.base, self.analysis, take(self.examples, among), self.uses and self.uses.take(among))

    def lessons(self, most_tokens: int, chance: np.random.Generator) -> Iterator[Lessons]:
        """Tagged tokens as the ranker would meet them: each is ranked from the tags of the other folds."""
        tokens, folds = self.analysis.tokens, self._folds()
        judged = self._judged()
        shuffled = chance.permutation(judged)
        chosen = np.sort(shuffled[np.argsort(tokens.sentence[shuffled] >= self.domain, kind="stable")][:most_tokens])
        plain = max(
            WITHOUT_LEMMAS, min(0.5, float(np.mean(tokens.lemma[tokens.is_word] == NOTHING))) if len(chosen) else 0
        )
        analysis = replace(self.analysis, tokens=tokens.without_analysis(chance.random(len(folds)) < plain))
        for fold in np.unique(folds[tokens.sentence[chosen]]):
            memory = self.memory(folds[tokens.sentence[self.examples.token]] != fold)
            held_out = chosen[folds[tokens.sentence[chosen]] == fold]
            for at in np.array_split(held_out, len(held_out) // CHUNK_TOKENS + 1):
                if len((rows := Candidates.of(Query(self.base, memory, analysis, at, self._uses(at, chance)))).sense):
                    yield self.lesson(rows)

    def lesson(self, rows: Candidates) -> Lessons:
        features, at = gather(rows), rows.query.at[rows.asked]
        right = np.isin(pair(at, rows.sense), pair(self.examples.token, self.examples.sense))
        own = self.analysis.tokens.sentence[at[rows.starts]] < self.domain
        table = np.array(list(features.values()), np.float32).T.astype(np.float16)
        return Lessons(list(features), table, right, np.bincount(rows.group), np.where(own, OWN_WEIGHT, 1.0))

    def _uses(self, at: Ints, chance: np.random.Generator) -> Uses | None:
        if not self.base.space:
            return None
        uses = self.base.space.uses(self.store, self.sentences, self.analysis.tokens, at)
        uses.present[chance.random(len(at)) < WITHOUT_VECTORS] = False
        return uses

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
