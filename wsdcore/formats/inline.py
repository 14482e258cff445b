"""A sentence a line, with tags on the words: `word/ID` as in the CBL paper, or `word_ID`. The id 0 is no tag."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from wsdcore.formats.limits import MAX_SENTENCE_TOKENS
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_token_count, parse_tag
from wsdcore.records import Sentence, Token
from wsdcore.text import sentence_tokens, tokenize

_DIGIT = regex.compile(r"[0-9]")
_LETTER = regex.compile(r"\p{L}")
_ADDRESS = regex.compile(r"://|^\W*www\.|\w@\w")
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}\"¿¡]{1,10}+(?=[\p{L}\p{N}])")
# A colon may end a WordNet sense key.
_CLOSING = regex.compile(r"(?r)[\p{Sentence_Terminal}\p{Pe}\p{Pf}\p{Pi}\"',;،…|]*+(?:(?<![%:].*):)?")
_TAGGED_SHARE = 0.08
_ALL_TAGGED_SHARE = 0.9


@dataclass(frozen=True)
class Inline:
    separator: str

    def matches(self, source: Source, options: ReadOptions) -> bool:
        items = source.head.split()
        tagged = sum(bool(self._split(item, options, any_id=False)[1]) for item in items)
        return tagged >= max(_TAGGED_SHARE * len(items), 1 if source.size < 40 else 2)

    def read(self, source: Source, options: ReadOptions) -> Iterator[Sentence]:
        # In running text, and/or and 2004/05 are no tags. They are if every word has one, or no id has a digit.
        items = source.head.split()
        all_tagged = sum(self.separator in item[1:] for item in items) >= _ALL_TAGGED_SHARE * len(items)
        any_id = all_tagged or not any(self._split(item, options, any_id=False)[1] for item in items)
        for line in source.lines():
            check_token_count(len(items := line.split()))
            yield Sentence("", tuple(token for item in items for token in self._tokens(item, options, any_id)))

    def _split(self, item: str, options: ReadOptions, any_id: bool) -> tuple[str, str, str]:
        """The word, its tag, and the punctuation after that."""
        word, _, rest = item.rpartition(self.separator)
        end = closing.start() if word and (closing := _CLOSING.match(rest, max(len(rest) - 300, 0))) else len(rest)
        tag = rest[:end]
        looks_tagged = tag == "0" or tag in options.outcomes or (_DIGIT.search(tag) and _LETTER.search(word + tag))
        if word and tag and (any_id or looks_tagged) and not _ADDRESS.search(word):
            return word, tag, rest[end:]
        return item, "", ""

    def _tokens(self, item: str, options: ReadOptions, any_id: bool) -> list[Token]:
        word, tag, closing = self._split(item, options, any_id)
        if tag:
            start = opening.end() if (opening := _OPENING.match(word)) else 0
            senses, outcome = parse_tag([] if tag == "0" else tag.split(";"), options.outcomes)
            tagged = Token(word[start:], senses=senses, outcome=outcome, space_after="")
            tokens = [*tokenize(word[:start]), tagged, *tokenize(closing)]
            return [*tokens[:-1], tokens[-1]._replace(space_after=" ")]
        return sentence_tokens(item, MAX_SENTENCE_TOKENS)


SLASH, UNDERSCORE = Inline("/"), Inline("_")
