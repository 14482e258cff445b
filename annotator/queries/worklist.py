"""What one person should tag next."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from annotator.models import Annotation, Origin, Project, Token, User
from annotator.models.assignments import WorkItem
from annotator.models.curation import Flag
from annotator.prepared import prepared
from annotator.queries.annotations import own_answers
from annotator.queries.assignments import assigned_to, project_items, tokens_by_kind
from annotator.queries.inventories import listed_senses, ready_inventories
from annotator.queries.sentences import project_sentences, project_tokens
from annotator.queries.skipping import Word, skipped_words
from annotator.queries.tallies import project_tallies
from wsdcore.final_tags import TokenState
from wsdcore.plan import tagging_gain

FIRST_STRIDE, LONGEST_STRIDE = 20, 1000
CANDIDATE_WORDS = 1500
TEACHING_WORDS = 30


def due_tokens(project: Project, viewer: User, among: QuerySet[Token]) -> QuerySet[Token]:
    """The words that await this person's answer and are theirs to tag, those that need no tag included."""
    return _unanswered(viewer, among).filter(assigned_to(project, viewer))


def due_in_sentences(project: Project, viewer: User, sentence_ids: Collection[int]) -> set[int]:
    if _any_work_item(project):
        due = due_tokens(project, viewer, Token.objects.filter(sentence__in=sentence_ids))
        return set(due.values_list("id", flat=True))
    return {token for (token,) in _unanswered_in_sentences(viewer, sentence_ids)}


def _unanswered(viewer: User, among: QuerySet[Token]) -> QuerySet[Token]:
    answered = own_answers(viewer).filter(token=OuterRef("id"))
    return among.filter(~Exists(answered), is_word=True, state__in=(TokenState.OPEN, TokenState.AWAITING))


@prepared
def _unanswered_in_sentences(viewer: User, sentence_ids: Collection[int]) -> QuerySet[Any, Any]:
    return _unanswered(viewer, Token.objects.filter(sentence__in=sentence_ids)).values_list("id")


@prepared
def _any_work_item(project: Project) -> QuerySet[Any, Any]:
    return project_items(project).values_list("id")[:1]


def next_open_token(project: Project, viewer: User, after: tuple[int, int] | None = None) -> int | None:
    """The first word to be tagged past a place, given as (sentence id, position)."""
    sentence, position = after or (0, 0)
    sentences = project_sentences(project).values_list("id", flat=True)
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


def teaching_words(project: Project, viewer: User) -> list[dict[str, Any]]:
    """The words whose tags would teach the model most: frequent, ambiguous, and seldom tagged so far."""
    untagged = _untagged_words(project, viewer)
    tagged: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tallies = project_tallies(project).filter(headword__in=untagged).exclude(sense="")
    for headword, sense, uses in tallies.values_list("headword", "sense", "uses"):
        tagged[headword][sense] += uses
    listed = listed_senses(project, untagged)
    senses = {word: len({*listed.get(word, ()), *tagged[word]}) for word in untagged}
    has_inventory = ready_inventories(project).filter(added=False).exists()

    def gain(word: str) -> float:
        # Where there is an inventory, a word with no sense at all will mostly get none.
        choices = senses[word] + (word not in listed) if has_inventory or word in listed else 0
        return tagging_gain(untagged[word], choices, tagged[word].values())

    return [
        {"word": word, "untagged": untagged[word], "tagged": tagged[word].total(), "senses": senses[word]}
        for word in sorted(untagged, key=lambda word: (-gain(word), -untagged[word], word))[:TEACHING_WORDS]
    ]


def _untagged_words(project: Project, viewer: User) -> Counter[str]:
    counts = Counter(dict(_due_words(project, viewer).most_common(CANDIDATE_WORDS)))
    untagged: Counter[str] = Counter()
    for word in counts.keys() - skipped_words(project, viewer, counts):
        # What is learnt of one name says nothing of other words.
        if word.upos != "PROPN":
            untagged[word.headword] += counts[word]
    return untagged


def _due_words(project: Project, viewer: User) -> Counter[Word]:
    """`due_tokens` by word. Only assigned tokens are read: the tallies answer for the rest."""
    items = project_items(project)
    if (own := items.filter(assignments__user=viewer)).exists():
        return _unanswered_in_items(project, viewer, own)
    due = _unanswered_anywhere(project, viewer)
    if assigned_to(project, viewer):
        due -= _unanswered_in_items(project, viewer, items.filter(assignments__isnull=False))
    return due


def _unanswered_in_items(project: Project, viewer: User, items: QuerySet[WorkItem]) -> Counter[Word]:
    first, *others = (tokens.values("id") for tokens in tokens_by_kind(project, items).values())
    return _by_word(_unanswered(viewer, Token.objects.filter(id__in=first.union(*others))))


def _unanswered_anywhere(project: Project, viewer: User) -> Counter[Word]:
    """For the commonest words: those with no final tag, less what is disputed or this person has answered."""
    blank = project_tallies(project).filter(sense="", outcome="").values_list(*Word._fields)
    commonest = blank.annotate(total=Sum("words")).order_by("-total", "key")[:CANDIDATE_WORDS]
    pending = own_answers(viewer).filter(project=project, pending=True).values("token")
    answered = Token.objects.filter(id__in=pending).exclude(state=TokenState.DISPUTED)
    disputed = project_tokens(project).filter(state=TokenState.DISPUTED)
    return Counter({Word(*word): total for *word, total in commonest}) - _by_word(answered) - _by_word(disputed)


def _by_word(tokens: QuerySet[Token]) -> Counter[Word]:
    rows = tokens.values_list(*Word._fields).annotate(total=Count("id")).order_by("key")
    return Counter({Word(*word): total for *word, total in rows})
