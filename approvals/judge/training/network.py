"""The reader in torch, with a low-rank adapter (LoRA) on its upper layers and a linear head for each question."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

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
from approvals.judge.questions import QUESTIONS, OfPair

FROZEN_LAYERS = 3
RANK = 16
# The published classifier's entailment, neutral and contradiction, mixed into a head's first guess.
FIRST_GUESSES = {
    OfPair.UNSUPPORTED: (-0.6, 0.4, 0.2),
    OfPair.DUPLICATE: (0.6, -0.3, -0.3),
    OfPair.CONTRADICTION: (-0.2, -0.4, 0.6),
    OfPair.COUNTEREXAMPLE: (-0.2, -0.4, 0.6),
}
# Where the CPU has bfloat16 instructions, they are several times faster.
PRECISION = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32


def _freeze(numbers: Matrix) -> Tensor:
    return torch.from_numpy(numbers).to(PRECISION)


class Projection(nn.Module):
    def __init__(self, published: Affine, *, is_adapted: bool) -> None:
        super().__init__()
        self.weight, self.bias, self.is_adapted = _freeze(published.weight), _freeze(published.bias), is_adapted
        outputs, inputs = published.weight.shape
        self.range = torch.zeros(inputs)  # how large each input gets, for the eight-bit graph
        if is_adapted:
            self.narrow = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            self.widen = nn.Parameter(torch.zeros(outputs, RANK))
            # Each output may move in proportion to its own size: the queries were scaled down.
            self.scale = torch.from_numpy(np.linalg.norm(published.weight, axis=1, keepdims=True))

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            self.range = torch.maximum(self.range, states.float().abs().quantile(0.99, dim=0))
        projected = functional.linear(states, self.weight, self.bias)
        if not self.is_adapted:
            return projected
        narrowed = functional.linear(states, self.narrow.to(PRECISION))
        return projected.addmm_(narrowed, (self.widen * self.scale).to(PRECISION).T)


class EncoderLayer(nn.Module):
    def __init__(self, layer: Layer, *, is_adapted: bool) -> None:
        super().__init__()
        self.projections = nn.ModuleDict(
            {name: Projection(published, is_adapted=is_adapted) for name, published in layer.projections.items()}
        )
        self.norms = [(_freeze(norm.weight), _freeze(norm.bias)) for norm in (layer.attention_norm, layer.output_norm)]
        self.position_queries, self.position_keys = _freeze(layer.position_queries), _freeze(layer.position_keys)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        """`states` has one row for each token of the whole batch."""
        batch, length = padding.shape[1], padding.shape[3]
        projected = self.projections["attend"](states).view(batch, length, 3, HEADS, HEAD_WIDTH)
        queries, keys, values = projected.permute(2, 3, 0, 1, 4).contiguous().unbind()
        to_positions = _multiply_by_offset(queries, self.position_keys, 1)
        from_positions = _multiply_by_offset(keys, self.position_queries, -1).mT
        weights = (queries @ keys.mT + to_positions + from_positions + padding).softmax(3)
        context = (weights @ values).permute(1, 2, 0, 3).reshape(-1, WIDTH)
        states = self._normalize(0, states + self.projections["attended"](context))
        return self._normalize(1, states + self.projections["down"](functional.gelu(self.projections["up"](states))))

    def _normalize(self, which: int, states: Tensor) -> Tensor:
        return functional.layer_norm(states, (WIDTH,), *self.norms[which], EPSILON)


def _multiply_by_offset(states: Tensor, positions: Tensor, sign: int) -> Tensor:
    """At [..., i, j], token i's product with the position at offset `sign * (i - j)`."""
    heads, batch, length, _ = states.shape
    offsets = -sign * torch.arange(-length + 1, length + 1)
    products = states.reshape(heads, -1, HEAD_WIDTH) @ positions[..., (MOST_TOKENS + offsets) % (2 * MOST_TOKENS)]
    # Rows one shorter than they were made slide each token's offsets under the other tokens.
    flat = products.view(heads, batch, -1)[..., length - 1 : length - 1 + length * (2 * length - 1)]
    return flat.view(heads, batch, length, 2 * length - 1)[..., :length]


