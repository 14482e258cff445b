import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from annotator.models import Annotation, Change
from annotator.queries.agreement import TABLES
from annotator.queries.breakdowns import BREAKDOWNS
from annotator.services.accounts import create_user
from annotator.services.assignments import assign
from annotator.services.moves import move_sense
from annotator.services.people import invite
from annotator.services.projects import set_member
from tests.support import add_corpus, add_inventory, conllu, tag, tokens_of

ANALYSED = """# newdoc id = one
1\tBanks\tbank\tNOUN\t_\t_\t_\t_\t_\tWSD=money
2\tof\tof\tADP\t_\t_\t_\t_\t_\t_
3\tgold\tgold\tNOUN\t_\t_\t_\t_\t_\t_
4\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_

# newdoc id = two
1\tbank\tbank\tNOUN\t_\t_\t_\t_\t_\tWSD=money;boat
2\tof\tof\tADP\t_\t_\t_\t_\t_\t_
3\tbanks\tbank\tNOUN\t_\t_\t_\t_\t_\t_
4\tSava\tSava\tPROPN\t_\t_\t_\t_\t_\t_

"""


def test_every_table_counts_what_a_person_would(project, annotator, api):
    add_inventory(project)
    add_corpus(project, ANALYSED)
    tag(annotator, tokens_of(project, "Sava")[0], outcome="name")

    def rows(table, *columns, **query):
        return [tuple(row[column] for column in columns) for row in api("coverage-table", table, **query)["results"]]

    figures = {"tokens": 8, "words": 7, "tagged": 2, "done": 3, "skipped": 2, "left": 2}
    assert figures.items() <= api("coverage").items()
    assert rows("corpora", "words", "tagged", "done") == [(7, 2, 3)]
    assert rows("documents", "document", "words", "done") == [("one", 3, 1), ("two", 4, 2)]
    assert rows("parts-of-speech", "upos", "words", "done") == [("NOUN", 4, 2), ("ADP", 2, 0), ("PROPN", 1, 1)]
    assert rows("lemmas", "lemma", "words", "tagged", upos="NOUN") == [("bank", 3, 2), ("gold", 1, 0)]
    assert rows("lemmas", "lemma", limit=1, page=2) == [("of",)]
    assert rows("senses", "sense", "tags", "gloss")[0] == ("money", 2, "a firm that keeps money")
    assert rows("annotators", "user", "tokens") == [("annotator", 1)]
    assert rows("unused-senses", "sense", "lemma", "words") == [("river", "bank", 3)]
    assert rows("unlisted-words", "lemma", "words") == [("gold", 1)]
    assert [word["form"] for word in api("coverage-words", sense="money")["results"]] == ["Banks", "bank"]


def test_pace_leaves_out_breaks_and_projects_a_finish(project, annotator, banks, api):
    start = timezone.now().replace(hour=9, minute=8) - timedelta(days=1)
    for token, minutes in zip(banks, (0, 4, 60, 62), strict=True):
        saved = tag(annotator, token, "money")
        Annotation.objects.filter(id=saved.id).update(created_at=start + timedelta(minutes=minutes))
    Change.objects.update(created_at=start)
    found = api("coverage")
    # Four tags in six active minutes. Four words in two days, with ten to go.
    assert (found["per_hour"], found["annotators"][0]["hours"], found["left"]) == (40, 0.1, 10)
    assert found["finish"] == str(timezone.localdate() + timedelta(days=5))
    assert found["days"] == [{"day": str(start.date()), "gained": 4, "done": 4}]


def test_a_withdrawn_tag_is_no_progress(annotator, banks, api):
    tag(annotator, banks[0], "money")
    tag(annotator, banks[0])
    found = api("coverage")
    assert (found["done"], found["days"][0]["gained"], found["finish"], found["annotators"]) == (0, 0, None, [])


@pytest.mark.parametrize("formula", ["=1+1", "+a1", "-a1", "@sum(a1)"])
def test_text_in_a_download_cannot_become_a_formula(project, annotator, teammate, blind, api, formula):
    add_corpus(project, f"# newdoc id = {formula}\n" + conllu(f"{formula}/{formula} {formula}"))
    tag(annotator, tokens_of(project, formula)[1], formula)
    tag(teammate, tokens_of(project, formula)[1], "other")
    downloads = [api("coverage-csv", table) for table in ("documents", "lemmas", "senses")]
    for text in [*downloads, api("agreement-csv", "lemmas"), api("agreement-csv", "confusions")]:
        cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
        assert f"'{formula}" in cells
        assert formula not in cells


def test_bad_addresses_are_refused(project, lead, client_of, api):
    api("coverage-table", "nothing", status=404)
    api("coverage-table", "lemmas", status=400, page=0)
    page = reverse("coverage-table", args=[project.id, "lemmas"])
    assert [client_of(lead).get(page, query).status_code for query in ({"page": "x"}, {"upos": "\0"})] == [404, 404]


def test_query_counts_stay_flat_as_rows_double(project, lead, annotator, teammate, client_of):
    routes = ["coverage", "coverage-words", "people", "assignments", "assign", "quality", "adjudication", "checks"]
    routes += ["moves", "model", "my-work", "api:disputes", "api:assignments", "api:agreement", "api:moves"]
    urls = [reverse(route, args=[project.id]) for route in routes]
    urls += [reverse("coverage-table", args=[project.id, table]) for table in BREAKDOWNS]
    urls += [reverse("agreement-table", args=[project.id, table]) for table in TABLES]
    client = client_of(lead)

    def queries_after_adding(word):
        add_corpus(project, conllu(f"{word} {word} {word} {word}/{word}.old {word}/{word}.1"), name=f"{word}.conllu")
        newcomer = create_user(word, None)
        set_member(project, word, "annotator")
        invite(project, lead, "annotator")
        assign(project, [lead, annotator], lemmas=[word])
        for token, other in zip(tokens_of(project, word), (f"{word}.1", f"{word}.2"), strict=False):
            tag(newcomer, token, f"{word}.1")
            tag(teammate, token, other)
        move_sense(project, lead, f"{word}.old", f"{word}.1", merges=True)
        counts = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts[url] = len(queries)
        return counts

    add_inventory(project)
    assert queries_after_adding("bank") == queries_after_adding("shore")
