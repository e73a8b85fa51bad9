"""All that one card shows. A candidate, a spot check and a second review share the same card."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext as _

from approvals.candidates.explanations import explain_need_for_review
from approvals.claims.removals import get_removal_request
from approvals.conversations.transcript import ShownTurn, build_exchange
from approvals.desk import keys
from approvals.desk.differences import Difference
from approvals.desk.gates import GateResult, summarize_gates
from approvals.desk.keys import Choice
from approvals.desk.precedent import LaneProgress, Precedent, build_precedent, compute_lane_progress
from approvals.desk.rivals import Rival, compare_with_rivals
from approvals.gates.evidence import CitedCandidate
from approvals.judging.admission import compute_confidence
from approvals.ladder.spot_checks import get_spot_check
from approvals.models import Action, Candidate, Decision, Exhibit, RemovalRequest, SecondReview
from approvals.review.allowed import (
    ADMISSIONS,
    RETIRING,
    RULINGS,
    describe_last_decision,
    explain_no_actions,
    list_allowed_actions,
    list_rivals,
)
from approvals.review.blind_reviews import as_first_seen, list_answers
from approvals.review.decisions import get_typed_reason
from approvals.verdicts.checks import Check
from approvals.verdicts.outcomes import WAITING, Outcome
from memory.access import Access, Right
from memory.exports.outlines import Outline
from memory.models import Claim, Evidence, Scope

MOST_NARROWER = 50


@dataclass
class Card:
    id: UUID
    candidate: Candidate
    text: str
    exhibits: list[Exhibit]
    why: str
    choices: list[Choice]
    decision: Decision | None = None  # the one that stands
    reason: str = ""
    edit: Difference | None = None  # from the writer's words to the reviewer's
    is_undecided: bool = False
    offers_rulings: bool = False
    rivals: list[Rival] = field(default_factory=list)
    waiting_rival: Difference | None = None
    counterexample: Evidence | None = None
    repeats: int = 0
    precedent: Precedent | None = None
    progress: LaneProgress | None = None
    narrower: list[Choice] = field(default_factory=list)
    confidences: list[Choice] = field(default_factory=list)
    may_forget: bool = False
    removal: RemovalRequest | None = None

    @property
    def raised(self) -> list[Check]:
        """Every doubt and failure, the screen's too, and every check that was changed after the judge gave it."""
        return [check for check in self.candidate.verdict.checks if check.finding.raised or check.judged_as]

    @cached_property
    def exchange(self) -> list[ShownTurn]:
        return build_exchange(self.exhibits)

    @property
    def metadata(self) -> list[tuple[str, str]]:
        return [(key, _show_value(key, value)) for key, value in self.candidate.metadata.items()]

    @property
    def gates(self) -> list[GateResult]:
        return summarize_gates(self.candidate.verdict)


def build_candidate_card(candidate: Candidate, access: Access) -> Card:
    case, rivals = CitedCandidate.of(candidate), list_rivals(candidate)
    allowed = list_allowed_actions(candidate, access, rivals)
    narrower = _list_narrower_scopes(candidate.scope, access) if Action.NARROW in allowed else []
    offered = {action.value for action in allowed if action != Action.NARROW or narrower}
    is_undecided = candidate.outcome == Outcome.WRITTEN and bool(rivals)
    if offered & {*ADMISSIONS, *RULINGS, Action.RESCUE} and not is_undecided:
        offered.add(keys.EDIT.value)
    if Action.APPROVE in offered:
        offered.add(keys.STANDING.value)
    decision = candidate.last_decision if candidate.decided_at else None
    text = candidate.claim.text if decision and candidate.claim else candidate.text
    return Card(
        id=candidate.pk,
        candidate=candidate,
        text=text,
        exhibits=case.exhibits,
        why=_explain_status(candidate, access, is_open=bool(allowed)),
        choices=[choice for choice in (keys.SETTLING if is_undecided else keys.ACTIONS) if choice.value in offered],
        decision=decision,
        reason=(decision.get_reason_display() or get_typed_reason(decision)) if decision else "",
        edit=Difference.between(candidate.text, text) if text != candidate.text else None,
        is_undecided=is_undecided,
        offers_rulings=not offered.isdisjoint(RETIRING),
        rivals=compare_with_rivals(candidate, text, rivals, access),
        waiting_rival=_compare_waiting_rival(candidate),
        counterexample=_find_counterexample(candidate, access),
        repeats=candidate.repeats.count(),
        precedent=build_precedent(candidate, access),
        progress=compute_lane_progress(case, access) if candidate.is_waiting else None,
        narrower=narrower,
        confidences=keys.list_lower_confidences(compute_confidence(case)),
        may_forget=not (candidate.is_waiting or candidate.forgotten_at) and access.may(Right.ERASE, candidate.scope),
    )


