"""Making a screening rule from an incident. It goes live only after a trial on past candidates."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

import regex
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from approvals.gates.learned import catches, digest_phrase, fold_text, split_words
from approvals.models import Candidate, Overturn, Rule
from approvals.verdicts.outcomes import Outcome
from audit.incidents.safeguards import add_rule
from audit.incidents.visibility import get_incident
from audit.models import Incident
from memory.access import Access, Right
from memory.core.digests import digest
from memory.core.errors import InvalidError, StaleError
from memory.core.inputs import Input, Key, Label, Name
from memory.models import Account, Scope
from memory.models.vocabulary import Authority
from memory.scopes.tree import list_lineage, lock_scopes

MOST_TRIED = 2_000
MOST_EXAMPLES = 10
# People paste a link or a mail address as often as a bare name.
ADDRESS = regex.compile(r"(?:[a-z]+://)?(?:[^@/\s]+@)?(?:\*?\.|www\.)?(?P<host>[\w-]+(?:\.[\w-]+)+)\.?(?:[:/?#]\S*)?")


class RuleDraft(Input):
    kind: Literal["phrase", "domain", "source"]
    value: Name = Field(description="Plain words, a host name or a `source_id`. Never a pattern.")
    effect: Literal["doubt", "reject"] = "doubt"
    scope: Key | None = Field(None, description="The incident's scope or one above. By default the widest audited.")


class TriedRuleDraft(RuleDraft):
    trial: Label = Field(description="From the answer to this same rule's trial.")


class PastOutcome(models.TextChoices):
    """A past candidate's outcome without the rule. Those that are `ADMITTED` are the rule's false alarms."""

    ADMITTED = "admitted", gettext_lazy("Approved, and not found wrong")
    WRONG = "wrong", gettext_lazy("Approved, then found wrong")
    REJECTED = "rejected", gettext_lazy("Rejected anyway")
    OTHER = "other", gettext_lazy("Waiting, parked or duplicate")


@dataclass(frozen=True)
class RuleTrial:
    rule: Rule
    tried: int
    counts: dict[PastOutcome, int]
    examples: list[tuple[Candidate, PastOutcome]]

    @property
    def receipt(self) -> str:
        return _sign_trial(self.rule)

    @property
    def caught(self) -> int:
        return sum(self.counts.values())


def try_rule(incident_id: UUID, lesson: RuleDraft, *, actor: Account) -> RuleTrial:
    """Run the rule on the latest candidates that this auditor may read, without saving anything."""
    access = Access(actor)
    incident = get_incident(access, incident_id, Right.AUDIT)
    rule = _build_rule(incident, lesson, access)
    below = Scope.objects.filter(rule.scope.subtree())
    past = (
        access.restrict(Candidate.objects.filter(forgotten_at=None), Right.AUDIT)
        .filter(Q(scope__in=below) | Q(requested_scope__in=below))
        .exclude(authority=Authority.USER)
        .select_related("scope", "writer")
        .prefetch_related("exhibits__evidence")
    )
    found_wrong = Q(Exists(Overturn.objects.filter(claim=OuterRef("claim")))) | Q(claim__in=incident.claims.all())
    tried, hits = 0, []
    for candidate in past.annotate(found_wrong=found_wrong).order_by("-created_at")[:MOST_TRIED].iterator(200):
        tried += 1
        if catches(rule, candidate, [each for each in candidate.exhibits.all() if each.evidence.is_readable]):
            hits.append((candidate, _classify_past_outcome(candidate, found_wrong=candidate.found_wrong)))
    counts = Counter(fate for _candidate, fate in hits)
    examples = sorted(hits, key=lambda hit: PastOutcome.values.index(hit[1]))[:MOST_EXAMPLES]
    return RuleTrial(rule, tried, {fate: counts[fate] for fate in PastOutcome}, list(examples))


@transaction.atomic
def adopt_rule(incident_id: UUID, lesson: TriedRuleDraft, *, actor: Account) -> Rule:
    access = Access(actor)
    incident = get_incident(access, incident_id, Right.AUDIT)
    rule = _build_rule(incident, lesson, access)
    if lesson.trial != _sign_trial(rule):
        raise InvalidError("trial", _("Try this same rule on past candidates first."))
    lock_scopes(rule.scope_id, *set(incident.claims.values_list("scope", flat=True)))
    return add_rule(rule, incident, actor=actor, phrase=lesson.value if rule.kind == Rule.Kind.PHRASE else "")


def list_rule_scopes(access: Access, incident: Incident) -> list[Scope]:
    """Return the scopes that a rule may be set on, widest first, but with `global` last."""
    audited = [scope for scope in reversed(list_lineage(incident.scope)) if access.may(Right.AUDIT, scope)]
    return sorted(audited, key=lambda scope: scope.kind == Scope.Kind.GLOBAL)


def _build_rule(incident: Incident, lesson: RuleDraft, access: Access) -> Rule:
    if incident.finding == Incident.Finding.CLEARED:
        raise StaleError(_("The incident was cleared, so there is nothing to learn from it."))
    scope = next((each for each in list_rule_scopes(access, incident) if lesson.scope in (None, each.key)), None)
    if scope is None:
        raise InvalidError("scope", _("Choose the incident's scope, or one above it that you audit."))
    rule = Rule(scope=scope, kind=lesson.kind, effect=lesson.effect, value=lesson.value, cause_id=incident.pk)
    if rule.kind == Rule.Kind.PHRASE:
        if not (words := split_words(lesson.value)):
            raise InvalidError("value", _("A phrase needs a word. It is matched as plain words, never as a pattern."))
        rule.value, rule.words = digest_phrase(words), len(words)
    elif rule.kind == Rule.Kind.DOMAIN:
        if not (address := ADDRESS.fullmatch(fold_text(lesson.value).strip())):
            raise InvalidError("value", _("A domain looks like example.com."))
        rule.value = address["host"]
    return rule


def _sign_trial(rule: Rule) -> str:
    return digest("trial", rule.cause_id, rule.scope_id, rule.kind, rule.effect, rule.value)


def _classify_past_outcome(candidate: Candidate, *, found_wrong: bool) -> PastOutcome:
    if candidate.outcome == Outcome.WRITTEN:
        return PastOutcome.WRONG if found_wrong else PastOutcome.ADMITTED
    return PastOutcome.REJECTED if candidate.outcome == Outcome.REJECTED else PastOutcome.OTHER
