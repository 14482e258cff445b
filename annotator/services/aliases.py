"""Tags that were stored under another name of their sense, such as a sense key, before its inventory came."""

from functools import lru_cache

from django.db import connection

from annotator.models import Annotation, Project, Purpose, TextBlock, Token
from annotator.models.fields import SENSE_SEPARATOR
from annotator.queries.batching import batches
from annotator.queries.inventories import SenseNames, sense_names
from annotator.queries.moves import standing_moves
from annotator.queries.sentences import project_sentences, ready_corpora
from annotator.services.locking import locked
from annotator.services.tallies import Recount
from annotator.services.training import revise_project
from wsdcore.records import Progress

SENTENCES_PER_TRANSACTION = 100


def resolve_stored_tags(project: Project, progress: Progress) -> None:
    """Give each the id that the inventory lists. The sense stays the same, so nothing goes into history."""
    names = sense_names(project)
    if not names.has_other_names():
        return
    _resolve_moves(project, names)
    sentence_ids = list(project_sentences(project).values_list("id", flat=True))
    renamed = _resolve_blocks(project, names)
    for number, ids in enumerate(batches(sentence_ids, SENTENCES_PER_TRANSACTION)):
        if _has_aliases(ids, names):
            with locked(project):
                _resolve_sentences(project, ids, names)
            renamed = True
        progress(number * SENTENCES_PER_TRANSACTION / len(sentence_ids))
    if renamed:
        with locked(project):
            revise_project(project, retire_snapshots=True)


def _resolve_moves(project: Project, names: SenseNames) -> None:
    """Or a merge or a retag would no longer find its tags."""
    for move in standing_moves(project):
        move.source, move.target = names.resolve(move.source), names.resolve(move.target)
        move.save(update_fields=["source", "target"])


def _has_aliases(sentence_ids: list[int], names: SenseNames) -> bool:
    imported = Token.objects.filter(sentence__in=sentence_ids).values_list("imported_senses", flat=True)
    answered = Annotation.objects.filter(token__sentence__in=sentence_ids).values_list("senses", flat=True)
    return any(names.resolve_tag(senses) != senses for senses in {*imported, *answered})


def _resolve_sentences(project: Project, sentence_ids: list[int], names: SenseNames) -> None:
    resolve, recount, rows = lru_cache(maxsize=None)(names.resolve_tag), Recount(project.id), []
    for token in Token.objects.filter(sentence__in=sentence_ids).exclude(imported_senses=(), senses=()):
        imported, final = resolve(token.imported_senses), resolve(token.senses)
        if (imported, final) != (token.imported_senses, token.senses):
            recount.remove(token)
            token.senses = final
            recount.add(token)
            rows.append((SENSE_SEPARATOR.join(imported), SENSE_SEPARATOR.join(final), token.id))
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Token._meta.db_table} SET imported_senses = %s, senses = %s WHERE id = %s", rows)
    recount.store()
    annotations = Annotation.objects.filter(token__sentence__in=sentence_ids)
    for senses in set(annotations.values_list("senses", flat=True)):
        if resolve(senses) != senses:
            annotations.filter(senses=senses).update(senses=resolve(senses))


def _resolve_blocks(project: Project, names: SenseNames) -> bool:
    blocks, renamed = TextBlock.objects.filter(corpus__in=ready_corpora(project, Purpose.BACKGROUND)), False
    for block_id in list(blocks.values_list("id", flat=True)):
        for old in blocks.filter(id=block_id).values_list("sentences", flat=True):
            new = [
                [name, document, [[*word, list(names.resolve_tag(senses)), group] for *word, senses, group in tokens]]
                for name, document, tokens in old
            ]
            if new != old:
                renamed = bool(blocks.filter(id=block_id).update(sentences=new)) or renamed
    return renamed
