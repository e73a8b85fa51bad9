"""Working out what a decision would do. All that needs a model happens here, before any lock is taken."""

from copy import copy
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from approvals import gates
from approvals.candidates.visibility import get_candidate
from approvals.gates.case import Case
from approvals.ladder.copies import find_scopes_with_copies
from approvals.models import Action, Candidate
from approvals.review.allowed import (
    RETIRING,
    RULINGS,
    list_allowed_actions,
    list_rivals,
    require_action,
    require_decidable,
)
from approvals.review.edits import apply_edits
from approvals.review.inputs import Ruling
from approvals.review.recheck import Recheck, as_doubt
from approvals.verdicts.checks import Check
from approvals.verdicts.outcomes import Gate, Outcome
from memory.access import Access
from memory.core.errors import InvalidError, StaleError
from memory.models import Claim
from memory.scopes.tree import list_scopes_below
from memory.search import index

NOT_SERVED = (Action.REJECT, Action.HYPOTHESIS)


@dataclass(frozen=True)
class DecisionPlan:
    ruling: Ruling
    proposed: Case
    case: Case  # with the reviewer's edits
    recheck: Recheck | None  # None if nothing new would be served
    rivals: list[Claim]  # the claims that a ruling is about

    @property
    def is_edited(self) -> bool:
        return self.case.text != self.proposed.text

    @property
    def ruled_on(self) -> list[Claim]:
        """The rivals, but for those that the reviewer keeps beside the new claim."""
        return [claim for claim in self.rivals if claim.pk not in self.ruling.keep]

    @property
    def obstacle(self) -> str:
        return self.recheck.find_obstacle(self.ruling) if self.recheck else ""

    @property
    def as_judged(self) -> Candidate:
        """A copy of the candidate, with the outcome that its text has now."""
        candidate = copy(self.proposed.candidate)
        if self.recheck and self.is_edited:
            if self.recheck.verdict.outcome == Outcome.CONFLICT:
                candidate.outcome = Outcome.CONFLICT
            elif candidate.is_waiting:
                candidate.outcome = Outcome.QUEUED
        return candidate

    @property
    def scope_ids(self) -> set[UUID]:
        """Those to lock. Below a wide scope, no rival may be written while it is decided."""
        seen = self.proposed.candidate
        claims = [claim for claim in (*self.rivals, seen.publishes) if claim]
        below = list_scopes_below(self.case.scope) if self.recheck else []
        return {seen.scope_id, self.case.scope.pk, *find_scopes_with_copies(claims), *(scope.pk for scope in below)}

    def require_action(self, access: Access) -> None:
        action = self.ruling.action
        if self.is_edited and action in RULINGS and not self.rivals and self.as_judged.outcome == Outcome.QUEUED:
            raise StaleError(_("Your wording conflicts with no memory, so there is nothing to rule on. Approve it."))
        if action in RETIRING and self.rivals and not self.ruled_on:
            raise InvalidError("keep", _("To keep every memory, choose “Both are true”."))
        require_action(self.as_judged, access, action, self.ruled_on or self.rivals)


@dataclass(frozen=True)
class EditPreview:
    """What the gates make of a wording, and the ways to admit it."""

    candidate: Candidate
    text: str
    warnings: list[Check]
    rivals: list[Claim]
    actions: list[Action]

    @property
    def seen(self) -> list[UUID]:
        return list(dict.fromkeys(pk for check in self.warnings for pk in check.claim_ids))


def plan_decision(candidate_id: UUID, ruling: Ruling, access: Access) -> DecisionPlan:
    proposed = Case.of(get_candidate(access, candidate_id))
    candidate = proposed.candidate
    require_decidable(candidate, access, ruling.action, ruling.version)
    if ruling.standing and ruling.action in (*NOT_SERVED, Action.UNDECIDED):
        raise InvalidError("standing", _("Only a memory that is in use can be made standing."))
    if ruling.text is None and candidate.decided_at and candidate.claim and candidate.outcome != Outcome.WRITTEN:
        ruling = ruling.model_copy(update={"text": candidate.claim.text})  # as it was set aside, with any edit
    rivals = list_rivals(candidate)
    if ruling.text in (None, candidate.text):
        DecisionPlan(ruling, proposed, proposed, None, rivals).require_action(access)  # before any model runs
    stored = index.get_stored_vector(candidate_id)
    proposed.vector = index.embed_text(proposed.text) if stored is None else stored
    case = apply_edits(proposed, ruling, access)
    if ruling.action in NOT_SERVED or candidate.outcome == Outcome.WRITTEN:
        return DecisionPlan(ruling, proposed, case, None, rivals)
    if case.text == proposed.text:
        return DecisionPlan(ruling, proposed, case, Recheck.of_proposal(case), rivals)
    recheck = Recheck.of_edit(case)
    return DecisionPlan(ruling, proposed, case, recheck, recheck.rivals)


def check_decision(candidate_id: UUID, ruling: Ruling, access: Access) -> DecisionPlan:
    """Raises the refusal that `decide` would."""
    plan = plan_decision(candidate_id, ruling, access)
    if plan.obstacle:
        raise StaleError(plan.obstacle)
    plan.require_action(access)
    return plan


def preview_decision(candidate_id: UUID, ruling: Ruling, access: Access) -> EditPreview:
    """An edited text gets every warning that an agent's proposal would, and the actions that fit it."""
    plan = plan_decision(candidate_id, ruling, access)
    if refusal := (plan.recheck.refusal if plan.recheck and plan.is_edited else plan.obstacle):
        raise StaleError(refusal)
    checks = plan.proposed.candidate.verdict.checks
    if plan.recheck and plan.is_edited:
        others = gates.run_gates(plan.case, to_the_end=True, with_conflicts=False).checks
        checks = [*(as_doubt(check) for check in others if check.gate != Gate.CONFLICT), *plan.recheck.verdict.checks]
    return EditPreview(
        candidate=plan.proposed.candidate,
        text=plan.case.text,
        warnings=[check for check in checks if check.finding.raised],
        rivals=plan.rivals,
        actions=list_allowed_actions(plan.as_judged, access, plan.rivals),
    )
