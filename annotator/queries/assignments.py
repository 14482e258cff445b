"""Which words are whose to tag."""

from django.db.models import F, Q, QuerySet

from annotator.models import Project, Sentence, Token, User
from annotator.models.assignments import Assignment, WorkItem, WorkToken
from annotator.queries.sentences import project_tokens
from annotator.queries.tallies import project_tallies


def project_items(project: Project) -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(project=project).exclude(document__corpus__ready=False).order_by("id")


def project_assignments(project: Project) -> QuerySet[Assignment]:
    assignments = Assignment.objects.filter(item__project=project).exclude(item__document__corpus__ready=False)
    return assignments.select_related("item", "user").order_by("id")


def assigned_to(project: Project, user: User) -> Q:
    """The tokens to lead this person to: their assignments or, if they have none, whatever is nobody else's."""
    items = project_items(project)
    if (own := items.filter(assignments__user=user)).exists():
        return _within(own)
    taken = items.filter(assignments__isnull=False)
    return ~_within(taken) if taken.exists() and not _leads(project, user) else Q()


def _leads(project: Project, user: User) -> bool:
    return user.is_admin or project.members.filter(user=user, role="lead").exists()


def _within(items: QuerySet[WorkItem]) -> Q:
    chosen = WorkToken.objects.filter(item__in=items).values("token")
    return Q(sentence__in=_sentences(items)) | Q(headword__in=items.values("headword")) | Q(id__in=chosen)


def _sentences(items: QuerySet[WorkItem]) -> QuerySet[Sentence]:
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
        "document": Token.objects.filter(sentence__in=_sentences(items)),
        "lemma": project_tokens(project).filter(key__in=keys, headword__in=headwords),
        "tokens": Token.objects.filter(
            id__in=WorkToken.objects.filter(item__in=items).values("token"), corpus__ready=True
        ),
    }
