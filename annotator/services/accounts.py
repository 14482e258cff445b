"""Accounts and their API tokens."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from annotator.models import ApiKey, User
from annotator.prepared import prepared_objects


def create_user(username: str, password: str | None, *, is_admin: bool = False) -> User:
    """With no password the account works through API tokens alone."""
    user = User(username=username, is_admin=is_admin)
    user.set_password(password)
    user.full_clean()
    user.save()
    return user


def set_password(user: User, password: str) -> None:
    """This also ends the user's other logins."""
    user.set_password(password)
    user.save(update_fields=["password"])


def setup_code() -> str | None:
    """The secret in the link that creates the first admin. Once there is one, no link works."""
    if User.objects.filter(is_admin=True).exists():
        return None
    return salted_hmac("first-admin", "", algorithm="sha256").hexdigest()[:32]


def is_setup_code(code: str) -> bool:
    expected = setup_code()
    return expected is not None and constant_time_compare(code, expected)


def secret_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def create_api_key(user: User, name: str) -> tuple[ApiKey, str]:
    """The key and its secret, which is stored only as a hash and cannot be shown again."""
    secret = f"sa_{secrets.token_urlsafe(32)}"
    return ApiKey.objects.create(user=user, name=name, digest=secret_digest(secret)), secret


def revoke_api_key(key: ApiKey) -> None:
    key.delete()


def user_of_api_key(secret: str) -> User | None:
    return next(iter(_key_holders(secret_digest(secret))), None)


@prepared_objects
def _key_holders(digest: str) -> QuerySet[User]:
    return User.objects.filter(api_keys__digest=digest, is_active=True)
