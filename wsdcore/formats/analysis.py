"""What a token's `extra` holds: the columns of CoNLL-U that have no field of their own, between tabs."""

import re
from typing import NamedTuple

from wsdcore.formats.escapes import Escapes
from wsdcore.records import Suggestion, Token

MISC_VALUE = Escapes({"|": "p", ";": "c", " ": "s", "\t": "t", "\n": "n", "\r": "r"})
MODEL = "model"
"""Who made a tag that no person has accepted. Readers leave such tags out, so that no model learns from them."""
_MODEL_MARK = f"WSDBy={MODEL}|WSDConfidence="


class Analysis(NamedTuple):
    number: str = ""
    """The word's ID in the file, by which heads and ranges still find it after an edit."""
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = ""

    def packed(self) -> str:
        return "" if self == NO_ANALYSIS else "\t".join(self)


NO_ANALYSIS = Analysis()


def analysis_of(token: Token) -> Analysis:
    return Analysis(*token.extra.split("\t")) if token.extra else NO_ANALYSIS


def extra_with(xpos: str = "", **misc: str) -> str:
    """The `extra` of a token from a format other than CoNLL-U."""
    items = "|".join(f"{key}={MISC_VALUE.write(value)}" for key, value in misc.items() if value)
    return Analysis(xpos="_".join(xpos.split()) or "_", misc=items).packed()


def misc_value(token: Token, key: str) -> str:
    for item in analysis_of(token).misc.split("|") if key in token.extra else ():
        if item.startswith(f"{key}="):
            return MISC_VALUE.read(item[len(key) + 1 :])
    return ""


def with_model_tag(token: Token, suggestion: Suggestion) -> Token:
    analysis = analysis_of(token)
    misc = "|".join(filter(None, [analysis.misc, f"{_MODEL_MARK}{suggestion.probability:.3f}"]))
    return token._replace(senses=(suggestion.sense,), extra=analysis._replace(misc=misc).packed())


def split_model_mark(token: Token) -> tuple[Token, float | None]:
    """The token without the mark, and the model's confidence if the tag is the model's."""
    if _MODEL_MARK not in token.extra:
        return token, None
    analysis = analysis_of(token)
    misc, _, confidence = analysis.misc.rpartition(_MODEL_MARK)
    if not re.fullmatch(r"[01]\.[0-9]+", confidence):
        return token, None
    return token._replace(extra=analysis._replace(misc=misc.removesuffix("|")).packed()), float(confidence)
