import regex
from django import forms
from django.utils.translation import gettext_lazy as _

from annotator.services.domain import MAX_EXAMPLES, MAX_LEFT_OUT, MAX_WORDS
from wsdcore.plan import DEFAULT_EXAMPLES, DEFAULT_WORDS

_SEPARATORS = regex.compile(r"[\s,;،؛、，]+")


class PlanForm(forms.Form):
    words = forms.IntegerField(label=_("Words"), min_value=1, max_value=MAX_WORDS, initial=DEFAULT_WORDS)
    examples = forms.IntegerField(
        label=_("Examples of each"), min_value=1, max_value=MAX_EXAMPLES, initial=DEFAULT_EXAMPLES
    )
    left_out = forms.CharField(
        label=_("Words to leave out"),
        required=False,
        max_length=10 * MAX_LEFT_OUT,
        widget=forms.TextInput({"dir": "auto", "size": 40}),
    )

    def clean_left_out(self) -> list[str]:
        return [word for word in _SEPARATORS.split(self.cleaned_data["left_out"]) if word]


class AssignPlanForm(forms.Form):
    plan = forms.IntegerField()
