"""Who tagged when, and how fast the project moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import accumulate, pairwise
from math import ceil
from typing import Any

from django.db.models import Count, Max, Min, Q, QuerySet, TextField
from django.db.models.functions import Cast, Left
from django.utils import timezone

from annotator.models import Answer, Project, User
from annotator.queries.coverage import awaiting_count, disputed_tokens, overall_coverage, skipped_count

# A longer gap between two tags is a break.
LONGEST_PAUSE = timedelta(minutes=10)
LEAST_ACTIVE_SECONDS = 60
PACE_DAYS = 14
MAX_DAYS_AHEAD = 36_500


def ten_minutes(field: str) -> Left:
    """A time's first fifteen characters. Grouping by those is many times quicker on SQLite than by date functions."""
    return Left(Cast(field, TextField()), len("2000-01-01 00:0"))


def day_of(period: str) -> date:
    """The local day of a `ten_minutes`."""
    return timezone.localdate(datetime.fromisoformat(f"{period}9+00:00"))


def annotators_answers(project: Project) -> QuerySet[Answer]:
    return project.answers.filter(adjudicates=False)


@dataclass(frozen=True)
class _Stretch:
    tags: int
    pending: int
    first: datetime
    last: datetime


def progress_by_annotator(project: Project) -> list[dict[str, Any]]:
    """`tokens` counts the tags that stand, and `pending` those of them that are not final."""
    when = "annotation__created_at"
    periods = annotators_answers(project).annotate(period=ten_minutes(when)).values_list("author", "period")
    rows = periods.annotate(Count("id"), waiting=Count("id", filter=Q(pending=True)), a=Min(when), z=Max(when))
    stretches = defaultdict(list)
    for author, _, *fields in rows.order_by("author", "period"):
        stretches[author].append(_Stretch(*fields))
    names = User.objects.filter(id__in=stretches).order_by("username").values_list("id", "username")
    return [{"id": author, "user": name, **_pace(stretches[author])} for author, name in names]


def _pace(stretches: Sequence[_Stretch]) -> dict[str, Any]:
    gaps = [later.first - earlier.last for earlier, later in pairwise(stretches)]
    spans = [stretch.last - stretch.first for stretch in stretches] + [gap for gap in gaps if gap <= LONGEST_PAUSE]
    tags, seconds = sum(stretch.tags for stretch in stretches), sum(spans, timedelta()).total_seconds()
    return {
        "tokens": tags,
        "pending": sum(stretch.pending for stretch in stretches),
        "hours": round(seconds / 3600, 2),
        "per_hour": round(3600 * tags / seconds) if seconds >= LEAST_ACTIVE_SECONDS else None,
        "last_at": stretches[-1].last,
    }


def progress_by_day(project: Project, done: int) -> list[dict[str, Any]]:
    """Each day on which final tags changed: the net number `gained`, and the words `done` at its end."""
    periods = project.changes.annotate(period=ten_minutes("created_at")).values_list("period")
    rows = periods.annotate(
        made=Count("id", filter=Q(old_senses=(), old_outcome="")),
        lost=Count("id", filter=Q(new_senses=(), new_outcome="")),
    )
    gained: Counter[date] = Counter()
    for period, made, lost in rows.order_by("period"):
        gained[day_of(period)] += made - lost
    before = done - gained.total()
    return [
        {"day": day, "gained": gained[day], "done": before + total}
        for day, total in zip(gained, accumulate(gained.values()), strict=True)
    ]


def projected_finish(days: Sequence[dict[str, Any]], left: int) -> date | None:
    """At the pace of the last two weeks, or of the days since work began."""
    today = timezone.localdate()
    start = max(days[0]["day"], today - timedelta(days=PACE_DAYS - 1)) if days else today
    gained = sum(day["gained"] for day in days if day["day"] >= start)
    if left <= 0 or gained <= 0:
        return None
    ahead = ceil(left * ((today - start).days + 1) / gained)
    return today + timedelta(days=ahead) if ahead <= MAX_DAYS_AHEAD else None


def coverage_summary(project: Project, viewer: User) -> dict[str, Any]:
    overall, annotators = overall_coverage(project), progress_by_annotator(project)
    days, skipped = progress_by_day(project, overall["done"]), skipped_count(project, viewer)
    left = overall["words"] - overall["done"] - skipped
    timed = [person for person in annotators if person["per_hour"]]
    hours = sum(person["tokens"] / person["per_hour"] for person in timed)
    return overall | {
        "skipped": skipped,
        "left": left,
        "awaiting": awaiting_count(project),
        "disputed": disputed_tokens(project).count(),
        "per_hour": round(sum(person["tokens"] for person in timed) / hours) if hours else None,
        "finish": projected_finish(days, left),
        "annotators": annotators,
        "days": days,
    }
