"""Why a service refused. Nothing was changed, and the message is written for users."""

from typing import Any

from wsdcore.errors import WsdError


class Refused(WsdError):
    """The request makes no sense as it stands."""


class StorageUnavailable(WsdError):
    """The bucket does not answer, or refuses us. Its files may well be whole."""


class Conflict(WsdError):
    """The request was made for a state that is no more."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details
