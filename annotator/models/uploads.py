from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.models.accounts import User
from annotator.models.corpora import Corpus, Purpose
from annotator.models.inventories import Inventory
from annotator.models.jobs import Job
from annotator.models.projects import Project
from wsdcore.formats import ReadOptions


class UploadKind(models.TextChoices):
    CORPUS = "corpus", _("Corpus")
    INVENTORY = "inventory", _("Inventory")


class Upload(models.Model):
    """Files on their way in. They go once imported, and the row stays to tell if they come again."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10, choices=UploadKind)
    name = models.TextField()
    # Several files are stored as one zip.
    file = models.FileField(max_length=200, blank=True)
    file_name = models.TextField()
    digest = models.CharField(max_length=64)

    options = models.JSONField(default=dict)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.TAGGING)
    ignore_tags = models.BooleanField(default=False)

    # The latest preview or, once `committed`, the import.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    committed = models.BooleanField(default=False)
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="+")
    inventory = models.ForeignKey(Inventory, models.CASCADE, null=True, related_name="+")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(**self.options)
