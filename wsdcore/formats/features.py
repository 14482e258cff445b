"""What a format cannot hold, with counts, so that nobody learns it from the file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from wsdcore.formats.analysis import analysis_of
from wsdcore.formats.cfilt import LEMMA_CHOICES
from wsdcore.formats.expressions import expressions_in
from wsdcore.formats.markup import NOT_IN_XML
from wsdcore.formats.unified import INSTANCE
from wsdcore.inventory import Inventory
from wsdcore.records import Sentence


class Feature(StrEnum):
    """Something that not every format can hold."""

    SEVERAL_SENSES = "several-senses"
    ZERO_SENSE = "zero-sense"
    OUTCOMES = "outcomes"
    EXPRESSIONS = "expressions"
    ANSWERS = "answers"
    FINE_UPOS = "fine-upos"
    ANALYSIS = "analysis"
    LEMMA_CHOICES = "lemma-choices"
    INSTANCE_IDS = "instance-ids"
    COMMENTS = "comments"
    SPACING = "spacing"
    LINE_BREAKS = "line-breaks"
    CONTROL_CHARACTERS = "control-characters"
    DOCUMENTS = "documents"
    SENTENCE_IDS = "sentence-ids"
    OUTSIDE_RELATIONS = "outside-relations"
    OTHER_ALIASES = "other-aliases"
    ORPHAN_FORMS = "orphan-forms"


_DESCRIPTIONS = {
    Feature.SEVERAL_SENSES: "Tokens with several senses, which keep only the first",
    Feature.ZERO_SENSE: "Tokens with the sense id 0, which reads as untagged",
    Feature.OUTCOMES: "Tokens with an outcome, which come out untagged",
    Feature.EXPRESSIONS: "Expressions, whose parts keep the sense but are no longer joined",
    Feature.ANSWERS: "Annotators' own answers, as only final tags are written",
    Feature.FINE_UPOS: "Parts of speech other than noun, verb, adjective and adverb",
    Feature.ANALYSIS: "Tokens' further columns, such as morphology and syntax",
    Feature.LEMMA_CHOICES: "Tokens' lists of possible lemmas",
    Feature.INSTANCE_IDS: "Tokens' instance ids",
    Feature.COMMENTS: "Sentences' comments, multiword ranges and empty nodes",
    Feature.SPACING: "Sentences whose spacing changes, as all tokens get one space between them",
    Feature.LINE_BREAKS: "Texts with a tab or line break, which becomes a space",
    Feature.CONTROL_CHARACTERS: "Texts with a control character, which becomes �",
    Feature.DOCUMENTS: "Names and boundaries of documents",
    Feature.SENTENCE_IDS: "Sentence ids, which become running numbers",
    Feature.OUTSIDE_RELATIONS: "Relations to senses outside the inventory",
    Feature.OTHER_ALIASES: "Other names for sense ids, apart from sense keys and ILI ids",
    Feature.ORPHAN_FORMS: "Irregular forms of lemmas that the inventory lacks",
}
_COARSE_UPOS = {"", "NOUN", "VERB", "ADJ", "ADV"}


class Loss(NamedTuple):
    feature: Feature
    description: str
    number: int

    def __str__(self) -> str:
        return f"{self.description} ({self.number:,})"


def losses(features: Mapping[str, int], lacking: Iterable[Feature]) -> list[Loss]:
    """Of the features counted, those that a format is `lacking`, the gravest first."""
    lost = set(lacking)
    return [Loss(name, _DESCRIPTIONS[name], features[name]) for name in Feature if name in lost and features.get(name)]


def counting_features(sentences: Iterable[Sentence], features: Counter[str]) -> Iterator[Sentence]:
    """Pass the sentences on, and count their features into `features`."""
    document = None
    for sentence in sentences:
        features[Feature.DOCUMENTS] += sentence.document != document
        document = sentence.document
        _count_sentence(sentence, features)
        yield sentence


def _count_sentence(sentence: Sentence, features: Counter[str]) -> None:
    forms, lemmas, upos, senses, outcomes, expressions, spaces, extras = zip(*sentence.tokens, strict=True)
    words = "".join(forms + lemmas)
    features[Feature.SENTENCE_IDS] += 1
    features[Feature.SEVERAL_SENSES] += sum(len(tag) > 1 for tag in senses)
    features[Feature.ZERO_SENSE] += senses.count(("0",))
    features[Feature.OUTCOMES] += len(outcomes) - outcomes.count(None)
    features[Feature.EXPRESSIONS] += len(expressions_in(sentence.tokens)) if any(expressions) else 0
    features[Feature.ANSWERS] += sum(bool(answer.annotator) for answer in sentence.answers)
    features[Feature.FINE_UPOS] += sum(tag not in _COARSE_UPOS for tag in upos)
    features[Feature.COMMENTS] += bool(sentence.extra)
    features[Feature.SPACING] += spaces[:-1].count(" ") < len(spaces) - 1
    features[Feature.LINE_BREAKS] += _has_break(words)
    features[Feature.CONTROL_CHARACTERS] += not words.isprintable() and NOT_IN_XML.search(words) is not None
    for token in sentence.tokens if any(extras) else ():
        _, *columns, misc = analysis_of(token)
        keys = {item.partition("=")[0] for item in misc.split("|") if item}
        features[Feature.LEMMA_CHOICES] += LEMMA_CHOICES in keys
        features[Feature.INSTANCE_IDS] += INSTANCE in keys
        features[Feature.ANALYSIS] += bool(keys - {LEMMA_CHOICES, INSTANCE}) or set(columns) != {"_"}


def inventory_features(inventory: Inventory) -> Counter[str]:
    senses, lemmas = inventory.senses, {(entry.lemma, upos) for entry in inventory.entries for upos in (entry.upos, "")}
    texts = [sense.gloss + "".join(sense.examples) for sense in senses.values()]
    texts += [entry.lemma for entry in inventory.entries]
    odd = [text for text in texts if not text.isprintable()]
    targets = (relation.target for sense in senses.values() for relation in sense.relations)
    return Counter(
        {
            Feature.LINE_BREAKS: sum(map(_has_break, odd)),
            Feature.CONTROL_CHARACTERS: sum(NOT_IN_XML.search(text) is not None for text in odd),
            Feature.OUTSIDE_RELATIONS: sum(target not in senses for target in targets),
            Feature.OTHER_ALIASES: sum(
                "%" not in name and not name.removeprefix("i").isdigit() for name in inventory.aliases
            ),
            Feature.ORPHAN_FORMS: sum((form.lemma, form.upos) not in lemmas for form in inventory.irregular_forms),
        }
    )


def _has_break(text: str) -> bool:
    return "\t" in text or "\n" in text or "\r" in text
