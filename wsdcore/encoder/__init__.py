"""A pretrained encoder gives each word a vector that reflects its sentence.

`files` fetches a model, `model` runs it, and `store` keeps its vectors. Ranking needs only the store.
"""

from wsdcore.errors import WsdError

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Text = tuple[str, ...]
"""What is encoded at once. Each part, be it a word or a whole gloss, gets one vector."""


class EncoderError(WsdError):
    """An encoder that cannot be found, fetched or run."""
