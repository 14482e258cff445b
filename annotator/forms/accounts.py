from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from annotator.models import ApiKey, User
from annotator.services.login_limit import LOGIN_WINDOW, may_try_login, record_login_failure


class LoginForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        address = self.request.META.get("REMOTE_ADDR", "") if self.request else ""
        if not may_try_login(username, address):
            message = _("Too many wrong passwords. Try again in %(minutes)d minutes.")
            raise forms.ValidationError(message % {"minutes": LOGIN_WINDOW.total_seconds() // 60}, "too_many")
        try:
            return super().clean()
        except forms.ValidationError:
            record_login_failure(username, address)
            raise


class NewAccountForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class AddAccountForm(NewAccountForm):
    class Meta:
        model = User
        fields = ["username", "is_admin"]

    field_order = ["username", "password1", "password2"]


class FirstAdminForm(NewAccountForm):
    demo = forms.BooleanField(
        label=_("Add a demo project"),
        label_suffix="",
        help_text=_("A small Hindi corpus and inventory, written and partly tagged by a language model."),
        initial=True,
        required=False,
    )


class ApiKeyForm(forms.ModelForm[ApiKey]):
    class Meta:
        model = ApiKey
        fields = ["name"]
