"""A wordnet small enough to work by hand. A sense's depth is its column here; `shore` is a part of `stream`.

entity  place  land   shore   (bank, second)
                      field   (field)
               water  stream  (river)
        group  firm   lender  (bank, first)
"""

from wsdcore.inventory import HYPERNYM, Entry, Inventory, Relation, Sense

HYPERNYMS = {
    "entity": "",
    "place": "entity",
    "land": "place",
    "shore": "land",
    "field": "land",
    "water": "place",
    "stream": "water",
    "group": "entity",
    "firm": "group",
    "lender": "firm",
}
WORDS = {"bank": "lender shore", "field": "field", "river": "stream", "land": "land", "firm": "firm"}


def wordnet(hypernyms=HYPERNYMS, words=WORDS, others=(("shore", "holo_part", "stream"),)):
    relations = {sense: [Relation(HYPERNYM, above) for above in own.split()] for sense, own in hypernyms.items()}
    for sense, kind, target in others:
        relations[sense].append(Relation(kind, target))
    senses = {sense: Sense(sense, "NOUN", f"gloss of {sense}", (), tuple(own)) for sense, own in relations.items()}
    return Inventory(senses, [Entry(lemma, "NOUN", sense) for lemma, own in words.items() for sense in own.split()])
