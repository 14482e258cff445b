"""Running a job, whatever its kind."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError

from annotator.models import Job, JobKind
from annotator.services.deletion import run_purge
from annotator.services.domain import run_survey
from annotator.services.encoding import run_encode
from annotator.services.evaluation import run_evaluate, run_review
from annotator.services.imports import run_import
from annotator.services.jobs import JobTakenOver, claim_job, fail_job, heartbeat
from annotator.services.previews import run_preview
from annotator.services.training import run_retrain
from wsdcore.errors import WsdError
from wsdcore.records import Progress, ignore_progress

logger = logging.getLogger(__name__)

# Each calls `finish_job` as its last step, and may be run again from the start.
RUNNERS: dict[str, Callable[[Job, Progress], None]] = {
    JobKind.IMPORT: run_import,
    JobKind.PREVIEW: run_preview,
    JobKind.PURGE: run_purge,
    JobKind.RETRAIN: run_retrain,
    JobKind.ENCODE: run_encode,
    JobKind.EVALUATE: run_evaluate,
    JobKind.REVIEW: run_review,
    JobKind.SURVEY: run_survey,
}


def run_job(job_id: int, watch: Progress = ignore_progress) -> None:
    """Do nothing if the job is another worker's, is over, or must wait its turn."""
    job = claim_job(job_id)
    if job is None:
        return
    started = time.monotonic()
    try:
        with heartbeat(job, watch) as progress:
            RUNNERS[job.kind](job, progress)
    except JobTakenOver:
        logger.warning("Job %s (%s) was given to another worker.", job.id, job.kind)
    except (OperationalError, InterfaceError):
        # Its heartbeat has stopped, so the scheduler will have it tried again.
        logger.exception("Job %s (%s) lost the database.", job.id, job.kind)
    except WsdError as error:
        fail_job(job, str(error))
    except OSError as error:
        logger.exception("Job %s (%s) failed.", job.id, job.kind)
        fail_job(job, f"A file could not be read or written: {error.strerror or type(error).__name__}.")
    except Exception as error:
        logger.exception("Job %s (%s) failed.", job.id, job.kind)
        fail_job(job, f"An unexpected {type(error).__name__} stopped this job. The worker's log has the details.")
    else:
        logger.info(
            "Job %s (%s) of project %s took %.1f s.", job.id, job.kind, job.project_id, time.monotonic() - started
        )
