"""The expressions of several words that the inventory lists, found in a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from annotator.models import Entry, Inventory, Project
from annotator.queries.inventories import ready_inventories
from annotator.queries.sentences import StoredSentence
from annotator.queries.versions import inventory_version
from wsdcore.keys import is_word, lookup_key

MAX_GAP = 3
MAX_OFFERS = 3

Expressions = Mapping[str, Mapping[str, Mapping[str, list[str]]]]
"""The senses of each expression, by its first word, its second word and its whole key."""


def listed_expressions(project: Project) -> list[Expressions]:
    return _of_project(project, project.created_at, project.revision)


@lru_cache(maxsize=8)
def _of_project(project: Project, *version: object) -> list[Expressions]:
    each = [_expressions(inventory, *inventory_version(inventory, project)) for inventory in ready_inventories(project)]
    return [expressions for expressions in each if expressions]


@lru_cache(maxsize=16)
def _expressions(inventory: Inventory, *version: object) -> Expressions:
    found: dict[str, dict[str, dict[str, list[str]]]] = {}
    entries = Entry.objects.filter(inventory=inventory, key__contains=" ").order_by("id")
    for key, sense in entries.values_list("key", "sense"):
        first, second, *_ = key.split(" ")
        found.setdefault(first, {}).setdefault(second, {}).setdefault(key, []).append(sense)
    return found


def expression_offers(listed: Sequence[Expressions], sentence: StoredSentence) -> dict[int, list[dict[str, Any]]]:
    """By token id, the expressions that it could be part of: the tightest first, then the longest."""
    if not listed:
        return {}
    spellings = [
        {lookup_key(text) for text in (token.form, token.lemma) if text} if is_word(token.form) else set()
        for token in sentence.record.tokens
    ]
    matches: dict[tuple[str, tuple[int, ...]], dict[str, None]] = {}
    for expressions in listed:
        for start in range(len(spellings)):
            for key, senses in _candidates(expressions, spellings, start):
                if places := _places(key.split(" "), spellings, start):
                    matches.setdefault((key, places), {}).update(dict.fromkeys(senses))
    offers: dict[int, list[dict[str, Any]]] = {}
    for key, places in sorted(matches, key=lambda m: (m[1][-1] - m[1][0] - len(m[1]), -len(m[1]), m[0])):
        tokens = [sentence.token_ids[place] for place in places]
        for token in tokens:
            offers.setdefault(token, []).append({"lemma": key, "tokens": tokens, "senses": list(matches[key, places])})
    return {token: found[:MAX_OFFERS] for token, found in offers.items()}


def _candidates(expressions: Expressions, spellings: list[set[str]], start: int) -> Iterator[tuple[str, list[str]]]:
    for first in spellings[start] & expressions.keys():
        for second in set().union(*spellings[start + 1 : start + MAX_GAP + 2]):
            yield from expressions[first].get(second, {}).items()


def _places(words: Sequence[str], spellings: list[set[str]], start: int) -> tuple[int, ...]:
    """Where the words stand, in order and with small gaps; empty if they do not."""
    places = [start]
    for word in words[1:]:
        near = range(places[-1] + 1, min(places[-1] + MAX_GAP + 2, len(spellings)))
        place = next((place for place in near if word in spellings[place]), None)
        if place is None:
            return ()
        places.append(place)
    return tuple(places)
