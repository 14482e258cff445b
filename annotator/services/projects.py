"""Projects, their settings and their members."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from annotator.errors import Refused
from annotator.models import Member, Project, Role, User
from annotator.services.final_tags import settle_pending
from annotator.services.locking import locked
from annotator.services.training import revise_project

MODEL_SETTINGS = {"method", "min_list_size", "min_sense_share", "encoder"}


def create_project(**values: Any) -> Project:
    return Project.objects.create(**{"encoder": settings.DEFAULT_ENCODER, **values})


def known_encoders() -> set[str]:
    """Those that a lead may choose. Any other makes the server download or read something, so it takes an admin."""
    return {"", settings.DEFAULT_ENCODER, *Project.objects.values_list("encoder", flat=True)}


def update_project(project: Project, user: User, **values: Any) -> Project:
    if not user.is_admin and values.get("encoder", "") not in known_encoders():
        raise PermissionDenied(_("Only an admin can name a new encoder."))
    with locked(project) as project:
        changed = {name for name, value in values.items() if getattr(project, name) != value}
        for name in changed:
            setattr(project, name, values[name])
        project.save(update_fields=changed)
        if "overlap" in changed:
            settle_pending(project)
        if changed & MODEL_SETTINGS:
            revise_project(project)
    return project


def set_member(project: Project, username: str, role: Role) -> Member:
    """Add someone to the project, or change their role in it."""
    try:
        user = User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise Refused(_("There is no account named “%(name)s”.") % {"name": username}) from None
    return Member.objects.update_or_create(project=project, user=user, defaults={"role": role})[0]
