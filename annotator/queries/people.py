"""A project's people, and whose accounts a lead may manage."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import access
from annotator.models import Member, Project, Role, User
from annotator.models.projects import Invitation
from annotator.queries.assignments import project_assignments


def active_members(project: Project) -> QuerySet[User]:
    return User.objects.filter(memberships__project=project, is_active=True).order_by("username")


def workers(project: Project) -> list[User]:
    """Those to share work out among: the annotators or, if there are none, the leads."""
    annotators = project.members.filter(role=Role.ANNOTATOR).values("user")
    return list(active_members(project).filter(id__in=annotators)) or list(active_members(project))


def managed_accounts(manager: User) -> QuerySet[User]:
    """Resetting a password is a way into the account, so it must open nothing that the manager cannot reach."""
    others = User.objects.exclude(id=manager.id)
    if manager.is_admin:
        return others
    led = manager.memberships.filter(role=Role.LEAD).values("project")
    here = Member.objects.filter(project__in=led).values("user")
    elsewhere = Member.objects.exclude(project__in=led).values("user")
    return others.filter(id__in=here, is_admin=False).exclude(id__in=elsewhere)


def get_managed_account(manager: User, user_id: int) -> User:
    for account in managed_accounts(manager).filter(id=user_id):
        return account
    if user_id == manager.id:
        raise PermissionDenied(_("You cannot do this to your own account."))
    if Member.objects.filter(user=user_id, project__in=access.projects_of(manager).values("id")).exists():
        raise PermissionDenied(_("Only an admin, or a lead of all of this person's projects, can do this."))
    raise Http404(_("There is no such account."))


def open_invitations(project: Project) -> QuerySet[Invitation]:
    invitations = Invitation.objects.filter(project=project, expires_at__gt=timezone.now())
    return invitations.select_related("created_by").order_by("id")


def people(project: Project, viewer: User) -> list[dict[str, Any]]:
    managed = set(managed_accounts(viewer).filter(memberships__project=project).values_list("id", flat=True))
    counted = project_assignments(project).order_by().values_list("user")
    work = {user: counts for user, *counts in counted.annotate(Count("id"), done=Count("id", filter=Q(finished=True)))}
    return [
        {
            "id": member.id,
            "account": member.user_id,
            "user": member.user.username,
            "role": member.role,
            "is_admin": member.user.is_admin,
            "is_active": member.user.is_active,
            "last_login": member.user.last_login,
            "assignments": work.get(member.user_id, [0, 0])[0],
            "finished_assignments": work.get(member.user_id, [0, 0])[1],
            "manageable": member.user_id in managed,
        }
        for member in project.members.select_related("user").order_by("-user__is_active", "user__username")
    ]
