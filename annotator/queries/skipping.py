"""Which words need no tag, as far as the tags and the inventory tell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Sum

from annotator.models import Project, User
from annotator.prepared import prepared
from annotator.queries.annotations import own_answers
from annotator.queries.inventories import project_entries
from annotator.queries.tallies import project_tallies
from annotator.queries.versions import tags_version
from wsdcore.records import Outcome

# Universal Dependencies' closed classes, which are skipped until tags or the inventory say otherwise.
FUNCTION_CLASSES = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PUNCT", "SYM"})
SKIPPED_SHARE = 0.9
MIN_TAGS_OF_CLASS = 20
MANY_TAGS = 1000
# One tag is enough for a word that the inventory does not list.
MIN_TAGS_OF_LISTED_WORD = 3


class Word(NamedTuple):
    key: str
    headword: str
    upos: str


def skipped_words(project: Project, viewer: User, words: Collection[Word]) -> set[Word]:
    """A word's own tags decide; failing those the inventory; failing that its part of speech."""
    votes = _votes(project, viewer, {word.key for word in words})
    listed = set(_listed(project, {key for word in words for key in (word.key, word.headword)}))
    listed_keys = {key for key, _ in listed}
    classes = _skipped_classes(project, *tags_version(project))

    def is_listed(word: Word) -> bool:
        if not word.upos:
            return word.key in listed_keys or word.headword in listed_keys
        return any((key, upos) in listed for key in (word.key, word.headword) for upos in (word.upos, ""))

    def is_skipped(word: Word) -> bool:
        said = votes[word.key, word.upos or None] or votes[word.key, ""]
        if said[False] or said[True] >= (MIN_TAGS_OF_LISTED_WORD if is_listed(word) else 1):
            return said[True] >= SKIPPED_SHARE * said.total()
        return word.upos in classes and not is_listed(word)

    return set(filter(is_skipped, words))


def _votes(project: Project, viewer: User, keys: Collection[str]) -> Mapping[tuple[str, str | None], Counter[bool]]:
    """How often each word was said to need no tag (True) or given a sense (False), by part of speech and in all."""
    votes: defaultdict[tuple[str, str | None], Counter[bool]] = defaultdict(Counter)
    own = [(*row, 1) for row in _pending_tags(project, viewer, keys)]
    for key, upos, sense, outcome, count in [*_final_tags(project, keys), *own]:
        if sense or outcome in (Outcome.NO_TAG, Outcome.NO_SENSE):
            for scope in (upos, None):
                votes[key, scope][outcome == Outcome.NO_TAG] += count
    return votes


@prepared
def _listed(project: Project, keys: Collection[str]) -> QuerySet[Any, Any]:
    return project_entries(project).filter(key__in=keys).order_by().values_list("key", "upos")


@prepared
def _final_tags(project: Project, keys: Collection[str]) -> QuerySet[Any, Any]:
    return project_tallies(project).filter(key__in=keys).values_list("key", "upos", "sense", "outcome", "uses")


@prepared
def _pending_tags(project: Project, viewer: User, keys: Collection[str]) -> QuerySet[Any, Any]:
    pending = own_answers(viewer).filter(project=project, pending=True, token__key__in=keys)
    return pending.values_list("token__key", "token__upos", "annotation__senses", "annotation__outcome")


@lru_cache(maxsize=32)
def _skipped_classes(project: Project, *version: object) -> frozenset[str]:
    tallies = project_tallies(project).exclude(upos="").values_list("upos")
    counts = tallies.annotate(
        needless=Sum("words", filter=Q(outcome=Outcome.NO_TAG), default=0),
        senses=Sum("words", filter=~Q(sense=""), default=0),
        untagged=Sum("words", filter=Q(sense="", outcome=""), default=0),
    )
    # Many corpora leave function words blank, so a few senses among those say little. Some also file them under X.
    much_is_tagged = sum(senses for _, _, senses, _ in counts) >= MANY_TAGS
    left_blank = FUNCTION_CLASSES | {"X"} if much_is_tagged else FUNCTION_CLASSES
    classes = set(FUNCTION_CLASSES)
    for upos, needless, senses, untagged in counts:
        against = needless + (untagged if upos in left_blank else 0)
        if against + senses < MIN_TAGS_OF_CLASS:
            continue
        if against >= SKIPPED_SHARE * (against + senses):
            classes.add(upos)
        else:
            classes.discard(upos)
    return frozenset(classes)
