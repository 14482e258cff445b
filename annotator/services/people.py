"""Inviting people, letting them back in, and letting them go. Their tags always stay."""

import secrets
from datetime import timedelta
from urllib.parse import urljoin

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import access
from annotator.errors import Refused
from annotator.models import Member, Project, Role, User
from annotator.models.projects import Invitation
from annotator.queries.people import managed_accounts
from annotator.services.accounts import create_user, secret_digest, set_password

INVITATION_LIFE = timedelta(days=7)
RESET_LIFE = timedelta(days=1)

_RESETS = "password-reset"


def link_to(route: str, code: str, origin: str) -> str:
    """The link is for someone else, to whom the address that the lead uses may mean nothing."""
    return urljoin(settings.PUBLIC_URL or origin, reverse(route, args=[code]))


def invite(project: Project, lead: User, role: str) -> tuple[Invitation, str]:
    """The invitation and the code for its link, which cannot be shown again."""
    code, now = secrets.token_urlsafe(24), timezone.now()
    project.invitations.filter(expires_at__lte=now).delete()
    invitation = project.invitations.create(
        role=role, digest=secret_digest(code), created_by=lead, expires_at=now + INVITATION_LIFE
    )
    return invitation, code


def revoke_invitation(invitation: Invitation) -> None:
    invitation.delete()


def invitation_of(code: str) -> Invitation | None:
    """A link works only while the person who made it could make it again."""
    valid = Invitation.objects.filter(
        digest=secret_digest(code), expires_at__gt=timezone.now(), created_by__is_active=True
    )
    for invitation in valid.select_related("project", "created_by"):
        for project in access.projects_of(invitation.created_by).filter(id=invitation.project_id):
            return invitation if project.viewer_leads else None
    return None


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    if not Invitation.objects.filter(id=invitation.id).delete()[0]:
        raise Refused(_("Someone has just used this invitation. Ask for another."))
    member = Member.objects.get_or_create(project=invitation.project, user=user)[0]
    if invitation.role == Role.LEAD:
        Member.objects.filter(id=member.id).update(role=Role.LEAD)


@transaction.atomic
def sign_up(invitation: Invitation, username: str, password: str) -> User:
    user = create_user(username, password)
    accept_invitation(invitation, user)
    return user


def reset_code(manager: User, account: User) -> str:
    """For a link that sets a new password. It names the present one's hash, and so works once."""
    return signing.dumps([account.id, manager.id, secret_digest(account.password)[:20]], salt=_RESETS)


def account_to_reset(code: str) -> User | None:
    """Since the link was made, the account may have joined a project that its maker does not lead."""
    try:
        account_id, manager_id, state = signing.loads(code, salt=_RESETS, max_age=RESET_LIFE)
    except signing.BadSignature:
        return None
    for manager in User.objects.filter(id=manager_id, is_active=True):
        for account in managed_accounts(manager).filter(id=account_id, is_active=True):
            return account if secret_digest(account.password)[:20] == state else None
    return None


@transaction.atomic
def reset_password(account: User, password: str) -> None:
    """Whoever had the old password may have made API tokens with it."""
    set_password(account, password)
    account.api_keys.all().delete()


@transaction.atomic
def set_active(account: User, active: bool) -> None:
    account.is_active = active
    account.save(update_fields=["is_active"])
    if not active:
        account.assignments.filter(finished=False).delete()


@transaction.atomic
def remove_member(member: Member, lead: User) -> None:
    if member.user_id == lead.id and not lead.is_admin:
        raise Refused(_("You cannot remove yourself. Ask another lead, or an admin."))
    member.user.assignments.filter(item__project=member.project_id, finished=False).delete()
    member.delete()
