from django import forms
from django.utils.translation import gettext_lazy as _

from wsdcore.formats.limits import MAX_NAME_LENGTH as MAX_NAME_LENGTH

MAX_GLOSS_LENGTH = 1000
MAX_GUIDELINE_LENGTH = 2000


def one_line(text: str) -> None:
    if any(character < " " for character in text):
        raise forms.ValidationError(_("Write this on one line, without tabs."))


class ReviewForm(forms.Form):
    gloss = forms.CharField(label=_("Gloss"), max_length=MAX_GLOSS_LENGTH, validators=[one_line])
    lemma = forms.CharField(label=_("Lemma"), max_length=MAX_NAME_LENGTH, validators=[one_line])
    upos = forms.CharField(label=_("Part of speech"), max_length=MAX_NAME_LENGTH, validators=[one_line], required=False)
    approve = forms.BooleanField(required=False)


class MergeForm(forms.Form):
    target = forms.CharField(label=_("Merge into"), max_length=MAX_NAME_LENGTH)


class GuidelineForm(forms.Form):
    word = forms.CharField(label=_("Word"), max_length=MAX_NAME_LENGTH, validators=[one_line])
    text = forms.CharField(label=_("Guideline"), max_length=MAX_GUIDELINE_LENGTH, required=False)
