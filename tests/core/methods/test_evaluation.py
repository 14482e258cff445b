from functools import partial

import pytest

from tests.core.methods.corpora import sentence
from wsdcore.errors import WsdError
from wsdcore.evaluation import Judgement, Replay, calibration, cross_validate, group_scores, learning_curve, replay
from wsdcore.evaluation.experiments import assign_folds
from wsdcore.methods import TrainingData, create_method
from wsdcore.methods.baselines import rank_by_counts

MFS = partial(create_method, "mfs")


def test_scores_match_those_worked_by_hand():
    judged = [Judgement(1, 0.9), Judgement(1, 0.8, True), Judgement(3, 0.6, True), Judgement(None, None, unseen=True)]
    scores = group_scores(judged)
    everything = scores["all"]
    assert (everything.precision, everything.recall, everything.f, everything.top3) == (2 / 3, 2 / 4, 4 / 7, 3 / 4)
    assert (scores["polysemous"].recall, scores["unseen"].words, scores["unseen"].f) == (0.5, 1, 0)


def test_calibration_error_matches_one_worked_by_hand():
    judged = [Judgement(1, 1.0), Judgement(2, 0.9), Judgement(1, 0.25), Judgement(None, None)]
    assert calibration(judged).error == pytest.approx((2 * 0.45 + 0.75) / 3)


def test_folds_keep_documents_whole_and_cut_a_single_one_into_blocks():
    assert assign_folds([sentence("a", name) for name in "aabbcd"], 2) == [0, 0, 1, 1, 0, 1]
    assert assign_folds([sentence("a", "only")] * 6, 2) == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("name", ["mfs", "cbl", "combined"])
def test_no_tag_reaches_its_own_prediction(name):
    corpus = [sentence(f"the word/{number} again") for number in range(8)]
    judged = cross_validate(partial(create_method, name), corpus, TrainingData())
    assert [(judgement.rank, judgement.polysemous) for judgement in judged] == [(None, True)] * 8


def test_too_few_tagged_sentences_are_refused():
    with pytest.raises(WsdError, match="4 folds need at least 4 tagged sentences, and there are 1"):
        cross_validate(MFS, [sentence("a/x"), *[sentence("a")] * 9], TrainingData())


def test_the_curve_runs_from_no_tags_to_all():
    curve = learning_curve(MFS, [sentence("a/x")] * 40, TrainingData())
    assert {budget: scores.recall for budget, scores in curve.items()} == {0: 0, 20: 1, 30: 1}


def test_a_replay_counts_each_tag_from_the_next_sentence_on():
    corpus = list(map(sentence, ["a/x", "a/x", "a/y", "a/y"]))
    assert replay(MFS, corpus, TrainingData()) == Replay(words=4, corrections=75, searches=50, last_quarter=100)


def test_counts_come_before_inventory_order():
    ranked = rank_by_counts({"c": 2, "bare": 1, "gone": 0}, ["a", "b", "c"])
    assert [suggestion.sense for suggestion in ranked] == ["c", "bare", "a", "b"]
    assert (ranked[0].reason, ranked[3].reason) == ("tagged so 2 of 3 times", "sense 2 in the inventory")
