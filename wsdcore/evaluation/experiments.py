"""Cross-validation, and the learning curve."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from wsdcore.errors import WsdError
from wsdcore.evaluation.measures import Judgement, Scores, judge, scores
from wsdcore.keys import lookup_key
from wsdcore.methods import Method, TrainingData
from wsdcore.methods.tags import is_tagged, own_senses, sense_flags, tags_in, without_tags
from wsdcore.records import Progress, Sentence, Token, ignore_progress

Create = Callable[[], Method]
"""Makes the method under test, not yet fitted."""

BLOCK_SENTENCES = 25
CURVE_BUDGETS = (0, 20, 200, 2000, 20_000)


def assign_folds(corpus: Sequence[Sentence], folds: int) -> list[int]:
    """Each sentence's fold. Documents take turns, or blocks of sentences where that would be lopsided."""
    sizes = Counter(sentence.document for sentence in corpus)
    if len(sizes) >= folds and max(sizes.values()) <= len(corpus) / 2:
        turn = {document: number % folds for number, document in enumerate(sizes)}
        return [turn[sentence.document] for sentence in corpus]
    block = max(1, min(BLOCK_SENTENCES, len(corpus) // folds))
    return [number // block % folds for number in range(len(corpus))]


def _splits(corpus: Sequence[Sentence], folds: int) -> Iterator[tuple[list[Sentence], list[Sentence]]]:
    tagged = list(filter(is_tagged, corpus))
    if len(tagged) < folds:
        raise WsdError(f"{folds} folds need at least {folds} tagged sentences, and there are {len(tagged)}.")
    pairs = list(zip(tagged, assign_folds(tagged, folds), strict=True))
    for fold in range(folds):
        yield [s for s, own in pairs if own != fold], [s for s, own in pairs if own == fold]


def _polysemy_test(corpus: Sequence[Sentence], data: TrainingData) -> Callable[[Token], bool]:
    """By the inventory for a word that it lists, and by the tags for any other."""
    tagged = defaultdict(set)
    for tag in tags_in([*corpus, *data.sentences, *data.background]):
        tagged[lookup_key(tag.token.form)].add(tag.sense)

    def polysemous(token: Token) -> bool:
        listed = data.inventory.entries_by_key.get(lookup_key(token.lemma or token.form))
        return len(listed or tagged[lookup_key(token.form)]) > 1

    return polysemous


def cross_validate(
    create: Create,
    corpus: Sequence[Sentence],
    data: TrainingData,
    folds: int = 4,
    budget: int | None = None,
    progress: Progress = ignore_progress,
) -> list[Judgement]:
    """Judge every tagged word of `corpus` by a model that has not seen its fold's tags.

    Every fold also learns from `data`. `budget` keeps the tags of only that many of the corpus's sentences.
    """
    polysemous = _polysemy_test(corpus, data)
    raw = [sentence for sentence in corpus if not is_tagged(sentence)]
    judgements = []
    for fold, (rest, test) in enumerate(_splits(corpus, folds), 1):
        kept, hidden = rest[:budget], list(map(without_tags, test))
        sentences = [*data.sentences, *kept, *map(without_tags, rest[len(kept) :]), *raw, *hidden]
        seen = {lookup_key(tag.token.form) for tag in tags_in([*sentences, *data.background])}
        rankings = create().fit(replace(data, sentences=sentences)).suggest_at(hidden, sense_flags(test))
        for sentence, ranking in zip(test, rankings, strict=True):
            judgements += [
                judge(suggestions, token.senses, polysemous(token), lookup_key(token.form) not in seen)
                for token, suggestions in zip(sentence.tokens, ranking, strict=True)
                if own_senses(token)
            ]
        progress(fold / folds)
    return judgements


def learning_curve(
    create: Create, corpus: Sequence[Sentence], data: TrainingData, folds: int = 4, progress: Progress = ignore_progress
) -> dict[int, Scores]:
    """The scores on all words, by the number of sentences tagged. The last point uses them all."""
    most = max(len(rest) for rest, _ in _splits(corpus, folds))
    budgets = [budget for budget in CURVE_BUDGETS if budget < most] + [most]
    curve = {}
    for budget in budgets:
        curve[budget] = scores(cross_validate(create, corpus, data, folds, budget))
        progress(len(curve) / len(budgets))
    return curve
