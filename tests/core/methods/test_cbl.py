import random
from collections import Counter

from tests.core.methods.corpora import senses_of, sentence
from tests.core.methods.literal_cbl import LiteralCbl, windows
from wsdcore.methods import Options, TrainingData, create_method
from wsdcore.records import Sentence, Token


def random_corpus(chance, size, taggable):
    def token():
        form = chance.choice("aaabbbccdefghij")
        tagged = form in taggable and chance.random() < 0.6
        return Token(form, senses=(chance.choice("1" if form == "d" else "1234"),) if tagged else ())

    return [Sentence(str(n), tuple(token() for _ in range(chance.randint(1, 6)))) for n in range(size)]


def test_the_sparse_version_answers_as_the_literal_one_at_every_step():
    steps = Counter()
    for seed in range(50):
        options = Options() if seed % 2 else Options(min_list_size=2, min_sense_share=0.8)
        chance = random.Random(seed)
        corpus = random_corpus(chance, chance.randint(5, 50), "abcdefg") + random_corpus(chance, 25, "")
        tagged = [s for s in corpus if any(token.senses for token in s.tokens)]
        literal = LiteralCbl(tagged, [s for s in corpus if s not in tagged], options)
        test = corpus[-12:] + random_corpus(chance, 3, "")
        rankings = create_method("cbl", options).fit(TrainingData(corpus)).suggest(test)
        for text, ranking in zip(test, rankings, strict=True):
            for (context, token), suggestions in zip(windows(text), ranking, strict=True):
                step, sense = literal.answer(token.form, context)
                assert (suggestions[0].sense if suggestions else None) == sense, (seed, step)
                steps[step] += 1
    assert set(steps) == {"single", "1.2", "1.10", "1.15", "1.17", "2.6", "2.12", "2.19", "2.21"}


def test_the_same_neighbours_outweigh_the_count_and_the_reason_says_so():
    tagged = [sentence("the bank/money lent"), sentence("a bank/money failed"), sentence("river bank/shore eroded")]
    model = create_method("cbl").fit(TrainingData(tagged))
    first, second = model.suggest([sentence("river bank eroded")])[0][1]
    assert (first.sense, first.reason) == ("shore", "tagged so once in “river … eroded”")
    assert (second.sense, second.reason) == ("money", "tagged in the similar context “a … failed”")


def test_an_unseen_word_takes_the_sense_that_its_list_shares():
    tagged = [sentence(f"a {word}/big house") for word in ("large", "huge", "vast")]
    raw = [sentence(f"a {word} house") for word in ("large", "huge", "giant")]
    model = create_method("cbl").fit(TrainingData(tagged + raw))
    assert senses_of(model, "a giant house", "giant") == ["big"]
    assert senses_of(model, "my giant leap", "giant") == []
