"""Memory as a list for AGENTS.md. No text in it can become markup, or make an agent load a file."""

from collections.abc import Iterable, Iterator

import regex
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from memory.exports.contents import Contents
from memory.models import Claim
from memory.models.vocabulary import ClaimType
from memory.wording.disguises import INVISIBLE, disguise_in

MARKER = "<!-- Exported from HaroCue"
MARKUP = regex.compile(
    r"""
      [\\`*\[\]<~|§] | &(?=\#?\w+;)
    | (?<![^\W_])[_@] | _(?![^\W_])       # snake_case and mail addresses are no markup
    | ^[\#>+=•◦▪●-] | (?<=^\d+)[.)](?!\S)  # what opens a block
    """,
    regex.VERBOSE,
)


def markdown_lines(contents: Contents) -> Iterator[str]:
    yield f"{MARKER}, {timezone.now():%Y-%m-%d %H:%M} UTC. -->\n\n"
    title = _("Memory of %(scope)s") % {"scope": contents.scope.key}
    yield f"# {inert(title)}\n"
    for claim_type in ClaimType:
        yield from _section(claim_type, contents.claims(type=claim_type))


def _section(claim_type: ClaimType, claims: Iterable[Claim]) -> Iterator[str]:
    titles = {
        ClaimType.FACT: _("Facts"),
        ClaimType.PREFERENCE: _("Preferences"),
        ClaimType.DECISION: pgettext("type of memory", "Decisions"),
        ClaimType.COMMITMENT: _("Commitments"),
    }
    heading = f"\n## {titles[claim_type]}\n\n"
    for claim in claims:
        yield f"{heading}- {inert(' '.join([claim.shown_text or '', *_bounds(claim)]))}\n"
        heading = ""


def _bounds(claim: Claim) -> Iterator[str]:
    """A file can't stop serving a claim, so it says where and until when the claim holds."""
    if claim.only_with:
        yield _("(only in %(scope)s)") % {"scope": claim.only_with.key}
    if claim.valid_until:
        yield _("(until %(time)s)") % {"time": f"{claim.valid_until:%Y-%m-%d %H:%M %Z}"}


def inert(text: str) -> str:
    line = " ".join(text.split())
    if disguise_in(line) == "invisible":
        line = INVISIBLE.sub(lambda hidden: f"<U+{ord(hidden[0]):04X}>", line)
    return MARKUP.sub(r"\\\g<0>", line)
