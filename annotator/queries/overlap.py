from collections.abc import Sequence

from annotator.models import Project, Token


def required_answers(project: Project, tokens: Sequence[Token]) -> dict[int, int]:
    """How many independent answers each of these tokens needs, by its id."""
    return {token.id: project.overlap for token in tokens}
