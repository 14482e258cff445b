import pytest
from django.urls import reverse


@pytest.fixture
def api(project, client_of):
    """Call a route of the API as a user: the project's, or a token's if one is given."""

    def call(user, route, method="get", data=None, *, token=None, status=200, **arguments):
        arguments |= {"token_id": token.id} if token else {"project_id": project.id}
        options = {} if method == "get" else {"content_type": "application/json"}
        response = getattr(client_of(user), method)(reverse(f"api:{route}", kwargs=arguments), data, **options)
        assert response.status_code == status, response.content
        return response.json()

    return call


@pytest.fixture
def shown(api):
    """The tokens of the project's first passage, as a user gets them."""

    def tokens(user):
        passage = api(user, "passage", data={"count": 50})
        return [token for sentence in passage["sentences"] for token in sentence["tokens"]]

    return tokens
