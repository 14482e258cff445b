from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotator.models import Project, User
from annotator.services.projects import known_encoders
from wsdcore.methods import METHODS


class MoveForm(forms.Form):
    source = forms.CharField(label=_("From the sense"), widget=forms.TextInput({"dir": "auto"}))
    target = forms.CharField(label=_("To the sense"), widget=forms.TextInput({"dir": "auto"}))
    merges = forms.TypedChoiceField(
        label=_("How"),
        coerce=lambda choice: choice == "merge",
        choices=[
            ("merge", _("Merge: they are one sense. The first is no longer offered, and later tags follow.")),
            ("retag", _("Retag: move today's tags only. The first sense stays in use.")),
        ],
        initial="merge",
        widget=forms.RadioSelect,
    )
    headword = forms.CharField(
        label=_("Retag only this lemma"), required=False, widget=forms.TextInput({"dir": "auto"})
    )

    def __init__(self, data: Any, senses: Mapping[str, str], **options: Any) -> None:
        """With `senses`, by id, the two are chosen from a list. Otherwise their ids are typed."""
        super().__init__(data, **options)
        for name in ("source", "target"):
            if senses:
                self.fields[name].widget = forms.Select(choices=[("", ""), *senses.items()])
            else:
                self.fields[name].help_text = _("Its id.")

    def clean_headword(self) -> str:
        return "" if self.cleaned_data.get("merges") else str(self.cleaned_data["headword"])


class SwayForm(forms.Form):
    percent = forms.IntegerField(label=_("Words shown unranked, in percent"), min_value=0, max_value=100)


class MethodForm(forms.ModelForm[Project]):
    method = forms.ChoiceField(
        label=_("Method"), choices=lambda: [(name, f"{name}: {method.description}") for name, method in METHODS.items()]
    )

    class Meta:
        model = Project
        fields = ["method", "min_list_size", "min_sense_share", "encoder"]
        labels = {"min_list_size": _("CBL's smallest list"), "min_sense_share": _("CBL's smallest share of a sense")}
        help_texts = {
            "min_list_size": _("The paper's Minsizethreshold, 3 by default."),
            "min_sense_share": _("The paper's Percentagethreshold, from 0 to 1, and 0.5 by default."),
            "encoder": _("A model on huggingface.co, or a folder on the server. Leave it empty for none."),
        }

    def __init__(self, project: Project, user: User, data: Any) -> None:
        super().__init__(data, initial={name: getattr(project, name) for name in self.Meta.fields})
        known = sorted(known_encoders())
        if user.is_admin:
            self.encoders = known
            self.fields["encoder"].widget.attrs["list"] = "encoders"
        else:
            self.fields["encoder"] = forms.ChoiceField(
                label=_("Encoder"),
                choices=[(name, name or _("None")) for name in known],
                required=False,
                help_text=_("An admin can name another."),
            )
