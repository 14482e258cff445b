"""Tiny corpora written inline: `form/sense`, `form=lemma/sense`, or `form/sense/expression`."""

from wsdcore.inventory import Entry, Inventory, Sense
from wsdcore.records import Sentence, Token


def token(text):
    word, sense, expression = [*text.split("/"), "", ""][:3]
    form, _, lemma = word.partition("=")
    return Token(form, lemma, senses=(sense,) if sense else (), expression=expression)


def sentence(text, document=""):
    return Sentence(text, tuple(map(token, text.split())), document)


def inventory(*rows, **more):
    """Each row is a lemma, a sense and a gloss."""
    senses = {sense: Sense(sense, gloss=gloss) for _, sense, gloss in rows}
    return Inventory(senses, [Entry(lemma, "", sense) for lemma, sense, _ in rows], **more)


def suggestions_for(model, text, form, changes=()):
    asked = sentence(text)
    position = [token.form for token in asked.tokens].index(form)
    return model.suggest([asked], changes)[0][position]


def senses_of(model, text, form, changes=()):
    return [suggestion.sense for suggestion in suggestions_for(model, text, form, changes)]
