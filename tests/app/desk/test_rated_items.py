from random import Random

from annotator.models import Project, Token
from annotator.queries.rated_items import rated_items
from tests.support import add_corpus, conllu, tag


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
