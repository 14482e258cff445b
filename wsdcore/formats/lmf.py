"""WN-LMF 1.0 to 1.4, the Global WordNet Association's XML. Its synsets are our senses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from wsdcore.formats import markup
from wsdcore.formats.markup import Element, escape
from wsdcore.formats.options import ReadOptions
from wsdcore.formats.parts_of_speech import WORDNET_LETTERS, to_upos
from wsdcore.formats.source import Source
from wsdcore.formats.tags import check_sense_id
from wsdcore.inventory import Entry, Inventory, IrregularForm, Relation, Sense, wordnet_id

_LEXICON = "sense-annotator"
_OWN_SYNSET = f"{_LEXICON}-s-"
_NOT_IN_ID = re.compile(r"[^A-Za-z0-9_-]")
_CODE_POINT = re.compile(r"\.([0-9a-f]{1,5})\.")
_KEY_AS_ID = re.compile(r"[a-z]+-(.+)__([1-5]\.[0-9]{2}\.[0-9]{2}\..*\.[0-9]*)")
_KEY_ESCAPES = {"-ap-": "'", "-sl-": "/", "-ex-": "!", "-cm-": ",", "-cl-": ":", "-pl-": "+"}
_IDENTIFIERS = (
    "{https://globalwordnet.github.io/schemas/dc/}identifier",
    "{http://purl.org/dc/elements/1.1/}identifier",
)
_LETTERS = WORDNET_LETTERS | {"ADP": "p", "CCONJ": "c", "SCONJ": "c", "": "u"}
_SYNSET_RELATION_NAMES = """agent also attribute be_in_state causes classified_by classifies co_agent_instrument
    co_agent_patient co_agent_result co_instrument_agent co_instrument_patient co_instrument_result co_patient_agent
    co_patient_instrument co_result_agent co_result_instrument co_role direction domain_region domain_topic
    exemplifies entails eq_synonym has_domain_region has_domain_topic is_exemplified_by holo_location holo_member
    holo_part holo_portion holo_substance holonym hypernym hyponym in_manner instance_hypernym instance_hyponym
    instrument involved involved_agent involved_direction involved_instrument involved_location involved_patient
    involved_result involved_source_direction involved_target_direction is_caused_by is_entailed_by location
    manner_of mero_location mero_member mero_part mero_portion mero_substance meronym similar other patient
    restricted_by restricts result role source_direction state_of target_direction subevent is_subevent_of antonym
    feminine has_feminine masculine has_masculine young has_young diminutive has_diminutive augmentative
    has_augmentative anto_gradable anto_simple anto_converse ir_synonym"""
_SYNSET_RELATIONS = frozenset(_SYNSET_RELATION_NAMES.split())
_DC_TYPE = "{https://globalwordnet.github.io/schemas/dc/}type"


def matches(source: Source, options: ReadOptions) -> bool:
    return markup.root_name(source) == "LexicalResource"


@dataclass
class _Parts:
    senses: dict[str, Sense] = field(default_factory=dict)
    entries: dict[Entry, None] = field(default_factory=dict)
    forms: list[IrregularForm] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    examples: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    relations: defaultdict[str, list[Relation]] = field(default_factory=lambda: defaultdict(list))
    """Their targets may be LMF senses, which are known only at the end."""


def read(source: Source, options: ReadOptions) -> Inventory:
    parts = _Parts()
    tags = ("LexicalEntry", "ExternalLexicalEntry", "Synset", "ExternalSynset")
    for element in markup.elements(source, "LexicalResource", *tags):
        if element.tag in tags[:2]:
            _add_entry(element, parts)
        elif element.tag in tags[2:]:
            _add_synset(element, parts)
        markup.discard(element)
    senses = {sense.id: _completed(sense, parts) for sense in parts.senses.values()}
    aliases = {alias: sense for alias, sense in parts.aliases.items() if not alias.startswith(f"{_LEXICON}-")}
    return Inventory(senses, list(parts.entries), parts.forms, aliases)


def _sense_id(synset: str) -> str:
    """Our own files give back the ids that they were written from, and OMW's give WordNet's."""
    if synset.startswith(_OWN_SYNSET):
        synset = _CODE_POINT.sub(_character, synset.removeprefix(_OWN_SYNSET))
    elif synset.startswith("omw-"):
        synset = wordnet_id(synset)
    return check_sense_id(synset)


def _character(code: re.Match[str]) -> str:
    number = int(code[1], 16)
    return code[0] if 0xD800 <= number <= 0xDFFF else chr(number)


def _add_entry(element: Element, parts: _Parts) -> None:
    word = element.find("Lemma")
    lemma = "" if word is None else markup.required(word, "writtenForm")
    upos = "" if word is None else to_upos(element.get(_DC_TYPE) or word.get("partOfSpeech", ""))
    for form in element.iterchildren("Form") if lemma else ():
        parts.forms.append(IrregularForm(markup.required(form, "writtenForm"), lemma, upos))
    for use in element.iterchildren("Sense"):
        sense_id = _sense_id(markup.required(use, "synset"))
        parts.senses.setdefault(sense_id, Sense(sense_id, upos))
        if lemma:
            parts.entries[Entry(lemma, upos, sense_id)] = None
        parts.aliases |= {name: sense_id for name in _names(use) if name and name != sense_id}
        if len(use):
            _add_details(use, sense_id, parts)


def _names(use: Element) -> Iterator[str]:
    """An LMF sense's id and its WordNet sense key, which Open English WordNet folds into the id."""
    names = [use.get("id", ""), *(use.get(attribute, "") for attribute in _IDENTIFIERS)]
    if "__" in names[0] and (key := _KEY_AS_ID.fullmatch(names[0][:300])):
        lemma = re.sub("|".join(_KEY_ESCAPES), lambda code: _KEY_ESCAPES[code[0]], key[1])
        names.append(f"{lemma}%{key[2].replace('.', ':').replace('-sp-', '_')}")
    return (check_sense_id(name) for name in names if name)


