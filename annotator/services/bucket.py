"""The file storage in an S3 bucket. It needs the `s3` extra, so only the settings name this module."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.utils.translation import gettext as _
from s3transfer.exceptions import RetriesExceededError
from storages.backends.s3 import S3Storage

from annotator.errors import StorageUnavailable
from annotator.services.storage import RETRY_SECONDS, outages_awaited

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Bucket(S3Storage):  # type: ignore[misc]
    """Fails with `StorageUnavailable`, which nobody can take for a lost or damaged file."""

    max_memory_size = 16 << 20
    # By default a silent server holds a request for five minutes.
    client_config = Config(connect_timeout=2, read_timeout=10, retries={"mode": "standard", "total_max_attempts": 2})

    def _open(self, name: str, mode: str = "rb") -> Any:
        # `open` downloads the file, which would otherwise start, and fail, in the middle of someone's reading.
        return _asked(lambda: S3Storage._open(self, name, mode).open())

    def _save(self, name: str, content: Any) -> Any:
        return _asked(super()._save, name, content)

    def delete(self, name: str) -> None:
        _asked(super().delete, name)

    def exists(self, name: str) -> Any:
        return _asked(super().exists, name)

    def listdir(self, name: str) -> Any:
        return _asked(super().listdir, name)


def _asked(operation: Callable[..., T], *arguments: Any) -> T:
    while True:
        try:
            return operation(*arguments)
        except (BotoCoreError, ClientError, RetriesExceededError) as error:
            logger.warning("The bucket cannot be used: %s", error)
            if isinstance(error, ClientError) and error.response["ResponseMetadata"]["HTTPStatusCode"] < 500:
                message = _("The server's file storage refused the request. The server's log has the cause.")
                raise StorageUnavailable(message) from error
            if not outages_awaited.get():
                raise StorageUnavailable(_("The server's file storage cannot be reached. Try again later.")) from error
        time.sleep(RETRY_SECONDS)
