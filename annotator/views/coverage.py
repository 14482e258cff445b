from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from annotator import access
from annotator.forms.listing import listing
from annotator.queries.activity import coverage_summary
from annotator.queries.breakdowns import BREAKDOWNS, Scope
from annotator.queries.tables import ROWS_PER_PAGE, table_page
from annotator.queries.tagged_words import glosses_of, senses_in, tagged_words, word_data
from annotator.views.charts import Point, line_chart

OVERVIEW_DOCUMENTS = 10
TITLES = {
    "corpora": gettext_lazy("Corpora"),
    "documents": gettext_lazy("Documents"),
    "parts-of-speech": gettext_lazy("Parts of speech"),
    "lemmas": gettext_lazy("Lemmas"),
    "senses": gettext_lazy("Senses"),
    "annotators": gettext_lazy("Annotators"),
    "days": gettext_lazy("Days"),
    "unused-senses": gettext_lazy("Senses with no example"),
    "unlisted-words": gettext_lazy("Not in the inventory"),
}


@require_safe
def coverage(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    summary = coverage_summary(project, user)
    documents, more = table_page(BREAKDOWNS["documents"].rows(Scope(project, user)), 1, OVERVIEW_DOCUMENTS)
    context = {"summary": summary, "chart": _progress_chart(summary["days"]), "documents": documents, "more": more}
    return render(request, "desk/coverage.html", {"project": project, "tables": TITLES, **context})


def _progress_chart(days: list[dict[str, Any]]) -> dict[str, Any] | None:
    eve = [(day["day"] - timedelta(days=1), day["done"] - day["gained"]) for day in days[:1]]
    totals = [*eve, *((day["day"], day["done"]) for day in days)]
    return line_chart({_("Words done"): [Point(day.toordinal(), date_format(day, "j M"), n) for day, n in totals]})


@require_safe
def table(request: HttpRequest, project_id: int, table: str) -> HttpResponse:
    user = access.caller(request)
    project, asked = access.get_led_project(user, project_id), listing(request.GET)
    if table not in BREAKDOWNS:
        raise Http404(_("There is no such table."))
    scope = Scope(project, user, asked.get("corpus"), asked.get("upos"))
    rows, more = table_page(BREAKDOWNS[table].rows(scope), asked["page"])
    context = {"table": table, "title": TITLES[table], "rows": rows, "more": more, "page": asked["page"]}
    corpus = project.corpora.filter(id=scope.corpus).first() if scope.corpus else None
    context |= {"project": project, "tables": TITLES, "corpus": corpus, "upos": scope.upos}
    return render(request, "desk/coverage_table.html", context)


@require_safe
def words(request: HttpRequest, project_id: int) -> HttpResponse:
    project, asked = access.get_led_project(access.caller(request), project_id), listing(request.GET)
    start, sense = (asked["page"] - 1) * ROWS_PER_PAGE, asked.get("sense", "")
    tokens = list(tagged_words(project, sense, asked.get("annotator"))[start : start + ROWS_PER_PAGE + 1])
    rows = word_data(project, tokens[:ROWS_PER_PAGE])
    context = {"words": rows, "glosses": glosses_of(project, senses_in(rows)), "more": len(tokens) > ROWS_PER_PAGE}
    return render(request, "desk/words.html", {"project": project, "tables": TITLES, **context, **asked})
