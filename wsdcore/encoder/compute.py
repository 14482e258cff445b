"""Filling a store with the vectors that it lacks."""

from collections.abc import Iterable

from wsdcore.encoder import Text
from wsdcore.encoder.files import download
from wsdcore.encoder.model import Encoder
from wsdcore.encoder.store import VectorStore
from wsdcore.records import Progress, ignore_progress

# A few seconds' work, and all that an interruption loses.
SHARD_CHARACTERS = 80_000


def encode_missing(
    store: VectorStore, texts: Iterable[Text], progress: Progress = ignore_progress, threads: int = 0
) -> int:
    """Encode the texts that the store lacks, and count them. The encoder is loaded only if there are any."""
    missing = store.missing(texts)
    if not missing:
        return 0
    encoder = Encoder(download(store.encoder), threads)
    start = characters = 0
    for end, text in enumerate(missing, 1):
        characters += sum(map(len, text))
        if characters >= SHARD_CHARACTERS or end == len(missing):
            store.add(missing[start:end], encoder.encode(missing[start:end]))
            progress(end / len(missing))
            start, characters = end, 0
    return len(missing)
