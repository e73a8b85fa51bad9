"""How many words two texts share."""

from memory.wording.words import content_stems


def overlap(text: str, other: str) -> float:
    """The share of the text's content words that the other has too."""
    ours = set(content_stems(text))
    return len(ours.intersection(content_stems(other))) / len(ours) if ours else 0.0
