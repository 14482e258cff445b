"""Checking what callers send."""

from typing import Any

import regex
from django.utils.translation import gettext as _
from rest_framework import serializers

from wsdcore.records import MAX_SENSE_ID_BYTES, MAX_SENSES_PER_TOKEN

MAX_ID = 2**63 - 1
_CONTROL = regex.compile(r"\p{Cc}")


def validated(serializer: type[serializers.BaseSerializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    checked = serializer(data=data, **options)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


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
