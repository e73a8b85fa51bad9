"""Checks incidents, learned rules, lanes, spot checks, calibrations and suspensions against a replay of the events."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from approvals.calibration.changes import CALIBRATION_APPLIED, CALIBRATION_REFITTED, CALIBRATION_WITHDRAWN
from approvals.ladder.levels import LEVEL_CHANGED, SPOT_CHECK_OPENED
from approvals.ladder.spot_checks import SPOT_CHECK_ANSWERED, SPOT_CHECK_WITHDRAWN
from approvals.models import Calibration, Lane, Rule, SpotCheck
from audit.incidents import events as incidents
from audit.incidents.safeguards import RULE_ADDED, RULE_LIFTED, digest_rule
from audit.ledger.faults import Fault, make_fault, open_snapshot
from audit.messages import faults as messages
from audit.models import Incident
from memory.accounts.suspension import ACCOUNT_REINSTATED, ACCOUNT_SUSPENDED
from memory.core.messages import MessageType
from memory.events import EventType
from memory.models import Account, Event, Mark
from memory.models.signatures import matches_signature

State = dict[str, object]


@dataclass(frozen=True)
class TableReplay:
    """The rows of one table, and what each kind of event says of the row that is its subject."""

    message: MessageType
    rows: QuerySet[Any]
    find_scope_id: Callable[[Any], UUID | None]
    read_row: Callable[[Any], State]
    read_event: Mapping[EventType, Callable[[Event], State]]
    # What holds of a row before its first event. Without it, a row that has no event is a fault.
    initial: State = field(default_factory=dict)

    def find_faults(self) -> Iterator[Fault]:
        readers = {kind.action: reader for kind, reader in self.read_event.items()}
        told: defaultdict[UUID | None, State] = defaultdict(self.initial.copy)
        homes, changed = {}, []
        with open_snapshot():
            for event in Event.objects.filter(action__in=readers).order_by("pk").iterator():
                told[event.subject_id] |= readers[event.action](event)
                homes[event.subject_id] = event.scope_id
            for row in self.rows.iterator():
                expected, stored = told.pop(row.pk, self.initial), self.read_row(row)
                if not expected or any(_as_in_json(stored[name]) != _as_in_json(expected[name]) for name in expected):
                    changed.append((row.pk, homes.get(row.pk) or self.find_scope_id(row)))
        for pk, scope_id in [*changed, *((pk, homes[pk]) for pk in told)]:
            yield make_fault(self.message, scope_id, id=pk)


def _as_in_json(value: object) -> object:
    return str(value) if isinstance(value, UUID) else value


def _pick_details(event: Event, *names: str) -> State:
    return {name: event.details[name] for name in names if name in event.details}


REPLAYS = [
    TableReplay(
        messages.INCIDENT_CHANGED,
        Incident.objects.all(),
        attrgetter("scope_id"),
        lambda incident: {
            "claim": incident.claim_id,
            "opened_by": incident.opened_by_id,
            "finding": incident.finding,
            "is_open": incident.is_open,
            "settled_by": incident.settled_by_id,
            "writer_id": incident.writer_id,
            "speaker_digest": incidents.digest_speaker(incident),
        },
        {
            incidents.OPENED: lambda event: {
                "claim": event.claim_id,
                "opened_by": event.actor_id,
                "finding": "",
                "is_open": True,
            },
            incidents.RELEASED: lambda event: {"claim": event.details["traced_from"]},
            incidents.SETTLED: lambda event: {
                "is_open": False,
                "settled_by": event.actor_id,
                **_pick_details(event, "finding", "writer_id", "speaker_digest"),
            },
        },
    ),
    TableReplay(
        messages.RULE_CHANGED,
        Rule.objects.all(),
        attrgetter("scope_id"),
        lambda rule: {
            "kind": rule.kind,
            "effect": rule.effect,
            "value_digest": digest_rule(rule),
            "words": rule.words,
            "incident_id": rule.cause_id,
            "author": rule.author_id,
            "is_live": rule.lifted_at is None,
        },
        {
            RULE_ADDED: lambda event: {
                "is_live": True,
                "author": event.actor_id,
                **_pick_details(event, "kind", "effect", "value_digest", "words", "incident_id"),
            },
            RULE_LIFTED: lambda event: {"is_live": False},
        },
    ),
    TableReplay(
        messages.LANE_CHANGED,
        Lane.objects.all(),
        attrgetter("area_id"),
        lambda lane: {"level": lane.level, "is_signed": matches_signature(lane)},
        {LEVEL_CHANGED: lambda event: {"level": event.details["after"]}},
        initial={"level": Lane.Level.REVIEW, "is_signed": True},
    ),
    TableReplay(
        messages.SPOT_CHECK_CHANGED,
        SpotCheck._base_manager.all(),
        attrgetter("claim.scope_id"),
        lambda check: {
            "claim": check.claim_id,
            "verdict": check.verdict,
            "reviewer": check.reviewer_id,
            "is_withdrawn": check.withdrawn_at is not None,
        },
        {
            SPOT_CHECK_OPENED: lambda event: {"claim": event.claim_id},
            SPOT_CHECK_ANSWERED: lambda event: {"verdict": event.details["verdict"], "reviewer": event.actor_id},
            SPOT_CHECK_WITHDRAWN: lambda event: {"is_withdrawn": True},
        },
        initial={"verdict": "", "is_withdrawn": False},
    ),
    TableReplay(
        messages.CALIBRATION_CHANGED,
        Calibration.objects.all(),
        attrgetter("org_id"),
        lambda calibration: {"thresholds": calibration.thresholds, "is_live": calibration.withdrawn_at is None},
        {
            CALIBRATION_APPLIED: lambda event: {"is_live": True, **_pick_details(event, "thresholds")},
            CALIBRATION_REFITTED: lambda event: _pick_details(event, "thresholds"),
            CALIBRATION_WITHDRAWN: lambda event: {"is_live": False, "thresholds": {}},
        },
    ),
    TableReplay(
        messages.SUSPENSION_CHANGED,
        Account.objects.all(),
        attrgetter("org_id"),
        lambda account: {"is_active": account.is_active},
        {ACCOUNT_SUSPENDED: lambda event: {"is_active": False}, ACCOUNT_REINSTATED: lambda event: {"is_active": True}},
        initial={"is_active": True},
    ),
]


def find_state_faults() -> Iterator[Fault]:
    for replay in REPLAYS:
        yield from replay.find_faults()
    yield from _find_held_claim_faults()


def _find_held_claim_faults() -> Iterator[Fault]:
    """An incident holds the claims that it quarantined and did not release."""
    with open_snapshot():
        homes = dict(Incident.objects.values_list("pk", "scope"))
        quarantines = Mark.objects.filter(kind=Mark.Kind.QUARANTINED).values_list("cause_id", "claim")
        releases = Event.objects.filter(action=incidents.RELEASED.action).values_list("subject_id", "claim_id")
        told = Counter[Any](quarantines) - Counter[Any](releases)
        stored = set(Incident.claims.through.objects.values_list("incident", "claim"))
    for incident_id, _claim_id in stored ^ told.keys():
        yield make_fault(messages.INCIDENT_CHANGED, homes.get(incident_id), id=incident_id)
