"""In a chat that their delegate relays, a person's later word replaces their earlier one, with no reviewer."""

import re
from dataclasses import dataclass

from django.db.models import Q

from approvals.gates.case import Case
from approvals.judging.admission import admit
from approvals.judging.withdrawal import withdraw_candidate
from approvals.ladder import levels
from approvals.messages import conflict as messages
from approvals.models import Candidate
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import WAITING, Reason
from memory.claims import changes
from memory.models import Claim
from memory.models.vocabulary import Authority
from memory.wording.personal import find_personal_data

# Where the judge only suspects a contradiction, the person has to say that something has changed.
SAYS_IT_CHANGED = re.compile(
    r"\b(?:now(?:adays)?|no longer|any ?more|these days|instead|actually|from now on|switched|changed|stopped|quit"
    r"|gave up|moved|new)\b|现在|如今|不再|以后|改[成为用吃]|换[成了]|搬[到去了]|戒了|不.{1,6}了",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class EarlierWord:
    claims: list[Claim]
    waiting: list[Candidate]


def find_earlier_word(case: Case, verdict: Verdict) -> EarlierWord | None:
    """What the candidate replaces. None unless that contradiction is all that stands in its way."""
    check = verdict.check("contradiction")
    is_relayed = case.candidate.is_persons_word and case.access.owns(case.scope)
    if not (is_relayed and check and check.finding.raised and verdict.outcome in WAITING):
        return None
    if check.finding.result is Result.DOUBT and not (SAYS_IT_CHANGED.search(case.text) and len(check.claim_ids) < 2):
        return None
    if case.joined or case.candidate.valid_until:  # what holds for a week does not end what holds for good
        return None
    said_at = max(each.evidence.observed_at or each.evidence.created_at for each in case.exhibits)
    older = Claim.objects.served().with_serving_details().filter(Q(observed_at__lte=said_at), scope=case.scope)
    claims = list(older.filter(pk__in=check.claim_ids))
    waiting = list(case.scope.candidates.filter(Q(pk=check.candidate_id), is_persons_word=True, outcome__in=WAITING))
    if len(claims) < len(check.claim_ids) or not (claims or waiting):
        return None
    if claims and not all(_is_no_obstacle(each, case, claims) for each in verdict.checks if each is not check):
        return None
    return EarlierWord(claims, waiting)


def clear_contradiction(verdict: Verdict) -> Verdict:
    return verdict.revised(Check("contradiction", Finding.passed(messages.LATER_WORD)))


def replace_earlier_word(case: Case, earlier: EarlierWord) -> None:
    """Withdraws what still waits. If claims are replaced, it admits the candidate in their place."""
    candidate = case.candidate
    for other in earlier.waiting:
        withdraw_candidate(other, Reason.TAKEN_BACK, actor=candidate.writer)
    if earlier.claims:
        candidate.lane = levels.get_or_create_lane(candidate)
        # Only the owner replaces an owner's claim, so there the delegate approves for them.
        is_owners = any(claim.authority == Authority.USER for claim in earlier.claims)
        new = admit(case, approver=candidate.writer if is_owners else None, cause_id=candidate.pk)
        for old in earlier.claims:
            changes.supersede(old, new, actor=candidate.writer, cause_id=candidate.pk)


def _is_no_obstacle(check: Check, case: Case, replaced: list[Claim]) -> bool:
    if check.outcome:
        return False
    if not check.finding.raised or case.is_owners:
        return True
    if check.name == "duplicate":
        return bool(check.claim_ids) and set(check.claim_ids) <= {claim.pk for claim in replaced}
    # Personal data of a kind that is stored on this matter already needs no second review.
    kinds = [
        find_personal_data(text, is_about_a_person=True) for text in (case.text, *(each.text for each in replaced))
    ]
    return check.name == "sensitive" and kinds[0] <= set().union(*kinds[1:])
