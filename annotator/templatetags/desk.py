from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from wsdcore.records import Outcome

register = template.Library()

OUTCOMES = {
    Outcome.NO_SENSE: _("No sense fits"),
    Outcome.NAME: _("A name"),
    Outcome.NO_TAG: _("Needs no tag"),
    Outcome.TEXT_ERROR: _("Text error"),
    Outcome.UNSURE: _("Unsure"),
}


@register.filter
def share(value: float | None) -> str:
    return "–" if value is None else f"{value:.1%}"


@register.filter
def points(value: float) -> str:
    """A difference of shares, in percentage points."""
    return f"{100 * value:+.1f}".replace("-", "−")


@register.filter
def coefficient(value: float | None) -> str:
    return gettext("undefined") if value is None else f"{value:.3f}".replace("-", "−")


@register.filter
def tag_text(tag: Mapping[str, Any], glosses: Mapping[str, str]) -> str:
    if tag["outcome"]:
        return str(OUTCOMES[tag["outcome"]])
    return " + ".join(glosses.get(sense, sense) for sense in tag["senses"])


@register.simple_tag
def bar(part: int, whole: int) -> str:
    """The figure stands beside it, so screen readers skip it."""
    return format_html('<progress value="{}" max="{}" aria-hidden="true"></progress>', part, whole or 1)


@register.simple_tag(takes_context=True)
def tab(context: Mapping[str, Any], label: str, url: str) -> str:
    current = context["request"].path == url
    return format_html('<a href="{}" aria-current="page">{}</a>' if current else '<a href="{}">{}</a>', url, label)


@register.filter
def recall(scores: Mapping[str, float]) -> str:
    return share(scores["recall"] if scores["words"] else None)