def _add_synset(element: Element, parts: _Parts) -> None:
    sense_id = _sense_id(markup.required(element, "id"))
    known = parts.senses.get(sense_id) or Sense(sense_id)
    gloss = "; ".join(filter(None, map(markup.text_of, element.iterchildren("Definition"))))
    gloss = gloss or known.gloss or "".join(map(markup.text_of, element.iterchildren("ILIDefinition")))
    parts.senses[sense_id] = Sense(sense_id, known.upos or to_upos(element.get("partOfSpeech", "")), gloss)
    if (concept := element.get("ili", "")) not in {"", "in"}:
        parts.aliases.setdefault(check_sense_id(concept), sense_id)
    _add_details(element, sense_id, parts)


def _add_details(element: Element, sense_id: str, parts: _Parts) -> None:
    for child in element:
        if child.tag == "Example" and (example := markup.text_of(child)):
            parts.examples[sense_id].append(example)
        elif child.tag in {"SynsetRelation", "SenseRelation"}:
            kind = markup.required(child, "relType")
            kind = child.get(_DC_TYPE) or kind if kind == "other" else kind
            parts.relations[sense_id].append(Relation(kind, _sense_id(markup.required(child, "target"))))


def _completed(sense: Sense, parts: _Parts) -> Sense:
    relations = [
        Relation(kind, parts.aliases.get(target, target)) for kind, target in parts.relations.pop(sense.id, ())
    ]
    examples = tuple(dict.fromkeys(parts.examples.pop(sense.id, ())))
    return Sense(sense.id, sense.upos, sense.gloss, examples, tuple(dict.fromkeys(relations)))


def write(inventory: Inventory) -> Iterator[str]:
    yield markup.DECLARATION
    yield '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
    yield '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
    language = escape(inventory.language or "und")
    yield f'<Lexicon id="{_LEXICON}" label="Sense inventory" language="{language}" email="" license="" version="1">\n'
    yield from _entry_elements(inventory)
    unlisted = {entry.sense: Sense(entry.sense) for entry in inventory.entries if entry.sense not in inventory.senses}
    for sense in [*inventory.senses.values(), *unlisted.values()]:
        yield from _synset_element(sense, inventory)
    yield "</Lexicon>\n</LexicalResource>\n"


def _synset_id(sense_id: str) -> str:
    """An XML id allows few characters, so the others are spelt by their code points."""
    return _OWN_SYNSET + _NOT_IN_ID.sub(lambda other: f".{ord(other[0]):x}.", sense_id)


def _entry_elements(inventory: Inventory) -> Iterator[str]:
    senses, forms = defaultdict(list), defaultdict(list)
    for entry in inventory.entries:
        senses[entry.lemma, entry.upos].append(entry.sense)
    for form in inventory.irregular_forms:
        forms[form.lemma, form.upos].append(form.form)
    for number, ((lemma, upos), sense_ids) in enumerate(senses.items(), 1):
        letter = _LETTERS.get(upos, "x")
        finer = "" if to_upos(letter) == upos else f' dc:type="{escape(upos)}"'
        yield f'<LexicalEntry id="{_LEXICON}-w{number}"{finer}>\n'
        yield f'  <Lemma writtenForm="{escape(lemma)}" partOfSpeech="{letter}"/>\n'
        for written in forms.pop((lemma, upos), []) + forms.pop((lemma, ""), []):
            yield f'  <Form writtenForm="{escape(written)}"/>\n'
        for place, sense_id in enumerate(sense_ids, 1):
            key = _sense_key(lemma, sense_id, inventory)
            named = f' dc:identifier="{escape(key)}"' if key else ""
            yield f'  <Sense id="{_LEXICON}-w{number}-{place}" synset="{_synset_id(sense_id)}"{named}/>\n'
        yield "</LexicalEntry>\n"


def _sense_key(lemma: str, sense_id: str, inventory: Inventory) -> str:
    start = lemma.lower().replace(" ", "_") + "%"
    return next((alias for alias in inventory.aliases_by_sense.get(sense_id, ()) if alias.startswith(start)), "")


def _synset_element(sense: Sense, inventory: Inventory) -> Iterator[str]:
    concept = next(
        (name for name in inventory.aliases_by_sense.get(sense.id, ()) if re.fullmatch(r"i[0-9]+", name)), ""
    )
    attributes = f'ili="{concept}" partOfSpeech="{_LETTERS.get(sense.upos, "x")}" dc:identifier="{escape(sense.id)}"'
    yield f'<Synset id="{_synset_id(sense.id)}" {attributes}>\n'
    if sense.gloss:
        yield f"  <Definition>{escape(sense.gloss)}</Definition>\n"
    for kind, target in sense.relations:
        if target in inventory.senses:
            named = f'relType="{kind}"' if kind in _SYNSET_RELATIONS else f'relType="other" dc:type="{escape(kind)}"'
            yield f'  <SynsetRelation {named} target="{_synset_id(target)}"/>\n'
    for example in sense.examples:
        yield f"  <Example>{escape(example)}</Example>\n"
    yield "</Synset>\n"
