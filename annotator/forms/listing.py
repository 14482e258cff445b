from typing import Any

from django import forms
from django.http import Http404, QueryDict
from django.utils.translation import gettext as _

from annotator.queries.tables import MAX_PAGE

MAX_ID = 2**63 - 2


class _ListingForm(forms.Form):
    page = forms.IntegerField(min_value=1, max_value=MAX_PAGE, required=False)
    corpus = forms.IntegerField(min_value=0, max_value=MAX_ID, required=False)
    annotator = forms.IntegerField(min_value=0, max_value=MAX_ID, required=False)
    upos = forms.CharField(required=False)
    sense = forms.CharField(required=False)
    word = forms.CharField(required=False, max_length=200)
    find = forms.CharField(required=False, max_length=200)


def listing(query: QueryDict) -> dict[str, Any]:
    """What the address of a lead's page asks to have listed. What it does not name is left out, but for `page`."""
    form = _ListingForm(query)
    if not form.is_valid():
        raise Http404(_("This address has a wrong value for: %(names)s.") % {"names": ", ".join(form.errors)})
    asked = {name: value for name, value in form.cleaned_data.items() if name in query}
    return asked | {"page": asked.get("page") or 1}
