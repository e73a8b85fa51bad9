"""Training the adapter and the heads on all questions at once."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch.nn import functional

from approvals.judge.checkpoint import PublishedModel
from approvals.judge.questions import KINDS, QUESTIONS
from approvals.judge.training.lessons import Example
from approvals.judge.training.network import Network

BATCH_TOKENS = 640
BATCHES_A_STEP = 2  # a batch holds one length, and so mostly one task
LENGTH_STEP = 4
ADAPTER_RATE, HEADS_RATE, PROBES_RATE = 8e-4, 4e-4, 3e-4
SAMPLE_BATCHES = 10
WARM_UP = 0.04
ASSUMED_WEIGHT, KIND_WEIGHT = 0.3, 0.3
PAIR_WEIGHT = 1.3  # a batch holds half as many pairs as texts
SMOOTHING = 0.01  # a model wrote the labels, and some are wrong

_A_KIND = {kind for kinds in KINDS.values() for kind in kinds}


@dataclass(frozen=True)
class Batch:
    length: int
    sequences: list[list[int]]
    examples: list[Example]


def make_batches(checkpoint: PublishedModel, examples: Sequence[Example], seed: int) -> list[Batch]:
    """One epoch, in batches of nearly equal length so that little is padding."""
    chance = random.Random(seed)  # noqa: S311
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        is_turned = example.is_symmetric and chance.random() < 0.5
        ids = checkpoint.token_ids((example.words[1], example.words[0]) if is_turned else example.words)
        step = LENGTH_STEP * (1 if len(ids) <= 80 else 4)
        by_length[-(-len(ids) // step) * step].append((ids, example))
    batches = []
    for length, members in by_length.items():
        size = max(1, BATCH_TOKENS // length)
        for start in range(0, len(members), size):
            sequences, chosen = zip(*members[start : start + size], strict=True)
            batches.append(Batch(length, list(sequences), list(chosen)))
    chance.shuffle(batches)
    return batches


def train_network(network: Network, batches: Sequence[Batch], pace: float) -> Iterator[float]:
    """`pace` scales the learning rates. Yields the share of the batches done after each step."""
    _standardize_probes(network, batches[:SAMPLE_BATCHES])
    rates = [(network.blocks, ADAPTER_RATE), (network.heads, HEADS_RATE), (network.probes, PROBES_RATE)]
    groups = [{"params": list(part.parameters()), "peak": pace * rate} for part, rate in rates]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    for start in range(0, len(batches), BATCHES_A_STEP):
        done = (start + 1) / len(batches)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(done / WARM_UP, 1, 2 * (1 - done))
        for batch in batches[start : start + BATCHES_A_STEP]:
            _compute_loss(network(batch.sequences, batch.length), batch.examples).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        yield done
    _measure_ranges(network, batches[:SAMPLE_BATCHES])


@torch.no_grad()
def _standardize_probes(network: Network, batches: Sequence[Batch]) -> None:
    network.standardize_probes(torch.cat([network.pool(batch.sequences, batch.length)[1] for batch in batches]))


@torch.no_grad()
def _measure_ranges(network: Network, batches: Sequence[Batch]) -> None:
    network.eval()
    for batch in batches:
        network(batch.sequences, batch.length)


def _compute_loss(log_odds: torch.Tensor, examples: list[Example]) -> torch.Tensor:
    targets, weights = torch.zeros_like(log_odds), torch.zeros_like(log_odds)
    for row, example in enumerate(examples):
        for question, answer in (example.assumed | example.answers).items():
            weight = KIND_WEIGHT if question in _A_KIND else 1 if question in example.answers else ASSUMED_WEIGHT
            targets[row, QUESTIONS.index(question)] = abs(answer - SMOOTHING)
            weights[row, QUESTIONS.index(question)] = weight * (1 if isinstance(example.words, str) else PAIR_WEIGHT)
    return functional.binary_cross_entropy_with_logits(log_odds, targets, weights, reduction="sum") / 64
