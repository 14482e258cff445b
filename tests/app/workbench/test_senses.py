from annotator.models import Annotation
from annotator.services.projects import update_project
from tests.support import add_corpus, add_inventory, conllu, tag, tokens_of
from wsdcore.inventory import HYPERNYM

TILT = {"id": "tilt", "lemma": "bank", "upos": "NOUN", "gloss": "a slope in a turn"}


def found(api, user, query):
    return [sense["id"] for sense in api(user, "senses", data={"q": query})["results"]]


def test_search_finds_by_synonym_gloss_id_and_tagged_word(project, annotator, api):
    add_inventory(project)
    add_corpus(project, conllu("ferry/craft canoe"))
    assert found(api, annotator, "shore") == ["river"]
    assert found(api, annotator, "vessel") == ["boat"]
    assert found(api, annotator, "craft") == found(api, annotator, "ferry") == ["craft"]
    tag(annotator, tokens_of(project, "canoe")[0], "dugout")
    assert found(api, annotator, "canoe") == ["dugout"]


def test_a_pending_tag_reaches_no_one_else(project, lead, annotator, teammate, api):
    update_project(project, lead, overlap=2)
    add_inventory(project)
    add_corpus(project, conllu("canoe bank", "canoe bank"))
    reads = [
        ("senses", {"q": ""}),
        ("senses", {"q": "canoe"}),
        ("card", {"sense": "secret"}),
        ("concordance", {"word": "canoe", "tagged": True}),
        *((route, {}) for route in ("worklist", "passage", "annotations", "next", "proposals")),
    ]
    before = [api(teammate, route, data=query) for route, query in reads]
    tag(annotator, tokens_of(project, "canoe")[0], "secret")
    assert [api(teammate, route, data=query) for route, query in reads] == before
    assert found(api, annotator, "canoe") == ["secret"]


def test_a_proposal_is_listed_at_once_and_a_resend_adds_nothing(project, annotator, teammate, api, shown):
    add_corpus(project, conllu("bank"))
    assert api(annotator, "senses", "post", TILT, status=201) == api(annotator, "senses", "post", TILT, status=201)
    [token] = shown(teammate)
    assert [suggestion["id"] for suggestion in token["suggestions"]] + token["others"] == ["tilt"]
    assert found(api, teammate, "slope") == ["tilt"]
    assert api(teammate, "card", data={"sense": "tilt"})["status"] == "proposed"


def test_a_proposal_never_takes_over_a_sense(project, annotator, teammate, api):
    add_inventory(project)
    api(annotator, "senses", "post", TILT | {"id": "river"}, status=409)
    api(annotator, "senses", "post", TILT | {"gloss": "two\nlines"}, status=400)
    api(annotator, "senses", "post", TILT | {"author": teammate.id}, status=403)
    assert not project.proposals.exists()


def test_tags_follow_a_merge_even_from_an_outbox(project, lead, annotator, api, shown):
    add_inventory(project)
    add_corpus(project, conllu("bank bank"))
    early, late = tokens_of(project, "bank")
    proposal = api(annotator, "senses", "post", TILT, status=201)["id"]
    tag(annotator, early, "tilt")
    api(lead, "proposal", "patch", {"merge_into": "nowhere"}, proposal_id=proposal, status=400)
    assert api(lead, "proposal", "patch", {"merge_into": "river"}, proposal_id=proposal)["state"] == "merged"
    tag(annotator, late, "tilt")
    for token in shown(annotator):
        assert token["mine"]["senses"] == token["final"]["senses"] == ["river"]
        assert "tilt" not in [suggestion["id"] for suggestion in token["suggestions"]] + token["others"]
    assert found(api, annotator, "slope") == ["river"]
    assert [annotation.senses for annotation in Annotation.objects.all()] == [("tilt",), ("tilt",)]


def test_a_card_climbs_to_broader_senses_and_survives_a_cycle(project, annotator, api):
    add_inventory(project)
    senses = project.inventories.get().senses
    senses.filter(identifier="boat").update(relations=[[HYPERNYM, "money"]])
    senses.filter(identifier="money").update(relations=[["antonym", "river"], [HYPERNYM, "boat"]])
    assert [sense["id"] for sense in api(annotator, "card", data={"sense": "boat"})["broader"]] == ["money"]


def test_expressions_are_offered_within_a_clause(project, annotator, shown):
    add_inventory(project, "lemma\tupos\tsense_id\tdefinition\ngive_up\tVERB\tquit\tto stop trying\n")
    add_corpus(project, conllu("Give it up", "give one two three four up", "up give"))
    offered = [(token["form"], token["expressions"][0]["senses"]) for token in shown(annotator) if token["expressions"]]
    assert offered == [("Give", ["quit"]), ("up", ["quit"])]
