"""The limit on guessing passwords."""

from datetime import timedelta

from django.utils import timezone

from annotator.models import LoginFailure
from annotator.services.accounts import secret_digest

LOGIN_WINDOW = timedelta(minutes=15)
MAX_FAILURES_PER_ACCOUNT = 10
# A whole team may share one address.
MAX_FAILURES_PER_ADDRESS = 100


def may_try_login(username: str, address: str) -> bool:
    """Counted per address, so that a stranger's guesses cannot lock someone out."""
    recent = LoginFailure.objects.filter(address=address, created_at__gt=timezone.now() - LOGIN_WINDOW)
    names = list(recent.values_list("username", flat=True))
    return len(names) < MAX_FAILURES_PER_ADDRESS and names.count(_account(username)) < MAX_FAILURES_PER_ACCOUNT


def record_login_failure(username: str, address: str) -> None:
    LoginFailure.objects.create(username=_account(username), address=address)


def _account(username: str) -> str:
    """Hashed, since people type passwords into the name field."""
    return secret_digest(username.upper())


def forget_old_login_failures() -> None:
    LoginFailure.objects.filter(created_at__lt=timezone.now() - LOGIN_WINDOW).delete()
