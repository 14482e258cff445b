"""The evidence for a candidate. A kind of evidence is a function in `EVIDENCE` that returns named features.

A feature that does not apply is 0 or left out. One that the starting weights do not know starts with no weight.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsdcore.methods.arrays import Flags, Floats, sum_by, sum_rows
from wsdcore.methods.combined.candidates import NONE, SHAPE_GAPS, SHAPE_SIZES, Candidates
from wsdcore.methods.combined.codes import NOTHING, mix
from wsdcore.methods.combined.cues import CLASS_CUES, CONTEXT_CUES, TOPIC_REACH
from wsdcore.methods.combined.locality import share_elsewhere
from wsdcore.methods.combined.memory import CLASS_ROWS, RIGHT, TO_FORM, TO_LEMMA
from wsdcore.methods.combined.spelling import TRAITS, Links, score_of
from wsdcore.methods.combined.vectors import DOCUMENT_MEAN, WORD_MEAN, Packed, similarities, unit, unpack

SHARED = 0.97


class Contest(NamedTuple):
    """A feature that also matters by how it compares with the token's other candidates."""

    values: Floats
    applies: Flags


Features = Mapping[str, NDArray[Any] | Contest]


def token(rows: Candidates) -> Features:
    analysis = rows.query.analysis
    tokens, key = analysis.tokens, rows.of_token(analysis.tokens.key)
    return {
        "has_lemma": rows.of_token(tokens.lemma) != NOTHING,
        "lemma_listed": rows.token_sum(rows.origins["lemma"].present) > 0,
        "any_listed": rows.token_sum(rows.entry != NONE) > 0,
        "capital": rows.of_token(tokens.capital)
        * (rows.query.at != tokens.starts[tokens.sentence[rows.query.at]])[rows.asked],
        "rate": np.log(analysis.rate[key] * 1e4),
        "occurrences": np.log(analysis.rate[key] * (rows.query.base.vocabulary.size + 2000)),
        "candidates": np.log(np.bincount(rows.group))[rows.group],
        "tags": np.log1p(rows.totals["any"]),
        **{f"from_{name}": origin.present for name, origin in rows.origins.items()},
    }


def inventory(rows: Candidates) -> Features:
    lexicon, listed = rows.query.base.lexicon, rows.entry != NONE
    facts, senses = lexicon.facts, lexicon.listed(rows.sense)
    return {
        "listed": listed,
        "senses": np.log1p(rows.reading_sum(listed)),
        "synonyms": facts.synonyms[senses],
        "examples": facts.examples[senses],
        "relations": Contest(facts.relations[senses], listed),
        "gloss_words": Contest(facts.gloss_words[senses], listed),
    }


def order(rows: Candidates) -> Features:
    """The sense's place among its lemma's, weighed by each estimate of what this inventory's order is worth."""
    query, listed = rows.query, rows.entry != NONE
    entries, worth = query.base.lexicon.entries, query.memory.order
    place, size = rows.of_entry(entries.place_in_upos), np.maximum(rows.reading_sum(listed), 1)
    shapes = {"first": listed & (place == 0), "place": np.log1p(place), "relative_place": place / size}
    encoded = query.uses.present[rows.asked] if query.uses else 0
    weights = {
        "alone": 1,
        "doubt": worth.doubt,
        "by_tags": worth.by_tags * (1 - worth.doubt),
        "encoded": worth.doubt * encoded,
        "by_encoder": worth.by_encoder * worth.doubt * encoded,
    }
    centred = {name: (values - rows.reading_sum(values) / size) * listed for name, values in shapes.items()}
    weighed = {f"{name}_{by}": values * weight for name, values in centred.items() for by, weight in weights.items()}
    return {**weighed, "later_reading": rows.of_entry(entries.place) > place}


