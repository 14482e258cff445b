"""Running an encoder on the CPU."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
import orjson
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from wsdcore.encoder import EncoderError, Text
from wsdcore.encoder.files import CONFIG, TOKENIZER, WEIGHTS
from wsdcore.encoder.graph import INPUT, build_graph

MODEL_TYPES = ("bert", "xlm-roberta", "roberta", "camembert")
LAST_LAYERS = 4
WINDOW_PIECES = 126
PART_PIECES = 64
BATCH_PIECES = 1024
_WORD_EMBEDDINGS = "embeddings.word_embeddings.weight"


class _Window(NamedTuple):
    """A stretch of a text that fits the model. Its outer parts may be there only as context."""

    text: int
    start: int
    end: int
    kept: range


def _windows(text: int, sizes: Sequence[int], limit: int) -> Iterator[_Window]:
    """Cover a text with windows, each keeping the parts that have context on both sides."""
    edges = np.cumsum([0, *sizes])
    done = 0
    while done < len(sizes):
        start = int(edges.searchsorted(edges[done] - limit // 4))
        end = int(edges.searchsorted(edges[start] + limit, side="right")) - 1
        safe = end if end == len(sizes) else max(done + 1, int(edges.searchsorted(edges[end] - limit // 4)))
        yield _Window(text, start, end, range(done, safe))
        done = safe


class Encoder:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        """`threads` of 0 uses every core."""
        try:
            config = orjson.loads((folder / CONFIG).read_bytes())
            if config.get("model_type") not in MODEL_TYPES or config.get("hidden_act", "gelu") != "gelu":
                raise ValueError(f"it is a {config.get('model_type')} model, not of the BERT or XLM-R family")
            self._load_tokenizer(folder)
            self._load_network(folder, config, threads)
        except Exception as error:  # tokenizers and onnxruntime raise plain exceptions
            raise EncoderError(f"The encoder in {folder} cannot be loaded: {error}") from error

    def _load_tokenizer(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self.opening, self.closing = self.tokenizer.encode("").ids
        self.tokenizer.encode_special_tokens = True  # "<s>" in a corpus is text

    def _load_network(self, folder: Path, config: dict[str, Any], threads: int) -> None:
        file: Any = safe_open(folder / WEIGHTS, "numpy")
        stored = file.keys()
        prefix = next(name for name in stored if name.endswith(_WORD_EMBEDDINGS)).removesuffix(_WORD_EMBEDDINGS)
        names = {name.replace(".gamma", ".weight").replace(".beta", ".bias"): name for name in stored}

        def weights(name: str) -> NDArray[np.float32]:
            return np.asarray(file.get_tensor(names[prefix + name]), np.float32)

        self.embeddings = weights(_WORD_EMBEDDINGS)
        first = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
        positions = weights("embeddings.position_embeddings.weight")[first : first + WINDOW_PIECES + 2]
        self.positions = positions + weights("embeddings.token_type_embeddings.weight")[0]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        graph = build_graph(config, weights, range(1, config["num_hidden_layers"] + 1)[-LAST_LAYERS:])
        self.session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def encode(self, texts: Sequence[Text]) -> list[NDArray[np.float16]]:
        """For each text, one row a part: the mean over the part's pieces and the last layers."""
        pieces = self._pieces(texts)
        limit = len(self.positions) - 2
        by_length: dict[int, list[_Window]] = defaultdict(list)
        for number, parts in enumerate(pieces):
            sizes = [len(part) for part in parts]
            for window in _windows(number, sizes, limit):
                by_length[sum(sizes[window.start : window.end])].append(window)
        rows: list[list[tuple[int, NDArray[np.float16]]]] = [[] for _ in texts]
        for length, windows in by_length.items():
            size = max(1, BATCH_PIECES // (length + 2))
            for start in range(0, len(windows), size):
                for window, means in self._run(windows[start : start + size], pieces):
                    rows[window.text].append((window.start, means))
        empty = np.zeros((0, 0), np.float16)
        return [np.concatenate([m for _, m in sorted(r, key=lambda row: row[0])]) if r else empty for r in rows]

    def _pieces(self, texts: Sequence[Text]) -> list[list[list[int]]]:
        distinct = list(dict.fromkeys(part for text in texts for part in text))
        spaced = [" " + part.replace("_", " ") for part in distinct]
        most = min(PART_PIECES, (len(self.positions) - 2) // 2)
        encodings = self.tokenizer.encode_batch_fast(spaced, add_special_tokens=False)
        known = {part: found.ids[:most] or [self.closing] for part, found in zip(distinct, encodings, strict=True)}
        return [[known[part] for part in text] for text in texts]

    def _run(
        self, windows: Sequence[_Window], pieces: list[list[list[int]]]
    ) -> Iterator[tuple[_Window, NDArray[np.float16]]]:
        spans = [pieces[window.text][window.start : window.end] for window in windows]
        ids = np.array([[self.opening, *(piece for part in span for piece in part), self.closing] for span in spans])
        states = np.mean(self.session.run(None, {INPUT: self.embeddings[ids] + self.positions[: ids.shape[1]]}), 0)
        for window, span, state in zip(windows, spans, states, strict=True):
            sizes = np.array([len(part) for part in span])
            means = np.add.reduceat(state[1:-1], sizes.cumsum() - sizes) / sizes[:, None]
            yield window, means[window.kept.start - window.start : window.kept.stop - window.start].astype(np.float16)
