"""Which words are whose to tag."""

from collections.abc import Callable
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.models import Member, Project, Role, Sentence, Token, User
from annotator.models.assignments import Assignment, WorkItem, WorkToken
from annotator.prepared import prepared
from annotator.queries.sentences import project_sentences, project_tokens
from annotator.queries.tallies import project_tallies

Share = Callable[[Project, User], Q]
"""Gives the condition on tokens. There are only three, so a query can be prepared for each."""


def project_items(project: Project) -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(project=project).exclude(document__corpus__ready=False).order_by("id")


def project_assignments(project: Project) -> QuerySet[Assignment]:
    assignments = Assignment.objects.filter(item__project=project).exclude(item__document__corpus__ready=False)
    return assignments.select_related("item", "user").order_by("id")


def items_holding(project: Project) -> list[QuerySet[WorkItem]]:
    """For a query over tokens: the items that hold its token. There is a subquery for each kind, and its index."""
    return [
        _parts_holding(OuterRef("sentence")),
        WorkItem.objects.filter(project=project, headword=OuterRef("headword")).exclude(headword=""),
        WorkItem.objects.filter(tokens__token=OuterRef("id")),
    ]


def _parts_holding(sentence: OuterRef) -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(
        document=OuterRef("document"), first_sentence__lte=sentence, last_sentence__gte=sentence
    )


def assigned_to(project: Project, user: User) -> Q:
    return share_of(project, user)(project, user)


def sentences_for(project: Project, user: User) -> QuerySet[Sentence]:
    """Those that may hold a token of `assigned_to`, so that other people's documents need not be read."""
    sentences, parts, share = project_sentences(project), _parts_holding(OuterRef("id")), share_of(project, user)
    if share is _nobody_elses:
        return sentences.filter(~Exists(parts.filter(assignments__isnull=False)))
    if share is _their_own and not project_assignments(project).filter(user=user, item__document=None).exists():
        return sentences.filter(Exists(parts.filter(assignments__user=user)))
    return sentences


def share_of(project: Project, user: User) -> Share:
    """The tokens to lead this person to: their assignments or, if they have none, whatever is nobody else's."""
    match _standing(project, user):
        case [(True, _, _)]:
            return _their_own
        case [(False, True, False)] if not user.is_admin:
            return _nobody_elses
    return _everything


def _their_own(project: Project, user: User) -> Q:
    return _held(project, assignments__user=user)


def _nobody_elses(project: Project, user: User) -> Q:
    return ~_held(project, assignments__isnull=False)


def _everything(project: Project, user: User) -> Q:
    return Q()


@prepared
def _standing(project: Project, user: User) -> QuerySet[Any, Any]:
    """Whether this person has an assignment, whether anyone has, and whether they lead."""
    assignments = project_assignments(project)
    leads = Member.objects.filter(project=project, user=user, role=Role.LEAD.value)
    answers = Exists(assignments.filter(user=user)), Exists(assignments), Exists(leads)
    return Project.objects.filter(id=project.id).values_list(*answers)


def _held(project: Project, **holders: Any) -> Q:
    return Q(*(Exists(items.filter(**holders)) for items in items_holding(project)), _connector=Q.OR)


def item_sentences(items: QuerySet[WorkItem]) -> QuerySet[Sentence]:
    return Sentence.objects.filter(
        document__work_items__in=items,
        id__gte=F("document__work_items__first_sentence"),
        id__lte=F("document__work_items__last_sentence"),
    )


def tokens_by_kind(project: Project, items: QuerySet[WorkItem]) -> dict[str, QuerySet[Token]]:
    """The items' tokens, in a query for each kind of item, so that each can use its index."""
    headwords = items.exclude(headword="").values("headword")
    keys = project_tallies(project).filter(headword__in=headwords).values("key")
    return {
        "document": Token.objects.filter(sentence__in=item_sentences(items)),
        "lemma": project_tokens(project).filter(key__in=keys, headword__in=headwords),
        "tokens": Token.objects.filter(
            id__in=WorkToken.objects.filter(item__in=items).values("token"), corpus__ready=True
        ),
    }
