from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotator import access


@require_safe
def tagging(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_project(access.caller(request), project_id)
    return render(request, "workbench/tagging.html", {"project": project})
