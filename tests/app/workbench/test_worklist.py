import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotator.queries import teaching
from annotator.services.assignments import assign, assign_tokens
from annotator.services.projects import update_project
from tests.support import add_corpus, add_inventory, conllu, run_jobs, tag, tokens_of


def analysed(*words):
    """One sentence, from words such as "on/ADP" and "on/ADP/non-content-word"."""
    rows = [[*word.split("/"), ""] for word in words]
    return "".join(
        f"{n}\t{form}\t{form}\t{upos}\t_\t_\t_\t_\t_\t{f'WSD={sense}' if sense else '_'}\n"
        for n, (form, upos, sense, *_) in enumerate(rows, 1)
    )


def open_forms(tokens):
    return [token["form"] for token in tokens if not (token["skip"] or token["final"] or token["mine"])]


def test_function_words_are_skipped_unless_the_inventory_lists_them(project, annotator, shown):
    add_inventory(project, "lemma\tupos\tsense_id\tdefinition\nover\tADP\tabove\thigher than\n")
    add_corpus(project, analysed("the/DET", "over/ADP", "on/ADP", "unlisted/NOUN"))
    assert open_forms(shown(annotator)) == ["over", "unlisted"]


def test_tags_teach_which_parts_of_speech_need_none(project, annotator, shown):
    numbers = [f"{n}/NUM/non-content-word" for n in range(20)]
    prepositions = [f"p{n}/ADP/place" for n in range(20)]
    add_corpus(project, analysed(*numbers, *prepositions, "99/NUM", "under/ADP"))
    assert open_forms(shown(annotator)) == ["under"]


def test_words_of_no_class_are_skipped_where_a_large_corpus_leaves_them_blank(project, annotator, shown):
    add_corpus(project, analysed(*["the/X"] * 20, "runs/VERB"))
    assert "the" in open_forms(shown(annotator))
    add_corpus(project, analysed(*["bank/NOUN/money"] * 1000))
    assert open_forms(shown(annotator)) == ["runs"]


def test_one_persons_pending_tag_teaches_only_their_own_skipping(project, lead, annotator, teammate, shown):
    update_project(project, lead, overlap=2)
    add_corpus(project, conllu("the boat", "the bank"))
    tag(annotator, tokens_of(project, "the")[0], outcome="no-tag")
    assert open_forms(shown(annotator)) == ["boat", "bank"]
    assert open_forms(shown(teammate)) == ["the", "boat", "the", "bank"]


def test_a_slip_on_a_listed_word_hides_none_of_its_occurrences(project, annotator, shown):
    add_inventory(project)
    add_corpus(project, conllu("bank", "bank"))
    tag(annotator, tokens_of(project, "bank")[0], outcome="no-tag")
    assert open_forms(shown(annotator)) == ["bank"]


def test_next_and_resume_pass_over_what_needs_no_answer(project, annotator, teammate, api):
    add_corpus(project, conllu("first second the/non-content-word", *["done/x the ."] * 120, "last"))
    first, second, last = (tokens_of(project, form)[0] for form in ("first", "second", "last"))
    assert api(annotator, "next", data={"after": second.id}) == {"token": last.id}
    assert api(annotator, "next", data={"after": last.id}) == {"token": None}
    tag(annotator, second, "x")
    assert api(annotator, "worklist")["resume"] == last.id
    assert api(teammate, "worklist")["resume"] == first.id
    tag(annotator, last, "x")
    assert api(annotator, "worklist")["resume"] == first.id


def test_ambiguous_words_with_few_tags_teach_most(project, annotator, api):
    add_inventory(project)
    add_corpus(
        project, conllu(*["boat"] * 9, *["bank"] * 4, *["rare/x"] * 9, *["rare"] * 5, "the/non-content-word the")
    )
    assert [row["word"] for row in api(annotator, "worklist")["words"]] == ["bank", "rare", "boat"]


