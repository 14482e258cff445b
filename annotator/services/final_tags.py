"""Keeping tokens' final tags, the change log and the counts in step with what people have answered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from annotator.models import Annotation, Answer, Change, JobKind, Project, Token
from annotator.queries.batching import batches
from annotator.queries.moves import Moves
from annotator.queries.overlap import required_answers
from annotator.queries.votes import AnswerRow, TokenRow, answer_rows, token_rows
from annotator.services.bulk import insert_objects, update_rows
from annotator.services.jobs import request_job
from annotator.services.tallies import Recount
from wsdcore.final_tags import Tag, TokenState, Votes, decide_sentence

SENTENCES_PER_QUERY = 500


def settle_sentences(project: Project, sentence_ids: Iterable[int]) -> None:
    """Call this under the project's lock, with the project that `locked` gave, after answers have changed."""
    for ids in batches(sorted(set(sentence_ids)), SENTENCES_PER_QUERY):
        _settle(project, token_rows(ids), answer_rows(ids))


def settle_pending(project: Project) -> None:
    """After a change to how many answers tokens need."""
    pending = Answer.objects.filter(project=project, pending=True)
    settle_sentences(project, pending.values_list("token__sentence", flat=True))


class _Verdict(NamedTuple):
    tag: Tag
    state: TokenState
    settled_overlap: int


def _settle(project: Project, tokens: Sequence[TokenRow], answers: Sequence[AnswerRow]) -> None:
    verdicts = list(_verdicts(project, tokens, answers))
    _store_verdicts(verdicts)
    _mark_pending(answers, {token.id for token, verdict in verdicts if verdict.state is TokenState.FINAL})
    recount = Recount(project.id)
    changes = [
        _retag(Token(project_id=project.id, **token._asdict()), verdict.tag, recount)
        for token, verdict in verdicts
        if (verdict.tag.senses, verdict.tag.outcome) != (token.senses, token.outcome)
    ]
    if changes:
        recount.store()
        _log(project, changes)


def _verdicts(
    project: Project, tokens: Sequence[TokenRow], answers: Sequence[AnswerRow]
) -> Iterator[tuple[TokenRow, _Verdict]]:
    answers_on: defaultdict[int, list[AnswerRow]] = defaultdict(list)
    for answer in answers:
        answers_on[answer.token].append(answer)
    required, moves = required_answers(project, list(answers_on)), Moves(project)
    for _, group in groupby(tokens, key=lambda token: token.sentence_id):
        sentence = list(group)
        names = _imported_names(sentence)
        votes = [_votes(t, answers_on.get(t.id, []), required.get(t.id, 1), moves, names) for t in sentence]
        for token, said, (state, tag) in zip(sentence, votes, decide_sentence(votes), strict=True):
            overlap = said.required if state is TokenState.FINAL and len(said.answers) >= said.required else 0
            yield token, _Verdict(tag, state, overlap)


def _store_verdicts(verdicts: Iterable[tuple[TokenRow, _Verdict]]) -> None:
    """One update for all the tokens that change alike."""
    changed: defaultdict[_Verdict, list[int]] = defaultdict(list)
    for token, verdict in verdicts:
        if verdict != ((token.senses, token.outcome, token.expression), token.state, token.settled_overlap):
            changed[verdict].append(token.id)
    for (tag, state, overlap), ids in changed.items():
        update_rows(Token, ids, **tag._asdict(), state=state, settled_overlap=overlap)


def _imported_names(sentence: Sequence[TokenRow]) -> dict[str, str]:
    """Each imported expression's name, by the name that an annotation of the same tokens has."""
    spans = defaultdict(list)
    for token in sentence:
        if token.imported_expression:
            spans[token.imported_expression].append(token.id)
    return {Annotation(span=span).tag.expression: name for name, span in spans.items() if len(span) > 1}


def _votes(
    token: TokenRow, answers: Sequence[AnswerRow], required: int, moves: Moves, names: Mapping[str, str]
) -> Votes:
    def tag(answer: AnswerRow) -> Tag:
        senses, outcome, expression = answer.tag
        return Tag(moves.senses(senses, annotation=answer.annotation), outcome, names.get(expression, expression))

    imported = moves.senses(token.imported_senses, token=token.id)
    return Votes(
        imported=Tag(imported, token.imported_outcome, token.imported_expression),
        answers=[tag(answer) for answer in answers if not answer.adjudicates],
        adjudication=next((tag(answer) for answer in answers if answer.adjudicates), None),
        required=token.settled_overlap or required,
    )


def _retag(token: Token, tag: Tag, recount: Recount) -> Change:
    change = Change(
        project_id=token.project_id,
        token_id=token.id,
        old_senses=token.senses,
        old_outcome=token.outcome,
        new_senses=tag.senses,
        new_outcome=tag.outcome,
    )
    recount.remove(token)
    token.senses, token.outcome = tag.senses, tag.outcome
    recount.add(token)
    return change


def _mark_pending(answers: Sequence[AnswerRow], final_tokens: set[int]) -> None:
    for pending in (True, False):
        if ids := [a.id for a in answers if a.pending != pending and (a.token not in final_tokens) == pending]:
            update_rows(Answer, ids, pending=pending)


def _log(project: Project, changes: Sequence[Change]) -> None:
    for change in changes:
        project.log_number += 1
        change.number = project.log_number
    insert_objects(changes)
    update_rows(Project, [project.id], log_number=project.log_number)
    request_job(project, JobKind.RETRAIN)
