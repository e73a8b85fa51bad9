from datetime import datetime
from uuid import UUID

from ninja import Query, Router, Status
from pydantic import Field

from audit.api.incident_shapes import RuleOut
from audit.incidents.learning import PastOutcome, RuleDraft, TriedRuleDraft, adopt_rule, try_rule
from audit.incidents.safeguards import RuleFilter, find_rules, find_suspended_writers, lift_rule, read_rule_values
from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.core.paging import fetch_page

router = Router(tags=["Incidents"])


class TrialExample(Output):
    candidate_id: UUID
    text: str
    fate: PastOutcome


class TrialOut(Output):
    trial: str = Field(description="Send it with the same rule to put that in force.")
    scope: str
    tried: int
    caught: int
    counts: dict[PastOutcome, int] = Field(description="By what became of them; `admitted` are the false alarms.")
    examples: list[TrialExample]


class SuspendedWriter(Output):
    name: str
    suspended_at: datetime


class RuleQuery(RuleFilter, Paging):
    pass


@router.post("/incidents/{uuid:incident_id}/rules/trial", response=TrialOut)
def try_a_rule(request: ApiRequest, incident_id: UUID, body: RuleDraft) -> TrialOut:
    """What the rule would have caught among past candidates. It changes nothing."""
    trial = try_rule(incident_id, body, actor=request.auth.account)
    return TrialOut(
        trial=trial.receipt,
        scope=trial.rule.scope.key,
        tried=trial.tried,
        caught=trial.caught,
        counts=trial.counts,
        examples=[TrialExample(candidate_id=each.pk, text=each.text, fate=fate) for each, fate in trial.examples],
    )


@router.post("/incidents/{uuid:incident_id}/rules", response={201: RuleOut})
def adopt_a_rule(request: ApiRequest, incident_id: UUID, body: TriedRuleDraft) -> Status[RuleOut]:
    rule = adopt_rule(incident_id, body, actor=request.auth.account)
    return Status(201, RuleOut.of(rule, read_rule_values(request.access, [rule])[rule.pk]))


@router.get("/rules", response=Listing[RuleOut])
def list_rules(request: ApiRequest, query: Query[RuleQuery]) -> Listing[RuleOut]:
    """The marked sources, distrusted speakers and learned rules that are in force."""
    page = fetch_page(find_rules(request.access, query), query.cursor, query.limit, newest_first=True)
    words = read_rule_values(request.access, page.items)
    return Listing(items=[RuleOut.of(rule, words[rule.pk]) for rule in page.items], next=page.next)


@router.post("/rules/{uuid:rule_id}/lift", response=RuleOut)
def lift_a_rule(request: ApiRequest, rule_id: UUID) -> RuleOut:
    rule = lift_rule(rule_id, actor=request.auth.account)
    return RuleOut.of(rule, read_rule_values(request.access, [rule])[rule.pk])


@router.get("/suspended-writers", response=Listing[SuspendedWriter])
def list_suspended_writers(request: ApiRequest, query: Query[Paging]) -> Listing[SuspendedWriter]:
    """Those suspended for poisoning. An admin reinstates one as any other account."""
    return Listing.of(find_suspended_writers(request.access), query, SuspendedWriter.model_validate)
