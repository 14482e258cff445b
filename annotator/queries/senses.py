"""What to show of a sense beside a word."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from annotator.models import Project, Tally
from annotator.models.curation import Guideline, Proposal, ProposalState
from annotator.prepared import prepared
from annotator.queries.inventories import SenseNames, project_entries, project_senses, sense_names, senses_by_id
from annotator.queries.sentences import project_tokens
from annotator.queries.tallies import project_tallies
from annotator.queries.versions import CHANGES_PER_ERA
from wsdcore.inventory import Sense

MAX_LEMMAS = 8
MAX_EXAMPLES = 3
SETTLED_USES = 5
MAX_KEPT_SENSES = 30_000


class _Kept(NamedTuple):
    details: dict[str, Any]
    until: float
    """The number of the change at which they are read again."""


def sense_details(project: Project, ids: Collection[str]) -> dict[str, dict[str, Any]]:
    kept = _kept_senses(project, project.created_at, project.revision)
    found = {i: known for i in ids if (known := kept.get(i)) and project.log_number < known.until}
    if missing := set(ids) - found.keys():
        if len(kept) > MAX_KEPT_SENSES:
            kept.clear()
        listed = {i: _Kept(shown, inf) for i, shown in _listed_details(project, senses_by_id(project, missing)).items()}
        fresh = listed | _bare_senses(project, missing - listed.keys())
        kept |= fresh
        found |= fresh
    return {sense_id: found[sense_id].details for sense_id in ids}


@lru_cache(maxsize=4)
def _kept_senses(project: Project, *version: object) -> dict[str, _Kept]:
    """Filled as they are asked for."""
    return {}


def _listed_details(project: Project, listed: Mapping[str, Sense]) -> dict[str, dict[str, Any]]:
    if not listed:
        return {}
    lemmas: dict[str, dict[str, None]] = {}
    for sense_id, lemma in _lemmas(project, listed):
        lemmas.setdefault(sense_id, {})[lemma.replace("_", " ")] = None
    proposed = {sense_id for (sense_id,) in _proposed(project, listed)}
    return {
        sense.id: {
            "gloss": sense.gloss,
            "upos": sense.upos,
            "lemmas": list(lemmas.get(sense.id, ()))[:MAX_LEMMAS],
            "examples": sense.examples[:MAX_EXAMPLES],
            "status": "proposed" if sense.id in proposed else "listed",
        }
        for sense in listed.values()
    }


def listed_ids(project: Project, ids: Collection[str]) -> dict[str, str]:
    """The id under which an inventory lists each of these, which may be sense keys. An unknown one stays as it is."""
    if not ids or len(_listed(project, ids)) == len(ids) or not _any_sense(project):
        return {sense_id: sense_id for sense_id in ids}
    names = _sense_names(project, project.created_at, project.revision)
    return {sense_id: names.resolve(sense_id) for sense_id in ids}


@lru_cache(maxsize=2)
def _sense_names(project: Project, *version: object) -> SenseNames:
    return sense_names(project)


def guidelines(project: Project, words: Collection[str]) -> dict[str, str]:
    return dict(_guidelines(project, words))


def _bare_senses(project: Project, ids: set[str]) -> dict[str, _Kept]:
    """A sense that no inventory lists is shown by the words, and a sentence, tagged with it."""
    if not ids:
        return {}
    words: dict[str, dict[str, int]] = {sense_id: {} for sense_id in ids}
    uses: Counter[str] = Counter()
    for tally_id, sense_id, headword, count in _tagged_words(project, ids):
        words[sense_id].setdefault(headword, tally_id)
        uses[sense_id] += count
    examples = dict(_first_uses(project, [next(iter(found.values())) for found in words.values() if found]))
    return {
        sense_id: _Kept(
            {
                "gloss": "",
                "upos": "",
                "lemmas": list(found)[:MAX_LEMMAS],
                "examples": [examples[sense_id]] if examples.get(sense_id) else [],
                "status": "bare",
            },
            until=project.log_number + _changes_to_outlast(project, uses[sense_id]),
        )
        for sense_id, found in words.items()
    }


def _changes_to_outlast(project: Project, uses: int) -> int:
    """The more tags a bare sense has, the longer they take to read, and the more it takes to alter how it looks."""
    return max(min(project.log_number, CHANGES_PER_ERA), uses // 2) if uses >= SETTLED_USES else 0


@prepared
def _any_sense(project: Project) -> QuerySet[Any, Any]:
    return project_senses(project).order_by().values_list("id")[:1]


@prepared
def _listed(project: Project, ids: Collection[str]) -> QuerySet[Any, Any]:
    return project_senses(project).filter(identifier__in=ids).order_by().values_list("identifier").distinct()


@prepared
def _lemmas(project: Project, ids: Collection[str]) -> QuerySet[Any, Any]:
    return project_entries(project).filter(sense__in=ids).values_list("sense", "lemma")


@prepared
def _proposed(project: Project, ids: Collection[str]) -> QuerySet[Any, Any]:
    waiting = Proposal.objects.filter(project=project, identifier__in=ids, state=ProposalState.PROPOSED)
    return waiting.values_list("identifier")


@prepared
def _guidelines(project: Project, words: Collection[str]) -> QuerySet[Any, Any]:
    return Guideline.objects.filter(project=project, headword__in=words).values_list("headword", "text")


@prepared
def _tagged_words(project: Project, ids: Collection[str]) -> QuerySet[Any, Any]:
    tallies = project_tallies(project).filter(sense__in=ids).order_by("-uses", "id")
    return tallies.values_list("id", "sense", "headword", "uses")


@prepared
def _first_uses(project: Project, tallies: Collection[int]) -> QuerySet[Any, Any]:
    use = project_tokens(project).filter(key=OuterRef("key"), senses=OuterRef("sense")).values("sentence__text")
    return Tally.objects.filter(id__in=tallies).values_list("sense", Subquery(use[:1]))
