"""What to show of a sense beside a word."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from annotator.models import Project, Tally
from annotator.models.curation import Guideline, Proposal, ProposalState
from annotator.prepared import prepared
from annotator.queries.inventories import SenseNames, combined_senses, project_entries, project_senses, sense_names
from annotator.queries.sentences import project_tokens
from annotator.queries.tallies import project_tallies
from annotator.queries.versions import tags_version

MAX_LEMMAS = 8
MAX_EXAMPLES = 3
SETTLED_USES = 5


def sense_details(project: Project, ids: Collection[str]) -> dict[str, dict[str, Any]]:
    listed = combined_senses(project_senses(project).filter(identifier__in=ids)) if _any_sense(project) else {}
    lemmas: dict[str, dict[str, None]] = {}
    for sense_id, lemma in _lemmas(project, listed):
        lemmas.setdefault(sense_id, {})[lemma.replace("_", " ")] = None
    proposed = {sense_id for (sense_id,) in _proposed(project, listed)}
    details = {
        sense.id: {
            "gloss": sense.gloss,
            "upos": sense.upos,
            "lemmas": list(lemmas.get(sense.id, ()))[:MAX_LEMMAS],
            "examples": sense.examples[:MAX_EXAMPLES],
            "status": "proposed" if sense.id in proposed else "listed",
        }
        for sense in listed.values()
    }
    return details | _bare_senses(project, set(ids) - listed.keys())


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


def _bare_senses(project: Project, ids: set[str]) -> dict[str, dict[str, Any]]:
    """A sense that no inventory lists is shown by the words, and a sentence, tagged with it."""
    settled = _settled_bare_senses(project, *tags_version(project))
    words: dict[str, dict[str, int]] = {sense_id: {} for sense_id in ids if sense_id not in settled}
    uses: Counter[str] = Counter()
    for tally_id, sense_id, headword, count in _tagged_words(project, words):
        words[sense_id].setdefault(headword, tally_id)
        uses[sense_id] += count
    examples = dict(_first_uses(project, [next(iter(found.values())) for found in words.values() if found]))
    fresh = {
        sense_id: {
            "gloss": "",
            "upos": "",
            "lemmas": list(found)[:MAX_LEMMAS],
            "examples": [examples[sense_id]] if examples.get(sense_id) else [],
            "status": "bare",
        }
        for sense_id, found in words.items()
    }
    settled.update({sense_id: fresh[sense_id] for sense_id in uses if uses[sense_id] >= SETTLED_USES})
    return {sense_id: fresh.get(sense_id) or settled[sense_id] for sense_id in ids}


@lru_cache(maxsize=8)
def _settled_bare_senses(project: Project, *version: object) -> dict[str, dict[str, Any]]:
    """Filled as they are asked for: the senses with so many tags that one more hardly changes how they look."""
    return {}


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
