"""What leads need to judge and mend a project's tags."""

from django.db import models
from django.utils import timezone

from annotator.models.accounts import User
from annotator.models.annotations import Annotation
from annotator.models.corpora import Token
from annotator.models.fields import KeyField, SensesField
from annotator.models.projects import Project


class SenseMove(models.Model):
    """A merge or a retag. Stored tags never change: they are read through the moves that stand, oldest first."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="sense_moves")
    source = KeyField()
    target = KeyField()
    # A merge holds for all tags, also those yet to come. A retag holds for these annotations, and for the imported
    # tags of these tokens.
    merges = models.BooleanField()
    annotations = models.JSONField(default=list)
    tokens = models.JSONField(default=list)
    headword = KeyField(blank=True, default="")
    token_count = models.BigIntegerField(default=0)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)


class Sighting(models.Model):
    """This person saved on a token with others' final tag on view. From then on their answers are not independent."""

    token = models.ForeignKey(Token, models.CASCADE, db_index=False, related_name="sightings")
    user = models.ForeignKey(User, models.PROTECT, db_index=False, related_name="+")
    # The answer that they had given before, if any.
    annotation = models.ForeignKey(Annotation, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "user"], name="one_sighting_per_person")]


class LikelyMistake(models.Model):
    """A final tag that a model trained without it contradicts. Within a project, the likeliest has the lowest id."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="likely_mistakes")
    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    senses = SensesField()
    suggested = KeyField()
    probability = models.FloatField()
    reason = models.TextField(blank=True)
