"""Checks the grants, group members, owners and policies against a replay of the events."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from audit.ledger.faults import Fault, make_fault, open_snapshot
from audit.messages import faults as messages
from memory.accounts import grants, groups
from memory.accounts.ownership import OWNER_CHANGED
from memory.core.messages import MessageType
from memory.events import EventType
from memory.models import Account, AccountGrant, Event, GroupGrant, OrgGroup, Scope
from memory.scopes.policy import POLICY_CHANGED


@dataclass(frozen=True)
class Tie:
    """Something that one event makes and another ends. Each is known by a scope's id and two more values."""

    made: EventType
    ended: EventType
    in_event: tuple[str, str]
    rows: QuerySet[Any]
    in_row: tuple[str, str, str]
    names: Callable[[Any, Any], dict[str, Any]]
    added: MessageType
    removed: MessageType

    def faults(self) -> Iterator[Fault]:
        events = Event.objects.filter(action__in=[self.made.action, self.ended.action]).order_by("pk")
        told = set()
        with open_snapshot():
            for action, *tie in events.values_list("action", "scope", *self.in_event).iterator():
                told.add(tuple(tie)) if action == self.made.action else told.discard(tuple(tie))
            stored = set(self.rows.values_list(*self.in_row))
        for message, ties in ((self.added, stored - told), (self.removed, told - stored)):
            for scope_id, *rest in sorted(ties, key=str):
                yield make_fault(message, scope_id, scope=_name(Scope, "key", pk=scope_id), **self.names(*rest))


def _name(model: Any, field: str, **key: object) -> object:
    """A row that is gone is known by its id."""
    return model.objects.filter(**key).values_list(field, flat=True).first() or next(iter(key.values()))


def _name_account(pk: UUID) -> object:
    return _name(Account, "name", pk=pk)


def _group(pk: int) -> object:
    return _name(OrgGroup, "name", group=pk)


TIES = [
    Tie(
        grants.ROLE_GRANTED,
        grants.ROLE_REVOKED,
        ("subject_id", "details__role"),
        AccountGrant.objects.all(),
        ("content_object", "user", "permission__codename"),
        lambda account, role: {"account": _name_account(account), "role": role},
        messages.ROLE_ADDED,
        messages.ROLE_REMOVED,
    ),
    Tie(
        groups.GROUP_ROLE_GRANTED,
        groups.GROUP_ROLE_REVOKED,
        ("details__group_id", "details__role"),
        GroupGrant.objects.all(),
        ("content_object", "group", "permission__codename"),
        lambda group, role: {"group": _group(group), "role": role},
        messages.GROUP_ROLE_ADDED,
        messages.GROUP_ROLE_REMOVED,
    ),
    Tie(
        groups.MEMBER_ADDED,
        groups.MEMBER_REMOVED,
        ("subject_id", "details__group_id"),
        Account.groups.through.objects.all(),
        ("group__org_group__org", "account", "group"),
        lambda account, group: {"account": _name_account(account), "group": _group(group)},
        messages.MEMBER_ADDED,
        messages.MEMBER_REMOVED,
    ),
]


def find_access_faults() -> Iterator[Fault]:
    for tie in TIES:
        yield from tie.faults()
    yield from _find_setting_faults("owner", OWNER_CHANGED, "subject_id", None, messages.OWNER_CHANGED)
    yield from _find_setting_faults("policy", POLICY_CHANGED, "details__after", {}, messages.POLICY_CHANGED)


def _find_setting_faults(
    field: str, change: EventType, in_event: str, unset: object, message: MessageType
) -> Iterator[Fault]:
    changes = Event.objects.filter(action=change.action).order_by("pk")
    with open_snapshot():
        told = dict(changes.values_list("scope", in_event).iterator())
        stored = dict(Scope.objects.exclude(**{field: unset}).values_list("pk", field))
    for scope_id in sorted(told.keys() | stored.keys()):
        if told.get(scope_id, unset) != stored.get(scope_id, unset):
            yield make_fault(message, scope_id, scope=_name(Scope, "key", pk=scope_id))
