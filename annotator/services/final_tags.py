"""Keeping tokens' final tags, the change log and the counts in step with what people have answered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from annotator.models import Answer, Change, JobKind, Project, Token
from annotator.queries.moves import Moves
from annotator.queries.overlap import required_answers
from annotator.services.bulk import batches
from annotator.services.jobs import request_job
from annotator.services.tallies import Recount
from wsdcore.final_tags import Tag, TokenState, Votes, decide_sentence

SENTENCES_PER_QUERY = 500


def settle_sentences(project: Project, sentence_ids: Iterable[int]) -> None:
    """Call this under the project's lock, with the project that `locked` gave, after answers have changed."""
    for ids in batches(sorted(set(sentence_ids)), SENTENCES_PER_QUERY):
        tokens = list(Token.objects.filter(sentence__in=ids).order_by("sentence", "position"))
        answers = list(Answer.objects.filter(token__sentence__in=ids).select_related("annotation").order_by("id"))
        _settle(project, tokens, answers)


def settle_pending(project: Project) -> None:
    """After a change to how many answers tokens need."""
    pending = Answer.objects.filter(project=project, pending=True)
    settle_sentences(project, pending.values_list("token__sentence", flat=True))


def _settle(project: Project, tokens: Sequence[Token], answers: Sequence[Answer]) -> None:
    answers_on: defaultdict[int, list[Answer]] = defaultdict(list)
    for answer in answers:
        answers_on[answer.token_id].append(answer)
    required = required_answers(project, [token for token in tokens if token.id in answers_on])
    recount, changes, moves = Recount(project.id), [], Moves(project)
    updates: defaultdict[tuple[Tag, TokenState, int], list[int]] = defaultdict(list)
    for _, group in groupby(tokens, key=lambda token: token.sentence_id):
        sentence = list(group)
        votes = [_votes(token, answers_on.get(token.id, []), required.get(token.id, 1), moves) for token in sentence]
        for token, said, (state, tag) in zip(sentence, votes, decide_sentence(votes), strict=True):
            overlap = said.required if state is TokenState.FINAL and len(said.answers) >= said.required else 0
            if (tag, state, overlap) != (token.final_tag, token.state, token.settled_overlap):
                updates[tag, state, overlap].append(token.id)
            if (tag.senses, tag.outcome) != (token.senses, token.outcome):
                changes.append(_retag(token, tag, recount))
            token.state = state
    for (tag, state, overlap), ids in updates.items():
        Token.objects.filter(id__in=ids).update(**tag._asdict(), state=state, settled_overlap=overlap)
    _mark_pending(answers, {token.id for token in tokens if token.state != TokenState.FINAL})
    if changes:
        recount.store()
        _log(project, changes)


def _votes(token: Token, answers: Sequence[Answer], required: int, moves: Moves) -> Votes:
    tags = [(answer.adjudicates, moves.answered(answer.annotation, token.headword)) for answer in answers]
    return Votes(
        imported=moves.imported(token),
        answers=[tag for adjudicates, tag in tags if not adjudicates],
        adjudication=next((tag for adjudicates, tag in tags if adjudicates), None),
        required=token.settled_overlap or required,
    )


def _retag(token: Token, tag: Tag, recount: Recount) -> Change:
    change = Change(
        project_id=token.project_id,
        token=token,
        old_senses=token.senses,
        old_outcome=token.outcome,
        new_senses=tag.senses,
        new_outcome=tag.outcome,
    )
    recount.remove(token)
    token.senses, token.outcome = tag.senses, tag.outcome
    recount.add(token)
    return change


def _mark_pending(answers: Sequence[Answer], pending_tokens: set[int]) -> None:
    for pending in (True, False):
        if ids := [a.id for a in answers if a.pending != pending and (a.token_id in pending_tokens) == pending]:
            Answer.objects.filter(id__in=ids).update(pending=pending)


def _log(project: Project, changes: Sequence[Change]) -> None:
    for change in changes:
        project.log_number += 1
        change.number = project.log_number
    Change.objects.bulk_create(changes)
    project.save(update_fields=["log_number"])
    request_job(project, JobKind.RETRAIN)
