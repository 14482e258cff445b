from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotator import access
from annotator.forms.accounts import AddAccountForm, ApiKeyForm, FirstAdminForm, LoginForm
from annotator.services import accounts
from annotator.services.demo import create_demo_project

login = LoginView.as_view(
    template_name="accounts/login.html",
    authentication_form=LoginForm,
    extra_context={"needs_admin": lambda: accounts.setup_code() is not None},
)


@login_not_required
def first_admin(request: HttpRequest, code: str) -> HttpResponse:
    if not accounts.is_setup_code(code):
        raise Http404(_("This link has been used, or is not the one that the server printed."))
    form = FirstAdminForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    with transaction.atomic():
        admin = accounts.create_user(form.cleaned_data["username"], form.cleaned_data["password1"], is_admin=True)
        demo = create_demo_project(admin) if form.cleaned_data["demo"] else None
    auth.login(request, admin)
    return redirect("project", demo.id) if demo else redirect("projects")


def account(request: HttpRequest) -> HttpResponse:
    user = access.caller(request)
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        accounts.set_password(user, form.cleaned_data["new_password1"])
        auth.update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


def api_keys(request: HttpRequest) -> HttpResponse:
    user = access.caller(request)
    form, secret = ApiKeyForm(request.POST or None), None
    if form.is_valid():
        form, secret = ApiKeyForm(), accounts.create_api_key(user, form.cleaned_data["name"])[1]
    context = {"form": form, "secret": secret, "keys": user.api_keys.order_by("id")}
    return render(request, "accounts/api_keys.html", context)


@require_POST
def revoke_api_key(request: HttpRequest, key_id: int) -> HttpResponse:
    accounts.revoke_api_key(access.get_api_key(access.caller(request), key_id))
    messages.success(request, _("The API token is revoked."))
    return redirect("api-keys")


def all_accounts(request: HttpRequest) -> HttpResponse:
    users = access.accounts_for(access.caller(request))
    form = AddAccountForm(request.POST or None)
    if form.is_valid():
        data = form.cleaned_data
        user = accounts.create_user(data["username"], data["password1"], is_admin=data["is_admin"])
        messages.success(request, _("The account %(name)s is ready.") % {"name": user.username})
        return redirect("accounts")
    return render(request, "accounts/accounts.html", {"form": form, "accounts": users})
