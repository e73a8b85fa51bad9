"""Policy is set on any scope and inherited downward."""

from collections import ChainMap
from collections.abc import Collection
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Literal
from zoneinfo import available_timezones

from django.db import connection, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field, field_validator

from memory.access import Access, Right
from memory.core.inputs import Input, parse
from memory.events import EventType
from memory.models import Account, Scope
from memory.scopes.tree import ensure_saved, get_scope, list_lineage, list_lineage_keys, lock_scopes

POLICY_CHANGED = EventType("policy.changed", gettext_lazy("Policy changed"))

LONGEST_RETENTION = 36_500

PersonalDataRule = Literal["allow", "review", "refuse"]


class Policy(Input):
    min_observations: int = Field(2, ge=1, le=20)
    external_facts: Literal["refuse", "review"] = "refuse"
    send_to_llm: bool = False
    contact_data: PersonalDataRule = "allow"
    special_data: PersonalDataRule = "review"
    retention_days: int = Field(0, ge=0, le=LONGEST_RETENTION)  # 0 is off
    retention_action: Literal["expire", "forget"] = "expire"
    auto_narrow: bool = False
    second_review_rate: float = Field(0.05, ge=0, le=1)
    promote_after: int = Field(10, ge=1, le=10_000)
    require_recorded_evidence: bool = False
    spot_check_rate: float = Field(0.1, ge=0, le=1)
    automatic_writes: bool = True
    max_flawed_rate: float = Field(0.03, ge=0, le=1)
    time_zone: str = "UTC"

    @field_validator("time_zone")
    @classmethod
    def _zone_exists(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError(_("Enter a time zone, such as Asia/Shanghai."))
        return name


def get_policy(scope: Scope) -> Policy:
    return _merge_policies([above.policy for above in list_lineage(scope)])


def _merge_policies(policies: list[dict[str, Any]]) -> Policy:
    """The nearest scope's value counts, but no scope turns on automatic writes that one above it has turned off."""
    automatic = all(policy.get("automatic_writes", True) for policy in policies)
    return Policy.model_construct(**ChainMap({"automatic_writes": automatic}, *policies))


def freeze_policy(scope: Scope) -> None:
    """Until this transaction ends, no change to the scope's policy can commit. Call it before locking any scope."""
    _lock_policies(list_lineage_keys(scope.key), shared=True)


def _lock_policies(keys: list[str], *, shared: bool) -> None:
    if connection.vendor == "postgresql":  # SQLite runs one transaction at a time
        lock = "pg_advisory_xact_lock_shared" if shared else "pg_advisory_xact_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {lock}(hashtextextended(key, 0)) FROM unnest(%s::text[]) key", [keys])  # noqa: S608


@dataclass(frozen=True)
class Setting:
    """One field of a scope's policy. A source of `None` is the built-in default."""

    name: str
    own: Any
    inherited: Any
    inherited_from: str | None


def list_settings(scope: Scope) -> list[Setting]:
    """Return each field's own and inherited value in this scope."""
    settings = []
    ancestors = list_lineage(scope)[1:]
    for name, field in Policy.model_fields.items():
        set_above = [(above.policy[name], above.key) for above in ancestors if name in above.policy]
        if name == "automatic_writes":
            set_above.sort(key=itemgetter(0))  # off wins
        settings.append(Setting(name, scope.policy.get(name), *next(iter(set_above), (field.default, None))))
    return settings


def get_policies(scopes: Collection[Scope], supposing: Scope | None = None) -> dict[Scope, Policy]:
    """`get_policy` of many scopes in one query, perhaps as if one scope's unsaved policy had been saved."""
    keys = {scope: list_lineage_keys(scope.key) for scope in scopes}
    stored = Scope.objects.filter(key__in={key for above in keys.values() for key in above})
    own = dict(stored.values_list("key", "policy")) | ({supposing.key: supposing.policy} if supposing else {})
    return {scope: _merge_policies([own[key] for key in above]) for scope, above in keys.items()}


@transaction.atomic
def change_policy(key: str, changes: dict[str, Any], *, actor: Account) -> Policy:
    """Set the given fields on a scope, and return the policy in force. None goes back to the inherited value."""
    scope = ensure_saved(get_scope(Access(actor), key, Right.MANAGE), actor=actor)
    _lock_policies([scope.key], shared=False)
    scope = lock_scopes(scope.pk)[scope.pk]
    wanted = {name: value for name, value in (scope.policy | changes).items() if value is not None}
    before, scope.policy = scope.policy, parse(Policy, wanted).model_dump(exclude_unset=True)
    if scope.policy != before:
        scope.save(update_fields=["policy"])
        POLICY_CHANGED.record(actor=actor, scope_id=scope.pk, before=before, after=scope.policy)
    return get_policy(scope)
