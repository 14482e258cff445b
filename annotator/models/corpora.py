from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.models.accounts import User
from annotator.models.fields import KeyField, SensesField, denormalised
from annotator.models.projects import Project
from wsdcore.final_tags import Tag, TokenState


class Purpose(models.TextChoices):
    TAGGING = "tagging", _("For tagging")
    RAW = "raw", _("Raw text, only for the model")
    BACKGROUND = "background", _("Tagged text from another domain, only for the model")


class Corpus(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    name = models.TextField()
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.TAGGING)
    # Rows arrive, and leave, in many short transactions. Until this is set, nothing may read them.
    ready = models.BooleanField(default=False)
    # Deleted, or left by an import that failed. A job removes its rows.
    discarded = models.BooleanField(default=False)
    sentence_count = models.BigIntegerField(default=0)
    token_count = models.BigIntegerField(default=0)
    # The tokens that came with a tag.
    imported_count = models.BigIntegerField(default=0)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Document(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    name = models.TextField()
    # Kept by `services.tallies`, so that coverage never scans tokens.
    token_count = models.BigIntegerField(default=0)
    word_count = models.BigIntegerField(default=0)
    tagged_count = models.BigIntegerField(default=0)
    done_count = models.BigIntegerField(default=0)


class Sentence(models.Model):
    """Within a project, ids rise in reading order."""

    project = denormalised("Project")
    corpus = denormalised("Corpus")
    document = models.ForeignKey(Document, models.CASCADE, related_name="sentences")
    name = models.TextField()
    text = models.TextField()
    extra = models.TextField(blank=True, default="")

    class Meta:
        indexes = [models.Index(fields=["project", "id"], name="sentence_order")]


class Token(models.Model):
    project = denormalised("Project")
    corpus = denormalised("Corpus")
    document = denormalised("Document")
    # Unchecked by the database, as PostgreSQL would look the sentence up once for every token of an import.
    sentence = models.ForeignKey(Sentence, models.CASCADE, db_index=False, db_constraint=False, related_name="tokens")
    # From 0, without gaps.
    position = models.IntegerField()
    form = models.TextField()
    lemma = models.TextField(blank=True, default="")
    upos = models.TextField(blank=True, default="")
    space_after = models.TextField(blank=True, default=" ")
    extra = models.TextField(blank=True, default="")

    key = KeyField()
    # The lemma's key, or the form's where there is no lemma.
    headword = KeyField()
    is_word = models.BooleanField()

    imported_senses = SensesField(blank=True, default=tuple)
    imported_outcome = models.TextField(blank=True, default="")
    imported_expression = models.TextField(blank=True, default="")

    # The final tag. After the import, only `services.final_tags` writes from here down.
    senses = SensesField(blank=True, default=tuple)
    outcome = models.TextField(blank=True, default="")
    expression = models.TextField(blank=True, default="")
    state = models.SmallIntegerField(default=TokenState.OPEN.value)
    # The overlap under which annotators made the tag final, or 0. A later change of overlap leaves it be.
    settled_overlap = models.SmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["sentence", "position"], name="token_order"),
            models.Index(fields=["project", "key", "senses"], name="token_key"),
            models.Index(
                fields=["project", "id"], condition=models.Q(state=TokenState.DISPUTED.value), name="token_disputed"
            ),
        ]

    @property
    def imported_tag(self) -> Tag:
        return Tag(self.imported_senses, self.imported_outcome, self.imported_expression)

    @property
    def final_tag(self) -> Tag:
        return Tag(self.senses, self.outcome, self.expression)


class TextBlock(models.Model):
    """A run of sentences that only the model reads. They need no row per token, since nobody tags them."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="blocks")
    # [id, document, [[form, lemma, upos, senses, expression], ...]] for each sentence.
    sentences = models.JSONField()


class Tally(models.Model):
    """How many of a corpus's words are alike in spelling, analysis and final tag. Kept by `services.tallies`."""

    project = denormalised("Project")
    corpus = models.ForeignKey(Corpus, models.CASCADE, db_index=False, related_name="+")
    key = KeyField()
    headword = KeyField()
    upos = KeyField(blank=True)
    sense = KeyField(blank=True)
    outcome = KeyField(blank=True)
    # A word with several senses counts among the `words` of its first, and among the `uses` of each.
    words = models.BigIntegerField()
    uses = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "key", "corpus", "headword", "upos", "sense", "outcome"], name="one_tally_per_kind"
            )
        ]
        indexes = [
            models.Index(fields=["project", "headword"], name="tally_headword"),
            models.Index(fields=["project", "sense"], name="tally_sense"),
        ]