def build_spot_check_card(spot_check_id: UUID, access: Access) -> Card:
    check = get_spot_check(access, spot_check_id)
    claim = access.claim(check.claim_id)
    candidate = _find_source_candidate(claim)
    return Card(
        id=check.pk,
        candidate=candidate,
        text=claim.shown_text or "",
        exhibits=CitedCandidate.of(candidate).exhibits,
        why=str(check.get_kind_display()),
        choices=keys.VERDICTS,
        precedent=build_precedent(candidate, access),
    )


def build_removal_card(request_id: UUID, access: Access) -> Card:
    request = get_removal_request(access, request_id)
    candidate = _find_source_candidate(request.claim)
    return Card(
        id=request.pk,
        candidate=candidate,
        text=request.claim.text,
        exhibits=CitedCandidate.of(candidate).exhibits,
        why=_("%(requester)s asks for this memory to be removed. It stays in use until you agree.")
        % {"requester": request.requester.name},
        choices=keys.REMOVAL_ANSWERS,
        may_forget=access.may(Right.ERASE, request.claim.scope),
        removal=request,
    )


def build_second_review_card(review: SecondReview, access: Access) -> Card:
    """It leaves out precedent and the rivals' standing, which would give the first decision away."""
    candidate = as_first_seen(review)
    answers = list_answers(review)
    return Card(
        id=review.pk,
        candidate=candidate,
        text=candidate.text,
        exhibits=CitedCandidate.of(candidate).exhibits,
        why=_("A colleague has decided this. Say what you would do: it measures agreement, and changes nothing."),
        choices=[Choice(each.value, each.key, each.label) for each in keys.ACTIONS if each.value in answers],
        rivals=compare_with_rivals(candidate, candidate.text, list_rivals(candidate), access),
        counterexample=_find_counterexample(candidate, access),
    )


def _find_source_candidate(claim: Claim) -> Candidate:
    made_it = Candidate.objects.filter(claim=claim).exclude(outcome=Outcome.DUPLICATE)
    return made_it.select_related("scope", "writer").earliest("created_at")


def _show_value(key: str, value: object) -> str:
    outline = Outline.from_metadata({key: value})
    if outline and outline.to_metadata() == {key: value}:
        place = _("%(file)s, line %(line)s") % {"file": outline.file, "line": outline.line}
        return " · ".join([place, *outline.under, *outline.columns])
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _explain_status(candidate: Candidate, access: Access, *, is_open: bool) -> str:
    if not is_open:
        return describe_last_decision(candidate) if candidate.decided_at else explain_no_actions(candidate, access)
    if candidate.outcome == Outcome.WRITTEN:
        return _("Nobody could tell which of these two is true, so neither is in use. Settle it once you know.")
    if candidate.decided_at:
        return _("A reviewer set this candidate aside. If that was a mistake, rescue it.")
    return explain_need_for_review(candidate)


def _compare_waiting_rival(candidate: Candidate) -> Difference | None:
    """The other waiting candidate that a doubt is about. It lies in the same scope."""
    other_ids = [check.candidate_id for check in candidate.verdict.doubts if check.candidate_id]
    other = Candidate.objects.filter(pk__in=other_ids, scope=candidate.scope_id, outcome__in=WAITING).first()
    return Difference.between(other.text, candidate.text) if other and candidate.is_waiting else None


def _find_counterexample(candidate: Candidate, access: Access) -> Evidence | None:
    check = candidate.verdict.check("counterexample")
    if check is None or check.evidence_id is None:
        return None
    evidence = access.restrict(Evidence.objects.filter(pk=check.evidence_id), Right.INSPECT).first()
    return evidence if evidence and evidence.is_readable else None


def _list_narrower_scopes(scope: Scope, access: Access) -> list[Choice]:
    shared = access.scopes(Right.DECIDE).filter(scope.subtree(), kind__in=[Scope.Kind.ORG, Scope.Kind.PROJECT])
    below = shared.exclude(pk=scope.pk).order_by("key")
    return keys.number_choices((each.key, each.label) for each in below[:MOST_NARROWER])
