"""Correcting tokens. The sentence's text never changes, and nor do the ids and tags of its other tokens."""

from collections.abc import Sequence
from typing import Any

import regex
from django.db.models import F
from django.utils.translation import gettext as _

from annotator.errors import Conflict, Refused
from annotator.models import Answer, Corpus, Project, Token, User
from annotator.models.curation import Correction, Flag, GoneToken
from annotator.services.final_tags import settle_sentences
from annotator.services.locking import locked
from annotator.services.tallies import Recount
from annotator.services.training import revise_project
from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.keys import is_word, lookup_key

_IMPORTED = ("imported_senses", "imported_outcome", "imported_expression")
_RECORDED = ("id", "form", "lemma", "upos", "space_after", "extra", *_IMPORTED)


def correct_token(token: Token, author: User, lemma: str | None = None, upos: str | None = None) -> Token:
    with locked(token.project) as project:
        token = _as_it_now_is(token)
        before, recount = _recorded([token]), Recount(project.id)
        recount.remove(token)
        token.lemma = token.lemma if lemma is None else lemma
        token.upos = token.upos if upos is None else upos
        token.headword = lookup_key(token.lemma or token.form)
        if _recorded([token]) != before:
            token.save(update_fields=["lemma", "upos", "headword"])
            recount.add(token)
            recount.store()
            _record(project, author, before, [token])
            # How many answers a word needs can depend on its lemma.
            settle_sentences(project, [token.sentence_id])
    return token


def split_token(token: Token, author: User, pieces: Sequence[str]) -> Token:
    """Cut a token into pieces that spell it, and return the first."""
    with locked(token.project) as project:
        token = _as_it_now_is(token)
        spelt = regex.fullmatch(r"(\s*)".join(map(regex.escape, pieces)), token.form)
        if len(pieces) < 2 or spelt is None:
            raise Refused(_("The pieces must spell “%(form)s” exactly: add only spaces.") % {"form": token.form})
        if Token.objects.filter(sentence=token.sentence_id).count() + len(pieces) - 1 > MAX_SENTENCE_TOKENS:
            raise Refused(_("A sentence has at most %(limit)d tokens.") % {"limit": MAX_SENTENCE_TOKENS})
        return _replace(project, author, [token], list(zip(pieces, [*spelt.groups(), token.space_after], strict=True)))


def join_tokens(token: Token, author: User, following_id: int) -> Token:
    """Join a token with the next, which the caller names so that a stale request joins nothing else."""
    with locked(token.project) as project:
        token = _as_it_now_is(token)
        following = Token.objects.filter(
            id=following_id, sentence=token.sentence_id, position=token.position + 1
        ).first()
        if following is None:
            raise Conflict(_("A word can be joined only with the one that now follows it in its sentence."))
        form = token.form + regex.sub(r"\s", " ", token.space_after) + following.form
        return _replace(project, author, [token, following], [(form, following.space_after)])


def _as_it_now_is(token: Token) -> Token:
    for current in Token.objects.filter(id=token.id):
        return current
    raise Conflict(_("This word is no longer there: it was split, joined or deleted."))


def _replace(project: Project, author: User, old: list[Token], spellings: Sequence[tuple[str, str]]) -> Token:
    first, before, growth = old[0], _recorded(old), len(spellings) - len(old)
    later = Token.objects.filter(sentence=first.sentence_id, position__gt=old[-1].position)
    later.update(position=F("position") + growth)
    new = Token.objects.bulk_create(_successor(old, offset, *spelling) for offset, spelling in enumerate(spellings))
    _displace_tags(old, next((token for token in new if token.is_word), new[0]), _record(project, author, before, new))
    recount = Recount(project.id)
    for token in old:
        recount.remove(token)
    for token in new:
        recount.add(token)
    recount.store()
    GoneToken.objects.bulk_create(GoneToken(token=token.id, project=project) for token in old)
    Token.objects.filter(id__in=[token.id for token in old]).delete()
    Corpus.objects.filter(id=first.corpus_id).update(token_count=F("token_count") + growth)
    settle_sentences(project, [first.sentence_id])
    return new[0]


def _successor(old: Sequence[Token], offset: int, form: str, space_after: str) -> Token:
    first = old[0]
    # Within one imported expression, the words' borders change nothing of what was said.
    inherits = first.imported_expression and all(token.imported_tag == first.imported_tag for token in old)
    return Token(
        project_id=first.project_id,
        corpus_id=first.corpus_id,
        document_id=first.document_id,
        sentence_id=first.sentence_id,
        position=first.position + offset,
        form=form,
        space_after=space_after,
        # The first piece takes over the word's place in a dependency tree.
        extra="" if offset else first.extra,
        key=lookup_key(form),
        headword=lookup_key(form),
        is_word=is_word(form),
        **{name: getattr(first, name) for name in _IMPORTED if inherits},
    )


def _displace_tags(old: Sequence[Token], successor: Token, correction: Correction) -> None:
    """Annotations on these tokens stand no longer. They stay in history, and are flagged for their authors."""
    annotations = set(Answer.objects.filter(token__in=old).values_list("annotation", flat=True))
    Answer.objects.filter(annotation__in=annotations).delete()
    Flag.objects.filter(token__in=old).update(token=successor)
    Flag.objects.bulk_create(Flag(annotation_id=annotation, token=successor) for annotation in sorted(annotations))
    if not successor.imported_tag and any(token.imported_senses for token in old):
        Flag.objects.create(correction=correction, token=successor)


def _recorded(tokens: Sequence[Token]) -> list[dict[str, Any]]:
    return [{name: getattr(token, name) for name in _RECORDED} for token in tokens]


def _record(project: Project, author: User, before: list[dict[str, Any]], new: Sequence[Token]) -> Correction:
    revise_project(project)
    return Correction.objects.create(sentence_id=new[0].sentence_id, author=author, before=before, after=_recorded(new))
