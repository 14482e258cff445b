import pytest
from django.test import Client

from annotator.models import ApiKey, Project, User
from annotator.queries.coverage import overall_coverage
from annotator.services.accounts import create_api_key, create_user, setup_code
from annotator.services.login_limit import MAX_FAILURES_PER_ACCOUNT
from tests.support import PASSWORD, run_jobs

NEW_ADMIN = {"username": "प्रबंधक", "password1": PASSWORD, "password2": PASSWORD}


def log_in(client, name, password=PASSWORD, **meta):
    return client.post("/login/", {"username": name, "password": password}, **meta)


def test_the_setup_link_works_once_and_offers_a_demo(db, client):
    link = f"/setup/{setup_code()}/"
    assert client.get("/setup/guess/").status_code == 404
    assert client.post(link, {**NEW_ADMIN, "demo": "on"}, follow=True).status_code == 200
    assert Client().post(link, {**NEW_ADMIN, "username": "second"}).status_code == 404
    assert User.objects.get().is_admin
    run_jobs()
    coverage = overall_coverage(Project.objects.get(name__contains="model-labelled"))
    assert 0 < coverage["tagged"] < coverage["words"]


def test_a_name_in_another_case_logs_in(client, annotator):
    assert log_in(client, "Annotator").status_code == 302


def test_guessing_is_cut_off_for_that_address_only(client, annotator):
    for _ in range(MAX_FAILURES_PER_ACCOUNT):
        log_in(client, "annotator", "wrong")
    assert "Too many wrong passwords" in log_in(client, "ANNOTATOR").text
    assert log_in(client, "annotator", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_an_account_made_for_a_token_has_no_password(db, client):
    create_user("script", None)
    assert log_in(client, "script", "").status_code == log_in(client, "script").status_code == 200


def test_an_expired_login_is_never_swapped_into_a_fragment(db, client):
    response = client.get(
        "/workers/", headers={"HX-Request": "true", "HX-Current-URL": "http://testserver/projects/1/"}
    )
    assert response["HX-Redirect"] == "/login/?next=%2Fprojects%2F1%2F"


def test_a_token_is_stored_hashed_and_ends_when_revoked(client, client_of, annotator):
    made = client_of(annotator).post("/api/v1/me/api-tokens/", {"name": "script"}, "application/json").json()
    bearer = {"Authorization": f"Bearer {made['token']}"}
    assert made["token"] not in str(ApiKey.objects.values().get())
    assert client.get("/api/v1/me/", headers=bearer).json()["username"] == "annotator"
    client.delete(f"/api/v1/me/api-tokens/{made['id']}/", headers=bearer)
    assert client.get("/api/v1/me/", headers=bearer).status_code == 401


def test_nobody_revokes_another_persons_token(client_of, annotator, admin):
    key, _ = create_api_key(annotator, "script")
    assert client_of(admin).delete(f"/api/v1/me/api-tokens/{key.id}/").status_code == 404


def test_a_deactivated_account_loses_its_tokens(client, annotator):
    _, secret = create_api_key(annotator, "script")
    User.objects.update(is_active=False)
    assert client.get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).status_code == 401


def test_the_browsers_login_needs_the_csrf_token(admin):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin)
    assert client.post("/api/v1/projects/", {"name": "A", "language": "hi"}, "application/json").status_code == 403


def test_only_an_admin_names_a_new_encoder(project, client_of, lead, admin):
    def choose(user):
        return client_of(user).patch(f"/api/v1/projects/{project.id}/", {"encoder": "a/b"}, "application/json")

    assert [choose(user).status_code for user in (lead, admin, lead)] == [403, 200, 200]


@pytest.mark.parametrize(
    ("language", "direction"), [("hi", "ltr"), ("ur", "rtl"), ("pa-Arab", "rtl"), ("sd-Deva", "ltr")]
)
def test_direction_follows_language_and_script(language, direction):
    assert Project(language=language).direction == direction
