"""What all of the API has in common."""

import pytest
from django.core.management import call_command
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support import add_corpus, conllu


def test_the_schema_is_valid_and_complete(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/tokens/{token_id}/annotation/" in (tmp_path / "schema.yaml").read_text()


def test_the_schema_offers_multipart_only_for_files_and_names_the_formats(client_of, annotator):
    paths = client_of(annotator).get("/api/v1/schema/").json()["paths"]
    multipart = {path.split("/")[-2] for path, operations in paths.items() if "multipart/form-data" in str(operations)}
    assert multipart == {"corpora", "inventories"}
    parameters = paths["/api/v1/projects/{project_id}/export/{format_name}/"]["get"]["parameters"]
    assert "conllu" in next(one["schema"]["enum"] for one in parameters if one["name"] == "format_name")


def test_a_form_that_says_nothing_deactivates_nobody(client_of, admin, annotator):
    url, body = f"/api/v1/accounts/{annotator.id}/active/", encode_multipart(BOUNDARY, {})
    assert client_of(admin).put(url, body, MULTIPART_CONTENT).status_code == 400
    annotator.refresh_from_db()
    assert annotator.is_active


def test_the_reference_page_lists_routes_and_fields(client_of, annotator):
    page = client_of(annotator).get("/api/")
    assert "PUT tokens/{token_id}/annotation/" in page.text
    assert "<code>replaces</code>" in page.text
    assert "default-src 'self'" in page["Content-Security-Policy"]


def test_pages_of_a_list_cover_it_once(project, client_of, annotator):
    add_corpus(project, conllu(*"abcde"))
    client, url, pages = client_of(annotator), f"/api/v1/projects/{project.id}/sentences/?limit=2", []
    while url:
        page = client.get(url).json()
        pages.append("".join(sentence["text"] for sentence in page["results"]))
        url = page["next"]
    assert pages == ["ab", "cd", "e"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("projects/", "{", 400, "not valid JSON"),
        ("projects/", "[" * 100_000, 400, "not valid JSON"),
        ("projects/", "[]", 400, "dictionary"),
        ("projects/", " " * (3 << 20), 413, "2 MB"),
        ("projects/", '{"name": "A", "language": "<b>"}', 400, "language: "),
        ("projects/", '{"name": "A", "language": "hi", "overlap": 0}', 400, "overlap: "),
        ("accounts/", '{"username": "ADMIN", "password": "a long test phrase"}', 400, "taken"),
        ("projects/99999999999999999999/members/", "{}", 404, "no such project"),
        ("nowhere/", "{}", 404, "no such page"),
        ("me/", "{}", 405, "not allowed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_has_one_shape(client_of, admin, path, body, status, cause):
    response = client_of(admin).post(f"/api/v1/{path}", body, "application/json")
    assert response.status_code == status
    assert response.json()["error"]["code"]
    assert cause in response.json()["error"]["message"]
