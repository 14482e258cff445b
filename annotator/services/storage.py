"""The file storage, be that a folder or an S3 bucket: whether it answers, and local paths for what it holds."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

RETRY_SECONDS = 3

outages_awaited = ContextVar("outages_awaited", default=False)


@contextmanager
def awaiting_outages() -> Iterator[None]:
    """For work that nobody is waiting on: in this block, the storage is asked again until it answers."""
    before = outages_awaited.set(True)
    try:
        yield
    finally:
        outages_awaited.reset(before)


def check_storage() -> None:
    """Raise `StorageUnavailable` unless it answers."""
    default_storage.exists("any-file")


@contextmanager
def local_copy(name: str) -> Iterator[Path]:
    if not settings.S3_BUCKET:
        yield local_path(name)
        return
    with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        with default_storage.open(name) as stored, (Path(folder) / "copy").open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        yield Path(copy.name)


def local_path(name: str) -> Path:
    """With a bucket, this is only a mirror, which `pull_folder` and `push_folder` keep."""
    return Path(settings.MEDIA_ROOT) / name


def pull_folder(folder: Path) -> None:
    """Fetch the files that this machine lacks. Files never change once written."""
    if settings.S3_BUCKET:
        folder.mkdir(parents=True, exist_ok=True)
        for name in default_storage.listdir(_name(folder))[1]:
            if not (folder / name).exists():
                with local_copy(_name(folder / name)) as copy:
                    copy.replace(folder / name)


def push_folder(folder: Path) -> None:
    if settings.S3_BUCKET:
        stored = set(default_storage.listdir(_name(folder))[1])
        for path in folder.glob("*"):
            if path.name not in stored:
                with path.open("rb") as file:
                    default_storage.save(_name(path), File(file))


def _name(path: Path) -> str:
    return path.relative_to(settings.MEDIA_ROOT).as_posix()
