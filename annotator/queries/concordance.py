"""The occurrences of one lemma, in all its forms."""

from typing import Any

from django.db.models import Q, QuerySet

from annotator.models import Project, Token, User
from annotator.queries.inventories import project_entries
from annotator.queries.passages import passage
from annotator.queries.sentences import project_tokens, sentences_by_id
from annotator.queries.suggestions import LoadedModel, Screen
from annotator.queries.tallies import project_tallies

LINES_PER_PAGE = 100


def occurrences(project: Project, model: LoadedModel | None, word: str) -> QuerySet[Token]:
    """The tokens with this lemma, and those with no lemma that are spelt like one of its forms."""
    keys = {word, *project_tallies(project).filter(headword=word).values_list("key", flat=True)}
    keys.update(model.method.forms_of(word) if model else ())
    return project_tokens(project).filter(Q(headword=word) | Q(lemma=""), key__in=keys, is_word=True).order_by("id")


def concordance_page(
    project: Project, viewer: User, model: LoadedModel | None, tokens: QuerySet[Token], after: int
) -> dict[str, Any]:
    rest = tokens.filter(id__gt=after).order_by("id")
    hits = dict(rest.values_list("id", "sentence")[:LINES_PER_PAGE])
    screen = Screen(project, viewer, model, list(sentences_by_id(project, hits.values()).values()), only=hits)
    remaining = rest.count() - len(hits)
    return passage(screen) | {
        "hits": list(hits),
        "remaining": remaining,
        "next": max(hits) if remaining > 0 else None,
    }


def word_of(screen: Screen, token: Token) -> str:
    """The lemma's key for a token of the screen's one sentence: its own, or what other text or the model suggests."""
    if token.lemma:
        return token.headword
    lemmatised = project_tallies(screen.project).filter(key=token.key).exclude(headword=token.key)
    if known := lemmatised.order_by("-uses", "id").values_list("headword", flat=True).first():
        return known
    senses = [suggestion.sense for suggestion in screen.rankings[0][token.position][:1]]
    lemmas = list(project_entries(screen.project).filter(sense__in=senses).values_list("key", flat=True))
    if screen.model is None or token.key in lemmas:
        return token.key
    return next((lemma for lemma in lemmas if token.key in screen.model.method.forms_of(lemma)), token.key)
