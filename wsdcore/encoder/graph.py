"""A BERT-style transformer as an ONNX graph, built straight from its weights.

It stays in 32-bit floats. Dynamic int8 is twice as fast, but makes a text's vectors depend on its batch.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]
INPUT = "embeddings"
_RUNTIME = "com.microsoft"


class _Graph:
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self.config, self.weights = config, weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def dense(self, value: str, name: str) -> str:
        weight, bias = self.weights(f"{name}.weight"), self.constant(self.weights(f"{name}.bias"))
        return self.node("Add", self.node("MatMul", value, self.constant(weight.T)), bias)

    def normalised(self, value: str, name: str) -> str:
        scale, shift = (self.constant(self.weights(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))
        return self.node("LayerNormalization", value, scale, shift, epsilon=self.config.get("layer_norm_eps", 1e-12))

    def layer(self, value: str, name: str) -> str:
        projections = [self.dense(value, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *projections, domain=_RUNTIME, num_heads=heads)
        mixed = self.node("Add", self.dense(attended, f"{name}.attention.output.dense"), value)
        value = self.normalised(mixed, f"{name}.attention.output")
        widened = self.node("Gelu", self.dense(value, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self.normalised(self.node("Add", self.dense(widened, f"{name}.output.dense"), value), f"{name}.output")


def build_graph(config: Mapping[str, Any], weights: Weights, layers: Sequence[int]) -> bytes:
    """From summed embeddings to the hidden states of `layers`, counted from 1. A batch has no padding."""
    graph = _Graph(config, weights)
    states = [graph.normalised(INPUT, "embeddings")]
    for number in range(max(layers)):
        states.append(graph.layer(states[-1], f"encoder.layer.{number}"))
    shape = ["texts", "pieces", config["hidden_size"]]
    source, *outputs = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in (INPUT, *(states[n] for n in layers))
    )
    body = helper.make_graph(graph.nodes, "encoder", [source], outputs, graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return bytes(helper.make_model(body, opset_imports=operators, ir_version=8).SerializeToString())
