from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.models.accounts import User
from annotator.models.projects import Project


class Queue(models.TextChoices):
    DEFAULT = "default"
    SLOW = "slow"


class JobKind(models.TextChoices):
    IMPORT = "import", _("Import")
    PREVIEW = "preview", _("Preview")
    RETRAIN = "retrain", _("Training")
    PURGE = "purge", _("Deleting")
    ENCODE = "encode", _("Encoding")
    SURVEY = "survey", _("Survey of the domain")
    REVIEW = "review", _("Search for likely mistakes")
    EVALUATE = "evaluate", _("Evaluation")


SLOW_KINDS = [JobKind.ENCODE, JobKind.EVALUATE, JobKind.REVIEW]
# These bring a project up to date, whatever asked for them, so one waiting job of the kind is enough.
CATCH_UP_KINDS = [JobKind.RETRAIN, JobKind.PURGE, *SLOW_KINDS]


class JobState(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")


UNFINISHED = [JobState.QUEUED, JobState.RUNNING]


class Job(models.Model):
    """A project's jobs of one kind run one at a time, oldest first."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=10, choices=JobKind)
    state = models.CharField(max_length=10, choices=JobState, default=JobState.QUEUED, db_index=True)
    title = models.TextField(blank=True, default="")
    arguments = models.JSONField(default=dict)
    progress = models.FloatField(default=0)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True, default="")
    # Also a fence: a worker that was given up for dead can no longer finish the job.
    attempt = models.IntegerField(default=0)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "kind"],
                condition=models.Q(state=JobState.QUEUED, kind__in=CATCH_UP_KINDS),
                name="one_waiting_job",
            ),
            models.UniqueConstraint(
                fields=["project", "kind"], condition=models.Q(state=JobState.RUNNING), name="one_running_job"
            ),
        ]

    @property
    def queue(self) -> Queue:
        return Queue.SLOW if self.kind in SLOW_KINDS else Queue.DEFAULT

    @property
    def finished(self) -> bool:
        return self.state not in UNFINISHED


SCHEDULER = "scheduler"


class Heartbeat(models.Model):
    """When a queue's workers, or the scheduler, were last known to be alive."""

    role = models.CharField(max_length=20, primary_key=True)
    seen_at = models.DateTimeField()
