"""The errors that bad input raises. Their messages are written for users."""


class WsdError(Exception):
    """The root of every error that this package raises on purpose."""


class FormatError(WsdError):
    """A file that cannot be read, with where and why."""

    def __init__(self, cause: str, *, file: str = "", line: int | None = None) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = ", ".join(part for part in (file, f"line {line}" if line else "") if part)
        super().__init__(f"{place}: {cause}" if place else cause)


class SnapshotError(WsdError):
    """A saved model that is damaged or of another version, and must be fitted again."""
