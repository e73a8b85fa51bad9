"""All that one card shows. A candidate, a spot check and a second review share the same card."""

from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from approvals.candidates.explanations import why_a_person_is_needed
from approvals.desk import keys
from approvals.desk.differences import Difference
from approvals.desk.keys import Choice
from approvals.desk.precedent import Precedent, Step, precedent_for, step_for
from approvals.gates.case import Case
from approvals.judging.admission import confidence_of
from approvals.ladder.spot_checks import get_spot_check
from approvals.models import Action, Candidate, Exhibit, SecondReview
from approvals.review.allowed import ADMISSIONS, RULINGS, allowed_actions, what_became_of, why_nothing_is_allowed
from approvals.review.blind_reviews import answers_for, as_first_seen
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Gate, Outcome
from memory.access import Access, Right
from memory.models import Claim, Evidence, Scope

FOUR_GATES = (Gate.WORTH, Gate.TRUTH, Gate.AUTHORITY, Gate.CONFLICT)
WORST_FIRST = (Result.FAIL, Result.DOUBT, Result.PASS)
MOST_NARROWER = 50
BRIEF_CHARACTERS = 300


@dataclass(frozen=True)
class GateResult:
    gate: Gate
    checks: list[Check]

    @property
    def result(self) -> Result:
        found = {check.finding.result for check in self.checks}
        return next((result for result in WORST_FIRST if result in found), Result.SKIPPED)


@dataclass(frozen=True)
class Rival:
    claim: Claim
    difference: Difference | None  # None where the reviewer may know its status and not its text


@dataclass
class Card:
    id: UUID
    candidate: Candidate
    text: str
    exhibits: list[Exhibit]
    why: str
    choices: list[Choice]
    rivals: list[Rival] = field(default_factory=list)
    counterexample: Evidence | None = None
    repeats: int = 0
    precedent: Precedent | None = None
    step: Step | None = None
    narrower: list[Choice] = field(default_factory=list)
    confidences: list[Choice] = field(default_factory=list)
    may_forget: bool = False

    @property
    def raised(self) -> list[Check]:
        """Every doubt and failure, the screen's too."""
        return [check for check in self.candidate.verdict.checks if check.finding.raised]

    @property
    def is_brief(self) -> bool:
        """It leaves room on the screen to list the checks that passed."""
        words = len(self.text) + sum(len(exhibit.quote) for exhibit in self.exhibits)
        parts = len(self.exhibits) + len(self.raised) + len(self.rivals) + bool(self.counterexample)
        return words <= BRIEF_CHARACTERS and parts <= 2

    @property
    def gates(self) -> list[GateResult]:
        return [self._result_of(gate) for gate in FOUR_GATES]

    def _result_of(self, gate: Gate) -> GateResult:
        return GateResult(gate, [check for check in self.candidate.verdict.checks if check.gate == gate])


def candidate_card(candidate: Candidate, access: Access) -> Card:
    case, allowed = Case.of(candidate), allowed_actions(candidate, access)
    narrower = _narrower(candidate.scope, access) if Action.NARROW in allowed else []
    offered = {action.value for action in allowed if action != Action.NARROW or narrower}
    if offered & {*ADMISSIONS, *RULINGS, Action.RESCUE}:
        offered.add(keys.EDIT.value)
    return Card(
        id=candidate.pk,
        candidate=candidate,
        text=candidate.text,
        exhibits=case.exhibits,
        why=_standing(candidate, access, is_open=bool(allowed)),
        choices=[choice for choice in keys.ACTIONS if choice.value in offered],
        rivals=_rivals(candidate, access),
        counterexample=_counterexample(candidate, access),
        repeats=candidate.repeats.count(),
        precedent=precedent_for(candidate, access),
        step=step_for(case, access) if candidate.is_waiting else None,
        narrower=narrower,
        confidences=keys.confidences_below(confidence_of(case)),
        may_forget=not (candidate.is_waiting or candidate.forgotten_at) and access.may(Right.ERASE, candidate.scope),
    )


def spot_check_card(spot_check_id: UUID, access: Access) -> Card:
    check = get_spot_check(access, spot_check_id)
    claim = access.claim(check.claim_id)
    made_it = Candidate.objects.filter(claim=claim).exclude(outcome=Outcome.DUPLICATE)
    candidate = made_it.select_related("scope", "writer").earliest("created_at")
    return Card(
        id=check.pk,
        candidate=candidate,
        text=claim.shown_text or "",
        exhibits=Case.of(candidate).exhibits,
        why=str(check.get_kind_display()),
        choices=keys.VERDICTS,
        precedent=precedent_for(candidate, access),
    )


def second_review_card(review: SecondReview, access: Access) -> Card:
    """It leaves out precedent and the rivals' standing, which would give the first decision away."""
    candidate = as_first_seen(review)
    answers = answers_for(review)
    return Card(
        id=review.pk,
        candidate=candidate,
        text=candidate.text,
        exhibits=Case.of(candidate).exhibits,
        why=_("Someone has decided this. Say what you would do; your answer is measured and changes nothing."),
        choices=[Choice(each.value, each.key, each.label) for each in keys.ACTIONS if each.value in answers],
        rivals=_rivals(candidate, access),
        counterexample=_counterexample(candidate, access),
    )


def _standing(candidate: Candidate, access: Access, *, is_open: bool) -> str:
    if candidate.decided_at:
        return what_became_of(candidate)
    return why_a_person_is_needed(candidate) if is_open else why_nothing_is_allowed(candidate, access)


def _rivals(candidate: Candidate, access: Access) -> list[Rival]:
    claims = access.claims().filter(challengers=candidate).select_related("scope", "writer").order_by("created_at")
    return [
        Rival(claim, None if claim.shown_text is None else Difference.between(claim.shown_text, candidate.text))
        for claim in claims
    ]


def _counterexample(candidate: Candidate, access: Access) -> Evidence | None:
    check = candidate.verdict.check("counterexample")
    if check is None or check.evidence_id is None:
        return None
    evidence = access.restrict(Evidence.objects.filter(pk=check.evidence_id), Right.INSPECT).first()
    return evidence if evidence and evidence.is_readable else None


def _narrower(scope: Scope, access: Access) -> list[Choice]:
    shared = access.scopes(Right.DECIDE).filter(scope.subtree(), kind__in=[Scope.Kind.ORG, Scope.Kind.PROJECT])
    below = shared.exclude(pk=scope.pk).order_by("key").values_list("key", flat=True)
    return keys.numbered((key, key) for key in below[:MOST_NARROWER])
