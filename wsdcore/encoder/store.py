"""Vectors on disk, keyed by encoder and text. Any number of processes may read and add at once."""

import hashlib
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from wsdcore.encoder import Text

# Raise this whenever the same encoder would give other vectors.
VERSION = 1
Vectors = NDArray[np.float16]
_ENTRY = np.dtype([("key", "<u8"), ("offset", "<u8"), ("rows", "<u4"), ("width", "<u4")])


class _Index(NamedTuple):
    shards: tuple[Path, ...]
    entries: NDArray[Any]
    """In order of key."""
    keys: NDArray[np.uint64]
    shard_numbers: NDArray[np.int64]


def _key(text: Text) -> int:
    return int.from_bytes(hashlib.blake2b(orjson.dumps(text), digest_size=8).digest())


def _identity(encoder: str) -> str:
    """A folder's model may be replaced, so its identity includes when that last happened."""
    if (weights := Path(encoder).expanduser() / "model.safetensors").is_file():
        encoder = f"{weights.resolve()} {weights.stat().st_mtime_ns}"
    return hashlib.sha256(f"{VERSION} {encoder}".encode()).hexdigest()[:16]


class VectorStore:
    """Each `add` writes a shard that never changes: the vectors, and then the index that makes them known."""

    def __init__(self, folder: Path, encoder: str) -> None:
        self.encoder, self.identity = encoder, _identity(encoder)
        self.folder = folder / self.identity
        self._shards: dict[Path, NDArray[Any]] = {}
        self._index = self._merged({})

    def get(self, texts: Sequence[Text]) -> list[Vectors | None]:
        """Each text's vectors, or None where they have not been computed."""
        index, places = self._locate(texts)
        found: list[Vectors | None] = [None] * len(texts)
        known = np.flatnonzero(places >= 0)
        shard_numbers = index.shard_numbers[places[known]]
        for number in np.unique(shard_numbers):
            wanted = known[shard_numbers == number]
            entries = index.entries[places[wanted]].tolist()
            try:
                with index.shards[number].with_suffix(".vectors").open("rb", buffering=0) as file:
                    for text, (_, offset, rows, width) in zip(wanted.tolist(), entries, strict=True):
                        file.seek(offset)
                        found[text] = np.frombuffer(file.read(rows * width * 2), np.float16).reshape(rows, width)
            except (OSError, ValueError):  # it is a cache: whatever was deleted or cut short is only missing
                self._refresh()
        return found

    def has(self, texts: Sequence[Text]) -> NDArray[np.bool_]:
        return self._locate(texts)[1] >= 0

    def missing(self, texts: Iterable[Text]) -> list[Text]:
        """The distinct texts that are yet to be encoded, in order."""
        self._shards = {}
        self._refresh()
        distinct = [text for text in dict.fromkeys(texts) if text]
        return [text for text, present in zip(distinct, self.has(distinct).tolist(), strict=True) if not present]

    def add(self, texts: Sequence[Text], vectors: Sequence[Vectors]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        shard = self.folder / uuid.uuid4().hex
        entries = np.zeros(len(texts), _ENTRY)
        with shard.with_suffix(".vectors").open("wb") as file:
            for number, (text, rows) in enumerate(zip(texts, vectors, strict=True)):
                entries[number] = _key(text), file.tell(), *rows.shape
                file.write(rows.astype(np.float16).tobytes())
        with shard.with_suffix(".partial").open("wb") as file:
            np.save(file, entries)
        shard.with_suffix(".partial").rename(shard.with_suffix(".index"))

    def _locate(self, texts: Sequence[Text]) -> tuple[_Index, NDArray[np.int64]]:
        keys = np.fromiter(map(_key, texts), np.uint64, len(texts))
        places = self._places(index := self._index, keys)
        if (places < 0).any():
            places = self._places(index := self._refresh(), keys)
        return index, places

    @staticmethod
    def _places(index: _Index, keys: NDArray[np.uint64]) -> NDArray[np.int64]:
        if not len(index.keys):
            return np.full(len(keys), -1)
        places = np.minimum(index.keys.searchsorted(keys), len(index.keys) - 1)
        return np.where(index.keys[places] == keys, places, -1)

    def _refresh(self) -> _Index:
        known = self._shards
        shards = {path: known[path] if path in known else _entries(path) for path in self.folder.glob("*.index")}
        if shards.keys() != known.keys() or not known:
            self._index, self._shards = self._merged(shards), shards
        return self._index

    @staticmethod
    def _merged(shards: dict[Path, NDArray[Any]]) -> _Index:
        entries = np.concatenate([np.zeros(0, _ENTRY), *shards.values()])
        numbers = np.repeat(np.arange(len(shards)), [len(part) for part in shards.values()])
        order = np.argsort(entries["key"])
        return _Index(tuple(shards), entries[order], entries["key"][order], numbers[order])


def _entries(index: Path) -> NDArray[Any]:
    """A shard's entries whose vectors are really there."""
    try:
        entries: NDArray[Any] = np.load(index, allow_pickle=False)
        size = index.with_suffix(".vectors").stat().st_size
    except (OSError, ValueError, EOFError):
        return np.zeros(0, _ENTRY)
    whole: NDArray[Any] = entries[entries["offset"] + entries["rows"] * entries["width"] * 2 <= size]
    return whole
