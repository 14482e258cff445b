import pytest
from django.urls import reverse

from annotator.services.projects import update_project
from tests.support import add_corpus, add_inventory, conllu, tokens_of


@pytest.fixture
def banks(project):
    """Four untagged uses of "bank", in a project with an inventory."""
    add_inventory(project)
    add_corpus(project, conllu("the bank lends", "the bank closed", "a muddy bank", "the boat left the bank"))
    project.refresh_from_db()
    return tokens_of(project, "bank")


@pytest.fixture
def blind(project, lead):
    update_project(project, lead, overlap=2)


@pytest.fixture
def api(project, lead, client_of):
    """Call one of the project's routes, as its lead unless told, and give the answer."""

    def call(route, *arguments, method="get", user=lead, status=None, **data):
        url = reverse(f"api:{route}", args=[project.id, *arguments])
        options = {} if method == "get" else {"content_type": "application/json"}
        response = getattr(client_of(user), method)(url, data, **options)
        assert response.status_code == status if status else response.status_code < 300, response.content
        if response.streaming:
            return response.getvalue().decode("utf-8-sig")
        return response.json() if response.content else None

    return call
