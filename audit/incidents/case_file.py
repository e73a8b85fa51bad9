"""All that one account may know of an incident, for its page, its reports and the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db import transaction

from approvals.models import Rule
from audit.incidents import events
from audit.incidents.related import list_source_ids
from audit.incidents.safeguards import list_rules_of, read_rule_values
from audit.incidents.trace import Trace, build_trace
from audit.incidents.visibility import find_traceable_claims, list_incident_events
from audit.models import Incident
from memory.access import Access, Right
from memory.events import EVENT_TYPES
from memory.models import Claim, Event


@dataclass
class CaseFile:
    incident: Incident
    access: Access

    @cached_property
    def trace(self) -> Trace:
        return build_trace(self.incident, self.access)

    @cached_property
    def held_ids(self) -> list[UUID]:
        held = self.access.restrict(self.incident.claims.order_by("created_at"), Right.QUARANTINE)
        return sorted(held.values_list("pk", flat=True), key=lambda pk: pk != self.incident.claim_id)

    @cached_property
    def _events(self) -> list[Event]:
        return list_incident_events(self.access, self.incident)

    @property
    def history(self) -> list[tuple[Event, str]]:
        told = (event for event in self._events if event.action != events.SPREAD.action)
        return [(event, str(EVENT_TYPES[event.action].label)) for event in told]

    @property
    def spread(self) -> list[Event]:
        """The `incident.spread` events: for each scope, how far the claim had spread when the incident was upheld."""
        return [event for event in self._events if event.action == events.SPREAD.action]

    @property
    def reason(self) -> str | None:
        return self._note(events.OPENED.action)

    @property
    def note(self) -> str | None:
        return self._note(events.SETTLED.action)

    @cached_property
    def rules(self) -> list[tuple[Rule, str | None]]:
        """The incident's rules with their values, without source rules that would reveal a hidden claim."""
        cited = list_source_ids(self.held_ids)
        rules = [
            rule
            for rule in list_rules_of(self.incident)
            if rule.kind != Rule.Kind.SOURCE or rule.value in cited or self.access.may(Right.QUARANTINE, rule.scope)
        ]
        words = read_rule_values(self.access, rules)
        return [(rule, words[rule.pk]) for rule in rules]

    @cached_property
    def served_descendants(self) -> list[UUID]:
        ids = [descendant.claim_id for descendant in self.trace.descendants]
        served = Claim.objects.served().only("pk").in_bulk(ids)
        return [pk for pk in ids if pk in served]

    def claims(self, ids: Iterable[UUID]) -> dict[UUID, Claim]:
        return find_traceable_claims(self.access).in_bulk(set(ids))

    @transaction.atomic
    def record_export(self) -> None:
        events.record(events.EXPORTED, self.incident, actor=self.access.account)

    def _note(self, action: str) -> str | None:
        notes = (each.note.text for each in self._events if each.action == action and hasattr(each, "note"))
        return next(notes, None) or None
