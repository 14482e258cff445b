import sqlite3
from contextlib import contextmanager
from random import Random

from django.db import connection

from annotator.models import Project, Token
from annotator.queries.rated_items import rated_items
from tests.support import add_corpus, conllu, tag


@contextmanager
def few_parameters():
    """SQLite takes 32,766 unless it was built for more."""
    if connection.vendor != "sqlite":
        yield
        return
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 200)
    try:
        yield
    finally:
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)


def test_the_kept_items_are_those_of_a_fresh_reading(project, lead, annotator, teammate):
    add_corpus(project, conllu("the bank/river closed", "a bank boat"))
    Project.objects.update(overlap=2)
    project.refresh_from_db()
    chance, tokens, sizes = Random(1), list(Token.objects.order_by("id")), set()
    for step in range(1, 60):
        place = chance.randrange(len(tokens))
        tag(
            chance.choice([lead, annotator, teammate]),
            tokens[place],
            *chance.choice([["money"], ["money"], ["river"], []]),
            other_tokens=(tokens[place + 1].id,) if place % 3 == 0 and chance.random() < 0.5 else (),
            adjudicates=chance.random() < 0.1,
        )
        kept = rated_items(project)
        assert kept == rated_items(Project(id=project.id, revision=project.revision + step))
        sizes.add(len(kept))
    assert len(sizes) > 3


def test_saves_in_long_sentences_stay_within_sqlites_limit_on_parameters(project, annotator, teammate):
    add_corpus(project, conllu("bank" + " word" * 300))
    Project.objects.update(overlap=2)
    project.refresh_from_db()
    assert not rated_items(project)
    for user in (annotator, teammate):
        tag(user, Token.objects.get(form="bank"), "money")
    with few_parameters():
        assert len(rated_items(project)) == 1
