"""Words that mean the same in English and Chinese, and words that name an instance of them, such as a tool.

Each line of a topic's file is one concept: `synonym, synonym > related, related`. A synonym in a query finds claims
that hold any phrase of the line. A related phrase is only looked for, and finds nothing else. A language model wrote
the lists.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from memory.search.terms import extract_words, split_units, stem_unit

TOPICS = ("software", "work", "life")

Phrase = tuple[str, ...]  # English stems and Chinese characters, in order


@dataclass(frozen=True)
class Mention:
    """A synonym's words as the index has them, and the phrases of each concept that it names."""

    words: frozenset[str]
    phrases: frozenset[Phrase]


@dataclass(frozen=True)
class _Synonym:
    mention: Mention
    units: list[str]
    stems: Phrase


def find_mentions(query: str) -> list[Mention]:
    """Each synonym in the query, once. Where two start at the same place the longer counts, and covers those in it."""
    units = split_units(query)
    stems = tuple(map(stem_unit, units))
    mentions, covered = [], 0
    for start, stem in enumerate(stems):
        for synonym in _index_synonyms().get(stem, ()):
            end = start + len(synonym.stems)
            if stems[start:end] == synonym.stems and all(map(_is_form_of, units[start:end], synonym.units)):
                if end > covered:
                    mentions.append(synonym.mention)
                    covered = end
                break
    return list(dict.fromkeys(mentions))


def _is_form_of(word: str, listed: str) -> bool:
    """A shared stem is not enough: "deploys" is a form of "deploy", but "product" is none of "production"."""
    return word.startswith(listed.rstrip("ey"))


def list_forms(stem: str) -> tuple[str, ...]:
    """The stem, and those of the word's irregular forms."""
    return _index_forms().get(stem, (stem,))


@cache
def _index_synonyms() -> dict[str, list[_Synonym]]:
    """The synonyms by their first stem, longest first."""
    phrases: dict[str, set[Phrase]] = defaultdict(set)
    for line in (line for topic in TOPICS for line in _read_lines(topic)):
        concept = {_parse_phrase(text) for text in line.replace(" > ", ", ").split(", ")}
        for text in line.partition(" > ")[0].split(", "):
            phrases[text] |= concept
    index = defaultdict(list)
    for text in sorted(phrases, key=lambda text: (len(split_units(text)), len(text)), reverse=True):
        stems = _parse_phrase(text)
        mention = Mention(frozenset(extract_words(text)), frozenset(phrases[text]))
        index[stems[0]].append(_Synonym(mention, split_units(text), stems))
    return dict(index)


@cache
def _index_forms() -> dict[str, tuple[str, ...]]:
    groups = [_parse_phrase(line) for line in _read_lines("irregular")]
    return {stem: group for group in groups for stem in group}


def _parse_phrase(text: str) -> Phrase:
    return tuple(map(stem_unit, split_units(text)))


def _read_lines(name: str) -> Iterator[str]:
    text = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return (line for line in text.splitlines() if line and not line.startswith("#"))