def test_the_words_listed_are_those_that_each_person_is_given(project, lead, annotator, teammate, api):
    documents = {"one": "bank bank boat", "two": "bank boat shore shore", "three": "bank oar"}
    add_corpus(project, "".join(f"# newdoc id = {name}\n{conllu(text)}" for name, text in documents.items()))
    banks = tokens_of(project, "bank")
    work = {"users": ["annotator"], "documents": [banks[0].document_id], "lemmas": ["boat"]}
    api(lead, "assignments", "post", work, status=201)
    assign_tokens(project, {"chosen": [banks[0].id, tokens_of(project, "oar")[0].id]}, [annotator])

    def listed(user):
        words = {row["word"]: row["untagged"] for row in api(user, "worklist")["words"]}
        assert words == {word: len(api(user, "concordance", data={"word": word})["hits"]) for word in words}
        return words

    assert listed(annotator) == {"bank": 2, "boat": 2, "oar": 1}
    assert listed(teammate) == {"bank": 2, "shore": 2}
    assert listed(lead) == {"bank": 4, "boat": 2, "shore": 2, "oar": 1}
    update_project(project, lead, overlap=2)
    tag(annotator, banks[0], "money")
    tag(annotator, banks[3], "money")
    tag(teammate, banks[3], "river")
    assert [listed(user)["bank"] for user in (annotator, teammate, lead)] == [1, 1, 3]


@pytest.mark.parametrize("holds_it", [True, False])
def test_much_text_is_sampled_unless_the_list_would_be_short(project, annotator, teammate, api, monkeypatch, holds_it):
    text = conllu("bank boat one", "bank boat two", "bank boat", "bank boat")
    add_corpus(project, f"# newdoc id = long\n{text}# newdoc id = other\n{conllu('bank oar')}")
    long, other = (tokens_of(project, form)[0].document_id for form in ("boat", "oar"))
    assign(project, [teammate], documents=[other])
    if holds_it:
        assign(project, [annotator], documents=[long])
    monkeypatch.setattr(teaching, "SAMPLED_SENTENCES", 2)

    def counts(length):
        monkeypatch.setattr(teaching, "TEACHING_WORDS", length)
        rows = api(annotator, "worklist")["words"]
        return [row["untagged"] for row in rows], {row["estimated"] for row in rows}

    assert counts(3) == ([4, 4, 2], {True})
    assert counts(4) == ([4, 4, 1, 1], {False})


def test_other_peoples_documents_are_passed_over_unread(project, lead, annotator, teammate, api):
    add_corpus(project, f"# newdoc id = long\n{conllu(*['bank'] * 120)}# newdoc id = last\n{conllu('oar')}")
    [oar] = tokens_of(project, "oar")
    assign(project, [lead], documents=[tokens_of(project, "bank")[0].document_id])

    def readings_of_tokens(user):
        with CaptureQueriesContext(connection) as queries:
            assert api(user, "next") == {"token": oar.id}
        return sum('"is_word"' in query["sql"] for query in queries)

    assert readings_of_tokens(teammate) == 1
    assign(project, [annotator], documents=[oar.document_id])
    assert readings_of_tokens(annotator) == 1


def test_the_concordance_comes_in_pages(project, annotator, api):
    add_corpus(project, conllu("Bank/money", *["bank and bank"] * 60))
    first = api(annotator, "concordance", data={"word": "BANK"})
    rest = api(annotator, "concordance", data={"word": "bank", "after": first["next"]})
    assert first["hits"] + rest["hits"] == [token.id for token in tokens_of(project, "bank")]
    assert (first["remaining"], rest["next"]) == (20, None)
    assert api(annotator, "concordance", data={"word": "bank", "tagged": True})["remaining"] == 21


def test_a_word_in_the_sway_sample_comes_unranked(project, lead, annotator, api, shown):
    add_inventory(project)
    add_corpus(project, conllu("bank"))
    update_project(project, lead, unranked_percent=100)
    [token] = shown(annotator)
    assert token["hidden"]
    assert {(s["probability"], s["reason"]) for s in token["suggestions"]} == {(None, "")}
    assert api(annotator, "suggestions", token=tokens_of(project, "bank")[0])["senses"] == token["suggestions"]


def test_query_counts_stay_flat_as_rows_double(project, annotator, client_of):
    add_inventory(project)
    client = client_of(annotator)
    routes = ["worklist", "recent", "tagging", "card", "api:passage", "api:concordance", "api:senses"]

    def counts():
        add_corpus(project, conllu(*["bank/money bank boat"] * 4))
        for token in tokens_of(project, "boat"):
            tag(annotator, token, "boat")
        run_jobs()
        query, found = {"word": "bank", "sense": "money", "q": "bank", "count": 50}, []
        for route in routes:
            client.get(reverse(route, args=[project.id]), query)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(reverse(route, args=[project.id]), query).status_code == 200
            found.append(len(queries))
        return found

    assert counts() == counts()
