"""Cutting a memory that says several things into those things."""

import re

import sentencex

from memory.wording.words import stem_content_words

LINE_OR_SEMICOLON = re.compile(r"(?<=;)\s+|(?<=；)|\s*\n\s*")
CLAUSE_BREAK = re.compile(r"(?<=,)\s+|(?<=，)")
MOST_STEMS_IN_ONE = 24
FEWEST_STEMS = 2


def split_statements(text: str) -> list[str]:
    """Its sentences, or the clauses of a very long one. A fragment stays with what follows it."""
    statements, fragment = [], ""
    sentences = (each for line in LINE_OR_SEMICOLON.split(text) for each in sentencex.segment("en", line))
    for sentence in sentences:
        is_long = len(stem_content_words(sentence)) > MOST_STEMS_IN_ONE
        for piece in CLAUSE_BREAK.split(sentence) if is_long else [sentence]:
            fragment = f"{fragment} {piece}".strip()
            if len(stem_content_words(fragment)) >= FEWEST_STEMS:
                statements.append(fragment)
                fragment = ""
    return statements if len(statements) > 1 else [text]
