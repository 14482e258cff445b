"""How good a method's suggestions are on a tagged corpus."""

from wsdcore.evaluation.experiments import Create, cross_validate, learning_curve
from wsdcore.evaluation.measures import Calibration, Judgement, Scores, calibration, group_scores
from wsdcore.evaluation.replay import Replay, replay

__all__ = [
    "Calibration",
    "Create",
    "Judgement",
    "Replay",
    "Scores",
    "calibration",
    "cross_validate",
    "group_scores",
    "learning_curve",
    "replay",
]
