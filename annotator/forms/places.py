from typing import Any

from django import forms
from django.http import HttpRequest

from wsdcore.keys import MAX_KEY_LENGTH

MAX_ID = 2**63 - 2


class PlaceForm(forms.Form):
    """What the address of a workbench page may name."""

    token = forms.IntegerField(min_value=0, max_value=MAX_ID, required=False)
    document = forms.IntegerField(min_value=0, max_value=MAX_ID, required=False)
    word = forms.CharField(max_length=MAX_KEY_LENGTH, required=False)
    sense = forms.CharField(max_length=MAX_KEY_LENGTH, required=False)


def place_in(request: HttpRequest) -> dict[str, Any]:
    """A part of the address that makes no sense is None, as if it were not there."""
    form = PlaceForm(request.GET)
    form.is_valid()
    return dict.fromkeys(form.fields) | form.cleaned_data
