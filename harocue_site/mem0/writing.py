"""mem0's update and delete. Each is only a proposal."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, JsonValue

from approvals.imports.readers.dates import last_moment_of
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from audit.suspects.reports import report_claim
from harocue_site.mem0.options import Options
from memory.core.errors import InvalidError
from memory.core.inputs import Input, MemoryText, parse
from memory.events import EventType
from memory.models import Claim, Evidence, Token
from memory.scopes.tree import home_scope

MESSAGES_ADDED = EventType("mem0.added", gettext_lazy("Messages added through mem0"))

MOST_AT_ONCE = 100


class Dated(Input):
    metadata: dict[str, JsonValue] | None = None
    timestamp: datetime | None = Field(None, description="Unix time, or ISO 8601. With no offset, it is in UTC.")
    expiration_date: date | None = None

    def observed_at(self) -> datetime | None:
        return self.timestamp and self.timestamp.replace(tzinfo=self.timestamp.tzinfo or UTC)

    def valid_until(self) -> datetime | None:
        return last_moment_of(self.expiration_date) if self.expiration_date else None


class Update(Dated, Options):
    text: MemoryText | None = None


def update_all(changes: Sequence[tuple[Claim, Update]], token: Token) -> UUID:
    return _submit([_propose_update(claim, change) for claim, change in changes], token)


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


@transaction.atomic
def ask_to_delete(claims: list[Claim], token: Token) -> None:
    if len(claims) > MOST_AT_ONCE:
        why = _("They match more than %(most)s memories. The owner or an admin can clear the scope.")
        raise InvalidError("filters", why % {"most": MOST_AT_ONCE})
    for claim in sorted(claims, key=lambda claim: claim.scope_id):  # the order of the scopes' locks
        report_claim(claim.pk, _("An agent asked, through mem0, for it to be deleted."), actor=token.account)


def _submit(proposals: list[Proposal], token: Token) -> UUID:
    sender, event_id = Sender(token.account, Candidate.Entrance.MEM0, token), uuid4()
    ids = [submission.submit(proposal, sender).pk for proposal in proposals]
    with transaction.atomic():
        scope_id = home_scope(token.account).pk
        MESSAGES_ADDED.record(actor=token.account, scope_id=scope_id, subject_id=event_id, candidate_ids=ids)
    return event_id
