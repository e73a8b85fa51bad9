"""Checking a candidate again at the moment of its approval, against whatever was admitted while it waited."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.utils.translation import gettext as _

from approvals.gates.case import Case
from approvals.gates.conflict import NOTHING_CONTRADICTED, against_neighbours
from approvals.gates.neighbours import Neighbours, neighbours_of, standing_claims
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Result
from approvals.verdicts.outcomes import Gate, Outcome


@dataclass(frozen=True)
class SecondLook:
    """The conflict gate's checks as they now stand."""

    case: Case
    neighbours: Neighbours
    verdict: Verdict
    rival_ids: set[UUID]  # the claims that it surely contradicts
    is_ruling: bool  # the decision is about the stored claims too, be the contradiction only doubted

    @classmethod
    def take(cls, case: Case, *, reworded: bool, is_ruling: bool) -> "SecondLook":
        """Runs the judge on the neighbours that it has not read, so never call it inside a transaction."""
        candidate = case.candidate
        neighbours = neighbours_of(case, with_waiting=False)
        unread = neighbours if reworded else neighbours.without(candidate.compared_with)
        duplicate, fresh = against_neighbours(case, unread)
        earlier = candidate.verdict.check("contradiction")
        contradiction = _merged(fresh, earlier and _still_standing(earlier, case))
        rival_ids = set(contradiction.claim_ids) if contradiction.outcome else set()
        checks = [duplicate, contradiction] if duplicate.finding.raised else [contradiction]
        return cls(case, neighbours, Verdict(checks), rival_ids, is_ruling)

    def is_current(self) -> bool:
        """Asked under the scope's lock; it runs no model."""
        standing = standing_claims(self.case.candidate).filter(pk__in=self.rival_ids).count()
        neighbours = neighbours_of(self.case, with_waiting=False)
        return standing == len(self.rival_ids) and neighbours.ids == self.neighbours.ids

    def news(self) -> str:
        """What the reviewer cannot have seen, if it stands in the way of their decision."""
        if self.verdict.decisive and self.verdict.outcome in (Outcome.REJECTED, Outcome.DUPLICATE):
            return str(self.verdict.decisive.finding.message)
        seen = self.case.candidate.verdict.check("contradiction")
        seen_ids = set(seen.claim_ids) if seen and seen.outcome else set()
        if self.rival_ids - seen_ids:
            return _("It is in conflict with a claim that you have not been shown.")
        named_ids = {pk for check in self.verdict.checks for pk in check.claim_ids}
        if seen_ids - self.rival_ids or (self.is_ruling and seen and set(seen.claim_ids) - named_ids):
            return _("The claim that it was in conflict with has changed.")
        if self.rival_ids and not self.is_ruling:
            return _("It is in conflict, which takes a ruling: supersede, correct, coexist or undecided.")
        return ""

    def revised_verdict(self) -> Verdict:
        """The candidate's checks with this look's. The failures that a rescue overrules become doubts."""
        checks = self.case.candidate.verdict.revised(*self.verdict.checks).checks
        return Verdict([check if check.gate == Gate.CONFLICT else _as_doubt(check) for check in checks])


def _still_standing(check: Check, case: Case) -> Check | None:
    if not check.claim_ids:
        return check
    standing = tuple(standing_claims(case.candidate).filter(pk__in=check.claim_ids).values_list("pk", flat=True))
    return replace(check, claim_ids=standing) if standing else None


def _merged(fresh: Check, earlier: Check | None) -> Check:
    for result in (Result.FAIL, Result.DOUBT):
        if checks := [check for check in (earlier, fresh) if check and check.finding.result is result]:
            return replace(checks[0], claim_ids=tuple({pk: None for check in checks for pk in check.claim_ids}))
    return Check("contradiction", NOTHING_CONTRADICTED)


def _as_doubt(check: Check) -> Check:
    return replace(check, finding=replace(check.finding, result=Result.DOUBT)) if check.outcome else check
