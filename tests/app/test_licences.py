"""Nothing that the product needs at run time is under the GPL. The LGPL will do."""

import re
from importlib.metadata import distribution

from packaging.requirements import Requirement


def needed(name, extras, found):
    for requirement in map(Requirement, distribution(name).requires or ()):
        wanted = not requirement.marker or any(requirement.marker.evaluate({"extra": extra}) for extra in ["", *extras])
        if wanted and (key := (requirement.name, frozenset(requirement.extras))) not in found:
            found.add(key)
            needed(*key, found)
    return {name for name, _ in found}


def licence(name):
    metadata = distribution(name).metadata
    classifiers = [line for line in metadata.get_all("Classifier", []) if line.startswith("License")]
    return metadata["License-Expression"] or " ".join(classifiers) or (metadata["License"] or "")[:200]


def test_every_dependency_names_a_licence_that_is_not_the_gpl():
    licences = {name: licence(name) for name in needed("sense-annotator", ["s3"], set())}
    assert "LGPL" in licences["psycopg"]
    assert {name: text for name, text in licences.items() if not text or re.search(r"\bA?GPL", text)} == {}
