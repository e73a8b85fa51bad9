"""Who is speaking in a piece of evidence. The model cannot tell who "I" is unless it is told."""


def attributed(words: str, speaker: str, claim: str) -> str:
    return f"{speaker[:40]}: {words}" if speaker else words
