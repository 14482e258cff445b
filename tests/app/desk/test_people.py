from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotator.models import Member, Token, User
from annotator.models.projects import Invitation
from annotator.services.accounts import create_api_key, create_user
from annotator.services.assignments import assign
from annotator.services.projects import set_member
from tests.support import PASSWORD, tag

NEW = "another long phrase"


def sign_up(link, name):
    return Client().post(link, {"username": name, "password1": NEW, "password2": NEW})


def reset(link):
    return Client().post(link, {"new_password1": NEW, "new_password2": NEW})


@pytest.fixture
def manage(client_of):
    """Try both actions through the API and the pages, and give the statuses."""

    def attempt(manager, account):
        client, off = client_of(manager), {"is_active": False}
        return {
            client.post(reverse("api:reset-link", args=[account.id])).status_code,
            client.post(reverse("reset-link", args=[account.id])).status_code,
            client.put(reverse("api:active", args=[account.id]), off, content_type="application/json").status_code,
            client.post(reverse("set-active", args=[account.id])).status_code,
        }

    return attempt


def test_an_invitation_lets_one_person_in(project, api):
    link = api("invitations", method="post", role="lead")["link"]
    assert sign_up(link, "LEAD").status_code == 200  # The name is taken, and the link is not used up.
    assert sign_up(link, "newcomer").status_code == 302
    assert sign_up(link, "latecomer").status_code == 404
    assert dict(project.members.values_list("user__username", "role")) == {"lead": "lead", "newcomer": "lead"}
    assert not User.objects.filter(is_admin=True).exists()


def test_an_existing_account_joins_by_asking_and_is_never_demoted(project, lead, outsider, client_of, api):
    link = api("invitations", method="post")["link"]
    client_of(outsider).get(link)
    assert not project.members.filter(user=outsider).exists()
    client_of(outsider).post(link)
    client_of(lead).post(api("invitations", method="post")["link"])
    assert dict(project.members.values_list("user__username", "role")) == {"lead": "lead", "outsider": "annotator"}


@pytest.mark.parametrize("cause", ["withdrawn", "expired", "maker demoted"])
def test_an_invitation_stops_working(project, api, cause):
    made = api("invitations", method="post")
    if cause == "withdrawn":
        api("invitation", made["id"], method="delete")
    elif cause == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        set_member(project, "lead", "annotator")
    assert sign_up(made["link"], "newcomer").status_code == 404


def test_a_reset_link_works_once_and_ends_other_ways_in(lead, annotator, client_of):
    old_login, key = client_of(annotator), create_api_key(annotator, "script")[1]
    link = client_of(lead).post(reverse("api:reset-link", args=[annotator.id])).json()["link"]
    assert Client().login(username="annotator", password=PASSWORD)
    assert (reset(link).status_code, reset(link).status_code) == (302, 404)
    assert Client().login(username="annotator", password=NEW)
    assert old_login.get(reverse("api:me")).status_code == 401
    assert Client().get(reverse("api:me"), headers={"Authorization": f"Bearer {key}"}).status_code == 401


def test_a_lead_cannot_take_over_an_admin_or_someone_in_another_project(project, lead, admin, outsider, manage):
    assert manage(lead, outsider) == manage(lead, create_user("loner", PASSWORD)) == {404}
    for user in (admin, outsider):
        set_member(project, user.username, "annotator")
    assert manage(lead, admin) == manage(lead, outsider) == manage(lead, lead) == {403}
    set_member(outsider.memberships.first().project, "lead", "annotator")
    assert manage(lead, outsider) == {403}
    assert not User.objects.filter(is_active=False).exists()
    assert manage(admin, outsider) == {200, 201, 302}


@pytest.mark.parametrize("change", ["joins elsewhere", "becomes admin"])
def test_a_reset_link_dies_when_the_account_gains_more(lead, annotator, outsider, client_of, change):
    link = client_of(lead).post(reverse("api:reset-link", args=[annotator.id])).json()["link"]
    if change == "joins elsewhere":
        set_member(outsider.memberships.get().project, "annotator", "annotator")
    else:
        User.objects.filter(id=annotator.id).update(is_admin=True)
    assert reset(link).status_code == 404


@pytest.mark.parametrize("how", ["deactivate", "remove"])
def test_someone_who_leaves_keeps_their_tags_and_frees_their_work(
    project, lead, annotator, teammate, banks, client_of, api, how
):
    assign(project, [annotator], lemmas=["bank"])
    tag(annotator, banks[0], "money")
    theirs = client_of(annotator)
    if how == "deactivate":
        client_of(lead).post(reverse("set-active", args=[annotator.id]), {"next": "https://example.com/"})
    else:
        api("member", Member.objects.get(user=annotator).id, method="delete")
    assert theirs.get(reverse("api:project", args=[project.id])).status_code in (401, 404)
    assert Token.objects.get(id=banks[0].id).senses == ("money",)
    assert api("coverage")["annotators"][0]["user"] == "annotator"
    assert api("my-work", method="post", user=teammate)["name"] == "bank"


def test_the_people_page_adds_accounts_and_sets_roles(project, lead, outsider, client_of):
    client, page = client_of(lead), reverse("people", args=[project.id])
    assert "no account named" in client.post(page, {"username": "nobody", "role": "lead"}).text
    for role in ("annotator", "lead"):
        client.post(page, {"username": "Outsider", "role": role})
        assert project.members.get(user=outsider).role == role
