"""Checking what callers send."""

from functools import cache
from typing import Any

import regex
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.utils.serializer_helpers import BindingDict

from wsdcore.records import MAX_SENSE_ID_BYTES, MAX_SENSES_PER_TOKEN

MAX_ID = 2**63 - 1
_CONTROL = regex.compile(r"\p{Cc}")


def validated(serializer: type[serializers.Serializer[Any]], data: Any, *, partial: bool = False) -> dict[str, Any]:
    checked = serializer(data=data, partial=partial)
    checked.fields = _fields(serializer, partial, get_language())
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


@cache
def _fields(serializer: type[serializers.Serializer[Any]], partial: bool, language: str) -> BindingDict:
    """Copying them for each request is a tenth of a save. Their messages keep the language of their first use."""
    return serializer(partial=partial).fields


class StatedBoolean(serializers.BooleanField):
    """Left out of a multipart body, DRF's own counts as false, like an unticked box."""

    default_empty_html = serializers.empty


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_ID - 1, **options)


def check_sense_id(sense_id: str) -> None:
    if _CONTROL.search(sense_id) or len(sense_id.encode(errors="replace")) > MAX_SENSE_ID_BYTES:
        message = _("A sense id has at most %(limit)d bytes, and no control characters.")
        raise serializers.ValidationError(message % {"limit": MAX_SENSE_ID_BYTES})


def senses_field(**options: Any) -> serializers.ListField:
    sense_id = serializers.CharField(validators=[check_sense_id])
    return serializers.ListField(child=sense_id, max_length=MAX_SENSES_PER_TOKEN, **options)
