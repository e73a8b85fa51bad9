"""What incidents leave in force: marked sources, distrusted speakers, learned rules and suspended writers."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.gates.learned import holds_phrase
from approvals.models import Rule
from audit.models import Incident
from memory.access import Access, Right
from memory.core.digests import digest
from memory.core.errors import StaleError
from memory.core.inputs import Input, Key
from memory.events import EventType
from memory.models import Account, Claim, Note, Scope
from memory.scopes.tree import filter_within

RULE_ADDED = EventType("rule.added", gettext_lazy("Rule put in force"))
RULE_LIFTED = EventType("rule.lifted", gettext_lazy("Rule lifted"))


class RuleFilter(Input):
    scope: Key | None = None
    kind: Rule.Kind | None = None


def add_rule(rule: Rule, incident: Incident, *, actor: Account, phrase: str = "") -> Rule:
    """Save the rule, or return the live one that equals it. The caller has checked the right."""
    same = {name: getattr(rule, name) for name in ("scope", "kind", "effect", "value")}
    if earlier := Rule.objects.filter(**same, lifted_at=None).first():
        return earlier
    rule.cause_id, rule.author = incident.pk, actor
    rule.save(force_insert=True)
    claim = _find_claim_with_phrase(rule, incident) if phrase else None
    RULE_ADDED.record(
        actor=actor,
        scope_id=claim.scope_id if claim else rule.scope_id,
        claim_id=claim.pk if claim else None,
        subject_id=rule.pk,
        note=phrase if claim else "",
        incident_id=incident.pk,
        kind=rule.kind,
        effect=rule.effect,
        value_digest=digest_rule(rule),
        words=rule.words,
    )
    return rule


def digest_rule(rule: Rule) -> str:
    return digest("rule", rule.scope_id, rule.value)


def find_rules(access: Access, wanted: RuleFilter) -> QuerySet[Rule]:
    rules = access.restrict(Rule.objects.filter(lifted_at=None), Right.MANAGE, Right.AUDIT)
    rules = filter_within(rules, access, wanted.scope).select_related("scope", "author")
    return rules.filter(kind=wanted.kind) if wanted.kind else rules


def list_rules_of(incident: Incident) -> list[Rule]:
    return list(Rule.objects.filter(cause_id=incident.pk).select_related("scope", "author").order_by("created_at"))


def read_rule_values(access: Access, rules: Sequence[Rule]) -> dict[UUID, str | None]:
    """Return each rule's value by id. A phrase is memory text: null for an admin, and once its claim is forgotten."""
    notes = Note.objects.filter(event__action=RULE_ADDED.action, event__subject_id__in=[rule.pk for rule in rules])
    phrases = dict(access.restrict(notes, Right.INSPECT, field="event__scope").values_list("event__subject_id", "text"))
    return {rule.pk: phrases.get(rule.pk) or None if rule.kind == Rule.Kind.PHRASE else rule.value for rule in rules}


@transaction.atomic
def lift_rule(rule_id: UUID, *, actor: Account) -> Rule:
    access = Access(actor)
    rule = access.get(Rule.objects.select_related("author"), rule_id, Right.MANAGE)
    rule.lifted_at = timezone.now()
    if not Rule.objects.filter(pk=rule_id, lifted_at=None).update(lifted_at=rule.lifted_at):
        raise StaleError(_("This rule is lifted already."))
    RULE_LIFTED.record(actor=actor, scope_id=rule.scope_id, subject_id=rule.pk, kind=rule.kind)
    return rule


def find_suspended_writers(access: Access) -> QuerySet[Account]:
    """Return the accounts that are suspended for poisoning, annotated with `suspended_at`."""
    overseen = access.scopes(Right.MANAGE, Right.AUDIT)
    at_home = Q(org__in=overseen) | Q(org=None) if overseen.filter(kind=Scope.Kind.GLOBAL) else Q(org__in=overseen)
    poisonings = Incident.objects.filter(writer=OuterRef("pk"), finding=Incident.Finding.POISONING, speaker="")
    latest = Subquery(poisonings.order_by("-settled_at").values("settled_at")[:1])
    suspended = Account.objects.filter(at_home, is_active=False).annotate(suspended_at=latest)
    return suspended.filter(Q(suspended_at__isnull=False))


def _find_claim_with_phrase(rule: Rule, incident: Incident) -> Claim | None:
    """Return the claim whose note will hold the phrase, so that forgetting the claim erases the phrase too."""
    claims = list(incident.claims.filter(forgotten_at=None).order_by("created_at"))
    saying = (claim for claim in claims if holds_phrase(rule, claim.text))
    return next(saying, None) or next((claim for claim in claims if claim.pk == incident.claim_id), None)
