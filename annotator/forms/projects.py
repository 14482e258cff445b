from django import forms
from django.utils.translation import gettext_lazy as _

from annotator.models import Project


class ProjectForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = ["name", "language", "overlap"]


class NewProjectForm(ProjectForm):
    use_encoder = forms.BooleanField(
        label=_("Use the multilingual encoder"),
        label_suffix="",
        help_text=_(
            "It makes suggestions clearly better. The server downloads it once (480 MB, from huggingface.co) "
            "and runs it here, so no text leaves the server. Suggestions work meanwhile, and offline."
        ),
        initial=True,
        required=False,
    )
