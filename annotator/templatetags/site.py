from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html

from annotator.queries import jobs

register = template.Library()

workers_alive = register.simple_tag(jobs.workers_alive)


@register.simple_tag(takes_context=True)
def nav_link(context: dict[str, Any], label: str, route: str, *arguments: int) -> str:
    """A link that is current on its own page, and on those below it."""
    url, here = reverse(route, args=arguments), context["request"].path
    current = here == url or (here.startswith(url) and route not in ("projects", "project"))
    return format_html('<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>', url, label)


@register.filter
def percent_of(part: float | None, whole: float | None) -> str:
    """Rounded down, so that 100% means all."""
    return f"{1000 * (part or 0) // whole / 10:g}%" if whole else "–"