class Network(nn.Module):
    def __init__(self, checkpoint: PublishedModel) -> None:
        super().__init__()
        self._checkpoint = checkpoint
        self.blocks = nn.ModuleList(
            EncoderLayer(checkpoint.layer(number), is_adapted=number >= FROZEN_LAYERS) for number in range(LAYERS)
        )
        pooler, classifier = checkpoint.affine("pooler.dense"), checkpoint.affine("classifier")
        self._pooler = torch.from_numpy(pooler.weight), torch.from_numpy(pooler.bias)
        self.heads = nn.Linear(2 * WIDTH, len(QUESTIONS))
        # Raw states are mostly their common mean, so heads learn from them slowly. The probes read them standardised.
        self.probes = nn.Linear(len(POOLED_LAYERS) * WIDTH, len(QUESTIONS), bias=False)
        self.centre, self.spread = torch.zeros(self.probes.in_features), torch.ones(self.probes.in_features)
        with torch.no_grad():
            self.probes.weight.zero_()
            self.heads.weight.zero_()
            self.heads.bias.zero_()
            for question, mix in FIRST_GUESSES.items():
                self.heads.weight[QUESTIONS.index(question), :WIDTH] = torch.from_numpy(mix @ classifier.weight)

    def forward(self, sequences: Sequence[Sequence[int]], length: int) -> Tensor:
        """The log-odds of every question, for each sequence of token ids."""
        first, means = self.pool(sequences, length)
        log_odds: Tensor = self.heads(torch.cat([first, means[:, -WIDTH:]], dim=1))
        return log_odds + self.probes((means - self.centre) / self.spread)

    def pool(self, sequences: Sequence[Sequence[int]], length: int) -> tuple[Tensor, Tensor]:
        """The first token through the published pooler, and the means of the pooled layers."""
        embedded = torch.zeros(len(sequences), length, WIDTH, dtype=PRECISION)
        for row, ids in zip(embedded, sequences, strict=True):
            row[: len(ids)] = torch.from_numpy(self._checkpoint.embed_tokens(ids))
        lengths = torch.tensor([len(ids) for ids in sequences])[:, None]
        is_token = torch.arange(length) < lengths
        padding = (is_token.to(PRECISION)[None, :, None, :] - 1) * 1e4
        states, means = embedded.view(-1, WIDTH), []
        for number, block in enumerate(self.blocks):
            states = block(states, padding)
            if number in POOLED_LAYERS:
                means.append((states.view(-1, length, WIDTH).float() * is_token[..., None]).sum(1) / lengths)
        return functional.gelu(functional.linear(states[::length].float(), *self._pooler)), torch.cat(means, dim=1)

    def export_weights(self) -> dict[str, Matrix]:
        """What was learnt, under the names that the reader loads. The probes are folded into the heads."""
        of_means = self.probes.weight / self.spread
        bias = self.heads.bias - of_means @ self.centre
        of_means = of_means + functional.pad(self.heads.weight[:, WIDTH:], (len(self.centre) - WIDTH, 0))
        learnt = {"heads.weight": torch.cat([self.heads.weight[:, :WIDTH], of_means], dim=1), "heads.bias": bias}
        for name, projection in self._name_projections():
            learnt[f"{name}.range"] = projection.range
            if projection.is_adapted:
                learnt |= {f"{name}.narrow": projection.narrow, f"{name}.widen": projection.widen * projection.scale}
        return {name: numbers.detach().numpy() for name, numbers in learnt.items()}

    @torch.no_grad()
    def load_weights(self, weights: Mapping[str, Matrix]) -> None:
        """The inverse of `export_weights`."""
        of_first, of_means = torch.from_numpy(weights["heads.weight"]).tensor_split([WIDTH], dim=1)
        self.heads.weight.copy_(functional.pad(of_first, (0, WIDTH)))
        self.heads.bias.copy_(torch.from_numpy(weights["heads.bias"]) + of_means @ self.centre)
        self.probes.weight.copy_(of_means * self.spread)
        for name, projection in self._name_projections():
            if projection.is_adapted:
                projection.narrow.copy_(torch.from_numpy(weights[f"{name}.narrow"]))
                projection.widen.copy_(torch.from_numpy(weights[f"{name}.widen"]) / projection.scale)

    @torch.no_grad()
    def standardize_probes(self, means: Tensor) -> None:
        """Sets what the probes take as usual. No answer changes."""
        of_means = self.probes.weight / self.spread
        centre, spread = means.mean(dim=0), means.std(dim=0) + 0.05
        self.heads.bias += of_means @ (centre - self.centre)
        self.probes.weight.copy_(of_means * spread)
        self.centre, self.spread = centre, spread

    def _name_projections(self) -> Iterator[tuple[str, Projection]]:
        for path, module in self.blocks.named_modules():
            if isinstance(module, Projection):
                yield path.replace("projections.", ""), module
