"""Log lines without the secrets that some addresses hold."""

import logging
import re

_LINK_CODE = re.compile(r"(?<=/)(setup|join|reset)/[^/\s]+")


class Formatter(logging.Formatter):
    """Django logs the address of a request that fails, and a one-time link still works after that."""

    def format(self, record: logging.LogRecord) -> str:
        return _LINK_CODE.sub(r"\1/***", super().format(record))
