"""What one person should tag next."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.models import Annotation, Origin, Project, Token, User
from annotator.models.curation import Flag
from annotator.prepared import prepared
from annotator.queries.annotations import own_answers
from annotator.queries.assignments import assigned_to, sentences_for
from annotator.queries.sentences import project_sentences, project_tokens
from annotator.queries.skipping import Word, skipped_words
from wsdcore.final_tags import TokenState

FIRST_STRIDE, LONGEST_STRIDE = 20, 1000


def due_tokens(project: Project, viewer: User, among: QuerySet[Token]) -> QuerySet[Token]:
    """The words that await this person's answer and are theirs to tag, those that need no tag included."""
    return unanswered(viewer, among).filter(assigned_to(project, viewer))


def unanswered(viewer: User, among: QuerySet[Token]) -> QuerySet[Token]:
    answered = own_answers(viewer).filter(token=OuterRef("id"))
    return short_of_answers(among).filter(~Exists(answered), is_word=True)


def short_of_answers(among: QuerySet[Token]) -> QuerySet[Token]:
    return among.filter(state__in=(TokenState.OPEN, TokenState.AWAITING))


def next_open_token(project: Project, viewer: User, after: tuple[int, int] | None = None) -> int | None:
    """The first word to be tagged past a place, given as (sentence id, position)."""
    sentence, position = after or (0, 0)
    sentences = sentences_for(project, viewer).values_list("id", flat=True)
    stride = FIRST_STRIDE
    while ids := list(sentences.filter(id__gte=sentence)[:stride]):
        ahead = Token.objects.filter(sentence__in=ids).exclude(sentence=sentence, position__lte=position)
        rows = due_tokens(project, viewer, ahead).order_by("sentence", "position")
        words: dict[int, Word] = {token: Word(*word) for token, *word in rows.values_list("id", *Word._fields)}
        skipped = skipped_words(project, viewer, set(words.values())) if words else set()
        if found := next((token for token, word in words.items() if word not in skipped), None):
            return found
        sentence, position, stride = ids[-1] + 1, -1, min(4 * stride, LONGEST_STRIDE)
    return None


def resume_token(project: Project, viewer: User) -> int | None:
    """The next word after the last that this person tagged in running text, or else the first anywhere."""
    saves = Annotation.objects.filter(project=project, author=viewer, adjudicates=False, token__isnull=False)
    last = saves.filter(origin=Origin.SINGLE).order_by("-id").values_list("token__sentence", "token__position").first()
    following = next_open_token(project, viewer, (last[0], last[1] - 1)) if last else None
    return following or next_open_token(project, viewer)


def starting_token(project: Project, viewer: User, token: int | None = None, document: int | None = None) -> int | None:
    """Where the tagging page opens. With nothing left to tag, that is the first word."""
    tokens, sentences = project_tokens(project), project_sentences(project).values_list("id", flat=True)
    if token is not None and tokens.filter(id=token).exists():
        return token
    if document is not None and (first := sentences.filter(document=document).first()):
        found = next_open_token(project, viewer, (first, -1))
        if found and tokens.filter(id=found, document=document).exists():
            return found
    elif found := resume_token(project, viewer):
        return found
    else:
        first = sentences.first()
    opening = Token.objects.filter(sentence=first or 0)
    return opening.order_by("-is_word", "position").values_list("id", flat=True).first()


def open_flags(project: Project, viewer: User) -> QuerySet[Flag]:
    """Where a split or a join displaced a tag that this person is to make good, and they have not yet."""
    answered = own_answers(viewer).filter(token=OuterRef("token"))
    mine = Q(annotation__author=viewer) | Q(correction__author=viewer)
    flags = Flag.objects.filter(mine, token__corpus__project=project, token__corpus__ready=True)
    return flags.filter(~Exists(answered)).order_by("id")


@prepared
def flagged_in_sentences(project: Project, viewer: User, sentence_ids: Collection[int]) -> QuerySet[Any, Any]:
    return open_flags(project, viewer).filter(token__sentence__in=sentence_ids).values_list("token")
