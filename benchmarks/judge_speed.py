"""The models' share of a full verdict with five neighbours, against one pair through plain transformers."""

import itertools

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from approvals.judge.interface import Passage
from approvals.judge.local import LocalJudge
from benchmarks.figures import Figure, median_ms
from memory.embeddings import embed
from memory.pretrained import READER

CLAIM = "Deliveries to depot {} are booked a day ahead."
EVIDENCE = "We got turned away at the gate again. From now on, book anything for depot {} the day before."
NEIGHBOURS = [
    "Chilled deliveries are unloaded before all others.",
    "The depot closes at six in the evening.",
    "Drivers sign in at the gatehouse on arrival.",
    "Pallets are wrapped before they leave the warehouse.",
    "Late deliveries are reported to the transport manager.",
]


def measure() -> list[Figure]:
    judge, depots = LocalJudge(), itertools.count(100)
    tokenizer = AutoTokenizer.from_pretrained(READER.fetch())
    model = AutoModelForSequenceClassification.from_pretrained(READER.fetch(), dtype=torch.float32)

    def verdict() -> None:
        depot = next(depots)  # new words each time, so that no score is remembered
        text, source = CLAIM.format(depot), EVIDENCE.format(depot)
        passages = [Passage(source, source, "user")]
        embed([text])
        judge.injection(text, passages)
        judge.worth(text)
        judge.support(text, passages)
        judge.generality(text)
        judge.compare(text, NEIGHBOURS)

    @torch.inference_mode()
    def plain_pair() -> None:
        model(**tokenizer(EVIDENCE.format(100), CLAIM.format(100), return_tensors="pt"))

    ours, plain = median_ms(verdict, 15), median_ms(plain_pair, 15)
    return [Figure("verdict / one plain pair", ours / plain, at_most=3, detail=f"{ours:.0f} ms / {plain:.0f} ms")]
