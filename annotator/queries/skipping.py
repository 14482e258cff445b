"""Which words need no tag, as far as the tags and the inventory tell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q, Sum

from annotator.models import Project, User
from annotator.queries.annotations import own_answers
from annotator.queries.inventories import project_entries
from annotator.queries.tallies import project_tallies
from wsdcore.records import Outcome

# Universal Dependencies' closed classes, which are skipped until tags or the inventory say otherwise.
FUNCTION_CLASSES = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ", "PUNCT", "SYM"})
SKIPPED_SHARE = 0.9
MIN_TAGS_OF_CLASS = 20
# One tag is enough for a word that the inventory does not list.
MIN_TAGS_OF_LISTED_WORD = 3
CHANGES_PER_RECOUNT = 50


class Word(NamedTuple):
    key: str
    headword: str
    upos: str


def skipped_words(project: Project, viewer: User, words: Collection[Word]) -> set[Word]:
    """A word's own tags decide; failing those the inventory; failing that its part of speech."""
    votes = _votes(project, viewer, {word.key for word in words})
    entries = project_entries(project).filter(key__in={key for word in words for key in (word.key, word.headword)})
    listed = set(entries.order_by().values_list("key", "upos"))
    listed_keys = {key for key, _ in listed}
    classes = _skipped_classes(project, project.created_at, project.revision, project.log_number // CHANGES_PER_RECOUNT)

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
    tallies = project_tallies(project).filter(key__in=keys)
    pending = own_answers(viewer).filter(project=project, pending=True, token__key__in=keys)
    own = pending.values_list("token__key", "token__upos", "annotation__senses", "annotation__outcome")
    votes: defaultdict[tuple[str, str | None], Counter[bool]] = defaultdict(Counter)
    for key, upos, sense, outcome, count in [
        *tallies.values_list("key", "upos", "sense", "outcome", "uses"),
        *((*row, 1) for row in own),
    ]:
        if sense or outcome in (Outcome.NO_TAG, Outcome.NO_SENSE):
            for scope in (upos, None):
                votes[key, scope][outcome == Outcome.NO_TAG] += count
    return votes


@lru_cache(maxsize=32)
def _skipped_classes(project: Project, *version: object) -> frozenset[str]:
    tallies = project_tallies(project).exclude(upos="").values_list("upos")
    counts = tallies.annotate(
        needless=Sum("words", filter=Q(outcome=Outcome.NO_TAG), default=0),
        senses=Sum("words", filter=~Q(sense=""), default=0),
        untagged=Sum("words", filter=Q(sense="", outcome=""), default=0),
    )
    classes = set(FUNCTION_CLASSES)
    for upos, needless, senses, untagged in counts:
        if needless + senses < MIN_TAGS_OF_CLASS:
            continue
        # Many corpora leave function words blank, so a few senses among those say little.
        against = needless + (untagged if upos in FUNCTION_CLASSES else 0)
        if against >= SKIPPED_SHARE * (against + senses):
            classes.add(upos)
        else:
            classes.discard(upos)
    return frozenset(classes)
