"""What to show of a sense beside a word."""

from collections.abc import Collection
from typing import Any

from django.db.models import OuterRef, Subquery

from annotator.models import Project, Tally
from annotator.models.curation import ProposalState
from annotator.queries.inventories import combined_senses, project_entries, project_senses
from annotator.queries.sentences import project_tokens
from annotator.queries.tallies import project_tallies

MAX_LEMMAS = 8
MAX_EXAMPLES = 3


def sense_details(project: Project, ids: Collection[str]) -> dict[str, dict[str, Any]]:
    listed = combined_senses(project_senses(project).filter(identifier__in=ids))
    lemmas: dict[str, dict[str, None]] = {}
    for sense_id, lemma in project_entries(project).filter(sense__in=listed).values_list("sense", "lemma"):
        lemmas.setdefault(sense_id, {})[lemma.replace("_", " ")] = None
    waiting = project.proposals.filter(identifier__in=listed, state=ProposalState.PROPOSED)
    proposed = set(waiting.values_list("identifier", flat=True))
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


def guidelines(project: Project, words: Collection[str]) -> dict[str, str]:
    return dict(project.guidelines.filter(headword__in=words).values_list("headword", "text"))


def _bare_senses(project: Project, ids: Collection[str]) -> dict[str, dict[str, Any]]:
    """A sense that no inventory lists is shown by the words, and a sentence, tagged with it."""
    words: dict[str, dict[str, int]] = {sense_id: {} for sense_id in ids}
    tallies = project_tallies(project).filter(sense__in=ids).order_by("-uses", "id")
    for tally_id, sense_id, headword in tallies.values_list("id", "sense", "headword"):
        words[sense_id].setdefault(headword, tally_id)
    use = project_tokens(project).filter(key=OuterRef("key"), senses=OuterRef("sense")).values("sentence__text")
    commonest = Tally.objects.filter(id__in=[next(iter(found.values())) for found in words.values() if found])
    examples = dict(commonest.values_list("sense", Subquery(use[:1])))
    return {
        sense_id: {
            "gloss": "",
            "upos": "",
            "lemmas": list(found)[:MAX_LEMMAS],
            "examples": [examples[sense_id]] if examples.get(sense_id) else [],
            "status": "bare",
        }
        for sense_id, found in words.items()
    }
