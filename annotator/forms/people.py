from typing import Any

import regex
from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotator.models import Document, Project, Role, User
from annotator.models.projects import MAX_OVERLAP
from annotator.queries.people import active_members, workers
from annotator.services.assignments import MAX_CHOSEN

_LIST_SEPARATOR = regex.compile(r"[\r\n\t,;،]+")


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role)


class MemberForm(RoleForm):
    username = forms.CharField(label=_("User name"), max_length=150)

    field_order = ["username", "role"]


class PeopleForm(forms.Form):
    users = forms.ModelMultipleChoiceField(User.objects.none(), label=_("People"), widget=forms.CheckboxSelectMultiple)

    def __init__(self, project: Project, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["users"].queryset = active_members(project)  # type: ignore[attr-defined]


class ShareForm(PeopleForm):
    unit = forms.ChoiceField(
        label=_("Share out"), choices=[("document", _("Documents")), ("lemma", _("The commonest untagged lemmas"))]
    )
    lemma_count = forms.IntegerField(label=_("How many lemmas"), min_value=1, max_value=MAX_CHOSEN, initial=200)
    overlap = forms.IntegerField(
        label=_("Annotators per word"),
        min_value=1,
        max_value=MAX_OVERLAP,
        help_text=_("With two or more, each tags without seeing the others."),
    )
    overlap_percent = forms.IntegerField(
        label=_("On what share of the work, in percent"),
        min_value=1,
        max_value=100,
        initial=100,
        help_text=_("A random sample. The rest has the project's own number of annotators per word."),
    )

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(project, data, prefix="share", initial={"users": workers(project), "overlap": project.overlap})


class AssignForm(PeopleForm):
    documents = forms.TypedMultipleChoiceField(
        label=_("Documents"), coerce=int, required=False, widget=forms.SelectMultiple({"size": 8})
    )
    lemmas = forms.CharField(
        label=_("Lemmas"),
        required=False,
        help_text=_("One on each line, or with commas between."),
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    reopen = forms.BooleanField(
        label=_("Reopen for a blind second pass"),
        required=False,
        help_text=_("Tags that one annotator made final here are hidden until a second has answered."),
    )

    def __init__(self, project: Project, data: Any, documents: QuerySet[Document]) -> None:
        super().__init__(project, data, prefix="assign")
        named = documents.values_list("id", "name", "corpus__name")
        self.fields["documents"].choices = [(id_, name or corpus) for id_, name, corpus in named]  # type: ignore[attr-defined]

    def clean_lemmas(self) -> list[str]:
        lemmas = list(filter(None, map(str.strip, _LIST_SEPARATOR.split(self.cleaned_data["lemmas"]))))
        if len(lemmas) > MAX_CHOSEN:
            raise forms.ValidationError(_("Give at most %(limit)d lemmas at a time.") % {"limit": MAX_CHOSEN})
        return lemmas
