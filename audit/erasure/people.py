"""Erasure at a person's own wish, which reaches a memory's earlier versions and the message that asked for it."""

from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import Q

from approvals.claims.removals import answer_removal_request
from approvals.models import RemovalRequest, Turn
from audit.erasure.evidence import delete_evidence
from audit.erasure.forgetting import clear_scope, forget_claim
from memory.access import Access, Right
from memory.accounts.delegation import act_for_if_delegate
from memory.models import Account, Citation, Claim, Evidence, Relation

Answer = RemovalRequest.Answer


@transaction.atomic
def settle_removal_request(request_id: UUID, answer: Answer, *, actor: Account) -> RemovalRequest:
    """Answers the request. Where the owner agrees to remove a memory of theirs, it is erased as well."""
    request = answer_removal_request(request_id, answer, actor=actor)
    if answer == Answer.REMOVE and actor.owns(request.claim.scope):
        forget_with_earlier_versions(request.claim_id, actor=actor)
    return request


@shared_task
def erase_confirmed_removals() -> None:
    """Erases what people have confirmed in a chat, where the conversation job can only record their answer."""
    owed = RemovalRequest.objects.filter(by_person=True, answer=Answer.REMOVE, claim__forgotten_at=None)
    for request in owed.select_related("claim__scope", "requester"):
        scope = request.claim.scope
        actor = act_for_if_delegate(request.requester, scope)
        if not (actor.acting_for and owed.filter(pk=request.pk).exists()):
            continue
        if request.clears_scope:
            clear_scope(scope.key, actor=actor)
        else:
            forget_with_earlier_versions(request.claim_id, actor=actor)


@transaction.atomic
def forget_with_earlier_versions(claim_id: UUID, *, actor: Account) -> None:
    """Forgets the claim, and every claim in its scope that it replaced, directly or not."""
    claim = Access(actor).get(Claim.objects.all(), claim_id, Right.ERASE)
    versions = [claim, *_find_earlier_versions(claim)]
    for version in versions:
        forget_claim(version.pk, actor=actor)
    for evidence_id in _find_messages_that_asked(versions):
        delete_evidence(evidence_id, actor=actor)


def _find_earlier_versions(claim: Claim) -> list[Claim]:
    found: list[Claim] = []
    later = [claim]
    while later:
        replaced = Relation.objects.filter(kind=Relation.Kind.REPLACES, claim__in=later).values("other")
        later = [each for each in claim.scope.claims.filter(pk__in=replaced) if each not in found]
        found += later
    return [each for each in found if not each.forgotten_at]


def _find_messages_that_asked(claims: list[Claim]) -> list[UUID]:
    """An order to forget repeats the memory, and so may the reply. A message that another memory rests on is kept."""
    asked = RemovalRequest.objects.filter(claim__in=claims).values("evidence")
    exchanges = Q(pk__in=asked)
    for turn in Turn.objects.filter(evidence__in=asked):
        exchanges |= Q(
            turn__conversation=turn.conversation_id, turn__follows=turn.position, turn__role=Turn.Role.ASSISTANT
        )
    still_cited = Citation.objects.filter(claim__scope=claims[0].scope_id, claim__forgotten_at=None).values("evidence")
    unused = Evidence.objects.filter(exchanges, erased_at=None).exclude(pk__in=still_cited)
    return list(unused.values_list("pk", flat=True))
