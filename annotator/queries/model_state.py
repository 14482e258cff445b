"""What is known of a project's model."""

from typing import Any

from annotator.models import JobKind, JobState, Project
from annotator.queries.choices import acceptance
from annotator.queries.jobs import last_finished_job, unfinished_job


def job_state(project: Project, kind: JobKind) -> dict[str, Any]:
    """The job of this kind that is under way, why the last one failed, and the last result."""
    busy, last = unfinished_job(project, kind), last_finished_job(project, kind)
    done = project.jobs.filter(kind=kind, state=JobState.DONE).order_by("-id").first()
    return {
        "busy": busy and {"id": busy.id, "state": busy.state, "title": busy.title, "progress": busy.progress},
        "error": (last and last.error) or None,
        "finished_at": done and done.finished_at,
        "result": done and done.result,
    }


def model_state(project: Project) -> dict[str, Any]:
    snapshot = project.snapshot
    trained = snapshot and {
        "method": snapshot.method,
        "trained_at": snapshot.created_at,
        "tags": snapshot.tag_count,
        "seconds": snapshot.seconds,
        "changes_since": project.log_number - snapshot.log_number,
    }
    return {
        "snapshot": trained,
        "training": job_state(project, JobKind.RETRAIN),
        "encoding": job_state(project, JobKind.ENCODE),
        "evaluation": job_state(project, JobKind.EVALUATE),
        "acceptance": acceptance(project),
    }
