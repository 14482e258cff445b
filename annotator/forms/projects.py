from pathlib import Path

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _

from annotator.models import Project
from wsdcore.encoder import DEFAULT_ENCODER


class ProjectForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = ["name", "language", "overlap"]


class NewProjectForm(ProjectForm):
    use_encoder = forms.BooleanField(label_suffix="", initial=True, required=False)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        if settings.DEFAULT_ENCODER:
            field = self.fields["use_encoder"]
            field.label, field.help_text = _encoder_texts(settings.DEFAULT_ENCODER)
        else:
            del self.fields["use_encoder"]


def _encoder_texts(name: str) -> tuple[str, str]:
    """A label and a help text. The size and the gain are known only of our own default."""
    if name == DEFAULT_ENCODER:
        return _("Use the multilingual encoder"), _(
            "It makes suggestions clearly better. The server downloads it once (480 MB, from the Hugging Face hub) "
            "and runs it here, so no text leaves the server. Suggestions work meanwhile, and offline."
        )
    label, path = _("Use the encoder %(name)s") % {"name": name}, Path(name).expanduser()
    if path.is_absolute() or path.is_dir():
        return label, _("The server reads it from that folder and runs it here, so no text leaves the server.")
    return label, _(
        "The server downloads it once, from the Hugging Face hub, and runs it here, so no text leaves the server. "
        "Suggestions work meanwhile, and offline."
    )
