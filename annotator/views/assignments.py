from collections.abc import Callable

from django.contrib import messages
from django.db.models import Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotator import access
from annotator.errors import Refused
from annotator.forms.listing import listing
from annotator.forms.people import AssignForm, ShareForm
from annotator.queries.assignments import project_assignments, project_items
from annotator.queries.coverage import project_documents
from annotator.queries.people import people
from annotator.queries.tables import ROWS_PER_PAGE
from annotator.queries.work import ITEMS_AT_A_TIME, assignment_data, waiting_items
from annotator.services import assignments as services

LISTED_DOCUMENTS = 300


@require_safe
def assignments(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project, asked = access.get_led_project(user, project_id), listing(request.GET)
    busy = [person for person in people(project, user) if person["assignments"]]
    chosen = next((p for p in busy if p["account"] == asked.get("annotator")), busy[0] if busy else None)
    start, held = (asked["page"] - 1) * ITEMS_AT_A_TIME, []
    if chosen:
        theirs = project_assignments(project).filter(user=chosen["account"]).order_by("finished", "id")
        held = list(theirs[start : start + ITEMS_AT_A_TIME + 1])
    context = {
        "project": project,
        "people": busy,
        "chosen": chosen,
        "work": assignment_data(project, held[0].user, held[:ITEMS_AT_A_TIME]) if held else [],
        "page": asked["page"],
        "more": len(held) > ITEMS_AT_A_TIME,
        "waiting": waiting_items(project)[:ROWS_PER_PAGE],
    }
    return render(request, "desk/assignments.html", context)


def assign(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project, find = access.get_led_project(user, project_id), listing(request.GET).get("find", "")
    documents = project_documents(project).filter(Q(name__icontains=find) | Q(corpus__name__icontains=find))
    share = ShareForm(project, request.POST if "share" in request.POST else None)
    by_hand = AssignForm(project, request.POST if "assign" in request.POST else None, documents[:LISTED_DOCUMENTS])
    if _made(request, share, lambda: services.share_out(project, user, **share.cleaned_data)) or _made(
        request, by_hand, lambda: services.assign(project, **by_hand.cleaned_data)
    ):
        return redirect("assignments", project.id)
    context = {"share": share, "by_hand": by_hand, "find": find, "more": documents[LISTED_DOCUMENTS:].exists()}
    return render(request, "desk/assign.html", {"project": project, **context})


def _made(request: HttpRequest, form: Form, make: Callable[[], int]) -> bool:
    try:
        if form.is_valid():
            messages.success(request, _("New assignments: %(count)d.") % {"count": make()})
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return form.is_valid()


@require_POST
def release(request: HttpRequest, project_id: int, assignment_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    assignment = get_object_or_404(project_assignments(project), id=assignment_id)
    services.release_assignment(assignment)
    messages.success(request, _("“%(name)s” is free for someone else.") % {"name": assignment.item.name})
    response = redirect("assignments", project.id)
    response["Location"] += f"?annotator={assignment.user_id}"
    return response


@require_POST
def cancel(request: HttpRequest, project_id: int, item_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    item = get_object_or_404(project_items(project), id=item_id)
    services.cancel_item(item)
    messages.success(request, _("“%(name)s” is no longer assigned to anyone.") % {"name": item.name})
    return redirect("assignments", project.id)


def my_work(request: HttpRequest, project_id: int) -> HttpResponse:
    """A fragment of the worklist. POST asks for more work."""
    user = access.caller(request)
    project, refusal = access.get_project(user, project_id), ""
    if request.method == "POST":
        try:
            services.request_work(project, user)
        except Refused as error:
            refusal = str(error)
    work = services.current_work(project, user)
    later = project_assignments(project).filter(user=user, finished=False).count() - len(work)
    context = {"project": project, "work": work, "later": later, "refusal": refusal}
    return render(request, "desk/my_work_list.html", context)