def part_of_speech(rows: Candidates) -> Features:
    """Whether the file's part of speech is the sense's, and what the ending and the neighbours say it is."""
    query = rows.query
    given, listed = rows.of_token(query.analysis.tokens.upos), rows.of_entry(query.base.lexicon.entries.upos)
    both = (given != NOTHING) & (listed != NOTHING)
    word_class = query.base.lexicon.facts.word_class[query.base.lexicon.listed(rows.sense)]
    features = {"same": both & (given == listed), "other": both & (given != listed)}
    features["any_same"] = rows.token_sum(features["same"]) > 0
    if not word_class.any():
        return features
    classes, cues = query.memory.counts.classes, query.cues[CLASS_ROWS]
    counts, totals = classes.of(cues[:, rows.asked], word_class), classes.totals(cues)[:, rows.asked]
    prior = (counts[0] + 1) / (totals[0] + 4)
    lifts = np.log((counts[1:] / prior + 2) / (totals[1:] + 2)) * (word_class > 0)
    by_cue = dict(zip(CLASS_CUES[1:], lifts, strict=True))
    return {**features, **by_cue, "prior": prior * (word_class > 0), "all": Contest(lifts.sum(axis=0), word_class > 0)}


def _link_features(rows: Candidates, origin: str, links: Links, kind: int) -> dict[str, NDArray[Any] | Contest]:
    present, via, strength, total = rows.origins[origin]
    if not present.any():
        return {}
    rules = mix(links.rule[via], kind)
    right, tried = rows.query.memory.rules.of(rules, RIGHT) * present, rows.query.memory.rules.totals(rules) * present
    traits = links.traits[via]
    return {
        **dict(zip(TRAITS, traits.T * present, strict=True)),
        "score": Contest(score_of(traits), present),
        "strength": strength,
        "total": Contest(np.log(total + 1e-3), present),
        "rule_tried": np.log1p(tried),
        "rule_right": Contest(np.log((right + 0.5) / (tried - right + 0.5)), present),
    }


def spelling(rows: Candidates) -> Features:
    """How much the token looks like a form of the sense's lemma."""
    return _link_features(rows, "spelling", rows.query.analysis.lemma_links, TO_LEMMA)


def relatives(rows: Candidates) -> Features:
    """How much it looks like another form that was tagged with the sense."""
    return _link_features(rows, "relatives", rows.query.analysis.form_links, TO_FORM)


def expressions(rows: Candidates) -> Features:
    listed, tagged = rows.origins["multiword"], rows.origins["expression"]
    present, shape = listed.present | tagged.present, np.maximum(listed.via, tagged.via)
    return {
        "parts": SHAPE_SIZES[shape] * present,
        "gap": SHAPE_GAPS[shape] * present,
        "tagged": np.log1p(tagged.strength),
        "rival": rows.token_sum(present & (SHAPE_GAPS[shape] == 0)) > 0,
    }


def _shares(rows: Candidates, *cues: str) -> dict[str, NDArray[Any] | Contest]:
    counts, totals = np.array([rows.counts[cue] for cue in cues]), np.array([rows.totals[cue] for cue in cues])
    kinds = {"count": np.log1p(counts), "total": np.log1p(totals), "share": counts / (totals + 0.5)}
    return {f"{cue}_{kind}": row for kind, table in kinds.items() for cue, row in zip(cues, table, strict=True)}


def counts(rows: Candidates) -> Features:
    """How often the word, and any word, was tagged with the sense."""
    overall, family = rows.counts["any"], rows.counts["family"]
    in_reading = rows.reading_sum(overall)
    return {
        **_shares(rows, "form", "family", "lemma"),
        "seen": overall > 0,
        "sense": Contest(np.log1p(overall), overall >= 0),
        "reading": np.log1p(in_reading),
        "reading_share": overall / (in_reading + 0.5),
        "log_share": np.log((family + 0.2) / (rows.totals["family"] + 1)),
        "senses_tagged": np.log1p(rows.token_sum(family > 0)),
    }


def domain(rows: Candidates) -> Features:
    """The domain's own tags apart from the background's, and those of the same document."""
    here, all_here = (table["document"] + table["domain"] for table in (rows.counts, rows.totals))
    weight, overall = rows.query.memory.concentration, (rows.counts["family"], rows.totals["family"])
    usual = share_elsewhere(here, all_here, *overall)
    return {
        "weight": all_here / (all_here + weight),
        "share": here / (all_here + weight),
        "lift": Contest(np.log((here / usual + weight) / (all_here + weight)), all_here > 0),
    }


