from collections.abc import Collection

import pytest

from annotator.models import Project, Token
from annotator.queries.prepared import prepared
from tests.support import add_corpus, conllu


def test_it_gives_the_querysets_rows_for_any_arguments(project):
    def build(project: Project, keys: Collection[str], positions: Collection[int], after: int):
        found = Token.objects.filter(project=project, key__in=keys, position__in=positions, id__gt=after)
        return found.order_by("id").values_list("senses", "form", "is_word")

    add_corpus(project, conllu("it's/a;b 100% {x} 7", '"सोना"/c NULL'))
    rows = prepared(build)
    for arguments in [({"it's", "100%", "{x}", "7"}, [0, 1, 2, 3], 0), (['"सोना"', "null"], {0}, 0), ([], [0], 0)]:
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
