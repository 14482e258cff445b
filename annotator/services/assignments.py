"""Giving people work, and taking it back."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from annotator.errors import Refused
from annotator.models import Project, Token, User
from annotator.models.assignments import Assignment, WorkItem
from annotator.models.projects import MAX_OVERLAP
from annotator.queries.assignments import project_assignments, project_items, tokens_by_kind
from annotator.queries.batching import batches
from annotator.queries.coverage import project_documents, untagged_lemmas
from annotator.queries.overlap import required_answers
from annotator.queries.work import ITEMS_AT_A_TIME, assignment_data, with_free_places, words_left
from annotator.services.final_tags import settle_pending, settle_sentences
from annotator.services.locking import locked
from annotator.services.training import revise_project
from annotator.services.work_items import document_items, lemma_items, token_items, untagged_sizes
from wsdcore.final_tags import TokenState
from wsdcore.keys import lookup_key

MAX_CHOSEN = 2000
# So that nobody can ask for all the work, and leave the others with none.
MAX_UNFINISHED = 3


def assign(
    project: Project,
    users: Sequence[User],
    *,
    documents: Collection[int] = (),
    lemmas: Collection[str] = (),
    reopen: bool = False,
) -> int:
    """Give each of these people all of this work. Its words then need an answer from everyone who holds it."""
    with locked(project) as project:
        chosen = project_documents(project).filter(id__in=documents)
        if chosen.count() < len(set(documents)):
            raise Refused(_("Some of these documents are not in this project."))
        items = [*document_items(project, chosen), *lemma_items(project, list(dict.fromkeys(map(lookup_key, lemmas))))]
        if not items:
            raise Refused(_("Choose some documents or lemmas."))
        held = set(Assignment.objects.filter(item__in=items).values_list("item", "user"))
        new = [Assignment(item=item, user=user) for item in items for user in users if (item.id, user.id) not in held]
        holders = Counter(item for item, _ in held) + Counter(assignment.item_id for assignment in new)
        for item in items:
            item.overlap = max(item.overlap, holders[item.id], 2 if reopen else 1)
            if item.overlap > MAX_OVERLAP:
                raise Refused(_("At most %(limit)d people can tag the same words.") % {"limit": MAX_OVERLAP})
        _store(project, items, new)
        if reopen:
            _reopen(project, items)
    return len(new)


def _store(project: Project, items: Sequence[WorkItem], assignments: Sequence[Assignment]) -> None:
    for overlap in {item.overlap for item in items}:
        for alike in batches(item.id for item in items if item.overlap == overlap):
            WorkItem.objects.filter(id__in=alike).update(overlap=overlap)
    Assignment.objects.bulk_create(assignments)
    if any(item.overlap > project.overlap for item in items):
        settle_pending(project)


def _reopen(project: Project, items: Sequence[WorkItem]) -> None:
    """Make secret again the tags that became final with fewer answers than their words now need."""
    sentences = set()
    for tokens in tokens_by_kind(project, project_items(project).filter(id__in=[item.id for item in items])).values():
        for settled in batches(list(tokens.filter(state=TokenState.FINAL, settled_overlap__gt=0))):
            required = required_answers(project, [token.id for token in settled])
            short = [token for token in settled if token.settled_overlap < required[token.id]]
            Token.objects.filter(id__in=[token.id for token in short]).update(settled_overlap=0)
            sentences |= {token.sentence_id for token in short}
    if sentences:
        settle_sentences(project, sentences)
        revise_project(project, retire_snapshots=True)
        Assignment.objects.filter(item__project=project).update(finished=False)


def share_out(
    project: Project,
    lead: User,
    users: Sequence[User],
    *,
    unit: str = "document",
    overlap: int = 1,
    overlap_percent: int = 100,
    lemma_count: int = 200,
) -> int:
    """Share the work that nobody holds evenly by words. A random `overlap_percent` of it goes to `overlap` people."""
    lemmas = {}
    if unit == "lemma":
        taken = set(project_assignments(project).values_list("item__headword", flat=True))
        free = ((lemma, words) for lemma, words in untagged_lemmas(project, lead) if lemma not in taken)
        lemmas = dict(islice(free, lemma_count))
    with locked(project) as project:
        if unit == "lemma":
            sizes: dict[WorkItem, float] = {item: lemmas[item.headword] for item in lemma_items(project, lemmas)}
        else:
            unfinished = project_documents(project).filter(done_count__lt=F("word_count"))
            sizes = untagged_sizes(document_items(project, unfinished))
        held = set(project_assignments(project).values_list("item", flat=True))
        sizes = {item: size for item, size in sizes.items() if item.id not in held}
        if not sizes:
            raise Refused(_("There is nothing left to share out."))
        for item in Random(project.id).sample(list(sizes), ceil(len(sizes) * overlap_percent / 100)):
            item.overlap = max(item.overlap, overlap)
        return _share(project, sizes, users)


def assign_tokens(
    project: Project, groups: Mapping[str, Collection[int]], users: Sequence[User] = ()
) -> list[WorkItem]:
    """Make an item of each named group of tokens. With no `users`, they go to whoever asks for work."""
    with locked(project) as project:
        sizes = token_items(project, groups)
        if users:
            _share(project, sizes, users)
    return list(sizes)


def _share(project: Project, sizes: Mapping[WorkItem, float], users: Sequence[User]) -> int:
    """The largest item first, each to those who have least so far. Places beyond `users` stay free."""
    if (most := max((item.overlap for item in sizes), default=1)) > len(users):
        raise Refused(_("An overlap of %(count)d needs at least that many people.") % {"count": most})
    loads, new = dict.fromkeys(users, 0.0), []
    for item in sorted(sizes, key=lambda item: -sizes[item] * max(item.overlap, project.overlap)):
        for user in sorted(loads, key=loads.__getitem__)[: max(item.overlap, project.overlap)]:
            loads[user] += sizes[item]
            new.append(Assignment(item=item, user=user))
    _store(project, list(sizes), new)
    return len(new)


def current_work(project: Project, user: User) -> list[dict[str, Any]]:
    """The person's first few unfinished assignments. Those found to have nothing left are marked as finished."""
    unfinished = project_assignments(project).filter(user=user, finished=False)
    while True:
        work = assignment_data(project, user, list(unfinished[:ITEMS_AT_A_TIME]))
        if not (finished := [assignment["id"] for assignment in work if not assignment["left"]]):
            return work
        Assignment.objects.filter(id__in=finished).update(finished=True)


