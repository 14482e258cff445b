"""The methods that suggest senses. Adding one is a module and a line in `METHODS`."""

from wsdcore.encoder.store import VectorStore
from wsdcore.errors import WsdError
from wsdcore.methods.base import Method, Ranking, TrainingData
from wsdcore.methods.baselines import FirstSense, MostFrequentSense, RandomSense
from wsdcore.methods.cbl import ContextBasedLists
from wsdcore.methods.combined import Combined
from wsdcore.methods.domain.iwsd import IterativeWsd, WeaklySupervised
from wsdcore.methods.domain.kb import KnowledgeBased
from wsdcore.methods.domain.ppr import PersonalisedPageRank
from wsdcore.options import DEFAULT_METHOD, Options

__all__ = ["DEFAULT_METHOD", "METHODS", "Method", "Options", "Ranking", "TrainingData", "create_method"]

METHODS: dict[str, type[Method]] = {
    "combined": Combined,
    "cbl": ContextBasedLists,
    "iwsd": IterativeWsd,
    "kb": KnowledgeBased,
    "ws": WeaklySupervised,
    "ppr": PersonalisedPageRank,
    "mfs": MostFrequentSense,
    "first": FirstSense,
    "random": RandomSense,
}


def create_method(
    name: str = DEFAULT_METHOD, options: Options | None = None, vectors: VectorStore | None = None
) -> Method:
    """A method that is yet to be fitted."""
    if name not in METHODS:
        raise WsdError(f"There is no method {name!r}. The methods are {', '.join(METHODS)}.")
    return METHODS[name](options or Options(), vectors)
