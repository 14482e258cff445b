"""The words that await a lead's decision."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Sum

from annotator.models import Answer, Project, Token
from annotator.models.quality import LikelyMistake
from annotator.queries.coverage import disputed_tokens
from annotator.queries.inventories import listed_senses
from annotator.queries.tagged_words import glosses_of, word_data
from annotator.queries.tallies import project_tallies, sense_counts, tally_rows
from wsdcore.keys import lookup_key

GLOSS_LENGTH = 90
MAX_LEMMAS = 200
MAX_OTHER_SENSES = 60


def open_mistakes(project: Project) -> QuerySet[LikelyMistake]:
    """Those whose tag has not changed since the search, and that no lead has decided."""
    decided = Answer.objects.filter(token=OuterRef("token"), adjudicates=True)
    found = LikelyMistake.objects.filter(project=project, token__corpus__ready=True)
    return found.filter(~Exists(decided), token__senses=F("senses")).select_related("token").order_by("id")


def disputed_lemmas(project: Project) -> list[tuple[str, int]]:
    counted = disputed_tokens(project).values_list("headword").annotate(total=Count("id"))
    return list(counted.order_by("-total", "headword")[:MAX_LEMMAS])


def senses_of_lemma(project: Project, lemma: str) -> dict[str, str]:
    """Those listed for it or tagged on it, each described with the number of its final tags on this lemma."""
    key = lookup_key(lemma)
    tallies = project_tallies(project).filter(headword=key).exclude(sense="")
    uses = dict(tallies.values_list("sense").annotate(Sum("uses")).order_by("sense"))
    senses = [*listed_senses(project, [key]).get(key, ()), *uses]
    glosses = glosses_of(project, set(senses))
    return {s: " · ".join(dict.fromkeys([s, glosses[s][:GLOSS_LENGTH]])) + f" ({uses.get(s, 0):,})" for s in senses}


def case_data(project: Project, tokens: Sequence[Token]) -> list[dict[str, Any]]:
    """`word_data`, with the `others` senses that each word could take."""
    keys = {key for token in tokens for key in (token.headword, token.key)}
    listed, used = listed_senses(project, keys), sense_counts(tally_rows(project, keys))
    others = {
        token.id: [*listed.get(token.headword, ()), *listed.get(token.key, ()), *sorted(used.get(token.key, ()))]
        for token in tokens
    }
    return [
        word | {"token": word["id"], "others": list(dict.fromkeys(others[word["id"]]))[:MAX_OTHER_SENSES]}
        for word in word_data(project, tokens)
    ]


def mistake_data(project: Project, mistakes: Sequence[LikelyMistake]) -> list[dict[str, Any]]:
    cases = {case["token"]: case for case in case_data(project, [mistake.token for mistake in mistakes])}
    return [
        cases[mistake.token_id]
        | {
            "id": mistake.id,
            "suggestion": {"id": mistake.suggested, "probability": mistake.probability, "reason": mistake.reason},
        }
        for mistake in mistakes
        if mistake.token_id in cases
    ]
