"""Memory as AGENTS.md: a list for each type, and then each imported file as it was laid out."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from memory.exports.contents import Contents
from memory.exports.documents import Document
from memory.exports.markup import escape_markup
from memory.exports.outlines import METADATA_KEY, Outline
from memory.models import Claim
from memory.models.vocabulary import ClaimType

MARKER = "<!-- Exported from HaroCue"


def write_markdown(contents: Contents) -> Iterator[str]:
    yield f"{MARKER}, {timezone.now():%Y-%m-%d %H:%M} UTC. {contents.describe_left_out()}".rstrip() + " -->\n"
    documents, placed = _restore_documents(contents)
    has_lists = not documents or contents.included().count() > len(placed)
    if has_lists:
        title = _("Memory of %(scope)s") % {"scope": contents.scope.key}
        yield f"\n# {escape_markup(title)}\n"
        for claim_type in ClaimType:
            yield from _write_section(
                claim_type, (each for each in contents.claims(type=claim_type) if each.pk not in placed)
            )
    for document in documents:
        yield from document.lines(is_alone=len(documents) == 1 and not has_lists)


def _restore_documents(contents: Contents) -> tuple[list[Document], set[UUID]]:
    """The imported files, and the claims that have their place in one."""
    documents: dict[tuple[UUID, str], Document] = {}
    placed = set()
    for claim in contents.claims(metadata__has_key=METADATA_KEY):
        if outline := Outline.from_metadata(claim.metadata):
            document = documents.setdefault((claim.scope_id, outline.file), Document(outline.file))
            if document.add(outline, claim.shown_text or "", "".join(f" {bound}" for bound in _describe_bounds(claim))):
                placed.add(claim.pk)
    return [document for document in documents.values() if document.root.children], placed


def _write_section(claim_type: ClaimType, claims: Iterable[Claim]) -> Iterator[str]:
    titles = {
        ClaimType.FACT: _("Facts"),
        ClaimType.PREFERENCE: _("Preferences"),
        ClaimType.DECISION: pgettext("type of memory", "Decisions"),
        ClaimType.COMMITMENT: _("Commitments"),
    }
    heading = f"\n## {titles[claim_type]}\n\n"
    for claim in claims:
        yield f"{heading}- {escape_markup(' '.join([claim.shown_text or '', *_describe_bounds(claim)]))}\n"
        heading = ""


def _describe_bounds(claim: Claim) -> Iterator[str]:
    """A file can't stop serving a claim, so it says where and until when the claim holds."""
    if claim.only_with:
        yield _("(only in %(scope)s)") % {"scope": claim.only_with.key}
    if claim.valid_until:
        yield _("(until %(time)s)") % {"time": f"{claim.valid_until:%Y-%m-%d %H:%M %Z}"}
