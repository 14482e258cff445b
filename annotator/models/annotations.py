from django.db import models
from django.utils import timezone

from annotator.models.accounts import User
from annotator.models.corpora import Token
from annotator.models.fields import SensesField
from annotator.models.projects import Project
from wsdcore.final_tags import Tag


class Origin(models.TextChoices):
    SINGLE = "single"
    BULK = "bulk"


class Annotation(models.Model):
    """One save by one person. Rows are only ever added, so they are the history.

    One with neither senses nor an outcome withdraws its author's answer.
    """

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="annotations")
    # Made by the sender, so that a resend is harmless.
    save_id = models.UUIDField(unique=True)
    replaces = models.UUIDField(null=True)
    author = models.ForeignKey(User, models.PROTECT, db_index=False, related_name="annotations")
    adjudicates = models.BooleanField(default=False)
    # Emptied when the token is split or joined away; the history stays.
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="annotations")
    # The ids of all the tokens covered, in reading order.
    span = models.JSONField()
    senses = SensesField(blank=True, default=tuple)
    outcome = models.TextField(blank=True, default="")
    note = models.TextField(blank=True, default="")

    origin = models.CharField(max_length=10, choices=Origin, default=Origin.SINGLE)
    shown_snapshot = models.BigIntegerField(null=True)
    # From 1; empty if the chosen sense was not among the suggestions.
    shown_rank = models.IntegerField(null=True)
    shown_hidden = models.BooleanField(default=False)
    shown_as_new = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["project", "author", "id"], name="annotation_author")]

    @property
    def tag(self) -> Tag:
        # Named after its tokens, so that two people's expressions are the same exactly if their names are.
        expression = "-".join(["t", *map(str, self.span)]) if len(self.span) > 1 else ""
        return Tag(self.senses, self.outcome, expression)


class Answer(models.Model):
    """Which annotation now stands on a token, for one annotator or as its adjudication."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="answers")
    token = models.ForeignKey(Token, models.CASCADE, related_name="answers")
    author = models.ForeignKey(User, models.PROTECT, db_index=False, related_name="answers")
    adjudicates = models.BooleanField(default=False)
    annotation = models.ForeignKey(Annotation, models.CASCADE, related_name="answers")
    # Whether the token still lacks a final tag. Kept by `services.final_tags`.
    pending = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["token", "author", "adjudicates"], name="one_answer_per_annotator"),
            models.UniqueConstraint(fields=["token"], condition=models.Q(adjudicates=True), name="one_adjudication"),
        ]
        indexes = [models.Index(fields=["project", "pending", "author"], name="answer_pending")]


class Change(models.Model):
    """An entry of the log of final tags, numbered under the project's lock."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="changes")
    number = models.BigIntegerField()
    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    old_senses = SensesField(blank=True)
    old_outcome = models.TextField(blank=True)
    new_senses = SensesField(blank=True)
    new_outcome = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_change_per_number")]
