"""mem0's update and delete. Each is only a proposal, unless a delegate makes it for the memory's own person."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, JsonValue

from approvals.claims.removals import request_removal
from approvals.claims.revisions import correct_claim
from approvals.imports.readers.dates import parse_last_moment
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.masking import mask_metadata
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from audit.erasure.people import forget_with_earlier_versions
from harocue_site.mem0.options import Options
from memory.core.errors import InvalidError
from memory.core.inputs import Input, MemoryText, parse
from memory.events import EventType
from memory.models import Claim, Evidence, Token
from memory.scopes.tree import get_home_scope

MESSAGES_ADDED = EventType("mem0.added", gettext_lazy("Messages added through mem0"))

MOST_AT_ONCE = 100


class Dated(Input):
    metadata: dict[str, JsonValue] | None = None
    timestamp: datetime | None = Field(None, description="Unix time, or ISO 8601. With no offset, it is in UTC.")
    expiration_date: date | None = None

    def observed_at(self) -> datetime | None:
        return self.timestamp and self.timestamp.replace(tzinfo=self.timestamp.tzinfo or UTC)

    def valid_until(self) -> datetime | None:
        return parse_last_moment(self.expiration_date) if self.expiration_date else None


class Update(Dated, Options):
    text: MemoryText | None = None


def update_all(changes: Sequence[tuple[Token, Claim, Update]]) -> UUID:
    """Each claim comes with the token as it acts on that claim. Returns the event's id."""
    proposals = [(token, claim, _propose_update(claim, change)) for token, claim, change in changes]
    candidates = [_apply_update(*each) for each in proposals]
    account, event_id = changes[0][0].account, uuid4()
    with transaction.atomic():
        ids = [candidate.pk for candidate in candidates if candidate]
        MESSAGES_ADDED.record(
            actor=account, scope_id=get_home_scope(account).pk, subject_id=event_id, candidate_ids=ids
        )
    return event_id


def _apply_update(token: Token, claim: Claim, proposal: Proposal) -> Candidate | None:
    if token.account.acting_for is None:
        return submission.submit(proposal, Sender(token.account, Candidate.Entrance.MEM0, token))
    wanted = {"metadata": mask_metadata(proposal.metadata), "valid_until": proposal.valid_until}
    changed = {name: value for name, value in wanted.items() if value != getattr(claim, name)}
    if proposal.text == claim.text and not changed:
        return None
    return correct_claim(claim.pk, proposal.text, wrong=False, actor=token.account, **changed)


def _propose_update(claim: Claim, change: Update) -> Proposal:
    text = change.text or claim.text
    evidence = {
        "kind": Evidence.Kind.APPLICATION,
        "origin": Evidence.Origin.AGENT,
        "source_id": f"mem0:update-{uuid4().hex[:12]}",
        "observed_at": change.observed_at(),
        "text": text,
    }
    fields = {
        "scope": claim.scope.key,
        "type": claim.type,
        "text": text,
        "evidence": [evidence],
        "replaces": claim.pk,
        "pipeline": claim.pipeline,
        "metadata": claim.metadata if change.metadata is None else change.metadata,
        "valid_until": change.valid_until() if "expiration_date" in change.model_fields_set else claim.valid_until,
    }
    if claim.only_with:  # moved from that project again, it is served no more widely than before
        fields |= {"scope": claim.only_with.key, "subject": claim.subject}
    return parse(Proposal, fields)


def delete_all(claims: Sequence[tuple[Token, Claim]]) -> dict[str, Any]:
    """A delegate's person has theirs erased at once. For any other, a removal request goes to the reviewers."""
    asked = [(token, claim) for token, claim in claims if token.account.acting_for is None]
    if len(asked) > MOST_AT_ONCE:
        why = _("They match more than %(most)s memories. The owner or an admin can clear the scope.")
        raise InvalidError("filters", why % {"most": MOST_AT_ONCE})
    with transaction.atomic():
        for token, claim in sorted(asked, key=lambda pair: pair[1].scope_id):  # the order of the scopes' locks
            request_removal(claim.pk, actor=token.account)
    for token, claim in claims:
        if token.account.acting_for:
            forget_with_earlier_versions(claim.pk, actor=token.account)
    return describe_deletion(len(claims), is_done=not asked)


def describe_deletion(count: int, *, is_done: bool) -> dict[str, Any]:
    if is_done:
        return {"status": "SUCCEEDED", "count": count, "message": _("Deleted for good.")}
    message = _("This is only a request. Nothing is deleted until a person who is responsible for it agrees.")
    return {"status": "PENDING", "count": count, "message": message}
