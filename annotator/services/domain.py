"""Surveying a domain, and turning its plan into work."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotator.errors import Conflict, Refused
from annotator.models import Job, JobKind, JobState, Project, Purpose, User
from annotator.queries.domain import assigned_tokens, last_survey, open_tokens, surveys, tokens_under_way
from annotator.queries.inventories import project_inventory
from annotator.queries.people import workers
from annotator.queries.sentences import StoredSentence, project_sentences, stream_sentences
from annotator.queries.training import model_only_sentences
from annotator.services.assignments import assign_tokens
from annotator.services.jobs import create_job, finish_job
from annotator.services.locking import locked
from wsdcore.errors import WsdError
from wsdcore.inventory import Inventory
from wsdcore.keys import lookup_key
from wsdcore.methods.domain.components import describe_components
from wsdcore.methods.domain.words import Dictionary
from wsdcore.plan import Place, make_plan
from wsdcore.records import Progress, Sentence

MAX_WORDS, MAX_EXAMPLES, MAX_LEFT_OUT = 1000, 20, 1000
LISTED_SENSES = 100


def start_survey(project: Project, user: User, words: int, examples: int, left_out: Iterable[str] = ()) -> Job:
    """The new plan replaces the last once it is made, and at once any that is still waiting to be."""
    if not project_sentences(project).exists():
        raise Refused(_("There is no text to plan for. Upload a corpus for tagging first."))
    arguments = {"words": words, "examples": examples, "left_out": list(dict.fromkeys(map(lookup_key, left_out)))}
    with locked(project):
        surveys(project).filter(state=JobState.QUEUED).delete()
        return create_job(project, JobKind.SURVEY, "", arguments, user)


def run_survey(job: Job, progress: Progress) -> None:
    stored = list(stream_sentences(project_sentences(job.project)))
    text = [*(sentence.record for sentence in stored), *model_only_sentences(job.project, Purpose.RAW)]
    progress(0.3)
    inventory = project_inventory(job.project)
    progress(0.5)
    dictionary = Dictionary.of(inventory, text)
    progress(0.7)
    result = {"plan": _plan(job, stored, dictionary), **_components(inventory, dictionary, text)}
    with transaction.atomic():
        finish_job(job, **result)
        surveys(job.project).filter(id__lt=job.id).delete()


def _plan(job: Job, stored: Sequence[StoredSentence], dictionary: Dictionary) -> dict[str, Any]:
    under_way = tokens_under_way(job.project)

    def token_at(place: Place) -> int:
        return stored[place.sentence].token_ids[place.position]

    records = [sentence.record for sentence in stored]
    plan = make_plan(records, dictionary, is_under_way=lambda place: token_at(place) in under_way, **job.arguments)
    return {
        "entries": [
            {
                "word": word.lemma,
                "occurrences": word.occurrences,
                "senses": word.senses,
                "tagged": word.tagged,
                "tokens": sorted(map(token_at, word.examples)),
            }
            for word in plan.words
        ],
        "to_tag": sum(len(word.examples) for word in plan.words),
        "covered_words": sum(word.occurrences for word in plan.words),
        "ambiguous_words": plan.ambiguous_words,
        "corpus_words": plan.corpus_words,
        "assigned": False,
    }


def _components(inventory: Inventory, dictionary: Dictionary, text: Sequence[Sentence]) -> dict[str, Any]:
    try:
        components = describe_components(inventory, dictionary.census(text))
    except WsdError:  # The plan does without relations.
        return {"has_relations": False, "components": []}
    described = [
        {"size": len(members), "senses": [member._asdict() for member in members[:LISTED_SENSES]]}
        for members in components
    ]
    return {"has_relations": True, "components": described}


def assign_plan(project: Project, plan_id: int) -> int:
    """Share out the examples that are still untagged, word by word, and return how many they are."""
    with locked(project) as project:
        survey = last_survey(project)
        if survey is None or survey.id != plan_id:
            raise Conflict(_("That is not the project's current plan. Look at the current one first."))
        plan = survey.result["plan"]
        if plan["assigned"]:
            raise Conflict(_("This plan has already been shared out."))
        planned = [token for entry in plan["entries"] for token in entry["tokens"]]
        free = open_tokens(project).filter(id__in=planned).exclude(id__in=assigned_tokens(project))
        due = set(free.values_list("id", flat=True))
        if not due:
            raise Refused(_("None of the plan's examples still needs a tag."))
        groups = {entry["word"]: ids for entry in plan["entries"] if (ids := sorted(due.intersection(entry["tokens"])))}
        assign_tokens(project, groups, list(workers(project)))
        plan["assigned"] = True
        survey.save(update_fields=["result"])
    return len(due)
