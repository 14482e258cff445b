"""Which of one person's words would teach the model most."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from annotator.models import Project, Sentence, Token, User
from annotator.queries.annotations import own_answers
from annotator.queries.assignments import assigned_to, item_sentences, project_items, sentences_for, tokens_by_kind
from annotator.queries.coverage import disputed_tokens
from annotator.queries.inventories import listed_senses, ready_inventories
from annotator.queries.skipping import Word, skipped_words
from annotator.queries.tallies import project_tallies
from annotator.queries.worklist import due_tokens, unanswered
from wsdcore.final_tags import TokenState
from wsdcore.plan import tagging_gain

CANDIDATE_WORDS = 1500
SAMPLED_SENTENCES = 1000
TEACHING_WORDS = 30


class _Due(NamedTuple):
    counts: Counter[Word]
    estimated: bool = False


def teaching_words(project: Project, viewer: User) -> list[dict[str, Any]]:
    """The words whose tags would teach the model most: frequent, ambiguous, and seldom tagged so far."""
    untagged, estimated = _untagged_words(project, viewer)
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
        {
            "word": word,
            "untagged": untagged[word],
            "estimated": estimated,
            "tagged": tagged[word].total(),
            "senses": senses[word],
        }
        for word in sorted(untagged, key=lambda word: (-gain(word), -untagged[word], word))[:TEACHING_WORDS]
    ]


def _untagged_words(project: Project, viewer: User) -> tuple[Counter[str], bool]:
    for due in _due_words(project, viewer):
        untagged = _worth_tagging(project, viewer, due.counts)
        if len(untagged) >= TEACHING_WORDS:
            break
    return untagged, due.estimated


def _worth_tagging(project: Project, viewer: User, due: Counter[Word]) -> Counter[str]:
    counts = dict(due.most_common(CANDIDATE_WORDS))
    untagged: Counter[str] = Counter()
    for word in counts.keys() - skipped_words(project, viewer, counts):
        # What is learnt of one name says nothing of other words.
        if word.upos != "PROPN":
            untagged[word.headword] += counts[word]
    return untagged


def _due_words(project: Project, viewer: User) -> Iterator[_Due]:
    """`due_tokens` by word. Where that takes reading much text, an estimate comes first."""
    if (own := project_items(project).filter(assignments__user=viewer)).exists():
        of_lemmas = _unanswered_anywhere(project, viewer, Q(headword__in=own.values("headword")))
        chosen = tokens_by_kind(project, own)["tokens"]
        of_chosen = _by_word(unanswered(viewer, chosen))
        for of_text in _counts(unanswered(viewer, Token.objects.exclude(id__in=chosen)), item_sentences(own)):
            yield _Due(of_lemmas | (of_chosen + of_text.counts), of_text.estimated)
    elif assigned_to(project, viewer):
        yield from _counts(due_tokens(project, viewer, Token.objects.all()), sentences_for(project, viewer))
    else:
        yield _Due(_unanswered_anywhere(project, viewer, Q()))


def _counts(tokens: QuerySet[Token], sentences: QuerySet[Sentence]) -> Iterator[_Due]:
    """Those of the tokens that are in the sentences: from an even sample if these are many, and then exactly."""
    if (step := ceil(sentences.count() / SAMPLED_SENTENCES)) > 1:
        sample = sentences.alias(place=F("id") % step).filter(place=0)
        sampled = _by_word(tokens.filter(sentence__in=sample))
        yield _Due(Counter({word: step * count for word, count in sampled.items()}), estimated=True)
    yield _Due(_by_word(tokens.filter(sentence__in=sentences)))


def _unanswered_anywhere(project: Project, viewer: User, wanted: Q) -> Counter[Word]:
    """For the commonest of these tallies' words: those with no final tag, less the disputed and the answered."""
    blank = project_tallies(project).filter(wanted, sense="", outcome="").values_list(*Word._fields)
    commonest = blank.annotate(total=Sum("words")).order_by("-total", "key")[:CANDIDATE_WORDS]
    pending = own_answers(viewer).filter(project=project, pending=True).values("token")
    answered = Token.objects.filter(id__in=pending).exclude(state=TokenState.DISPUTED)
    # By id, or SQLite would walk all the project's tokens to have them in order of key.
    disputed = Token.objects.filter(id__in=disputed_tokens(project).values("id"))
    return Counter({Word(*word): total for *word, total in commonest}) - _by_word(answered) - _by_word(disputed)


def _by_word(tokens: QuerySet[Token]) -> Counter[Word]:
    rows = tokens.values_list(*Word._fields).annotate(total=Count("id")).order_by("key")
    return Counter({Word(*word): total for *word, total in rows})
