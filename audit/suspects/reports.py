"""A reader's doubt about a claim. It makes the claim a suspect, and does not stop it being served."""

from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.messages import notices as messages
from audit.models import Report
from audit.suspects.discovery import find_open_reports
from memory.access import Access, find_holders
from memory.core.errors import StaleError
from memory.core.inputs import Input, Reasoning, parse
from memory.events import EventType
from memory.models import Account, Notice, Role
from memory.notices.inbox import notify
from memory.scopes.tree import lock_scopes

CLAIM_REPORTED = EventType("claim.reported", gettext_lazy("Memory reported"))


class NewReport(Input):
    reason: Reasoning


@transaction.atomic
def report_claim(claim_id: UUID, reason: str, *, actor: Account) -> Report:
    reason = parse(NewReport, {"reason": reason}).reason
    access = Access(actor)
    lock_scopes(access.claim(claim_id).scope_id)
    claim = access.claim(claim_id)
    if claim.forgotten_at:
        raise StaleError(_("This memory is forgotten already."))
    if not find_open_reports().filter(claim=claim).exists():
        names = {"actor": actor.name, "scope": claim.scope.key}
        told = messages.CLAIM_REPORTED(**names)
        auditors = find_holders(Role.AUDITOR, claim.scope).exclude(pk=actor.pk)
        notify(auditors, Notice.Topic.INCIDENT, told, reverse("incidents"), scope=claim.scope)
    event = CLAIM_REPORTED.record(actor=actor, scope_id=claim.scope_id, claim_id=claim.pk, note=reason)
    return Report.objects.create(claim=claim, event=event)
