"""A stretch of running text with all that the tagging page shows of it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any

from django.db.models import QuerySet

from annotator.models import Project, Token, User
from annotator.prepared import prepared
from annotator.queries.annotations import annotation_data, token_places
from annotator.queries.assignments import Share, share_of
from annotator.queries.expressions import expression_offers, listed_expressions
from annotator.queries.senses import guidelines, sense_details
from annotator.queries.sentences import StoredSentence, project_sentences, sentences_by_id
from annotator.queries.skipping import Word, skipped_among
from annotator.queries.suggestions import Screen, suggestion_data
from annotator.queries.sway import is_unranked, unranked
from annotator.queries.worklist import flagged_in_sentences, unanswered
from wsdcore import records
from wsdcore.keys import is_word, lookup_key
from wsdcore.methods import Ranking

MAX_SENTENCES = 50
CONTEXT_SENTENCES = 2
MAX_OTHER_SENSES = 100


def passage_sentences(
    project: Project,
    count: int,
    *,
    token: int | None = None,
    document: int | None = None,
    after: int = 0,
    before: int | None = None,
    sentences: Sequence[int] = (),
) -> list[StoredSentence]:
    """The sentences asked for. A token or document that is not there gives the start of the text."""
    if not sentences:
        if before is not None:
            rows = _ids_before(project, before)
        else:
            start = _start(project, count, token, document)
            rows = _ids_after(project, start - 1 if start else after)
        sentences = [sentence for (sentence,) in rows[:count]]
    return list(sentences_by_id(project, sentences).values())


def _start(project: Project, count: int, token: int | None, document: int | None) -> int | None:
    if token is not None:
        for _, sentence, _, _ in token_places(project, [token]):
            context = _ids_before(project, sentence)[: min(CONTEXT_SENTENCES, count - 1)]
            return int(context[-1][0] if context else sentence)
    if document is not None:
        return project_sentences(project).filter(document=document).values_list("id", flat=True).first()
    return None


def passage(screen: Screen) -> dict[str, Any]:
    """Tokens that the screen does not want come without their lists."""
    words = _Words(screen)
    sentences = [words.sentence(*pair) for pair in zip(screen.sentences, screen.rankings, strict=True)]
    return {
        "snapshot": screen.model.snapshot.id if screen.model else None,
        "has_before": bool(sentences and _ids_before(screen.project, screen.sentences[0].id)),
        "has_after": bool(sentences and _ids_after(screen.project, screen.sentences[-1].id)),
        "sentences": sentences,
        "senses": sense_details(screen.project, _senses_named(sentences)),
    }


@prepared
def _ids_before(project: Project, sentence: int) -> QuerySet[Any, Any]:
    """The nearest first."""
    return project_sentences(project).filter(id__lt=sentence).reverse().values_list("id")[:MAX_SENTENCES]


@prepared
def _ids_after(project: Project, sentence: int) -> QuerySet[Any, Any]:
    return project_sentences(project).filter(id__gt=sentence).values_list("id")[:MAX_SENTENCES]


@cache
def _due_rows(share: Share) -> Callable[[Project, User, Collection[int]], list[tuple[Any, ...]]]:
    @prepared
    def due(project: Project, viewer: User, sentence_ids: Collection[int]) -> QuerySet[Any, Any]:
        tokens = Token.objects.filter(share(project, viewer), sentence__in=sentence_ids, corpus__project=project)
        return unanswered(viewer, tokens).values_list("id")

    return due


def shown_suggestions(project: Project, token_id: int, ranked: Sequence[records.Suggestion]) -> list[dict[str, Any]]:
    """Best first, unless the word is in the sway check's sample."""
    data = suggestion_data(ranked)
    return unranked(token_id, data) if is_unranked(project, token_id) else data


def _word(token: records.Token) -> Word:
    return Word(lookup_key(token.form), lookup_key(token.lemma or token.form), token.upos)


class _Words:
    """What is known of a screen's words, fetched once for all of them."""

    def __init__(self, screen: Screen) -> None:
        project, viewer, ids = screen.project, screen.viewer, [sentence.id for sentence in screen.sentences]
        words = {_word(token) for sentence in screen.sentences for token in sentence.record.tokens}
        self._screen = screen
        self._skipped = skipped_among(screen.known, words)
        self._due = {token for (token,) in _due_rows(share_of(project, viewer))(project, viewer, ids)}
        self._flagged = {token for (token,) in flagged_in_sentences(project, viewer, ids)}
        self._guidelines = guidelines(project, {word.headword for word in words})
        self._expressions = listed_expressions(project)

    def sentence(self, sentence: StoredSentence, ranking: Ranking) -> dict[str, Any]:
        offers = expression_offers(self._expressions, sentence)
        pairs = list(zip(sentence.token_ids, sentence.record.tokens, strict=True))
        parts: dict[str, list[int]] = {}
        for token_id, token in pairs:
            if token.expression:
                parts.setdefault(token.expression, []).append(token_id)
        return {
            "id": sentence.id,
            "name": sentence.record.id,
            "document": {"id": sentence.document_id, "name": sentence.record.document},
            "tokens": [
                self._token(token_id, token, parts.get(token.expression, [token_id]))
                | self._lists(token_id, token, ranked, offers.get(token_id, []))
                for (token_id, token), ranked in zip(pairs, ranking, strict=True)
            ],
        }

    def _token(self, token_id: int, token: records.Token, final_parts: list[int]) -> dict[str, Any]:
        word, mine = _word(token), self._screen.own.get(token_id)
        tagged = bool(token.senses or token.outcome)
        someone_elses = not (token_id in self._due or mine or tagged)
        return {
            "id": token_id,
            "form": token.form,
            "space_after": token.space_after,
            "lemma": token.lemma,
            "upos": token.upos,
            "word": is_word(token.form),
            "new": is_word(token.form) and not self._screen.counts.get(word.key),
            "skip": token_id not in self._flagged and (someone_elses or word in self._skipped),
            "flagged": token_id in self._flagged,
            "guideline": self._guidelines.get(word.headword),
            "mine": annotation_data(mine) | {"senses": self._screen.moves.answered(mine).senses} if mine else None,
            "final": {"senses": token.senses, "outcome": token.outcome, "tokens": final_parts} if tagged else None,
        }

    def _lists(
        self, token_id: int, token: records.Token, ranked: list[records.Suggestion], offers: list[dict[str, Any]]
    ) -> dict[str, Any]:
        if not self._screen.wants(token_id):
            return {"suggestions": [], "others": [], "expressions": []}
        known = dict.fromkeys(
            [*self._screen.listed(token), *sorted(self._screen.counts.get(lookup_key(token.form), ()))]
        )
        suggested = {suggestion.sense for suggestion in ranked}
        return {
            "suggestions": shown_suggestions(self._screen.project, token_id, ranked),
            "hidden": is_unranked(self._screen.project, token_id),
            "others": [sense for sense in known if sense not in suggested][:MAX_OTHER_SENSES],
            "expressions": offers,
        }


def _senses_named(sentences: list[dict[str, Any]]) -> set[str]:
    named: set[str] = set()
    for sentence in sentences:
        for token in sentence["tokens"]:
            named.update(token["others"], (suggestion["id"] for suggestion in token["suggestions"]))
            named.update(*(tag["senses"] for tag in (token["mine"], token["final"], *token["expressions"]) if tag))
    return named
