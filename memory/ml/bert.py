"""The embedder's network: a published BERT, read from its safetensors file and run in eight bits."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from memory.ml.graphs import INPUT, RUNTIME_OPS, GraphBuilder
from memory.ml.weights import Matrix, WeightsFile

LAYERS, WIDTH, HEADS = 12, 384, 12
EPSILON = 1e-12
BLOCK = 64  # weights that share a scale
ZERO_POINT = 128


class Bert:
    def __init__(self, weights: Path) -> None:
        self._file = WeightsFile(weights)
        first_segment = self._file.read("embeddings.token_type_embeddings.weight")[0]
        self._positions = self._file.read("embeddings.position_embeddings.weight") + first_segment
        self._session = self._open_session()

    def read(self, ids: Sequence[int]) -> Matrix:
        """The last layer's state for each token."""
        embedded = self._file.read_rows("embeddings.word_embeddings.weight", ids) + self._positions[: len(ids)]
        states: Matrix = self._session.run(None, {INPUT: embedded[None]})[0][0]
        return states

    def _open_session(self) -> InferenceSession:
        graph = GraphBuilder({INPUT: [1, "tokens", WIDTH]})

        def project(states: str, name: str) -> str:
            weight, bias = self._read_affine(name)
            shape = {"K": weight.shape[1], "N": weight.shape[0], "bits": 8, "block_size": BLOCK, "accuracy_level": 4}
            return graph.add("MatMulNBits", states, *_quantize(weight), "", "", bias, domain=RUNTIME_OPS, **shape)

        def add_and_normalize(states: str, change: str, name: str) -> str:
            norm = self._read_affine(f"{name}.LayerNorm")
            change = project(change, f"{name}.dense")
            return graph.add("SkipLayerNormalization", change, states, *norm, epsilon=EPSILON, domain=RUNTIME_OPS)

        states = graph.add("LayerNormalization", INPUT, *self._read_affine("embeddings.LayerNorm"), epsilon=EPSILON)
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            projected = [project(states, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
            context = graph.add("MultiHeadAttention", *projected, num_heads=HEADS, domain=RUNTIME_OPS)
            states = add_and_normalize(states, context, f"{layer}.attention.output")
            hidden = graph.add("Gelu", project(states, f"{layer}.intermediate.dense"), domain=RUNTIME_OPS)
            states = add_and_normalize(states, hidden, f"{layer}.output")
        # A pass is too short to gain from more threads, and a recall queries the database meanwhile.
        return graph.open_session(states, threads=1)

    def _read_affine(self, name: str) -> tuple[Matrix, Matrix]:
        return self._file.read(f"{name}.weight"), self._file.read(f"{name}.bias")


def _quantize(weight: Matrix) -> tuple[NDArray[np.uint8], Matrix]:
    """Eight bits with a scale for each block, as onnxruntime's quantizer does it. Stored vectors were made so."""
    blocks = weight.reshape(len(weight), -1, BLOCK)
    peaks = np.take_along_axis(blocks, np.abs(blocks).argmax(axis=2, keepdims=True), axis=2)
    scales = np.where(peaks == 0, 1, peaks / -ZERO_POINT).astype(np.float32)
    return np.clip(np.rint(blocks / scales) + ZERO_POINT, 0, 255).astype(np.uint8), scales[..., 0]
