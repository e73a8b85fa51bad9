"""Builds the reader's ONNX graph: the published DeBERTa with the tuned adapter added in, in eight bits.

The graph reads a batch of sequences. It takes all their embedded tokens in a row, and a mask that says how many each
has. It gives a row for each sequence: the first token's last state, then the mean state of each pooled layer.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto
from onnxruntime import InferenceSession

from approvals.judge.checkpoint import (
    EPSILON,
    HEAD_WIDTH,
    HEADS,
    LAYERS,
    MOST_TOKENS,
    POOLED_LAYERS,
    WIDTH,
    Affine,
    Layer,
    Matrix,
    PublishedModel,
)
from memory.ml.cores import find_core_limit
from memory.ml.graphs import INPUT, RUNTIME_OPS, GraphBuilder

MASK = "mask"  # 1 for a token, and 0 for padding
ZERO_POINT = np.uint8(128)


def open_reader_session(checkpoint: PublishedModel, adapter: Mapping[str, Matrix]) -> InferenceSession:
    graph = _Graph()
    states, means = INPUT, []
    for number in range(LAYERS):
        layer = checkpoint.layer(number)
        for name, projection in layer.projections.items():
            if f"{number}.{name}.widen" in adapter:
                projection.weight[...] += adapter[f"{number}.{name}.widen"] @ adapter[f"{number}.{name}.narrow"]
        ranges = [adapter[f"{number}.{name}.range"] for name in layer.projections]
        states = graph.add_layer(states, layer, ranges)
        if number in POOLED_LAYERS:
            means.append(graph.average_tokens(states))
    firsts = graph.add("Gather", graph.pad_sequences(states), [0], axis=1)
    rows = graph.add("Flatten", graph.add("Concat", firsts, *means, axis=1))
    return graph.open_session(rows, threads=find_core_limit())


def quantize(weight: Matrix) -> tuple[NDArray[np.int8], Matrix]:
    """Eight bits with a scale for each output.

    A CPU without VNNI sums two neighbouring products in 16 bits. The scale leaves room for that, so every CPU
    gives the same answer.
    """
    peaks = np.maximum(np.abs(weight), np.abs(weight[:, ::2] + weight[:, 1::2]).repeat(2, axis=1)).max(axis=1)
    scales = (np.maximum(peaks, 1e-12) / 127).astype(np.float32)
    return np.rint(weight / scales[:, None]).astype(np.int8).T, scales


class _Graph(GraphBuilder):
    """States have one row for each token of the whole batch. Only attention and pooling see them padded."""

    def __init__(self) -> None:
        super().__init__({INPUT: ["tokens", WIDTH], MASK: ["sequences", 1, "length"]})
        length = self.add("Shape", MASK, start=2)
        self._length, self._one_less = length, self.add("Sub", length, [1])
        self._offsets = self.add("Sub", [MOST_TOKENS], length), self.add("Add", [MOST_TOKENS], length)
        skewed_width = self.add("Add", length, self._one_less)
        self._skewed_end = self.add("Add", self._one_less, self.add("Mul", length, skewed_width))
        self._skewed_shape = self.add("Concat", [HEADS, -1], length, skewed_width, axis=0)
        self._flat_shape = self.add("Concat", [HEADS], self.add("Shape", MASK, end=1), [-1], axis=0)
        flat_mask = self.add("Cast", self.add("Reshape", MASK, [-1]), to=TensorProto.INT64)
        self._is_token = self.add("Cast", flat_mask, to=TensorProto.BOOL)
        # Each place's row among the states. Padding repeats the token before it.
        rows = self.add("Sub", self.add("CumSum", flat_mask, 0), 1)
        self._rows = self.add("Reshape", rows, self.add("Concat", [-1], length, axis=0))
        self._padding = self.add("Mul", self.add("Sub", MASK, np.float32(1)), np.float32(1e4))
        self._shares = self.add("Div", MASK, self.add("ReduceSum", MASK, [2]))

    def pad_sequences(self, states: str) -> str:
        return self.add("Gather", states, self._rows)

    def average_tokens(self, states: str) -> str:
        return self.add("MatMul", self._shares, self.pad_sequences(states))

    def add_layer(self, states: str, layer: Layer, ranges: list[Matrix]) -> str:
        attend, attended, up, down = zip(layer.projections.values(), ranges, strict=True)
        by_head = self.add("Reshape", self._project(states, *attend), [-1, 3, HEADS, HEAD_WIDTH])
        by_head = self.add("Transpose", self.pad_sequences(by_head), perm=[2, 3, 0, 1, 4])
        queries, keys, values = (self.add("Gather", by_head, which) for which in range(3))
        # Both tables are laid out so that offset j - i of tokens i and j falls at place MOST_TOKENS - 1 + j - i.
        to_positions = self._by_offset(queries, layer.position_keys[..., ::-1])
        from_positions = self._by_offset(keys, np.roll(layer.position_queries, -1, axis=2))
        scores = self.add("Add", self._multiply_rows(queries, keys), to_positions)
        scores = self.add(
            "Add", self.add("Add", scores, self.add("Transpose", from_positions, perm=[0, 1, 3, 2])), self._padding
        )
        weights = self.add("Softmax", scores, axis=3)
        context = self.add("Transpose", self.add("MatMul", weights, values), perm=[1, 2, 0, 3])
        context = self.add("Compress", self.add("Reshape", context, [-1, WIDTH]), self._is_token, axis=0)
        states = self._add_and_normalize(states, self._project(context, *attended), layer.attention_norm)
        hidden = self.add("Gelu", self._project(states, *up), domain=RUNTIME_OPS)
        return self._add_and_normalize(states, self._project(hidden, *down), layer.output_norm)

    def _project(self, states: str, projection: Affine, ranges: Matrix) -> str:
        """One scale for all inputs ruins DeBERTa, where a few tokens and a few channels are huge.

        So each token has its own, and a wide channel hands half of its range to the weights (SmoothQuant).
        """
        smoothing = np.sqrt((ranges + 1e-3) / np.abs(projection.weight).max(axis=0))
        states = self.add("Mul", states, 1 / smoothing)
        peaks = self.add("ReduceMax", self.add("Abs", states), [1])
        step = np.float32(1 / 127)
        rounded = self.add("QuantizeLinear", self.add("Mul", states, self.add("Reciprocal", peaks)), step, ZERO_POINT)
        weight, scales = quantize(projection.weight * smoothing)
        product = self.add("MatMulIntegerToFloat", rounded, weight, step, scales, ZERO_POINT, domain=RUNTIME_OPS)
        return self.add("Add", self.add("Mul", product, peaks), projection.bias)

    def _by_offset(self, states: str, positions: Matrix) -> str:
        """Each token's products with the positions. Rows one shorter than they were made line them up by token."""
        near = self.add("Slice", positions.transpose(0, 2, 1), *self._offsets, [1])
        rows = self.add("Reshape", states, [HEADS, -1, HEAD_WIDTH])
        products = self._multiply_rows(rows, near)
        flat = self.add("Slice", self.add("Reshape", products, self._flat_shape), self._one_less, self._skewed_end, [2])
        return self.add("Slice", self.add("Reshape", flat, self._skewed_shape), [0], self._length, [3])

    def _multiply_rows(self, left: str, right: str) -> str:
        return self.add("FusedMatMul", left, right, transB=1, domain=RUNTIME_OPS)

    def _add_and_normalize(self, states: str, change: str, norm: Affine) -> str:
        return self.add("LayerNormalization", self.add("Add", states, change), norm.weight, norm.bias, epsilon=EPSILON)
