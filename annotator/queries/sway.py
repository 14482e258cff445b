"""The sway check's sample: words whose senses appear unranked."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from annotator.models import Project


def _draw(*about: object) -> int:
    return int.from_bytes(blake2b(repr(about).encode(), digest_size=8).digest())


def is_unranked(project: Project, token_id: int) -> bool:
    """A word is drawn once and for all, so that no reload, and no other page, shows its ranking."""
    return project.unranked_percent > 0 and _draw(project.id, token_id) % 100 < project.unranked_percent


def unranked(token_id: int, suggestions: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Suggestions in a chance order with no probability or reason. A save reports the chosen one's `rank`."""
    bare = [
        {"id": suggestion["id"], "probability": None, "reason": "", "rank": rank}
        for rank, suggestion in enumerate(suggestions, 1)
    ]
    return sorted(bare, key=lambda suggestion: _draw(token_id, suggestion["id"]))
