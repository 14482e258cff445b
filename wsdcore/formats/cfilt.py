"""The format of CFILT's Hindi and Marathi corpora: `ctx_N`, then a line of `form#lemma#pos#wN#id`."""

import re
from collections.abc import Iterable, Iterator

from wsdcore.errors import FormatError
from wsdcore.formats.analysis import extra_with, misc_value
from wsdcore.formats.escapes import Escapes
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import WORDNET_LETTERS, to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_tag, quoted
from wsdcore.records import Sentence, Token

LEMMA_CHOICES = "Lemmas"
"""The key in MISC for an analyser's `{a,b}`, which is no lemma until someone chooses."""

_FIELD = Escapes({" ": "s", "\t": "t", "\n": "n", "\r": "r", "#": "h"})
_CONTEXT = re.compile(r"(?i)[ \t\ufeff]*ctx_[0-9]+(?:[ \t]+|$)")
_WORD_NUMBER = re.compile(r"(?i)w[0-9]+")
_SIGNS = re.compile(r"(?i)#\w*#w1#|\A\s*ctx_[0-9]+\s")


def matches(source: Source, options: ReadOptions) -> bool:
    return _SIGNS.search(source.head) is not None


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    """A sentence goes on over the end of a line, unless `ctx_N` or the word `w1` comes next."""
    tokens: list[Token] = []
    for line in source.lines():
        context = _CONTEXT.match(line)
        items = [item for item in line[context.end() if context else 0 :].replace("\t", " ").split(" ") if item]
        if context or (items and "#w1#" in items[0].lower()):
            yield Sentence("", tuple(tokens))
            tokens = []
        check_token_count(len(tokens) + len(items))
        tokens += [_token(item, options) for item in items]
    yield Sentence("", tuple(tokens))


def _token(item: str, options: ReadOptions) -> Token:
    fields = item.rsplit("#", 3)
    form, _, lemma = ("#", "", "#") if fields[0] == "###" else fields[0].rpartition("#")
    if len(fields) != 4 or not _FIELD.read(form).strip() or not _WORD_NUMBER.fullmatch(fields[2]):
        raise FormatError(f"{quoted(item)} should be form#lemma#pos#wN#id.")
    senses, outcome = parse_tag([] if fields[3] == "0" else [_FIELD.read(fields[3])], options.outcomes)
    lemma, extra = _FIELD.read(lemma), ""
    if lemma.startswith("{") and lemma.endswith("}") and len(lemma) > 2:
        lemma, extra = ("", extra_with(**{LEMMA_CHOICES: lemma[1:-1]})) if "," in lemma else (lemma[1:-1], "")
    return Token(_FIELD.read(form), lemma, to_upos(fields[1]), senses, outcome, extra=extra)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for number, sentence in enumerate(sentences, 1):
        yield f"ctx_{number}\n" + "".join(_item(token, n) for n, token in enumerate(sentence.tokens, 1)) + "\n"


def _item(token: Token, number: int) -> str:
    choices = misc_value(token, LEMMA_CHOICES)
    lemma = token.lemma or (choices and f"{{{choices}}}")
    sense = _FIELD.write(token.senses[0]) if token.senses else "0"
    return f"{_FIELD.write(token.form)}#{_FIELD.write(lemma)}#{WORDNET_LETTERS.get(token.upos, 'u')}#w{number}#{sense} "