def context_lists(rows: Candidates) -> Features:
    """CBL's counts: the word between the same two words, beside either, and any word between them."""
    return _shares(rows, "trigram", "word_left", "word_right", "frame")


def neighbours(rows: Candidates) -> Features:
    """How much likelier each cue is with this sense than with any."""
    counts, totals = (np.array([table[cue] for cue in CONTEXT_CUES]) for table in (rows.counts, rows.totals))
    rate = (totals + 1) / (rows.totals["any"] + 50)
    lifts = np.log((counts / rate + 4) / (rows.counts["any"] + 4))
    return {**dict(zip(CONTEXT_CUES, lifts, strict=True)), "all": Contest(lifts.sum(axis=0), rows.counts["any"] > 0)}


def topic(rows: Candidates) -> Features:
    """Nearby words that also stood near the sense's tagged uses."""
    tagged = rows.counts["any"] > 0
    owners, places = rows.near_words(tagged)
    topics, overall = rows.query.topics, rows.counts["any"][owners]
    counts = rows.query.memory.counts.topics.of(topics.cues[places], rows.sense[owners])
    lifts = np.log((counts / np.minimum(topics.rate[places] * 1.3 * TOPIC_REACH, 1) + 20) / (overall + 20))
    return {
        "lift": Contest(np.arcsinh(np.bincount(owners, lifts, len(tagged))), tagged),
        "shared": Contest(np.log1p(np.bincount(owners, counts > 0, len(tagged))), tagged),
    }


def gloss_words(rows: Candidates) -> Features:
    """Words that the sense's description shares with the sentence and the corpus."""
    lexicon, listed, topics = rows.query.base.lexicon, rows.entry != NONE, rows.query.topics
    if not listed.any():
        return {}
    owners, places = rows.near_words(listed)
    stems, senses = topics.stem[places], rows.sense[owners]
    rarity = (-np.log(topics.rate) - np.log1p(lexicon.descriptions.totals(topics.stem) / 20))[places].clip(1) / 8
    overlaps = {
        name: Contest(sum_by(owners, rarity * (tally.of(stems, senses) > 0), len(listed)), listed)
        for name, tally in (("own", lexicon.descriptions), ("related", lexicon.related))
    }
    return {**overlaps, "wording": Contest(rows.query.memory.wording[lexicon.listed(rows.sense)], listed)}


def themes(rows: Candidates) -> Features:
    """How far the word, and the words that describe the sense, are typical of the document."""
    tokens, found, listed = rows.query.analysis.tokens, rows.query.base.themes, rows.entry != NONE
    documents = tokens.documents[rows.of_token(tokens.sentence)]
    features: dict[str, Floats | Contest] = {"word": found.of_stems(documents, rows.of_token(tokens.stem))}
    for name, wordings in (("own", found.own), ("related", found.related)):
        if len(wordings.stems):
            features[name] = Contest(
                found.of_senses(documents, rows.query.base.lexicon.listed(rows.sense), wordings), listed
            )
    return features


def tagged_vectors(rows: Candidates) -> Features:
    """The encoder's view of the token against its view of the sense's tagged uses."""
    query = rows.query
    if not (query.uses and query.base.space and query.memory.meanings and query.uses.present.any()):
        return {}
    meanings, usual = query.memory.meanings, query.base.space.mean(WORD_MEAN, query.analysis.family(query.at))
    (word, family), length = meanings.words.compare([unpack(query.uses.word), usual], rows.asked, rows.sense)
    (around,), _ = meanings.surroundings.compare([unpack(query.uses.surroundings)], rows.asked, rows.sense)
    applies = (length > 0) & (rows.counts["any"] > 0) & query.uses.present[rows.asked]
    tightness = length / np.maximum(rows.counts["any"], 1)
    typical = np.vecdot(unpack(query.uses.word), usual)[rows.asked] * query.uses.present[rows.asked]
    # The cosine once most of what all uses of the word share is taken out of both vectors.
    apart = (word - SHARED * typical * family) / np.sqrt(
        ((1 - SHARED * typical**2) * (1 - SHARED * family**2)).clip(1e-3)
    )
    return {
        "present": query.uses.present[rows.asked],
        "apart": Contest(apart, applies),
        "word": Contest(word, applies),
        "mean": Contest(word * tightness, applies),
        "family": Contest(family, applies),
        "surroundings": Contest(around, applies),
        "tightness": tightness * applies,
        "typical": typical,
    }