def request_work(project: Project, user: User) -> Assignment:
    """Give this person the next item that has a free place and words for them to tag."""
    if len(current_work(project, user)) >= MAX_UNFINISHED:
        raise Refused(_("Finish one of your assignments before you ask for more."))
    # The search is slow, so it runs outside the lock, and only the claim inside.
    for items in _candidates(project, user):
        left = words_left(project, user, items)
        for item in items:
            if left[item.id].words and (assignment := _claim(project, item, user)):
                return assignment
    raise Refused(_("There is no work left that others do not have already."))


def _candidates(project: Project, user: User) -> Iterator[list[WorkItem]]:
    """What a lead set up comes first, then the documents in their order."""
    free = with_free_places(project).exclude(id__in=user.assignments.values("item"))
    yield from batches(list(free.filter(document=None)), ITEMS_AT_A_TIME)
    with locked(project):
        document_items(project, project_documents(project).filter(work_items=None))
    unfinished = free.filter(document__done_count__lt=F("document__word_count"))
    yield from batches(list(unfinished.order_by("document", "first_sentence")), ITEMS_AT_A_TIME)


def _claim(project: Project, item: WorkItem, user: User) -> Assignment | None:
    with locked(project) as project:
        if not with_free_places(project).filter(id=item.id).exists():
            return None
        return Assignment.objects.get_or_create(item=item, user=user)[0]


def release_assignment(assignment: Assignment) -> None:
    """Its place goes to whoever asks for work or is assigned it, and its words need as many answers as before."""
    assignment.delete()


def cancel_item(item: WorkItem) -> None:
    """Take it from everyone. Its words again need only the project's overlap, which may make some tags final."""
    with locked(item.project) as project:
        if item.document_id:
            item.assignments.all().delete()
            WorkItem.objects.filter(id=item.id).update(overlap=1)
        else:
            WorkItem.objects.filter(id=item.id).delete()
        if item.overlap > project.overlap:
            settle_pending(project)
