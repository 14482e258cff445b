from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotator.models.accounts import User
from wsdcore.options import DEFAULT_METHOD, Options

MAX_OVERLAP = 10
_RIGHT_TO_LEFT_SCRIPTS = {"arab", "hebr", "syrc", "thaa", "nkoo", "adlm", "rohg"}
_RIGHT_TO_LEFT_LANGUAGES = {"ar", "ckb", "dv", "fa", "he", "ks", "pnb", "ps", "sd", "skr", "syr", "ug", "ur", "yi"}


class Project(models.Model):
    name = models.CharField(_("name"), max_length=200)
    language = models.CharField(
        _("language"),
        max_length=35,
        validators=[
            RegexValidator(r"^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8})*\Z", _("Give a language code, such as hi or sl."))
        ],
        help_text=_("A language code, such as hi, ur or sl. Add the script if it is unusual: pa-Arab."),
    )
    overlap = models.PositiveSmallIntegerField(
        _("annotators per word"),
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_OVERLAP)],
        help_text=_("With two or more, each tags without seeing the others, and a tag is final when all agree."),
    )
    method = models.CharField(_("method"), max_length=30, default=DEFAULT_METHOD)
    min_list_size = models.PositiveSmallIntegerField(
        default=Options.min_list_size, validators=[MinValueValidator(1), MaxValueValidator(1000)]
    )
    min_sense_share = models.FloatField(
        default=Options.min_sense_share, validators=[MinValueValidator(0), MaxValueValidator(1)]
    )
    encoder = models.CharField(_("encoder"), max_length=500, blank=True)
    # For the sway check: the share of words whose senses appear unranked.
    unranked_percent = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])
    created_at = models.DateTimeField(default=timezone.now)

    # The number of the newest entry in the change log.
    log_number = models.BigIntegerField(default=0)
    # Counts what the log cannot express, such as an import or another method.
    revision = models.IntegerField(default=0)
    # Snapshots from before this revision know tags that they must not, and never serve.
    oldest_revision = models.IntegerField(default=0)
    snapshot = models.ForeignKey("Snapshot", models.SET_NULL, null=True, blank=True, related_name="+")
    retrain_after = models.DateTimeField(default=timezone.now)

    viewer_leads: bool
    """Set by `access`, for whoever asked for the project."""

    def __str__(self) -> str:
        return self.name

    @property
    def direction(self) -> str:
        language, *subtags = self.language.lower().replace("_", "-").split("-")
        scripts = {subtag for subtag in subtags if len(subtag) == 4}
        right_to_left = scripts & _RIGHT_TO_LEFT_SCRIPTS if scripts else language in _RIGHT_TO_LEFT_LANGUAGES
        return "rtl" if right_to_left else "ltr"

    @property
    def method_options(self) -> Options:
        return Options(min_list_size=self.min_list_size, min_sense_share=self.min_sense_share)


class Role(models.TextChoices):
    ANNOTATOR = "annotator", _("Annotator")
    LEAD = "lead", _("Lead")


class Member(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.ANNOTATOR)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_project")]


class Invitation(models.Model):
    """A link that lets one person join. It is deleted when used, and only its hash is kept."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.ANNOTATOR)
    digest = models.CharField(max_length=64, unique=True)
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
