from math import log
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotator import access
from annotator.forms.quality import MethodForm
from annotator.models import JobKind
from annotator.queries.exports import EXPORT_FORMATS, MODEL_TAG_FORMATS
from annotator.queries.model_state import model_state
from annotator.services.evaluation import start_job
from annotator.services.projects import update_project
from annotator.views.charts import Point, line_chart


def model(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    form = MethodForm(project, user, request.POST or None)
    if form.is_valid():
        update_project(project, user, **form.cleaned_data)
        messages.success(request, _("The settings are saved. The model retrains by itself."))
        return redirect("model", project.id)
    state = model_state(project)
    result = state["evaluation"]["result"] or {"methods": []}
    tested = (result.get("method"), result.get("encoder")) == (project.method, project.encoder)
    context = {
        "project": project,
        "form": form,
        "acceptance_chart": _acceptance_chart(state["acceptance"]),
        "curve": line_chart({method["name"]: _curve(method) for method in result["methods"]}, shares=True),
        "confidences": result["methods"][0]["confidences"] if tested else None,
        "formats": {name: EXPORT_FORMATS[name].label for name in MODEL_TAG_FORMATS},
    }
    return render(request, "desk/model.html", context | state)


def _acceptance_chart(acceptance: dict[str, Any]) -> dict[str, Any] | None:
    names = {
        ("seen", "first"): _("Seen words: first"),
        ("seen", "top3"): _("Seen words: top three"),
        ("unseen", "first"): _("Unseen words: first"),
        ("unseen", "top3"): _("Unseen words: top three"),
    }
    lines = {
        name: [Point(d["day"].toordinal(), date_format(d["day"], "j M"), d[place]) for d in acceptance[group]["days"]]
        for (group, place), name in names.items()
    }
    return line_chart(lines, shares=True)


def _curve(method: dict[str, Any]) -> list[Point]:
    return [Point(log(point["sentences"]), f"{point['sentences']:,}", point["recall"]) for point in method["curve"]]


@require_POST
def evaluate(request: HttpRequest, project_id: int) -> HttpResponse:
    start_job(access.get_led_project(access.caller(request), project_id), JobKind.EVALUATE)
    return redirect("model", project_id)
