"""The fixed cast, and their project."""

import os

import pytest
from django.test import Client

from annotator.models import Member, Role
from annotator.services.accounts import create_user
from annotator.services.projects import create_project
from annotator.services.serving import loaded_models
from tests.installation import Installation
from tests.support import PASSWORD


@pytest.fixture(autouse=True)
def _forget_loaded_models():
    """The next test's database hands out the same ids again."""
    loaded_models.clear()


@pytest.fixture
def project(db):
    return create_project(name="Study", language="en")


def _member(project, name, role):
    user = create_user(name, PASSWORD)
    Member.objects.create(project=project, user=user, role=role)
    return user


@pytest.fixture
def admin(db):
    return create_user("admin", PASSWORD, is_admin=True)


@pytest.fixture
def lead(project):
    return _member(project, "lead", Role.LEAD)


@pytest.fixture
def annotator(project):
    return _member(project, "annotator", Role.ANNOTATOR)


@pytest.fixture
def teammate(project):
    return _member(project, "teammate", Role.ANNOTATOR)


@pytest.fixture
def outsider(db):
    """The lead of another project."""
    return _member(create_project(name="Elsewhere", language="en"), "outsider", Role.LEAD)


@pytest.fixture
def client_of():
    def logged_in(user):
        client = Client()
        client.force_login(user)
        return client

    return logged_in


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path, ANNOTATOR_JOB_SILENCE_SECONDS="4") as installed:
        yield installed


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has all that any test needs, so a skip there hides a fault."""
    report = yield
    if report.skipped and os.environ.get("ALL_TESTS"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[-1]}"
    return report
