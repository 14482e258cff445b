from django.db import models
from django.utils import timezone

from annotator.models.accounts import User
from annotator.models.fields import KeyField
from annotator.models.projects import Project


class Inventory(models.Model):
    """One upload, or the senses that a project's people added. A project's inventories combine by sense id."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="inventories")
    name = models.TextField()
    added = models.BooleanField(default=False)
    # As for a corpus: until this is set, nothing may read its rows.
    ready = models.BooleanField(default=False)
    sense_count = models.BigIntegerField(default=0)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project"], condition=models.Q(added=True), name="one_added_inventory")
        ]


class Sense(models.Model):
    """What one inventory says of a sense. Tags hold the identifier, so a bare sense needs no row."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, db_index=False, related_name="senses")
    identifier = KeyField()
    upos = models.TextField(blank=True, default="")
    gloss = models.TextField(blank=True, default="")
    examples = models.JSONField(blank=True, default=list)
    # [kind, target] pairs.
    relations = models.JSONField(blank=True, default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["inventory", "identifier"], name="one_sense_per_identifier")]


class Entry(models.Model):
    """One lemma of one sense. Within an inventory, ids rise in inventory order."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, db_index=False, related_name="entries")
    lemma = models.TextField()
    key = KeyField()
    upos = models.TextField(blank=True, default="")
    sense = KeyField()

    class Meta:
        indexes = [
            models.Index(fields=["inventory", "key"], name="entry_key"),
            models.Index(fields=["inventory", "sense"], name="entry_sense"),
        ]


class InventoryLists(models.Model):
    """The parts of an inventory that are only ever read whole."""

    inventory = models.OneToOneField(Inventory, models.CASCADE, related_name="lists")
    # [form, lemma, upos] triples.
    irregular_forms = models.JSONField(default=list)
    aliases = models.JSONField(default=dict)
