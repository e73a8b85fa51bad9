"""What exact comparison says of a pair, as numbers that stand beside the model's."""

import numpy as np

from approvals.judge.reader import Matrix, Pair
from memory.wording.exact import Mismatch, mismatches, same_but_for, unmatched
from memory.wording.negation import is_negated
from memory.wording.words import content_stems, has_han


def overlap(text: str, other: str) -> float:
    """The share of the text's content words that the other has too."""
    ours = set(content_stems(text))
    return len(ours.intersection(content_stems(other))) / len(ours) if ours else 0.0


def value_clashes(claim: str, known: str) -> list[Mismatch]:
    """Names are left out: another name is as often another subject as a slip."""
    return [each for each in mismatches(claim, known) if each.kind != "name"]


def cues(pair: Pair) -> Matrix:
    known, claim = pair
    clashes = mismatches(claim, known)
    of_value = [each for each in clashes if each.kind != "name"]
    lacking = unmatched(claim, known)
    same_script = has_han(known) == has_han(claim)
    return np.array(
        [
            overlap(claim, known) if same_script else 0.5,
            overlap(known, claim) if same_script else 0.5,
            bool(of_value),
            len(of_value) < len(clashes),
            len(clashes) == len(of_value) == 1 and same_but_for(claim, known),
            any(detail.kind != "name" for detail in lacking),
            any(detail.kind == "name" for detail in lacking),
            is_negated(claim) != is_negated(known),
        ],
        dtype=np.float32,
    )
