from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotator import access
from annotator.errors import Refused
from annotator.forms.listing import listing
from annotator.forms.quality import MoveForm, SwayForm
from annotator.models import JobKind
from annotator.queries import choices
from annotator.queries.adjudication import disputed_lemmas, open_mistakes, senses_of_lemma
from annotator.queries.agreement import TABLES, Study
from annotator.queries.model_state import job_state
from annotator.queries.moves import move_history
from annotator.queries.tables import table_page
from annotator.queries.tagged_words import glosses_of
from annotator.services.evaluation import start_job
from annotator.services.moves import move_sense, undo_move
from annotator.services.projects import update_project

OVERVIEW_ROWS = 10


@require_safe
def agreement(request: HttpRequest, project_id: int, table: str = "") -> HttpResponse:
    """The overall figures with the top of each table, or else a page of one table."""
    project, page = access.get_led_project(access.caller(request), project_id), listing(request.GET)["page"]
    if table and table not in TABLES:
        raise Http404(_("There is no such table."))
    study = Study(project)
    if table:
        pages = {table: table_page(TABLES[table][1](study), page)}
    else:
        pages = {name: table_page(rows(study), 1, OVERVIEW_ROWS) for name, (_columns, rows) in TABLES.items()}
    confused = pages.get("confusions", ([], False))[0]
    context = {
        "project": project,
        "overall": None if table else study.overall(),
        "tables": [{"name": name, "rows": rows, "more": more} for name, (rows, more) in pages.items()],
        "glosses": glosses_of(project, {sense for row in confused for tag in row["tags"] for sense in tag["senses"]}),
        "page": page,
    }
    return render(request, "desk/agreement.html", context)


@require_safe
def adjudication(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    context = {"project": project, "queue": "disputes", "lemmas": disputed_lemmas(project)}
    return render(request, "desk/adjudication.html", context)


@require_safe
def mistakes(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    return render(request, "desk/adjudication.html", {"project": project, "queue": "mistakes"})


def checks(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    form = SwayForm(request.POST or None, initial={"percent": project.unranked_percent})
    if form.is_valid():
        update_project(project, user, unranked_percent=form.cleaned_data["percent"])
        messages.success(request, _("The settings are saved."))
        return redirect("checks", project.id)
    context = {"search": job_state(project, JobKind.REVIEW), "mistakes": open_mistakes(project).count()}
    return render(
        request, "desk/checks.html", {"project": project, "form": form, "sway": choices.sway(project), **context}
    )


@require_POST
def find_mistakes(request: HttpRequest, project_id: int) -> HttpResponse:
    start_job(access.get_led_project(access.caller(request), project_id), JobKind.REVIEW)
    return redirect("checks", project_id)


def moves(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project, asked = access.get_led_project(user, project_id), listing(request.GET)
    page, senses = asked["page"], senses_of_lemma(project, asked.get("word", ""))
    initial = {name: request.GET.get(name) for name in ("source", "target")}
    form = MoveForm(request.POST or None, senses, initial=initial)
    try:
        if form.is_valid():
            made = move_sense(project, user, **form.cleaned_data)
            messages.success(request, _("Words whose tags were moved: %(count)d.") % {"count": made.token_count})
            return redirect("moves", project.id)
    except Refused as refusal:
        form.add_error(None, str(refusal))
    rows, more = table_page(move_history(project).iterator(), page)
    glosses = glosses_of(project, {sense for move in rows for sense in (move.source, move.target)})
    history = [(move, glosses[move.source], glosses[move.target]) for move in rows]
    context = {"project": project, "form": form, "history": history, "more": more, "senses": senses, **asked}
    return render(request, "desk/moves.html", context)


@require_POST
def undo(request: HttpRequest, project_id: int, move_id: int) -> HttpResponse:
    undo_move(get_object_or_404(move_history(access.get_led_project(access.caller(request), project_id)), id=move_id))
    messages.success(request, _("The tags are back with their first sense."))
    return redirect("moves", project_id)
