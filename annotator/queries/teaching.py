"""Which of one person's words would teach the model most."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, QuerySet, Sum

from annotator.models import Project, Token, User
from annotator.models.assignments import WorkItem
from annotator.queries.annotations import own_answers
from annotator.queries.assignments import assigned_to, project_items, tokens_by_kind
from annotator.queries.coverage import disputed_tokens
from annotator.queries.inventories import listed_senses, ready_inventories
from annotator.queries.skipping import Word, skipped_words
from annotator.queries.tallies import project_tallies
from annotator.queries.worklist import unanswered
from wsdcore.final_tags import TokenState
from wsdcore.plan import tagging_gain

CANDIDATE_WORDS = 1500
TEACHING_WORDS = 30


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
    return _by_word(unanswered(viewer, Token.objects.filter(id__in=first.union(*others))))


def _unanswered_anywhere(project: Project, viewer: User) -> Counter[Word]:
    """For the commonest words: those with no final tag, less what is disputed or this person has answered."""
    blank = project_tallies(project).filter(sense="", outcome="").values_list(*Word._fields)
    commonest = blank.annotate(total=Sum("words")).order_by("-total", "key")[:CANDIDATE_WORDS]
    pending = own_answers(viewer).filter(project=project, pending=True).values("token")
    answered = Token.objects.filter(id__in=pending).exclude(state=TokenState.DISPUTED)
    # By id, or SQLite would walk all the project's tokens to have them in order of key.
    disputed = Token.objects.filter(id__in=disputed_tokens(project).values("id"))
    return Counter({Word(*word): total for *word, total in commonest}) - _by_word(answered) - _by_word(disputed)


def _by_word(tokens: QuerySet[Token]) -> Counter[Word]:
    rows = tokens.values_list(*Word._fields).annotate(total=Count("id")).order_by("key")
    return Counter({Word(*word): total for *word, total in rows})
