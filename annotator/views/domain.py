from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotator import access
from annotator.errors import Conflict, Refused
from annotator.forms.domain import AssignPlanForm, PlanForm
from annotator.queries.domain import current_plan, last_survey, planned_examples, surveys
from annotator.services import domain


def plan(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    job = surveys(project).defer("result").first()
    asked = job.arguments if job else {}
    left_out = " ".join(word.replace(" ", "_") for word in asked.get("left_out", ()))
    form = PlanForm(request.POST or None, initial={**asked, "left_out": left_out})
    if form.is_valid():
        try:
            domain.start_survey(project, user, **form.cleaned_data)
        except Refused as error:
            messages.error(request, str(error))
        return redirect("plan", project.id)
    context = {"project": project, "form": form, "job": job, "plan": current_plan(project)}
    return render(request, "domain/plan.html", context)


@require_safe
def examples(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    found = planned_examples(project, request.GET.get("word", ""))
    return render(request, "domain/examples.html", {"project": project, "examples": found})


@require_POST
def assign_plan(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    form = AssignPlanForm(request.POST)
    try:
        count = domain.assign_plan(project, form.cleaned_data["plan"] if form.is_valid() else 0)
    except (Conflict, Refused) as error:
        messages.error(request, str(error))
        return redirect("plan", project.id)
    messages.success(request, _("The plan is shared out. Examples to tag: %(count)d.") % {"count": count})
    return redirect("assignments", project.id)


@require_safe
def components(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    return render(request, "domain/components.html", {"project": project, "survey": last_survey(project)})
