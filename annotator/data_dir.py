"""The folder that holds an installation's state, private to its owner."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def prepare_data_dir() -> Path:
    folder = Path(os.environ.get("ANNOTATOR_DATA_DIR") or user_data_path("sense-annotator")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A mounted volume may belong to someone else, whose choice its mode then is.
    with suppress(PermissionError):
        folder.chmod(0o700)
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text()
