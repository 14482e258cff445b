"""What the frame of every page needs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotator.models import Project
from annotator.queries import jobs

register = template.Library()

WORKBENCH = {"tagging": _("Tag"), "worklist": _("Worklist"), "recent": _("My tags"), "proposals": _("Added senses")}
DESK = {
    "coverage": _("Coverage"),
    "people": _("People"),
    "quality": _("Quality"),
    "model": _("Model"),
    "plan": _("Plan"),
    "data": _("Data"),
    "exports": _("Export"),
    "project-settings": _("Settings"),
}


class Link(NamedTuple):
    label: str
    url: str
    current: bool


workers_alive = register.simple_tag(jobs.workers_alive)


@register.simple_tag(takes_context=True)
def project_links(context: Mapping[str, Any], project: Project) -> dict[str, list[Link]]:
    """The `main` links and, on the lead's own pages, a second row for the `desk`."""
    here = context["request"].path

    def links(routes: Mapping[str, Any]) -> list[Link]:
        urls = {reverse(route, args=[project.id]): label for route, label in routes.items()}
        return [Link(label, url, here.startswith(url)) for url, label in urls.items()]

    front = reverse("project", args=[project.id])
    main = [Link(project.name, front, here == front), *links(WORKBENCH)]
    if not project.viewer_leads:
        return {"main": main}
    desk = links(DESK)
    at_desk = any(link.current for link in desk)
    main.append(Link(str(_("Lead’s desk")), desk[0].url, at_desk))
    return {"main": main, "desk": desk if at_desk or here == front else []}


@register.simple_tag(takes_context=True)
def nav_link(context: Mapping[str, Any], label: str, route: str, *arguments: int) -> str:
    """A link that is current on its own page, and on those below it."""
    url = reverse(route, args=arguments)
    link = Link(label, url, context["request"].path.startswith(url))
    return render_to_string("parts/nav_link.html", {"link": link})


@register.filter
def percent_of(part: float | None, whole: float | None) -> str:
    """Rounded down, so that 100% means all."""
    return f"{1000 * (part or 0) // whole / 10:g}%" if whole else "–"
