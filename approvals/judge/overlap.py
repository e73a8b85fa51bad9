"""How many words two texts share."""

from memory.wording.words import stem_content_words


def measure_overlap(text: str, other: str) -> float:
    """The share of the text's content words that the other has too."""
    ours = set(stem_content_words(text))
    return len(ours.intersection(stem_content_words(other))) / len(ours) if ours else 0.0
