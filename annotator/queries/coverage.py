"""How much of a project's text has a final tag."""

from collections.abc import Iterator

from django.db.models import QuerySet, Sum

from annotator.models import Document, Project, Token, User
from annotator.queries.batching import batches
from annotator.queries.sentences import project_tokens
from annotator.queries.skipping import Word, skipped_words
from annotator.queries.tallies import project_tallies
from wsdcore.final_tags import TokenState

# Words that need no tag are frequent ones, so these many kinds hold nearly all of them.
COMMONEST_KINDS = 1000


def project_documents(project: Project) -> QuerySet[Document]:
    return Document.objects.filter(corpus__project=project, corpus__ready=True).order_by("id")


def overall_coverage(project: Project) -> dict[str, int]:
    """`tagged` tokens have a final sense. `done` words have a final sense or outcome."""
    return project_documents(project).aggregate(
        tokens=Sum("token_count", default=0),
        words=Sum("word_count", default=0),
        tagged=Sum("tagged_count", default=0),
        done=Sum("done_count", default=0),
    )


def disputed_tokens(project: Project) -> QuerySet[Token]:
    return project_tokens(project).filter(state=TokenState.DISPUTED.value)


def awaiting_count(project: Project) -> int:
    """The tokens that some have answered, and that need another answer."""
    answers = project.answers.filter(pending=True, token__state=TokenState.AWAITING, token__corpus__ready=True)
    return answers.values("token").distinct().count()


def skipped_count(project: Project, viewer: User) -> int:
    """About how many of the words that are not done need no tag."""
    untagged = project_tallies(project).filter(sense="", outcome="", words__gt=1).order_by("-words")
    rows = [(Word(*word), count) for *word, count in untagged.values_list(*Word._fields, "words")[:COMMONEST_KINDS]]
    skipped = skipped_words(project, viewer, {word for word, _ in rows})
    return sum(count for word, count in rows if word in skipped)


def untagged_lemmas(project: Project, viewer: User) -> Iterator[tuple[str, int]]:
    """Each lemma with words to tag, and their number, the commonest first."""
    untagged = project_tallies(project).filter(sense="", outcome="")
    commonest = untagged.values_list("headword").annotate(total=Sum("words")).order_by("-total", "headword")
    for run in batches(commonest.values_list("headword", flat=True), COMMONEST_KINDS):
        rows = [
            (Word(*word), count)
            for *word, count in untagged.filter(headword__in=run).values_list(*Word._fields, "words")
        ]
        skipped, counts = skipped_words(project, viewer, {word for word, _ in rows}), dict.fromkeys(run, 0)
        for word, count in rows:
            counts[word.headword] += 0 if word in skipped else count
        yield from ((headword, count) for headword, count in counts.items() if count)
