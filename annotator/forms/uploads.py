from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from annotator.models import Purpose
from annotator.models.uploads import Upload, UploadKind
from wsdcore.formats import CORPUS_FORMATS, INVENTORY_FORMATS
from wsdcore.records import Outcome

OUTCOME_LABELS = {
    Outcome.NO_TAG: _("Needs no tag"),
    Outcome.NO_SENSE: _("No sense fits"),
    Outcome.NAME: _("A name"),
    Outcome.TEXT_ERROR: _("Text error"),
    Outcome.UNSURE: _("Unsure"),
}
_ROLE_LABELS = {
    "text": _("Sentence"),
    "sentence_id": _("Sentence id"),
    "document": _("Document"),
    "form": _("Word"),
    "position": _("Word's number"),
    "lemma": _("Lemma"),
    "upos": _("Part of speech"),
    "senses": _("Senses"),
    "by": _("Tagged by"),
    "outcome": _("Outcome"),
    "expression": _("Expression"),
    "sense_id": _("Sense id"),
    "definition": _("Gloss"),
    "synonyms": _("List of lemmas"),
    "examples": _("Examples"),
    "hypernyms": _("Hypernyms"),
    "relations": _("Relations"),
    "aliases": _("Other ids"),
    "forms": _("Irregular forms"),
}
_VALUES_OFFERED = 8
_MEANINGS = [("", _("A sense")), *((outcome.value, label) for outcome, label in OUTCOME_LABELS.items())]


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile]":
        clean_one = super().clean
        return [clean_one(file) for file in data or [None]]


class FilesForm(forms.Form):
    kind = forms.ChoiceField(choices=UploadKind.choices, widget=forms.HiddenInput)
    file = _FilesField(label=_("Files"), allow_empty_file=True)


class ChoicesForm(forms.Form):
    """How to read an upload. Which fields there are depends on what its preview found."""

    name = forms.CharField(label=_("Name"), max_length=300, widget=forms.TextInput({"dir": "auto"}))
    purpose = forms.ChoiceField(label=_("Purpose"), choices=Purpose.choices)
    ignore_tags = forms.BooleanField(label=_("Ignore the file's tags"), required=False)
    format = forms.ChoiceField(label=_("Format"), required=False)
    encoding = forms.CharField(label=_("Encoding"), max_length=30, widget=forms.TextInput({"list": "encodings"}))

    def __init__(self, data: Mapping[str, Any] | None, upload: Upload, preview: Mapping[str, Any]) -> None:
        options = upload.read_options
        initial = {"name": upload.name, "purpose": upload.purpose, "ignore_tags": upload.ignore_tags}
        super().__init__(
            data, initial=initial | {"format": options.format, "encoding": options.encoding}, label_suffix=""
        )
        formats = CORPUS_FORMATS if upload.kind == UploadKind.CORPUS else INVENTORY_FORMATS
        labels = sorted(((name, formats[name].label) for name in formats), key=lambda choice: choice[1])
        found = sorted({formats[name].label for _file, name in preview.get("files", [])} if not options.format else ())
        automatic = _("As recognised: %(formats)s") % {"formats": ", ".join(found)} if found else _("Recognise it")
        self.fields["format"].choices = [("", automatic), *labels]  # type: ignore[attr-defined]
        self._columns: dict[str, str] = dict(preview.get("columns", []))
        self._values: list[str] = []
        self._add_layer(preview.get("layers", []), preview.get("layer", ""))
        self._add_columns(preview.get("headers", []))
        if upload.kind == UploadKind.CORPUS:
            self._add_outcomes(options.outcomes, [sense for sense, _uses in preview.get("unlisted", [])])
        else:
            del self.fields["purpose"], self.fields["ignore_tags"]

    def _add_layer(self, layers: list[str], chosen: str) -> None:
        if layers:
            choices = [("", "—"), *((layer, layer.rpartition(".")[2]) for layer in layers)]
            label = _("Layer and feature that hold the sense")
            self.fields["layer"] = forms.ChoiceField(label=label, choices=choices, initial=chosen, required=False)

    def _add_columns(self, headers: list[str]) -> None:
        choices = [("", "—"), *((header, header[:60]) for header in headers)]
        for role, header in self._columns.items():
            field = forms.ChoiceField(label=_ROLE_LABELS[role], choices=choices, initial=header, required=False)
            self.fields[f"column_{role}"] = field

    def _add_outcomes(self, outcomes: Mapping[str, Outcome], unlisted: list[str]) -> None:
        """The values that are outcomes now, the commonest that no inventory lists, and room for one more."""
        self._values = list(dict.fromkeys([*sorted(outcomes), *unlisted[:_VALUES_OFFERED], ""]))
        for number, value in enumerate(self._values):
            widget = forms.TextInput({"aria-label": _("Tag value"), "dir": "auto"})
            self.fields[f"value_{number}"] = forms.CharField(
                initial=value, max_length=200, required=False, widget=widget
            )
            self.fields[f"meaning_{number}"] = forms.ChoiceField(
                choices=_MEANINGS,
                initial=outcomes.get(value, ""),
                required=False,
                widget=forms.Select({"aria-label": _("Means")}),
            )

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith(("column_", "value_", "meaning_"))]

    def column_fields(self) -> list[forms.BoundField]:
        return [self[f"column_{role}"] for role in self._columns]

    def outcome_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"value_{number}"], self[f"meaning_{number}"]) for number in range(len(self._values))]

    def choices(self) -> dict[str, Any]:
        """As `preview_upload` and `commit_upload` take them."""
        data = self.cleaned_data
        choices = {field.name: data[field.name] for field in self.main_fields()}
        # Those left as they were found stay free, for other files of the upload and for another encoding.
        if changed := {role for role in self._columns if f"column_{role}" in self.changed_data}:
            choices["columns"] = {
                role: data[f"column_{role}"] for role in self._columns if role in changed or self._columns[role]
            }
        if self._values:
            rows = ((data[value.name], data[meaning.name]) for value, meaning in self.outcome_rows())
            choices["outcomes"] = {value: meaning for value, meaning in rows if value and meaning}
        return choices


class DeletionForm(forms.Form):
    tags = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
