import regex
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

_USERNAME = regex.compile(r"[\w.@+-]+")


def validate_username(name: str) -> None:
    """Django's own validator refuses combining marks, and so most names in Indic scripts."""
    if not _USERNAME.fullmatch(name):
        raise ValidationError(_("Use only letters, digits and . @ + - _ in a user name."))


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=User.normalize_username(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(_("user name"), max_length=150, unique=True, validators=[validate_username])
    is_admin = models.BooleanField(
        _("admin"), default=False, help_text=_("Admins manage accounts, create projects and lead every project.")
    )
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("account")
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message=_("This user name is taken.")
            )
        ]


class ApiKey(models.Model):
    """An API token. It has this name in code because a token is a word of the corpus."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_keys")
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class LoginFailure(models.Model):
    username = models.CharField(max_length=150)
    address = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
