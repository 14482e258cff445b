"""Running text into sentences and tokens, in any script. Nothing is normalised: the pieces join up to the text."""

from collections.abc import Iterator, Sequence
from itertools import islice

import regex

from wsdcore.records import Token

_RUN = r"[[\p{L}\p{N}]--\p{Han}] [[\p{L}\p{M}\p{N}\p{Cf}]--[\p{Han}\u200b]]*+"
_KINDS_OF_TOKEN = [
    r"[A-Za-z\u0400-\u0481\u0904-\u0939] [a-z\u0430-\u045f\u0900-\u0963]*+ (?=[ ,])",  # the usual word, quickly
    r"(?:https?://|www\.) [^\s<>\"]* [\p{L}\p{M}\p{N}/]",
    r"[A-Za-z0-9][A-Za-z0-9._+\-]{0,63}+ @ [A-Za-z0-9\-]++ (?:\.[A-Za-z0-9\-]++){1,20}+",
    r"(?:[\p{L}--\p{Han}]\p{M}*+\.){2,20}+",  # U.S., т.е., ई.पू.
    rf"{_RUN} (?: (?: ['’\-‐‑_·׳״] | (?<=\d)[.,:/٫٬](?=\d) ) {_RUN} ){{0,50}}+ ॰?",
    r"\.{2,} | -{2,}",
    r"(?![\s\x1c-\x1f])\X",
]
# Direction marks and other characters that draw nothing go with the token beside them.
_TOKEN = regex.compile(
    rf"( [[\p{{Cf}}\p{{Cc}}]--[\s\x1c-\x1f]]* (?:{'|'.join(_KINDS_OF_TOKEN)}) \p{{Cf}}*+ ) ( [\s\x1c-\x1f\u200b]*+ )",
    regex.VERSION1 | regex.VERBOSE,
)
_TERMINAL = regex.compile(r"[\p{Sentence_Terminal}…]+\p{Cf}*")
_CLOSING = regex.compile(r"[\p{Pe}\p{Pf}\p{Pi}\"']\p{Cf}*")
_ENDS_SENTENCE = regex.compile(r"(?r)[\p{Sentence_Terminal}…|][\p{Pe}\p{Pf}\p{Pi}\p{Cf}\"'\s]*")
_OWN_FULL_STOP = regex.compile(r"[।॥۔።]")
_INDIC = regex.compile(r"[\u0900-\u0dff]")
_CAPITAL = regex.compile(r"\p{Lu}")
_TITLES = regex.compile(r"(?i)dr|mrs?|ms|prof|st|vs|проф|д-р|ул|डॉ|डा|प्रो|प्रा|पं|श्री|सौ|ডা|د")


def tokenize(text: str) -> Iterator[Token]:
    """Words, numbers, addresses, emoji and punctuation marks, each with the white space that follows it."""
    for match in _TOKEN.finditer(text):
        form, space = match.groups()
        yield Token(form, space_after=space)


def sentence_tokens(text: str, most: int) -> list[Token]:
    """The tokens of a text known to be one sentence, cut off one past `most`, for the caller to refuse."""
    tokens = list(islice(tokenize(text), most + 1))
    return [*tokens[:-1], *(token._replace(space_after=" ") for token in tokens[-1:])]


def join_tokens(tokens: Sequence[Token]) -> str:
    """The tokens as running text, without the space after the last."""
    if not tokens:
        return ""
    return "".join([token.form + token.space_after for token in tokens[:-1]]) + tokens[-1].form


def align_tokens(tokens: Sequence[Token], text: str) -> list[Token]:
    """Give tokens the spaces that they have in `text`. If they do not spell it, they stay as they are."""
    aligned, rest = [], text.lstrip()
    for token in tokens:
        if not rest.startswith(token.form):
            return list(tokens)
        after = rest[len(token.form) :]
        rest = after.lstrip()
        aligned.append(token._replace(space_after=after[: len(after) - len(rest)] if rest else token.space_after))
    return aligned


def ends_sentence(line: str) -> bool:
    """Whether the line ends with a full stop of any script, and perhaps quotes or brackets."""
    return _ENDS_SENTENCE.match(line) is not None


def split_sentences(paragraph: str, *, most_tokens: int | None = None) -> Iterator[list[Token]]:
    """The tokens of each sentence. A sentence is cut off one token past `most_tokens`, for the caller to refuse."""
    # Beside a danda a dot marks an abbreviation, and without capitals a small letter says nothing.
    dot_ends = _OWN_FULL_STOP.search(paragraph) is None
    has_capitals = _CAPITAL.search(paragraph) is not None
    sentence: list[Token] = []
    ending = False
    for token in tokenize(paragraph):
        if ending and not _belongs_to_ending(token, sentence[-1]):
            ending = False
            if _starts_sentence(token, sentence[-1], has_capitals):
                yield sentence
                sentence = []
        ending = ending or _is_full_stop(token, sentence, dot_ends)
        sentence.append(token)
        if most_tokens is not None and len(sentence) > most_tokens:
            break
    if sentence:
        yield sentence


def _is_full_stop(token: Token, before: Sequence[Token], dot_ends: bool) -> bool:
    if not before or token.form[0].isalnum():
        return False
    word = before[-1].form
    if token.form == "|":  # typed for a danda on many keyboards
        return _INDIC.match(word) is not None
    if token.form != ".":
        return _TERMINAL.fullmatch(token.form) is not None
    is_initial = len(word) == 1 and word.isupper()
    is_item_number = len(before) == 1 and word.isdigit()
    is_abbreviation = not before[-1].space_after and (is_initial or is_item_number or _TITLES.fullmatch(word))
    return (dot_ends or word.isascii()) and not is_abbreviation


def _belongs_to_ending(token: Token, previous: Token) -> bool:
    if _TERMINAL.fullmatch(token.form) or token.form == "|":
        return True
    if previous.form == "॥" and token.form.isdigit():  # a verse's number, as in ॥ १ ॥
        return True
    is_opening = bool(previous.space_after) and not token.space_after
    return _CLOSING.fullmatch(token.form) is not None and not is_opening


def _starts_sentence(token: Token, previous: Token, has_capitals: bool) -> bool:
    if token.form in {",", ";", ":", "،"} or (has_capitals and token.form[0].islower()):
        return False
    return bool(previous.space_after) or not (previous.form.isascii() or previous.form == "…")
