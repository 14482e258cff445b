"""What people add to a project besides tags: senses, guidelines and corrections of tokens."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.models.accounts import User
from annotator.models.annotations import Annotation
from annotator.models.corpora import Sentence, Token
from annotator.models.fields import KeyField
from annotator.models.projects import Project


class ProposalState(models.TextChoices):
    PROPOSED = "proposed", _("Proposed")
    APPROVED = "approved", _("Approved")


class Proposal(models.Model):
    """A sense that someone added. It also stands in the project's added inventory. A merge is a `SenseMove`."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="proposals")
    identifier = KeyField()
    lemma = models.TextField()
    upos = models.TextField(blank=True, default="")
    gloss = models.TextField()
    state = models.CharField(max_length=10, choices=ProposalState, default=ProposalState.PROPOSED)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "identifier"], name="one_proposal_per_identifier")]


class ProposalVersion(models.Model):
    """A proposal as someone left it. Rows are only ever added."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="versions")
    lemma = models.TextField()
    upos = models.TextField(blank=True, default="")
    gloss = models.TextField()
    state = models.CharField(max_length=10, choices=ProposalState)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Guideline(models.Model):
    """A lead's advice on tagging one word."""

    project = models.ForeignKey(Project, models.CASCADE, db_index=False, related_name="guidelines")
    headword = KeyField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "headword"], name="one_guideline_per_word")]


class Correction(models.Model):
    """A change of lemma or part of speech, a split or a join. It keeps the tokens as they were, imported tags too."""

    sentence = models.ForeignKey(Sentence, models.CASCADE, related_name="corrections")
    before = models.JSONField()
    after = models.JSONField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class GoneToken(models.Model):
    """The id of a token that was split or joined away, by which a late save finds its project."""

    token = models.BigIntegerField(db_index=True)
    project = models.ForeignKey(Project, models.CASCADE, related_name="gone_tokens")


class Flag(models.Model):
    """A tag that a split or a join displaced, and the token where someone should look again.

    That is the annotation's author or, for an imported tag, whoever made the correction.
    """

    annotation = models.ForeignKey(Annotation, models.CASCADE, null=True, related_name="flags")
    correction = models.ForeignKey(Correction, models.CASCADE, null=True, related_name="flags")
    token = models.ForeignKey(Token, models.CASCADE, related_name="flags")
