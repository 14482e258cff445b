"""Ranking the words on screen: the snapshot, plus the log since then, plus the viewer's own pending tags.

Nothing here reads another person's tag unless it is final.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from annotator.models import Annotation, Project, Snapshot, User
from annotator.queries.annotations import own_annotations
from annotator.queries.inventories import senses_by_lemma
from annotator.queries.known_words import KnownWords
from annotator.queries.moves import Moves
from annotator.queries.recent_changes import changes_since
from annotator.queries.sentences import StoredSentence, sentences_by_id, with_tag
from annotator.queries.tallies import sense_counts
from wsdcore import records
from wsdcore.keys import is_word, lookup_key
from wsdcore.methods import Method, Ranking
from wsdcore.methods.baselines import rank_by_counts

MAX_SUGGESTIONS = 9
# Tags on other words than those on screen matter less, so only the newest count before the next retrain.
NEWEST_CHANGES = 20
MAX_CHANGES = 300


@dataclass(frozen=True)
class LoadedModel:
    snapshot: Snapshot
    method: Method


class _Retag(NamedTuple):
    sentence: int
    position: int
    old: tuple[str, ...]
    new: tuple[str, ...]


class Screen:
    """Some sentences as one person may see them. Each thing is fetched when first needed, and once."""

    def __init__(
        self,
        project: Project,
        viewer: User,
        model: LoadedModel | None,
        sentences: Sequence[StoredSentence],
        only: Collection[int] | None = None,
    ) -> None:
        """With `only`, those tokens alone need their rankings."""
        self._only = only
        self.project, self.viewer, self.model, self.sentences = project, viewer, model, sentences
        tokens = [token for sentence in sentences for token in sentence.record.tokens]
        keys = {lookup_key(text) for token in tokens for text in (token.form, token.lemma) if text}
        self.known = KnownWords(project, viewer, keys)

    def wants(self, token_id: int) -> bool:
        return self._only is None or token_id in self._only

    @cached_property
    def own(self) -> Mapping[int, Annotation]:
        return own_annotations(self.viewer, [sentence.id for sentence in self.sentences])

    @cached_property
    def counts(self) -> Mapping[str, Counter[str]]:
        """How often each word on screen was tagged with each sense, as far as the viewer may know."""
        counts = sense_counts(self.known.tallies)
        for key, retag in self._pending.values():
            counts.setdefault(key, Counter()).update(retag.new)
        return counts

    def listed(self, token: records.Token) -> list[str]:
        """The senses that the inventory lists under the token's lemma or form."""
        keys = (lookup_key(token.lemma), lookup_key(token.form))
        return list(dict.fromkeys(sense for key in keys for sense in self._listed.get(key, ())))

    @cached_property
    def rankings(self) -> list[Ranking]:
        sentences = [self._with_own_tags(sentence) for sentence in self.sentences]
        if self.model is None:
            return [[self._by_counts(token) for token in sentence.tokens] for sentence in sentences]
        snapshot = self.model.snapshot
        wanted = [self.wants(token_id) for sentence in self.sentences for token_id in sentence.token_ids]
        rankings = self.model.method.suggest_at(sentences, wanted, self._changes(snapshot))
        return [
            [
                self._by_counts(token) if self._outdated(snapshot, token, ranked) else ranked[:MAX_SUGGESTIONS]
                for token, ranked in zip(sentence.tokens, ranking, strict=True)
            ]
            for sentence, ranking in zip(sentences, rankings, strict=True)
        ]

    def _outdated(self, snapshot: Snapshot, token: records.Token, ranked: Sequence[records.Suggestion]) -> bool:
        """Until the retrain after an import ends, counts know better than a snapshot that has not met the word."""
        if snapshot.revision >= self.project.revision:
            return False
        if counts := self.counts.get(lookup_key(token.form)):
            return not snapshot.tag_count or counts.keys().isdisjoint(suggestion.sense for suggestion in ranked)
        return not ranked

    @cached_property
    def _listed(self) -> Mapping[str, list[str]]:
        return senses_by_lemma(self.known.entries, self.moves.merged())

    def _by_counts(self, token: records.Token) -> list[records.Suggestion]:
        if not is_word(token.form):
            return []
        counts = dict(sorted(self.counts.get(lookup_key(token.form), {}).items()))
        return rank_by_counts(counts, self.listed(token))[:MAX_SUGGESTIONS]

    def _with_own_tags(self, sentence: StoredSentence) -> records.Sentence:
        record = sentence.record
        for position, token_id in enumerate(sentence.token_ids):
            if token_id in self._pending:
                record = with_tag(record, position, self._pending[token_id][1].new, "")
        return record

    @cached_property
    def _pending(self) -> Mapping[int, tuple[str, _Retag]]:
        """The viewer's tags on these words that are not final yet, by token id, each with its word's key."""
        newest = [tag for tag in self.known.pending if tag.senses][:MAX_CHANGES]
        return {
            token: (key, _Retag(sentence, position, (), self.moves.senses(senses, annotation=annotation)))
            for token, key, _, sentence, position, annotation, senses, _ in newest
        }

    @cached_property
    def moves(self) -> Moves:
        return Moves(self.project)

    def _changes(self, snapshot: Snapshot) -> list[records.Change]:
        retags = self._logged(snapshot)
        for token, (_, pending) in self._pending.items():
            retags[token] = retags.get(token, pending)._replace(new=pending.new)
        changed = [retag for retag in retags.values() if retag.old != retag.new][-MAX_CHANGES:]
        sentences = {sentence.id: sentence.record for sentence in self.sentences}
        if missing := {retag.sentence for retag in changed} - sentences.keys():
            elsewhere = sentences_by_id(self.project, missing).values()
            sentences |= {sentence.id: sentence.record for sentence in elsewhere}
        return [
            records.Change(sentences[retag.sentence], retag.position, retag.old, retag.new)
            for retag in changed
            if retag.sentence in sentences and retag.position < len(sentences[retag.sentence].tokens)
        ]

    def _logged(self, snapshot: Snapshot) -> dict[int, _Retag]:
        """Each token's net change since the snapshot, oldest first: of these words, and of those changed lately."""
        log, keys = changes_since(self.project, snapshot), self.known.keys
        lately = {entry.token for entry in log[-NEWEST_CHANGES:]}
        retags: dict[int, _Retag] = {}
        for _, token, key, headword, sentence, position, old, new in log:
            if key in keys or headword in keys or token in lately:
                retags[token] = _Retag(sentence, position, retags.pop(token).old if token in retags else old, new)
        return retags


def suggestion_data(suggestions: Sequence[records.Suggestion]) -> list[dict[str, object]]:
    return [{"id": sense, "probability": round(share, 4), "reason": reason} for sense, share, reason in suggestions]
