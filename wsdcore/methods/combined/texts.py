"""The texts that the encoder is given for a sentence and for a sense."""

from collections.abc import Sequence
from itertools import pairwise

from wsdcore.encoder import Text
from wsdcore.inventory import Inventory, Sense
from wsdcore.keys import lookup_key
from wsdcore.methods.combined.lexicon import lemmas_by_sense
from wsdcore.methods.combined.spelling import Linker
from wsdcore.records import Sentence

MOST_SYNONYMS = 4
SMALL_INVENTORY = 20_000
LIKELY_LEMMA = 0.2
LEMMAS, GLOSS, WORD_IN_EXAMPLE = 0, 1, 3
"""The parts of a sense's text. The last is there only if an example shows the word."""


def sentence_text(sentence: Sentence) -> Text:
    return tuple(token.form for token in sentence.tokens)


def sense_texts(inventory: Inventory, sentences: Sequence[Sentence]) -> dict[str, Text]:
    """By sense. Of a large inventory, only the senses that these sentences are likely to need."""
    by_key, lemmas = inventory.entries_by_key, lemmas_by_sense(inventory)
    keys = by_key if len(inventory.senses) <= SMALL_INVENTORY else _lemmas_in_use(inventory, sentences)
    senses = {entry.sense: inventory.senses.get(entry.sense) for key in keys for entry in by_key[key]}
    return {name: sense_text(sense, lemmas[name]) for name, sense in senses.items() if sense}


def _lemmas_in_use(inventory: Inventory, sentences: Sequence[Sentence]) -> list[str]:
    listed, lemmas = inventory.entries_by_key, list(inventory.entries_by_key)
    spellings = {(token.form, token.lemma) for sentence in sentences for token in sentence.tokens}
    used = {lookup_key(spelling) for both in spellings for spelling in both}
    used.update([lookup_key(form.lemma) for form in inventory.irregular_forms if lookup_key(form.form) in used])
    if bare := sorted({lookup_key(form) for form, lemma in spellings if lookup_key(lemma) not in listed}):
        links = Linker.learn(bare, lemmas, most=3).known
        used.update(lemmas[head] for head in links.head[links.share > LIKELY_LEMMA].tolist())
    adjacent = {(a.lemma or a.form, b.lemma or b.form) for sentence in sentences for a, b in pairwise(sentence.tokens)}
    pairs = {(lookup_key(first), lookup_key(second)) for first, second in adjacent}
    return [key for key in lemmas if key in used or (" " in key and pairs.issuperset(pairwise(key.split())))]


def sense_text(sense: Sense, lemmas: Sequence[str]) -> Text:
    """As a dictionary prints it: "lemmas: gloss; example"."""
    return ", ".join(lemmas[:MOST_SYNONYMS]), f": {sense.gloss}", *_example(sense, lemmas)


def _example(sense: Sense, lemmas: Sequence[str]) -> Text:
    stems = tuple(key[: max(3, len(key) - 2)] for key in map(lookup_key, lemmas))
    for example in sense.examples:
        words = example.split()
        for place, word in enumerate(words):
            if lookup_key(word).startswith(stems):
                parts = " ".join([";", *words[:place]]), word, " ".join(words[place + 1 :])
                return tuple(filter(None, parts))
    return ()
