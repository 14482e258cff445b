from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from annotator.models import User
from annotator.services.accounts import user_of_api_key


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if user := user_of_api_key(secret.strip()):
            return user, None
        raise AuthenticationFailed(_("This API token is unknown or was revoked."))

    def authenticate_header(self, request: Request) -> str:
        """Naming a scheme makes an expired login a 401, which the outbox waits out, and not a 403."""
        return "Bearer"


class LoginAuthentication(SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        """With a code of its own, since logging in again mends this refusal and no other."""
        try:
            super().enforce_csrf(request)
        except PermissionDenied as error:
            raise PermissionDenied(str(error.detail), "csrf") from None


class LoginScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.LoginAuthentication"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
