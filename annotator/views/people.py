from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotator import access
from annotator.errors import Refused
from annotator.forms.accounts import NewAccountForm
from annotator.forms.people import MemberForm, RoleForm
from annotator.models import Role
from annotator.queries import people as queries
from annotator.services import people as services
from annotator.services.projects import set_member


def people(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project = access.get_led_project(user, project_id)
    form = MemberForm(request.POST or None)
    if form.is_valid():
        try:
            member = set_member(project, **form.cleaned_data)
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            names = {"name": member.user.username, "role": member.get_role_display()}
            messages.success(request, _("The role of %(name)s is now: %(role)s.") % names)
            return redirect("project" if member.user == user else "people", project.id)
    context: dict[str, object] = {
        "people": queries.people(project, user),
        "invitations": queries.open_invitations(project),
    }
    context |= {"project": project, "form": form, "invite_form": RoleForm(prefix="invite"), "roles": Role.choices}
    return render(request, "desk/people.html", context)


@require_POST
def remove_member(request: HttpRequest, project_id: int, member_id: int) -> HttpResponse:
    user = access.caller(request)
    member = get_object_or_404(access.get_led_project(user, project_id).members, id=member_id)
    try:
        services.remove_member(member, user)
        messages.success(request, _("%(name)s has left the project. Their tags stay.") % {"name": member.user.username})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("people", project_id)


@require_POST
def invite(request: HttpRequest, project_id: int) -> HttpResponse:
    user = access.caller(request)
    project, form = access.get_led_project(user, project_id), RoleForm(request.POST, prefix="invite")
    if not form.is_valid():
        return redirect("people", project.id)
    code = services.invite(project, user, form.cleaned_data["role"])[1]
    link = services.link_to("join", code, request.build_absolute_uri("/"))
    return render(
        request, "desk/link.html", {"project": project, "link": link, "back": reverse("people", args=[project.id])}
    )


@require_POST
def revoke_invitation(request: HttpRequest, project_id: int, invitation_id: int) -> HttpResponse:
    project = access.get_led_project(access.caller(request), project_id)
    services.revoke_invitation(get_object_or_404(project.invitations, id=invitation_id))
    messages.success(request, _("The invitation no longer works."))
    return redirect("people", project.id)


@login_not_required
def join(request: HttpRequest, code: str) -> HttpResponse:
    if not (invitation := services.invitation_of(code)):
        raise Http404(_("This invitation has been used or withdrawn, or is too old. Ask for another."))
    form = None if request.user.is_authenticated else NewAccountForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "desk/join.html", {"invitation": invitation, "form": form})
    try:
        if form:
            data = form.cleaned_data
            auth.login(request, services.sign_up(invitation, data["username"], data["password1"]))
        else:
            services.accept_invitation(invitation, access.caller(request))
    except Refused as refusal:
        raise Http404(str(refusal)) from None
    return redirect("project", invitation.project_id)


def _way_back(request: HttpRequest) -> str:
    back = request.POST.get("next", "")
    return back if url_has_allowed_host_and_scheme(back, allowed_hosts=None) else reverse("projects")


@require_POST
def reset_link(request: HttpRequest, account_id: int) -> HttpResponse:
    user = access.caller(request)
    account = queries.get_managed_account(user, account_id)
    link = services.link_to("reset-password", services.reset_code(user, account), request.build_absolute_uri("/"))
    return render(request, "desk/link.html", {"account": account, "link": link, "back": _way_back(request)})


@login_not_required
def reset_password(request: HttpRequest, code: str) -> HttpResponse:
    if not (account := services.account_to_reset(code)):
        raise Http404(_("This link has been used, or is too old. Ask for another."))
    form = SetPasswordForm(account, request.POST or None)
    if not form.is_valid():
        return render(request, "desk/reset_password.html", {"account": account, "form": form})
    services.reset_password(account, form.cleaned_data["new_password1"])
    auth.login(request, account)
    messages.success(request, _("Your password is changed."))
    return redirect("projects")


@require_POST
def set_active(request: HttpRequest, account_id: int) -> HttpResponse:
    account = queries.get_managed_account(access.caller(request), account_id)
    services.set_active(account, "active" in request.POST)
    if account.is_active:
        message = _("%(name)s can log in again.")
    else:
        message = _("%(name)s can no longer log in. Their tags stay, and their unfinished work is free for others.")
    messages.success(request, message % {"name": account.username})
    return redirect(_way_back(request))
