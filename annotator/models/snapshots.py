from django.db import models
from django.utils import timezone

from annotator.models.projects import Project


class Snapshot(models.Model):
    """A fitted model in the file storage. It is never changed, and is rebuilt if lost."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="snapshots")
    file = models.FileField(max_length=200)
    method = models.CharField(max_length=30)
    # It knows the project as it was at this revision, with the change log up to this number.
    revision = models.IntegerField()
    log_number = models.BigIntegerField()
    tag_count = models.BigIntegerField()
    seconds = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)
