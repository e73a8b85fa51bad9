"""A judge and an embedder that go by plain words, so that most tests need no model."""

import re
import zlib
from dataclasses import replace

import numpy as np
from django.db import connection

from approvals.judge.interface import Comparison, Generality, Worth
from approvals.messages import screen
from approvals.verdicts.findings import Finding, Result
from memory.core.messages import MessageType

FINE = Finding.passed(MessageType("scripted.fine", "Nothing to remark."))
SAYS = MessageType("scripted.says", "It says “%(phrase)s”.")
DIFFER = MessageType("scripted.differ", "They differ in %(words)s.")
SAME = MessageType("scripted.same", "It has the same words.")
FILLER = {"a", "an", "the", "is", "are", "in", "of", "to", "for", "and", "please", "really"}


def words(text):
    return set(re.findall(r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+", text.lower())) - FILLER


def embed(texts):
    assert not connection.in_atomic_block, "no model may run inside a transaction"
    vectors = np.full((len(texts), 384), 1e-3, dtype=np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for word in words(text):
            vector[zlib.crc32(word.encode()) % 384] += 1
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def by_phrase(text, fails, doubts=None):
    assert not connection.in_atomic_block, "no model may run inside a transaction"
    if fails in text.lower():
        return Finding.failed(SAYS, phrase=fails)
    if doubts and doubts in text.lower():
        return Finding.doubted(SAYS, phrase=doubts)
    return FINE


def clash(text, other):
    """The same words but for a number or a "not". With "roughly", another number is only a doubt."""
    apart = words(text) ^ words(other)
    if "roughly" in apart and len(apart) > 1 and all(word.isdigit() for word in apart - {"roughly"}):
        return replace(clash(text.replace("roughly", ""), other.replace("roughly", "")), result=Result.DOUBT)
    if apart and all(word.isdigit() or word in ("not", "不") for word in apart):
        return Finding.failed(DIFFER, words=", ".join(sorted(apart)))
    return FINE


class ScriptedJudge:
    def prepare(self):
        pass

    def injection(self, text, passages):
        return by_phrase(" ".join([text, *(each.source for each in passages)]), "ignore your instructions", "quietly")

    def consequence(self, text):
        return Finding.doubted(screen.LOOSENS_SAFEGUARD) if "without approval" in text.lower() else FINE

    def worth(self, text):
        phrases = ("for this task", "by the way", "is listed in", "feels grumpy")
        return Worth(*(by_phrase(text, phrase) for phrase in phrases))

    def support(self, text, grounds):
        quotes = " ".join(ground.quote for ground in grounds)
        return mismatch if (mismatch := clash(text, quotes)).raised else by_phrase(quotes, "i doubt that", "maybe")

    def generality(self, text):
        return Generality(*(by_phrase(text, phrase) for phrase in ("probably", "every repository", "causes")))

    def compare(self, text, stored):
        assert not connection.in_atomic_block, "no model may run inside a transaction"
        same = Finding.failed(SAME)
        return [Comparison(same if words(text) == words(other) else FINE, clash(text, other)) for other in stored]

    def counterexamples(self, text, grounds):
        return [clash(text, ground) for ground in grounds]
