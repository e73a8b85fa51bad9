"""Notifying the auditors of scopes that a trace reaches and that the incident's handler cannot see."""

from collections import defaultdict
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from django.utils.http import urlencode

from audit.incidents.events import REFERRED
from audit.incidents.lineage import Lineage
from audit.messages import notices as messages
from audit.models import Incident, Report
from memory.access import Access, Right, find_holders
from memory.models import Notice, Role, Scope
from memory.notices.inbox import notify


@transaction.atomic
def refer_hidden_claims(incident: Incident, lineage: Lineage, access: Access) -> None:
    """Make each hidden descendant a suspect in its own scope, once, without naming the incident's scope."""
    referred = set(incident.referrals.values_list("claim", flat=True))
    by_scope: dict[UUID, list[UUID]] = defaultdict(list)
    for claim_id, scope_id in lineage.scope_of.items():
        if claim_id not in referred:
            by_scope[scope_id].append(claim_id)
    for scope in Scope.objects.filter(pk__in=by_scope):
        if access.may(Right.QUARANTINE, scope):
            continue
        event = REFERRED.record(actor=None, scope_id=scope.pk, claims=len(by_scope[scope.pk]))
        reports = (Report(claim_id=claim_id, event=event, referred_by=incident) for claim_id in by_scope[scope.pk])
        Report.objects.bulk_create(reports, 1000)
        path = f"{reverse('incidents')}?{urlencode({'scope': scope.key})}"
        notify(
            find_holders(Role.AUDITOR, scope),
            Notice.Topic.INCIDENT,
            messages.TRACE_REACHED(scope=scope.key),
            path,
            scope=scope,
        )
