"""Which words need no tag, as far as the tags and the inventory tell."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q, Sum

from annotator.models import Project, User
from annotator.queries.known_words import KnownWords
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
    keys = {key for word in words for key in (word.key, word.headword)}
    return skipped_among(KnownWords(project, viewer, keys), words)


def skipped_among(known: KnownWords, words: Collection[Word]) -> set[Word]:
    """A word's own tags decide; failing those the inventory; failing that its part of speech."""
    votes = _votes(known)
    listed = {(key, upos) for key, upos, _ in known.entries}
    listed_keys = {key for key, _ in listed}
    classes = _skipped_classes(known.project, *tags_version(known.project))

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


def _votes(known: KnownWords) -> Mapping[tuple[str, str | None], Counter[bool]]:
    """How often each word was said to need no tag (True) or given a sense (False), by part of speech and in all."""
    votes: defaultdict[tuple[str, str | None], Counter[bool]] = defaultdict(Counter)
    own = [(tag.key, tag.upos, tag.senses, tag.outcome, 1) for tag in known.pending]
    for key, upos, sense, outcome, count in [*known.tallies, *own]:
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