def gloss_vectors(rows: Candidates) -> Features:
    """The encoder's view of the token, its sentence, its word and its document, against the sense's description."""
    query, space, alignment = rows.query, rows.query.base.space, rows.query.base.alignment
    if not (query.uses and space and query.memory.meanings and query.uses.present.any()) or alignment is None:
        return {}
    tokens, word = query.analysis.tokens, unpack(query.uses.word)
    family = space.mean(WORD_MEAN, query.analysis.family(query.at))
    document = space.mean(DOCUMENT_MEAN, tokens.documents[tokens.sentence[query.at]])
    senses = space.sense_rows[query.base.lexicon.listed(rows.sense)]
    applies = (senses > 0) & query.uses.present[rows.asked]

    def against(table: Packed, **views: Floats) -> dict[str, Floats]:
        return dict(zip(views, similarities(list(views.values()), rows.asked, table, senses), strict=True))

    maps = query.memory.meanings.maps
    mapped = {"aligned": unit(word @ alignment), **(maps.views(word, unpack(query.uses.surroundings)) if maps else {})}
    halves = [
        {name: view[:, half] for name, view in mapped.items()}
        for half in (slice(space.width), slice(space.width, None))
    ]
    lemma = against(space.lemmas, word=word, family=family, **halves[0])
    gloss = against(
        space.glosses, word=word, family=family, sentence=unpack(query.uses.sentence), document=document, **halves[1]
    )
    related = against(space.relatives, word=word, document=document) if len(space.relatives) else {}
    features: dict[str, Floats] = {name: lemma.pop(name) + gloss.pop(name) for name in mapped}
    for part, found in (("lemma", lemma), ("gloss", gloss), ("related", related)):
        features |= {f"{view}_{part}": values for view, values in found.items()}
    features["coherence"] = np.vecdot(unpack(space.lemmas[senses]), unpack(space.glosses[senses]))
    return {"present": applies, **{name: Contest(values, applies) for name, values in features.items()}}


EVIDENCE: dict[str, Callable[[Candidates], Features]] = {
    kind.__name__: kind
    for kind in (
        token,
        inventory,
        order,
        part_of_speech,
        spelling,
        relatives,
        expressions,
        counts,
        domain,
        context_lists,
        neighbours,
        topic,
        gloss_words,
        themes,
        tagged_vectors,
        gloss_vectors,
    )
}


def gather(rows: Candidates) -> dict[str, NDArray[Any]]:
    """Every feature by its full name, each contest as its value and its lead over the best and over its siblings."""
    features = {f"{kind}.{name}": value for kind, find in EVIDENCE.items() for name, value in find(rows).items()}
    contests = {name: value for name, value in features.items() if isinstance(value, Contest)}
    applies = np.array([contest.applies for contest in contests.values()])
    values = np.array([contest.values for contest in contests.values()], np.float32) * applies
    best = np.maximum.reduceat(np.where(applies, values, -1e9), rows.starts, axis=1)[:, rows.group]
    sums = sum_rows(rows.reading, np.concatenate([values, applies]).T, rows.reading.max() + 1).T
    mean = (sums[: len(values)] / np.maximum(sums[len(values) :], 1))[:, rows.reading]
    gathered = {name: value for name, value in features.items() if not isinstance(value, Contest)}
    for suffix, table in (("", values), (".behind", (best - values) * applies), (".lead", (values - mean) * applies)):
        gathered.update(zip([name + suffix for name in contests], table, strict=True))
    return gathered
