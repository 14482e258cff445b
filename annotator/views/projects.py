from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotator import access
from annotator.forms.projects import NewProjectForm, ProjectForm
from annotator.queries.overview import project_overview, with_progress
from annotator.services.projects import create_project, update_project


@require_safe
def projects(request: HttpRequest) -> HttpResponse:
    mine = with_progress(access.projects_of(access.caller(request)))
    return render(request, "projects/list.html", {"projects": mine})


def new_project(request: HttpRequest) -> HttpResponse:
    access.require_admin(access.caller(request))
    form = NewProjectForm(request.POST or None)
    if not form.is_valid():
        return render(request, "projects/new.html", {"form": form})
    values = dict(form.cleaned_data)
    if not values.pop("use_encoder", False):
        values["encoder"] = ""
    return redirect("data", create_project(**values).id)


@require_safe
def project(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_project(access.caller(request), project_id)
    return render(request, "projects/overview.html", {"project": project, **project_overview(project)})


def project_settings(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    form = ProjectForm(request.POST or None, initial={name: getattr(project, name) for name in ProjectForm.Meta.fields})
    if not form.is_valid():
        return render(request, "projects/settings.html", {"project": project, "form": form})
    update_project(project, user, **form.cleaned_data)
    messages.success(request, _("The settings are saved."))
    return redirect("project-settings", project.id)
