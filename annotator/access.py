"""Who may reach what. Fetching an object and checking the caller are one act.

What a caller may not know of is "not found"; what they know of but may not do is "forbidden".
"""

from typing import cast

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from annotator.models import ApiKey, Job, Member, Project, Role, Token, User
from annotator.prepared import prepared_objects


def caller(request: HttpRequest) -> User:
    """The middleware and the API's default permission have already turned strangers away."""
    return cast(User, request.user)


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise PermissionDenied(_("Only an admin can do this."))


def projects_of(user: User) -> QuerySet[Project]:
    is_admin = Exists(User.objects.filter(id=user.id, is_admin=True))
    member = Member.objects.filter(project=OuterRef("id"), user=user)
    leads = is_admin | Exists(member.filter(role=Role.LEAD.value))
    return Project.objects.filter(is_admin | Exists(member)).annotate(viewer_leads=leads)  # type: ignore[no-redef]


@prepared_objects
def _project(user: User, project_id: int) -> QuerySet[Project]:
    return projects_of(user).filter(id=project_id)


@prepared_objects
def _token(token_id: int) -> QuerySet[Token]:
    return Token.objects.filter(id=token_id, corpus__ready=True)


def get_project(user: User, project_id: int) -> Project:
    for project in _project(user, project_id):
        return project
    raise Http404(_("There is no such project."))


def get_led_project(user: User, project_id: int) -> Project:
    project = get_project(user, project_id)
    if not project.viewer_leads:
        raise PermissionDenied(_("Only a lead of this project can do this."))
    return project


def get_token(user: User, token_id: int) -> Token:
    """The token, with its `project` as `get_project` gives it."""
    for token in _token(token_id):
        for project in _project(user, token.project_id):
            token.project = project
            return token
    raise Http404(_("There is no such token."))


def get_job(user: User, job_id: int) -> Job:
    for job in Job.objects.filter(id=job_id, project__in=projects_of(user).values("id")):
        job.project = get_led_project(user, job.project_id)
        return job
    raise Http404(_("There is no such job."))


def get_api_key(user: User, key_id: int) -> ApiKey:
    for key in user.api_keys.filter(id=key_id):
        return key
    raise Http404(_("There is no such API token."))


def accounts_for(user: User) -> QuerySet[User]:
    require_admin(user)
    return User.objects.order_by("username")
