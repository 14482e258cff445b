"""What people made of the suggestions."""

from collections import Counter, defaultdict
from datetime import date
from typing import Any

from django.db.models import Count, Q, QuerySet

from annotator.models import Project
from annotator.queries.activity import annotators_answers, day_of, ten_minutes
from wsdcore.intervals import difference, share_of


def _choices(project: Project) -> QuerySet[Any]:
    """Standing tags with a sense, given while a model's list was on screen."""
    answers = annotators_answers(project).filter(annotation__shown_snapshot__isnull=False)
    return answers.exclude(annotation__senses=()).annotate(period=ten_minutes("annotation__created_at"))


_FIRST = Count("id", filter=Q(annotation__shown_rank=1))
_TOP_THREE = Count("id", filter=Q(annotation__shown_rank__lte=3))


def acceptance(project: Project) -> dict[str, Any]:
    """For words `seen` and `unseen` before: how often the first suggestion, or one of three, was chosen."""
    ranked = _choices(project).filter(annotation__shown_hidden=False).values_list("period", "annotation__shown_as_new")
    days: dict[str, defaultdict[date, Counter[str]]] = {"seen": defaultdict(Counter), "unseen": defaultdict(Counter)}
    for period, new, tags, first, top3 in ranked.annotate(Count("id"), a=_FIRST, b=_TOP_THREE).order_by("period"):
        days["unseen" if new else "seen"][day_of(period)].update(tags=tags, first=first, top3=top3)
    return {
        group: _shares(sum(counts.values(), Counter()))
        | {"days": [{"day": d, **_shares(c)} for d, c in counts.items()]}
        for group, counts in days.items()
    }


def _shares(counts: Counter[str]) -> dict[str, Any]:
    tags = counts["tags"]
    return {"tags": tags} | {name: counts[name] / tags if tags else None for name in ("first", "top3")}


def sway(project: Project) -> dict[str, Any]:
    """How often people chose the model's first choice, with the ranking `shown` and `hidden`.

    Only the days on which a person met unranked words count for them, so both groups have the same people and model.
    """
    rows = _choices(project).values_list("author", "period", "annotation__shown_hidden")
    counts: defaultdict[tuple[int, date], Counter[tuple[bool, str]]] = defaultdict(Counter)
    for author, period, hidden, tags, first in rows.annotate(Count("id"), first=_FIRST):
        counts[author, day_of(period)].update({(hidden, "tags"): tags, (hidden, "first"): first})
    total = sum((day for day in counts.values() if day[True, "tags"]), Counter[tuple[bool, str]]())
    shares = {hid: share_of(total[hid, "first"], total[hid, "tags"]) for hid in (False, True) if total[hid, "tags"]}

    def group(hidden: bool) -> dict[str, Any]:
        share = shares[hidden]._asdict() if hidden in shares else None
        return {"tags": total[hidden, "tags"], "first": total[hidden, "first"], "share": share}

    return {
        "percent": project.unranked_percent,
        "shown": group(False),
        "hidden": group(True),
        "difference": difference(shares[False], shares[True])._asdict() if len(shares) == 2 else None,
    }
