"""The annotator's pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from annotator import access
from annotator.forms.places import place_in
from annotator.models import Project, Token
from annotator.queries.cards import sense_card
from annotator.queries.concordance import word_of
from annotator.queries.excerpts import excerpt, wider_context
from annotator.queries.history import displaced_tags, history_data, own_history
from annotator.queries.senses import guidelines
from annotator.queries.sentences import project_tokens, sentences_by_id
from annotator.queries.suggestions import Screen
from annotator.queries.teaching import teaching_words
from annotator.queries.worklist import resume_token, starting_token
from annotator.services.serving import serving_model
from wsdcore.keys import lookup_key
from wsdcore.records import MAX_SENSES_PER_TOKEN

PARTS_OF_SPEECH = "NOUN VERB ADJ ADV PROPN PRON DET ADP AUX NUM CCONJ SCONJ PART INTJ SYM PUNCT X"
SAVES_PER_PAGE = 50


@require_safe
@ensure_csrf_cookie
def tagging(request: HttpRequest, project_id: int) -> HttpResponse:
    user, place = access.caller(request), place_in(request)
    project = access.get_project(user, project_id)
    start = starting_token(project, user, place["token"], place["document"])
    return render(request, "workbench/tagging.html", _frame(project, start))


@require_safe
@ensure_csrf_cookie
def concordance(request: HttpRequest, project_id: int) -> HttpResponse:
    user, place = access.caller(request), place_in(request)
    project = access.get_project(user, project_id)
    if not place["word"]:
        token = _token_in(project, place)
        if token is None:
            return redirect("worklist", project.id)
        sentence = list(sentences_by_id(project, [token.sentence_id]).values())
        word = word_of(Screen(project, user, serving_model(project), sentence), token)
        return redirect(reverse("concordance", args=[project.id], query={"word": word, "token": token.id}))
    word = lookup_key(place["word"])
    page = {"word": word, "tagged": "tagged" in request.GET, "guideline": guidelines(project, [word]).get(word, "")}
    return render(request, "workbench/concordance.html", _frame(project, place["token"]) | page)


def _frame(project: Project, start: int | None) -> dict[str, Any]:
    limits = {"max_senses": MAX_SENSES_PER_TOKEN, "parts_of_speech": PARTS_OF_SPEECH.split()}
    return {"project": project, "start": start, **limits}


@require_safe
def worklist(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_project(user, project_id)
    resume = project_tokens(project).select_related("document").filter(id=resume_token(project, user) or 0).first()
    return render(
        request,
        "workbench/worklist.html",
        {
            "project": project,
            "resume": resume,
            "resume_runs": resume
            and excerpt(sentences_by_id(project, [resume.sentence_id])[resume.sentence_id], [resume.id]),
            "displaced": displaced_tags(project, user),
            "words": teaching_words(project, user),
        },
    )


@require_safe
def recent(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_project(user, project_id)
    page = Paginator(own_history(project, user).reverse(), SAVES_PER_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "workbench/recent.html", {"project": project, "page": page, "saves": history_data(project, page)}
    )


@require_safe
def card(request: HttpRequest, project_id: int) -> HttpResponse:
    project, place = access.get_project(access.caller(request), project_id), place_in(request)
    if not place["sense"]:
        raise Http404
    sense = sense_card(project, place["sense"], _token_in(project, place))
    return render(request, "workbench/card.html", {"project": project, "sense": sense})


@require_safe
def context(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.get_project(access.caller(request), project_id)
    token = _token_in(project, place_in(request))
    if token is None:
        raise Http404
    return render(
        request, "workbench/context.html", {"project": project, "token": token, "sentences": wider_context(token)}
    )


def _token_in(project: Project, place: dict[str, Any]) -> Token | None:
    return project_tokens(project).filter(id=place["token"] or 0).first()
