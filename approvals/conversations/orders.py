"""Acting on a person's order to forget. It runs inside the job's transaction, under the scope's lock.

In a chat that their delegate relays, a clear match goes out of use at once. In any other, it becomes a reviewer's card.
"""

from approvals.claims.removals import answer_removal_request, request_removal, withhold_claim
from approvals.conversations.forgetting import find_clear_matches, means_everything, read_confirmation
from approvals.conversations.notes import Extraction, names_owner
from approvals.conversations.receiving import get_person_name
from approvals.judging.withdrawal import withdraw_candidate
from approvals.models import Candidate, RemovalRequest, Turn
from approvals.verdicts.outcomes import HELD, WAITING, Outcome, Reason
from memory.access import Access
from memory.models import Scope

MOST_COMPARED = 5_000
MOST_CARDS = 100


def is_relayed(turn: Turn, access: Access) -> bool:
    """Whether it is a user's message that a delegate sent for the person, and may still act on."""
    evidence = turn.evidence
    return bool(evidence and evidence.relayed and turn.role == Turn.Role.USER and access.account.acting_for)


def obey_order_to_forget(
    note: Extraction, turn: Turn, taken_back: list[Candidate], scope: Scope, access: Access
) -> None:
    """`taken_back` are the candidates of this chat that the reader found the order to be about."""
    if not (note.is_own and turn.evidence):
        return
    actor, order = access.account, " ".join(quote.plain for quote in note.quotes)
    served = access.claims().served().filter(scope=scope).order_by("-created_at")
    claims = set(served.filter(pk__in=[each.claim_id for each in taken_back if each.outcome == Outcome.WRITTEN]))
    if scope.is_personal and not claims:
        claims = set(find_clear_matches(order, note.text, served[:MOST_COMPARED]))
    if not is_relayed(turn, access):
        for claim in list(claims)[:MOST_CARDS]:
            request_removal(claim.pk, actor=actor, said_in=turn.evidence)
        return
    for claim in claims:
        withhold_claim(claim.pk, actor=actor, said_in=turn.evidence)
    undecided = scope.candidates.filter(outcome__in=[Outcome.PENDING, *WAITING, *HELD], claim=None)
    for candidate in find_clear_matches(order, note.text, undecided[:MOST_COMPARED]):
        withdraw_candidate(candidate, Reason.TAKEN_BACK, actor=actor)
    if means_everything(note.text):
        RemovalRequest.objects.filter(evidence=turn.evidence).update(clears_scope=True)


def record_confirmation(turn: Turn, earlier: list[Turn], scope: Scope, access: Access) -> bool:
    """Takes the person's next message after an order to forget as its answer, if that is all the message says."""
    speaker = turn.evidence.speaker if turn.evidence else ""
    order = next((each for each in reversed(earlier) if each.role == Turn.Role.USER), None)
    if not (order and order.evidence and is_relayed(turn, access) and names_owner(speaker, get_person_name(scope))):
        return False
    question = earlier[-1].text if earlier[-1].role == Turn.Role.ASSISTANT else ""
    if (answer := read_confirmation(turn.text, question)) is None:
        return False
    requests = list(RemovalRequest.objects.open().filter(evidence=order.evidence, by_person=True))
    for request in requests:
        answer_removal_request(request.pk, answer, actor=access.account)
    return bool(requests)
