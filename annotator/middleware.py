from collections.abc import Callable
from io import BytesIO
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponseBase]


def private_responses(get_response: Handler) -> Handler:
    """Allow only our own scripts, and keep pages out of caches that outlive a logout."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return respond


class LostBody(BytesIO):
    """What the web server gives for a body that it could not hold."""

    def __init__(self, cause: OSError) -> None:
        # A copy, since the traceback would keep the half-written file open.
        self.cause = OSError(cause.errno, cause.strerror)


def whole_bodies(get_response: Handler) -> Handler:
    """Fail with the real cause, before the missing body passes for an expired form."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if isinstance(body := request.META.get("wsgi.input"), LostBody):
            raise body.cause
        return get_response(request)

    return respond


class LoginRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if "HX-Request" not in request.headers:
            return super().handle_no_permission(request, view_func)
        return _leave_for_login(request)


def _leave_for_login(request: HttpRequest) -> HttpResponse:
    """htmx would follow a plain redirect, and swap the login page into a fragment."""
    page = urlsplit(request.headers.get("HX-Current-URL", "/"))
    next_url = page._replace(scheme="", netloc="").geturl()
    return HttpResponseClientRedirect(f"{reverse('login')}?{urlencode({'next': next_url})}")
