"""The senses that people added, and a lead's guidelines."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotator import access
from annotator.errors import Refused
from annotator.forms.senses import GuidelineForm, MergeForm, ReviewForm
from annotator.models.curation import ProposalState
from annotator.queries.moves import merged_senses
from annotator.queries.proposals import project_proposals, proposal_data
from annotator.services.guidelines import set_guideline
from annotator.services.moves import move_sense
from annotator.services.proposals import review_proposal
from wsdcore.errors import WsdError

PROPOSALS_PER_PAGE = 25


@require_safe
def proposals(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_project(access.caller(request), project_id)
    waits = Q(state=ProposalState.PROPOSED) & ~Q(identifier__in=merged_senses(project))
    waiting_first = project_proposals(project).alias(waits=waits).order_by("-waits", "-id")
    page = Paginator(waiting_first, PROPOSALS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"project": project, "page": page, "proposals": proposal_data(project, page)}
    return render(request, "workbench/proposals.html", context)


@require_POST
def review(request: HttpRequest, project_id: int, proposal_id: int) -> HttpResponse:
    lead = access.caller(request)
    project = access.get_led_project(lead, project_id)
    proposal = get_object_or_404(project.proposals, id=proposal_id)
    try:
        if "target" in request.POST:
            move_sense(project, lead, proposal.identifier, merges=True, **_cleaned(MergeForm(request.POST)))
            messages.success(request, _("The sense is merged, and its tags have followed."))
        else:
            review_proposal(proposal, lead, **_cleaned(ReviewForm(request.POST)))
            messages.success(request, _("The sense is saved."))
    except WsdError as error:
        messages.error(request, str(error))
    return redirect("proposals", project.id)


@require_POST
def guideline(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    try:
        set_guideline(project, **_cleaned(GuidelineForm(request.POST)))
    except WsdError as error:
        messages.error(request, str(error))
    return redirect(reverse("concordance", args=[project.id], query={"word": request.POST.get("word", "")}))


def _cleaned(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(" ".join(f"{field.label}: {error}" for field in form for error in field.errors))
    return form.cleaned_data
