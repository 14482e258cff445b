from collections import Counter

import conllu as reference
import pytest
from django.urls import reverse

from annotator.models import Annotation, Document, Token
from annotator.models.curation import Correction
from annotator.queries.tallies import project_tallies
from tests.support import add_corpus, conllu, tag, tokens_of

TREE = (
    "# text = riverbanks flood often\n"
    "1\triverbanks\triverbank\tNOUN\t_\t_\t2\tnsubj\t_\tWSD=river\n"
    "2\tflood\tflood\tVERB\t_\t_\t0\troot\t_\tWSD=overflow\n"
    "3\toften\toften\tADV\t_\t_\t2\tadvmod\t_\t_\n"
)


def assert_counts_match_tokens(project):
    tokens = Token.objects.filter(project=project)
    counted = Counter()
    for tally in project_tallies(project):
        counted[tally.key, tally.headword, tally.upos, tally.sense] += tally.words
    assert counted == Counter((t.key, t.headword, t.upos, "".join(t.senses)) for t in tokens if t.is_word)
    document = Document.objects.get()
    assert (document.token_count, document.tagged_count) == (len(tokens), sum(bool(t.senses) for t in tokens))
    assert sorted(token.position for token in tokens) == list(range(len(tokens)))


def test_a_correction_keeps_the_tag(project, annotator, api):
    add_corpus(project, TREE)
    [token] = tokens_of(project, "flood")
    api(annotator, "token", "patch", {"lemma": "Deluge"}, token=token)
    token.refresh_from_db()
    assert (token.lemma, token.headword, token.upos, token.senses) == ("Deluge", "deluge", "VERB", ("overflow",))
    assert Correction.objects.get().before[0]["lemma"] == "flood"
    assert_counts_match_tokens(project)


def test_a_split_keeps_the_text_the_tree_and_the_other_tags(project, lead, api, client_of):
    add_corpus(project, TREE)
    api(lead, "split", "post", {"pieces": ["river", "banks"]}, token=tokens_of(project, "riverbanks")[0])
    export = client_of(lead).get(reverse("api:export", args=[project.id, "conllu"]))
    [sentence] = reference.parse(export.getvalue().decode())
    assert sentence.metadata["text"] == "riverbanks flood often"
    words = [(word["form"], word["head"], (word["misc"] or {}).get("WSD")) for word in sentence]
    assert words == [("river", 3, None), ("banks", None, None), ("flood", 0, "overflow"), ("often", 3, None)]
    assert Correction.objects.get().before[0]["imported_senses"] == ["river"]
    assert [flag["glosses"] for flag in api(lead, "worklist")["displaced"]] == [["river"]]
    assert_counts_match_tokens(project)


def test_a_join_flags_a_whole_expression_for_its_author_until_they_tag_again(project, annotator, teammate, api):
    add_corpus(project, conllu("give it u p"))
    give, u, p = (tokens_of(project, form)[0] for form in ("give", "u", "p"))
    tag(teammate, give, "quit", other_tokens=(u.id,))
    joined = api(annotator, "join", "post", {"following": p.id}, token=u)
    assert Annotation.objects.get().senses == ("quit",)
    assert tokens_of(project, "give")[0].senses == ()
    assert [flag["token"] for flag in api(teammate, "worklist")["displaced"]] == [joined["id"]]
    assert api(annotator, "worklist")["displaced"] == []
    tag(teammate, Token.objects.get(id=joined["id"]), "quit")
    assert api(teammate, "worklist")["displaced"] == []
    assert_counts_match_tokens(project)


@pytest.mark.parametrize("pieces", [[], ["bank"], ["ba", "nc"], ["b", "."], ["bank", ""]])
def test_pieces_that_do_not_spell_the_word_change_nothing(project, annotator, api, pieces):
    add_corpus(project, conllu("bank"))
    api(annotator, "split", "post", {"pieces": pieces}, token=tokens_of(project, "bank")[0], status=400)
    assert Token.objects.get().form == "bank"


def test_only_neighbours_join(project, annotator, api):
    add_corpus(project, conllu("one two three", "four"))
    for first, second in [("one", "three"), ("three", "four"), ("two", "one")]:
        body = {"following": tokens_of(project, second)[0].id}
        api(annotator, "join", "post", body, token=tokens_of(project, first)[0], status=409)


def test_a_save_for_a_token_that_was_split_is_a_conflict(project, annotator, api):
    add_corpus(project, conllu("riverbank"))
    [token] = tokens_of(project, "riverbank")
    api(annotator, "split", "post", {"pieces": ["river", "bank"]}, token=token)
    assert (
        "split" in api(annotator, "annotation", "put", {"senses": ["x"]}, token=token, status=409)["error"]["message"]
    )
