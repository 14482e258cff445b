"""The model's own tags for an export. None is ever stored, so none can count as coverage or train the model."""

from collections.abc import Callable, Sequence

from annotator.models import Project, Token, User
from annotator.queries.sentences import StoredSentence
from annotator.queries.skipping import Word, skipped_words
from annotator.services.serving import required_model
from wsdcore.final_tags import TokenState
from wsdcore.records import Suggestion

Tagger = Callable[[Sequence[StoredSentence]], dict[int, Suggestion]]


def auto_tagger(project: Project, lead: User, confidence: float) -> Tagger:
    """A function that gives, by token id, the confident suggestions for words that need a tag and have no answer."""
    model = required_model(project)

    def tags(sentences: Sequence[StoredSentence]) -> dict[int, Suggestion]:
        tokens = Token.objects.filter(sentence__in=[s.id for s in sentences], state=TokenState.OPEN, is_word=True)
        words = {token: Word(*word) for token, *word in tokens.values_list("id", *Word._fields)}
        skipped = skipped_words(project, lead, set(words.values()))
        wanted = {token for token, word in words.items() if word not in skipped}
        unfinished = [sentence for sentence in sentences if not wanted.isdisjoint(sentence.token_ids)]
        flags = [token in wanted for sentence in unfinished for token in sentence.token_ids]
        rankings = model.method.suggest_at([sentence.record for sentence in unfinished], flags) if unfinished else []
        return {
            token: ranked[0]
            for sentence, ranking in zip(unfinished, rankings, strict=True)
            for token, ranked in zip(sentence.token_ids, ranking, strict=True)
            if token in wanted and ranked and ranked[0].probability >= confidence
        }

    return tags
