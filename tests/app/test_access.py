"""Every route against every role. tests/app/access/ has the table, a module for each in annotator/urls/."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from annotator.urls import SUBJECTS
from tests.app.access.entry import ROLES
from tests.support import add_corpus, add_inventory, conllu, tokens_of

TABLES = [path.stem for path in (Path(__file__).parent / "access").glob("*.py") if path.stem != "entry"]
ENTRIES = [entry for table in sorted(TABLES) for entry in import_module(f"tests.app.access.{table}").ENTRIES]
ROUTES = {
    f"{prefix}{route.name}": route
    for subject in SUBJECTS
    for prefix, routes in (("", subject.pages), ("api:", subject.api))
    for route in routes
}


@pytest.fixture
def world(project, admin, lead, annotator, teammate, outsider):
    add_inventory(project)
    job = add_corpus(project, conllu("the bank/money closed", "the boat left the bank"))
    cast = {"admin": admin, "lead": lead, "annotator": annotator, "teammate": teammate, "outsider": outsider}
    return SimpleNamespace(project=project, job=job, token=tokens_of(project, "bank")[1], user=None, **cast)


def verdict(world, entry, role, project=None):
    """How the route answers. Whatever the request changes is rolled back."""
    with transaction.atomic():
        world.user, client = getattr(world, role, None), Client()
        if world.user:
            client.force_login(world.user)
        arguments = entry.arguments(world)
        if "project_id" in ROUTES[entry.route].pattern.converters:
            arguments["project_id"] = (project or world.project).id
        as_json = entry.route.startswith("api:") and entry.method != "GET"
        send = getattr(client, entry.method.lower())
        options = {"content_type": "application/json"} if as_json else {}
        response = send(reverse(entry.route, kwargs=arguments), entry.body(world), **options)
        transaction.set_rollback(True)
    if response.status_code == 401 or response.get("Location", "").startswith(reverse("login") + "?next="):
        return "log in"
    assert response.status_code != 405
    return {403: "forbidden", 404: "not found"}.get(response.status_code, "allowed")


def expected(entry, role):
    if entry.least == "nobody":
        return "not found"
    if ROLES.index(role) >= ROLES.index(entry.least):
        return "allowed"
    if role == "stranger":
        return "log in"
    return "not found" if role == "outsider" and not entry.personal else "forbidden"


def test_every_route_has_an_entry():
    assert {entry.route for entry in ENTRIES} == ROUTES.keys()


def test_every_method_of_the_api_has_an_entry():
    offered = {
        (name, method.upper())
        for name, route in ROUTES.items()
        if name.startswith("api:")
        for method in route.callback.cls.http_method_names
        if hasattr(route.callback.cls, method) and method not in ("options", "head")
    }
    assert offered - {(entry.route, entry.method) for entry in ENTRIES} == set()


@pytest.mark.parametrize("table", sorted(TABLES))
def test_each_role_gets_what_the_table_says(world, table):
    entries = import_module(f"tests.app.access.{table}").ENTRIES
    cases = {(entry.method, entry.route, role): (entry, role) for entry in entries for role in ROLES}
    assert {name: verdict(world, *case) for name, case in cases.items()} == {
        name: expected(*case) for name, case in cases.items()
    }


def test_an_id_from_another_project_is_not_found(world):
    own_project = world.outsider.memberships.get().project
    nested = [
        entry
        for entry in ENTRIES
        if entry.least != "admin"
        and len(ids := [name for name in ROUTES[entry.route].pattern.converters if name.endswith("_id")]) > 1
        and "project_id" in ids
    ]
    reached = [entry.route for entry in nested if verdict(world, entry, "outsider", own_project) != "not found"]
    assert reached == []
