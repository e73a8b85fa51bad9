"""Running the conflict gate again when a person decides: on their edit, or against what was admitted meanwhile."""

from dataclasses import dataclass, replace
from typing import Self
from uuid import UUID

from django.utils.translation import gettext as _

from approvals.gates.case import Case
from approvals.gates.comparing import NOTHING_CONTRADICTED
from approvals.gates.conflict import check_neighbours, run_conflict_gate
from approvals.gates.neighbours import Neighbours, find_claims_in_force, find_neighbours
from approvals.messages import conflict as messages
from approvals.models import Action
from approvals.review.allowed import RULINGS
from approvals.review.inputs import Ruling
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Gate, Outcome
from memory.models import Claim


@dataclass(frozen=True)
class Recheck:
    """The conflict gate's checks as they now stand. Making one runs the judge, so never do it in a transaction."""

    case: Case
    neighbours: Neighbours
    verdict: Verdict
    is_edit: bool

    @classmethod
    def of_proposal(cls, case: Case) -> Self:
        """Keeps what the gates found, and compares the text with the claims that they had not seen."""
        candidate = case.candidate
        neighbours = find_neighbours(case, with_waiting=False)
        duplicate, fresh = check_neighbours(case, neighbours.without(candidate.compared_with))
        earlier = candidate.verdict.check("contradiction")
        contradiction = _merge(_drop_off_topic(fresh, neighbours), earlier and _drop_ended(earlier, case))
        checks = [duplicate, contradiction] if duplicate.finding.raised else [contradiction]
        return cls(case, neighbours, Verdict(checks), is_edit=False)

    @classmethod
    def of_edit(cls, case: Case) -> Self:
        """Nothing that was found about the proposed text is true of the edited one."""
        neighbours = find_neighbours(case)
        if neighbours.replaced and neighbours.replaced.pk not in neighbours.on_topic and not case.candidate.key:
            case.candidate.replaces = None
            neighbours = replace(neighbours, replaced=None)
        # Another waiting candidate is checked again when its turn comes, so it stops no edit.
        checks = [as_doubt(check) if check.candidate_id else check for check in run_conflict_gate(case, neighbours)]
        return cls(case, neighbours, Verdict(checks), is_edit=True)

    @property
    def rival_ids(self) -> set[UUID]:
        """The claims that it does or may contradict."""
        return _get_claim_ids(self.verdict.check("contradiction"))

    @property
    def rivals(self) -> list[Claim]:
        if not self.rival_ids:
            return []
        return list(find_claims_in_force(self.case.candidate).filter(pk__in=self.rival_ids).order_by("created_at"))

    @property
    def refusal(self) -> str:
        """Why no decision could admit it: it is a duplicate, or barred."""
        decisive = self.verdict.decisive
        return str(decisive.finding.message) if decisive and decisive.outcome != Outcome.CONFLICT else ""

    def is_current(self) -> bool:
        """Asked under the scope's lock; it runs no model."""
        neighbours = find_neighbours(self.case, with_waiting=self.is_edit)
        return len(self.rivals) == len(self.rival_ids) and neighbours.ids == self.neighbours.ids

    def find_obstacle(self, ruling: Ruling) -> str:
        """What the reviewer has yet to see before this decision can count."""
        return self.refusal or (self._unseen_in_edit(ruling) if self.is_edit else self._unseen_on_card(ruling.action))

    def revised_verdict(self) -> Verdict:
        """The candidate's checks with these in their place. The failures that a rescue overrules become doubts."""
        checks = self.case.candidate.verdict.revised(*self.verdict.checks).checks
        return Verdict([check if check.gate == Gate.CONFLICT else as_doubt(check) for check in checks])

    def _unseen_in_edit(self, ruling: Ruling) -> str:
        shown = self.case.candidate.verdict.checks
        seen = {*ruling.seen, *(pk for check in shown if check.name == "contradiction" for pk in check.claim_ids)}
        for check in filter(needs_showing, self.verdict.checks):
            if unseen := ", ".join(str(pk) for pk in check.claim_ids if pk not in seen):
                why = _("%(finding)s Preview your edit to compare it with %(ids)s, and name those in `seen`.")
                return why % {"finding": check.finding.message, "ids": unseen}
        return ""

    def _unseen_on_card(self, action: Action) -> str:
        shown = self.case.candidate.verdict
        before, now = shown.check("contradiction"), self.verdict.check("contradiction")
        if self.rival_ids - _get_claim_ids(before):
            return _("A memory that may conflict with the candidate was approved meanwhile. Compare the two.")
        if _get_claim_ids(before) - self.rival_ids and (action in RULINGS or (before and before.outcome)):
            return _("The memory that the candidate conflicted with has changed. Look at the card again.")
        if now and now.outcome and action not in RULINGS:
            return _("The candidate conflicts with a memory. Say which of the two is true.")
        repeat = self.verdict.check("duplicate")
        if repeat and needs_showing(repeat) and _get_claim_ids(repeat) != _get_claim_ids(shown.check("duplicate")):
            return str(repeat.finding.message)
        return ""


def as_doubt(check: Check) -> Check:
    return replace(check, finding=replace(check.finding, result=Result.DOUBT)) if check.outcome else check


def needs_showing(check: Check) -> bool:
    """Whether a person must have seen this check, if it is raised, before the text is served."""
    return check.name == "contradiction" or check.finding.message.code == messages.FOUND_WRONG.code


def _get_claim_ids(check: Check | None) -> set[UUID]:
    return set(check.claim_ids) if check else set()


def _drop_off_topic(check: Check, neighbours: Neighbours) -> Check | None:
    """A mere doubt about a loosely related claim is not worth turning a decision back for."""
    if check.finding.result is not Result.DOUBT:
        return check
    on_topic = tuple(pk for pk in check.claim_ids if pk in neighbours.on_topic)
    return replace(check, claim_ids=on_topic) if on_topic else None


def _drop_ended(check: Check, case: Case) -> Check | None:
    if not check.claim_ids:
        return check
    in_force = tuple(find_claims_in_force(case.candidate).filter(pk__in=check.claim_ids).values_list("pk", flat=True))
    return replace(check, claim_ids=in_force) if in_force else None


def _merge(fresh: Check | None, earlier: Check | None) -> Check:
    for result in (Result.FAIL, Result.DOUBT):
        if checks := [check for check in (earlier, fresh) if check and check.finding.result is result]:
            about_claims = max(checks, key=lambda check: bool(check.claim_ids))
            return replace(about_claims, claim_ids=tuple({pk: None for check in checks for pk in check.claim_ids}))
    return Check("contradiction", NOTHING_CONTRADICTED)
