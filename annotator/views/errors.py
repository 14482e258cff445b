"""What to say when a request fails."""

import errno
import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from annotator.errors import StorageUnavailable


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare_error(
        request, 400, "bad_request", _("The request is too large, or names a host that is not this server's.")
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "permission_denied", str(exception) or _("You may not do this."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _error(request, 403, "csrf", _("This form has expired. Go back, reload the page and try again."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    explained = exception.args and isinstance(exception.args[0], str)
    return _error(request, 404, "not_found", str(exception) if explained else _("There is no such page."))


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, StorageUnavailable):
        return _bare_error(request, 503, "storage_unavailable", str(error))
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _bare_error(request, 507, "disk_full", _("The server's disk is full, so nothing was stored."))
    return _bare_error(request, 500, "server_error", _("Something went wrong on the server. Its log has the details."))


def _error(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return _bare_error(request, status, code, message)
    return render(request, "error.html", {"message": message}, status=status)


def _bare_error(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    """This needs neither the database nor a user, as either may be what failed."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": {"code": code, "message": message}}, status=status)
    return HttpResponse(render_to_string("error.html", {"message": message}), status=status)
