"""All that is known of one sense."""

from typing import Any

from django.db.models import Sum

from annotator.models import Project, Token
from annotator.queries.excerpts import excerpt
from annotator.queries.inventories import senses_by_id
from annotator.queries.senses import guidelines, sense_details
from annotator.queries.sentences import project_tokens, sentences_by_id
from annotator.queries.tallies import project_tallies
from wsdcore.inventory import HYPERNYM, INSTANCE_HYPERNYM
from wsdcore.keys import lookup_key

MAX_BROADER = 4
MAX_USES = 6


def sense_card(project: Project, sense_id: str, token: Token | None = None) -> dict[str, Any]:
    """The guideline is that for the token's word, or else for the sense's first lemma that has one."""
    broader = _broader_senses(project, sense_id)
    details = sense_details(project, [sense_id, *broader])
    words = [*([token.headword, token.key] if token else []), *map(lookup_key, details[sense_id]["lemmas"])]
    advice = guidelines(project, words)
    tallies = project_tallies(project).filter(sense=sense_id)
    uses = project_tokens(project).filter(key__in=tallies.values("key"), senses=(sense_id,))
    shown = dict(uses.exclude(id=token.id if token else 0).values_list("id", "sentence")[:MAX_USES])
    sentences = sentences_by_id(project, shown.values())
    return {
        "id": sense_id,
        **details[sense_id],
        "broader": [{"id": other, **details[other]} for other in broader],
        "guideline": next((advice[word] for word in words if word in advice), ""),
        "use_count": tallies.aggregate(total=Sum("uses", default=0))["total"],
        "uses": [{"token": use, "runs": excerpt(sentences[sentence], [use])} for use, sentence in shown.items()],
    }


def _broader_senses(project: Project, sense_id: str) -> list[str]:
    """The chain of hypernyms, nearest first."""
    chain = [sense_id]
    while len(chain) <= MAX_BROADER:
        senses = senses_by_id(project, chain[-1:]).values()
        above = [
            target
            for sense in senses
            for kind, target in sense.relations
            if kind in (HYPERNYM, INSTANCE_HYPERNYM) and target not in chain
        ]
        if not above:
            break
        chain.append(above[0])
    return chain[1:]
