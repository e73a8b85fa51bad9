"""The published DeBERTa weights as NumPy arrays, and the token ids that they read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from memory.ml.pretrained import READER
from memory.ml.weights import WeightsFile

Matrix = NDArray[np.float32]
Pair = tuple[str, str]  # what is known, and the claim that is held against it

LAYERS, WIDTH, HEADS, HEAD_WIDTH = 12, 768, 12, 64
MOST_TOKENS = 512
POSITION_BUCKETS = 256
POOLED_LAYERS = (5, 8, 11)  # the heads read these layers' means: what a text is about shows before the last
EPSILON = 1e-7
PROJECTIONS = ("attend", "attended", "up", "down")  # a layer's four matrices; `attend` is queries, keys and values


@dataclass(frozen=True)
class Affine:
    weight: Matrix
    bias: Matrix


@dataclass(frozen=True)
class Layer:
    projections: dict[str, Affine]
    attention_norm: Affine
    output_norm: Affine
    # By head, for each offset from -MOST_TOKENS up. Projected once here: transformers does it again in every pass.
    position_queries: Matrix
    position_keys: Matrix


class PublishedModel:
    def __init__(self) -> None:
        self._file = WeightsFile(READER.fetch() / "model.safetensors")
        self._word_norm = self.affine("deberta.embeddings.LayerNorm")
        self._tokenizer = READER.tokenizer()
        self._marks = {token.content: number for number, token in self._tokenizer.get_added_tokens_decoder().items()}

    def token_starts(self, text: str) -> list[int]:
        return [start for start, _ in self._tokenizer.encode(text, add_special_tokens=False).offsets]

    def token_ids(self, words: str | Pair) -> list[int]:
        ids = [self._marks["[CLS]"]]
        for part in (words,) if isinstance(words, str) else words:
            ids += [*self._tokenizer.encode(part, add_special_tokens=False).ids, self._marks["[SEP]"]]
        if len(ids) > MOST_TOKENS:
            raise ValueError("The reader cuts nothing: give it windows.")
        return ids

    def embed_tokens(self, ids: Sequence[int]) -> Matrix:
        """The first layer's input."""
        return _normalize(self._file.read_rows("deberta.embeddings.word_embeddings.weight", ids), self._word_norm)

    def affine(self, name: str) -> Affine:
        return Affine(*(self._file.read(f"{name}.{part}") for part in ("weight", "bias")))

    def layer(self, number: int) -> Layer:
        def part(name: str) -> Affine:
            return self.affine(f"deberta.encoder.layer.{number}.{name}")

        query, key, value = (part(f"attention.self.{name}_proj") for name in ("query", "key", "value"))
        # Scaling the queries and keys here spares a pass the division of its attention scores.
        scale = np.float32((3 * HEAD_WIDTH) ** -0.5)
        query = Affine(query.weight * scale, query.bias * scale)
        attend = Affine(np.vstack([query.weight, key.weight, value.weight]), np.r_[query.bias, key.bias, value.bias])
        others = map(part, ("attention.output.dense", "intermediate.dense", "output.dense"))
        return Layer(
            dict(zip(PROJECTIONS, (attend, *others), strict=True)),
            part("attention.output.LayerNorm"),
            part("output.LayerNorm"),
            self._project_positions(query),
            self._project_positions(key),
        )

    def _project_positions(self, projection: Affine) -> Matrix:
        table = self._file.read("deberta.encoder.rel_embeddings.weight")
        projected = _normalize(table, self.affine("deberta.encoder.LayerNorm")) @ projection.weight.T + projection.bias
        by_head: Matrix = projected[_compute_position_buckets()].reshape(-1, HEADS, HEAD_WIDTH).transpose(1, 2, 0)
        return np.ascontiguousarray(by_head)


def _normalize(rows: Matrix, norm: Affine) -> Matrix:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    normalized: Matrix = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + EPSILON) * norm.weight + norm.bias
    return normalized


def _compute_position_buckets() -> NDArray[np.int64]:
    """Near offsets have a bucket each; far ones share buckets that widen logarithmically."""
    offsets, near = np.arange(-MOST_TOKENS, MOST_TOKENS), POSITION_BUCKETS // 2
    distance = np.maximum(np.abs(offsets), near)
    far = np.ceil(np.log(distance / near) / np.log((MOST_TOKENS - 1) / near) * (near - 1)) + near
    buckets = np.where(np.abs(offsets) <= near, offsets, far * np.sign(offsets)).astype(np.int64)
    return np.clip(buckets + POSITION_BUCKETS, 0, 2 * POSITION_BUCKETS - 1)
