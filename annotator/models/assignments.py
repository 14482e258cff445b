"""Who is to tag what."""

from django.db import models
from django.utils import timezone

from annotator.models.accounts import User
from annotator.models.corpora import Document, Token
from annotator.models.fields import KeyField
from annotator.models.projects import Project


class WorkItem(models.Model):
    """A piece of work: a document or a part of a long one, a lemma, or else the tokens that point at it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="work_items")
    name = models.TextField()
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="work_items")
    first_sentence = models.BigIntegerField(default=0)
    last_sentence = models.BigIntegerField(default=0)
    headword = KeyField(blank=True, default="")
    # Its words need this many answers, or the project's overlap if that is more. So many people can hold it.
    overlap = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "first_sentence"], name="one_item_per_part"),
            models.UniqueConstraint(
                fields=["project", "headword"], condition=~models.Q(headword=""), name="one_item_per_lemma"
            ),
        ]

    @property
    def kind(self) -> str:
        return "document" if self.document_id else "lemma" if self.headword else "tokens"


class WorkToken(models.Model):
    item = models.ForeignKey(WorkItem, models.CASCADE, db_index=False, related_name="tokens")
    token = models.ForeignKey(Token, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "token"], name="one_place_per_item")]


class Assignment(models.Model):
    item = models.ForeignKey(WorkItem, models.CASCADE, db_index=False, related_name="assignments")
    user = models.ForeignKey(User, models.CASCADE, related_name="assignments")
    # Set once nothing was found left to tag, so that finished work need not be counted again.
    finished = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "user"], name="one_assignment_per_person")]
