"""A BERT of two layers and random weights, and the same network written out in NumPy."""

import json
import string

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WIDTH, HEADS, LAYERS, POSITIONS = 24, 2, 2, 34


def tiny_encoder(folder, model_type="bert"):
    folder.mkdir(parents=True, exist_ok=True)
    pieces = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "bank", *string.ascii_lowercase]
    pieces += [f"##{letter}" for letter in string.ascii_lowercase]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    tokenizer.enable_truncation(4)
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": LAYERS}
    (folder / "config.json").write_text(json.dumps(config | {"model_type": model_type}))
    tables = {"word": len(pieces), "position": POSITIONS, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()}
    norms, dense = ["embeddings"], []
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        dense += [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        dense += [f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")]
    shapes |= {f"{name}.weight": (WIDTH, WIDTH) for name in dense} | {f"{name}.bias": (WIDTH,) for name in dense}
    shapes |= {f"{name}.LayerNorm.{part}": (WIDTH,) for name in norms for part in ("weight", "bias")}
    chance = np.random.default_rng(0)
    weights = {name: chance.normal("Norm.weight" in name, 0.2, shape) for name, shape in shapes.items()}
    save_file({f"bert.{name}": w.astype(np.float32) for name, w in weights.items()}, folder / "model.safetensors")
    return folder


def plain_forward(folder, ids, first_position):
    """The mean of the layers' hidden states."""
    weights = {name.removeprefix("bert."): w for name, w in load_file(folder / "model.safetensors").items()}

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        standard = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, position, kind = (weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type"))
    states = [norm(word[ids] + position[first_position:][: len(ids)] + kind[0], "embeddings")]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        x = states[-1]
        parts = (np.hsplit(dense(x, f"{layer}.attention.self.{n}"), HEADS) for n in ("query", "key", "value"))
        heads = [softmax(q @ k.T / (WIDTH / HEADS) ** 0.5, axis=1) @ v for q, k, v in zip(*parts, strict=True)]
        x = norm(x + dense(np.hstack(heads), f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        states.append(norm(x + dense(wide * (1 + erf(wide / 2**0.5)) / 2, f"{layer}.output.dense"), f"{layer}.output"))
    return np.mean(states[1:], axis=0)
