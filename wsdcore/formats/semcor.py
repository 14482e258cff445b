"""SemCor, as SGML and as XML. Both have one `<wf>` or `<punc>` a word, so one scanner reads them."""

import re
from collections.abc import Iterator
from html import unescape

from wsdcore.errors import FormatError
from wsdcore.formats import markup
from wsdcore.formats.analysis import extra_with
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import UPOS_OF_PENN_TAG
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_tag
from wsdcore.records import Sentence, Token

_PIECE = re.compile(r"<(wf|punc)\b([^<>]*+)>([^<]*+|<)</\1>|<(/?(?:s|context|contextfile|wf|punc))\b([^<>]*+)")
_ATTRIBUTE = re.compile(r"""(?<!\S)(\w++)=(?:"([^"]*+)"|(\S*+))""")
_ADJECTIVE_MARK = re.compile(r"\((?:a|p|ip)\)")
_ENTITY = re.compile(r"&#?\w{1,10};")


def matches(source: Source, options: ReadOptions) -> bool:
    return markup.root_name(source) in {"contextfile", "context"}


def read(source: Source, options: ReadOptions) -> Iterator[Sentence]:
    markup.honour_declared_encoding(source)
    document, number, depth = source.stem, "", 0
    tokens: list[Token] = []
    for line in source.lines():
        for word_tag, word_attributes, form, tag, attributes in _PIECE.findall(line):
            if word_tag:
                tokens.append(_token(word_tag, _attributes(word_attributes), _unescape(form.strip()), options))
                check_token_count(len(tokens))
            elif tag.lstrip("/") in {"wf", "punc"}:
                raise FormatError("a word must open and close on one line.")
            else:
                yield Sentence(number and f"{document}.{number}", tuple(tokens), document)
                tokens, depth = [], depth + (-1 if tag.startswith("/") else 1)
                number = _attributes(attributes).get("snum", "")
                document = _attributes(attributes).get("filename", document)
    if tokens or depth > 0:
        raise FormatError("the file is cut short: a sentence or context does not end.")


def _attributes(text: str) -> dict[str, str]:
    return {name: _unescape(quoted or bare) for name, quoted, bare in _ATTRIBUTE.findall(text)}


def _unescape(text: str) -> str:
    """The SGML has bare ampersands, as in R&D."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text


def _token(tag: str, attributes: dict[str, str], form: str, options: ReadOptions) -> Token:
    if not form.strip():
        raise FormatError("a word is empty.")
    if tag == "punc":
        return Token(form, upos="PUNCT")
    lemma, penn_tag = attributes.get("lemma", ""), attributes.get("pos", "")
    senses = _ADJECTIVE_MARK.sub("", attributes.get("lexsn", "")).split(";")
    tagged = parse_tag([f"{lemma}%{sense}" for sense in senses if lemma and sense], options.outcomes)
    return Token(form, lemma, UPOS_OF_PENN_TAG.get(penn_tag, ""), *tagged, extra=extra_with(penn_tag))
