import pytest
from django.urls import reverse

from annotator.models import Project
from wsdcore.encoder import DEFAULT_ENCODER

CLAIMS = ["480 MB", "Hugging Face", "that folder", "someone/model", "use_encoder"]


@pytest.mark.parametrize(
    ("encoder", "claims"),
    [
        (DEFAULT_ENCODER, ["480 MB", "Hugging Face", "use_encoder"]),
        ("someone/model", ["Hugging Face", "someone/model", "use_encoder"]),
        ("/srv/encoder", ["that folder", "use_encoder"]),
        ("", []),
    ],
)
def test_the_form_describes_the_encoder_that_a_new_project_gets(client_of, admin, settings, encoder, claims):
    settings.DEFAULT_ENCODER = encoder
    client, url = client_of(admin), reverse("new-project")
    page = client.get(url).text
    assert [claim for claim in CLAIMS if claim in page] == claims
    client.post(url, {"name": "With", "language": "en", "overlap": 1, "use_encoder": "on"})
    client.post(url, {"name": "Without", "language": "en", "overlap": 1})
    assert dict(Project.objects.values_list("name", "encoder")) == {"With": encoder, "Without": ""}
