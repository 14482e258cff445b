"""The NLP Annotation Format: words in `<text>`, and their lemmas and senses in `<terms>`."""

import re
from collections.abc import Iterator
from itertools import groupby

from wsdcore.errors import FormatError
from wsdcore.formats import markup
from wsdcore.formats.analysis import extra_with
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import UPOS_OF_PENN_TAG, to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_tag, quoted
from wsdcore.records import Sentence, Token

_UPOS = {"N": "NOUN", "R": "PROPN", "G": "ADJ", "V": "VERB", "A": "ADV", "P": "ADP", "C": "CCONJ", "D": "DET"}
_UPOS |= {"Q": "PRON", "O": "X"}
_SENSE_TYPES = {"sense", "synset", "lexical_key", "lexicalkey", "sensekey", "ilidef", "ili"}
_WORDNET = re.compile(r"(?i)wordnet|wn|cornetto|wsd|ukb")
# Listening for the items of the other layers lets them be freed as they pass.
_OTHER_LAYERS = ("raw", "dep", "chunk", "entity", "coref", "tree", "predicate", "timex3", "opinion", "factuality")


def matches(source: Source, options: ReadOptions) -> bool:
    return markup.root_name(source) in {"NAF", "KAF"}


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    """The terms follow all the words, so one document is held at a time."""
    tokens: dict[str, Token] = {}
    sentence_of: dict[str, str] = {}
    previous, previous_end, run = "", None, 0
    root = "KAF" if markup.root_name(source) == "KAF" else "NAF"
    for element in markup.elements(source, root, "wf", "term", *_OTHER_LAYERS):
        if element.tag == "wf":
            word = element.get("wid") or markup.required(element, "id")
            if word in tokens or not (form := markup.text_of(element)):
                raise FormatError(f"the word {quoted(word)} is empty or stands twice.")
            tokens[word], sentence_of[word] = Token(form), element.get("sent", "")
            run = run + 1 if sentence_of[word] == sentence_of.get(previous) else 1
            check_token_count(run)
            start, length = _number(element, "offset"), _number(element, "length")
            if start is not None and start == previous_end:
                tokens[previous] = tokens[previous]._replace(space_after="")
            previous, previous_end = word, None if start is None or length is None else start + length
        elif element.tag == "term":
            _apply_term(element, tokens, options)
        markup.discard(element)
    source.line = None
    for _, words in groupby(tokens, sentence_of.get):
        yield Sentence("", tuple(tokens[word] for word in words))


def _number(element: markup.Element, attribute: str) -> int | None:
    value = element.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 20 else None


def _apply_term(term: markup.Element, tokens: dict[str, Token], options: ReadOptions) -> None:
    words = [target.get("id", "") for target in term.iterfind("span/target")]
    senses, outcome = parse_tag(_sense_ids(term), options.outcomes)
    pos, xpos = term.get("pos", ""), term.get("morphofeat", "")
    upos = _UPOS.get(pos) or UPOS_OF_PENN_TAG.get(pos) or to_upos(pos)
    expression = (term.get("tid") or markup.required(term, "id")) if len(words) > 1 else ""
    for word in words:
        if (token := tokens.get(word)) is None:
            raise FormatError(f"a term spans the word {quoted(word)}, which the text does not have.")
        if senses or outcome or not token.senses:
            lemma = token.lemma if expression else term.get("lemma", "")
            tokens[word] = Token(
                token.form, lemma, upos, senses, outcome, expression, token.space_after, extra_with(xpos)
            )


def _sense_ids(term: markup.Element) -> list[str]:
    """A tagger lists every candidate with a confidence, and only the most confident are its answer."""
    references = [
        (_confidence(reference), reference.get("reference", ""))
        for reference in term.iterfind("externalReferences/externalRef")
        if _is_sense(reference)
    ]
    best = max((confidence for confidence, _ in references), default=0)
    return [sense for confidence, sense in references if confidence == best]


def _is_sense(reference: markup.Element) -> bool:
    if kind := reference.get("reftype"):
        return kind.lower() in _SENSE_TYPES
    return _WORDNET.search(reference.get("resource", "")) is not None


def _confidence(reference: markup.Element) -> float:
    try:
        return float(reference.get("confidence") or 1)
    except ValueError:
        raise FormatError("a confidence must be a number.", line=reference.sourceline) from None
