"""Whether the installation works."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotator.queries.jobs import workers_alive


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Tags are saved without workers, so their absence is reported but is no failure."""
    try:
        return JsonResponse({"status": "ok", "workers": workers_alive()})
    except DatabaseError:
        return JsonResponse({"status": "no database"}, status=503)


@require_safe
def worker_status(request: HttpRequest) -> HttpResponse:
    return render(request, "parts/worker_status.html")
