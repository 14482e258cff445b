"""The choice of a method and its options, apart from the methods, which take a third of a second to import."""

from dataclasses import dataclass

DEFAULT_METHOD = "combined"


@dataclass(frozen=True)
class Options:
    min_list_size: int = 3
    """CBL's Minsizethreshold."""
    min_sense_share: float = 0.5
    """CBL's Percentagethreshold."""
    frequent_nouns: int = 200
    """How many of the domain's nouns `ws` fixes first."""
    starting_weights: str = ""
    """A file for `combined` to start from instead of the weights that it ships with."""
