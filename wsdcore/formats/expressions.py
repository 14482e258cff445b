"""The expressions of a sentence."""

from collections.abc import Sequence

from wsdcore.records import Token


def expressions_in(tokens: Sequence[Token]) -> dict[str, list[int]]:
    """The positions of each expression's parts, by its name."""
    parts: dict[str, list[int]] = {}
    for position, token in enumerate(tokens):
        if token.expression:
            parts.setdefault(token.expression, []).append(position)
    return parts
