from collections.abc import Collection

import pytest
from django.db import connection, transaction
from django.db.models.functions import Length
from django.http import Http404

from annotator.access import get_project
from annotator.models import Project, Token
from annotator.prepared import prepared, prepared_objects
from tests.support import add_corpus, conllu


def test_it_gives_the_querysets_rows_for_any_arguments(project):
    def build(project: Project, keys: Collection[str], positions: Collection[int], after: int):
        found = Token.objects.filter(project=project, key__in=keys, position__in=positions, id__gt=after)
        return found.order_by("id").values_list("senses", "form", "is_word")

    add_corpus(project, conllu("it's/a;b 100% {x} 7", '"सोना"/c NULL a\\b,c'))
    rows = prepared(build)
    awkward = ['"सोना"', "null", "a\\b,c", ""]
    for arguments in [({"it's", "100%", "{x}", "7"}, [0, 1, 2, 3], 0), (awkward, {0, 1, 2}, 0), ([], [0], 0)]:
        assert rows(project, *arguments) == list(build(project, *arguments))
    assert rows(project, ["it's"], [0], 0) == [(("a", "b"), "it's", True)]
    assert rows(Project(id=project.id + 1), ["it's"], [0], 0) == []


def test_a_query_that_depends_on_more_than_its_arguments_is_refused(project):
    @prepared
    def by_name(project: Project):
        return Project.objects.filter(name=project.name).values_list("id")

    @prepared
    def next_one(after: int):
        return Project.objects.filter(id=after + 1).values_list("id")

    with pytest.raises(TypeError, match="any field but the id"):
        by_name(project)
    with pytest.raises(TypeError, match="as it is"):
        next_one(0)


def test_it_gives_whole_objects_with_their_annotations(project):
    @prepared_objects
    def named(name: str):
        return Project.objects.filter(name=name).annotate(letters=Length("name"))

    [found] = named(project.name)
    assert (found, found.created_at, found.letters) == (project, project.created_at, len(project.name))
    assert named("it's 100%") == []


def test_a_number_beyond_the_databases_range_finds_nothing(admin, project):
    with pytest.raises(Http404):
        get_project(admin, 10**30)


def test_it_outlives_a_rollback_and_a_lost_connection(transactional_db, project):
    @prepared
    def name_of(project: Project):
        return Project.objects.filter(id=project.id).values_list("name")

    with transaction.atomic():
        assert name_of(project) == [(project.name,)]
        transaction.set_rollback(True)
    assert name_of(project) == [(project.name,)]
    connection.close()
    assert name_of(project) == [(project.name,)]
