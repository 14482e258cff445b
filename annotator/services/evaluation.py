"""Testing a project's method, and its tags, on held-out text. Both are slow jobs."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from annotator.models import Job, JobKind, Project
from annotator.models.quality import LikelyMistake
from annotator.queries.jobs import unfinished_job
from annotator.queries.sentences import project_sentences, project_tokens, stream_sentences
from annotator.queries.training import training_data, with_model_only
from annotator.services.jobs import finish_job, request_job
from annotator.services.locking import locked
from annotator.services.vectors import vector_store
from wsdcore.evaluation import Create, Judgement, cross_validate, group_scores
from wsdcore.evaluation.experiments import CURVE_BUDGETS
from wsdcore.intervals import share_of
from wsdcore.methods import DEFAULT_METHOD, METHODS, create_method
from wsdcore.methods.tags import is_tagged
from wsdcore.mistakes import likely_mistakes
from wsdcore.records import Progress

FOLDS = 4
BASELINES = ("cbl", "mfs")
CONFIDENCES = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
KEPT_MISTAKES = 1000


def start_job(project: Project, kind: JobKind) -> Job:
    """Asking again while one is under way starts no other."""
    with locked(project):
        if not unfinished_job(project, kind):
            request_job(project, kind)
        return project.jobs.filter(kind=kind).latest("id")


def _creator(project: Project, method: str) -> Create:
    vectors = vector_store(project) if METHODS[method].uses_encoder else None
    return partial(create_method, method, project.method_options, vectors)


def run_evaluate(job: Job, progress: Progress) -> None:
    project = job.project
    data = training_data(project)
    corpus, rest = data.sentences, replace(data, sentences=())
    most = sum(map(is_tagged, corpus)) * (FOLDS - 1) // FOLDS
    budgets = [*(budget for budget in CURVE_BUDGETS if 0 < budget < most), None]
    runs = [(name, budget) for name in dict.fromkeys([project.method, *BASELINES]) for budget in budgets]
    methods: dict[str, dict[str, Any]] = {}
    for number, (name, budget) in enumerate(runs):
        step = partial(_report, progress, number, len(runs))
        judgements = cross_validate(_creator(project, name), corpus, rest, FOLDS, budget, step)
        scores = {group: asdict(found) for group, found in group_scores(judgements).items()}
        method = methods.setdefault(name, {"name": name, "curve": []})
        method["curve"].append({"sentences": budget or most, "recall": scores["all"]["recall"]})
        if budget is None:
            method |= {"scores": scores, "confidences": _by_confidence(judgements)}
    finish_job(job, method=project.method, encoder=project.encoder, folds=FOLDS, methods=list(methods.values()))


def _report(progress: Progress, done: int, total: int, share: float) -> None:
    progress((done + share) / total)


def _by_confidence(judgements: Sequence[Judgement]) -> list[dict[str, Any]]:
    """What tagging all words above each confidence would give."""
    rows = []
    for confidence in CONFIDENCES:
        if right := [judged.rank == 1 for judged in judgements if (judged.probability or 0) >= confidence]:
            precision = share_of(sum(right), len(right))._asdict()
            rows.append({"confidence": confidence, "share": len(right) / len(judgements), "precision": precision})
    return rows


def run_review(job: Job, progress: Progress) -> None:
    """Always with the default method, the only one whose confidence is calibrated."""
    project = job.project
    stored = list(stream_sentences(project_sentences(project)))
    data = with_model_only(project, (sentence.record for sentence in stored))
    mistakes = [
        LikelyMistake(
            project=project,
            token_id=stored[doubt.sentence].token_ids[doubt.position],
            senses=stored[doubt.sentence].record.tokens[doubt.position].senses,
            suggested=doubt.suggestion.sense,
            probability=doubt.suggestion.probability,
            reason=doubt.suggestion.reason,
        )
        for doubt in likely_mistakes(_creator(project, DEFAULT_METHOD), data, progress)
    ]
    with locked(project):
        decided = set(project.answers.filter(adjudicates=True).values_list("token", flat=True))
        mistakes = [mistake for mistake in mistakes if mistake.token_id not in decided][:KEPT_MISTAKES]
        present = project_tokens(project).only("id").in_bulk([mistake.token_id for mistake in mistakes])
        project.likely_mistakes.all().delete()
        kept = LikelyMistake.objects.bulk_create(mistake for mistake in mistakes if mistake.token_id in present)
        finish_job(job, found=len(kept))
