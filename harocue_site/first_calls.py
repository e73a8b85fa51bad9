"""The first call that arrives while someone has the Connect page open. Nothing here reads memory text."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from approvals.models import Candidate, Conversation
from memory.access import Access, Right
from memory.accounts.custody import find_known_accounts
from memory.claims.exposures import find_recalls
from memory.models import Account, Recall, Token

FROM_PROGRAMS = (Candidate.Entrance.API, Candidate.Entrance.MCP, Candidate.Entrance.MEM0)


@dataclass(frozen=True)
class FirstCall:
    """At most one is set. `caller` is an agent whose token was accepted, but whose call left no record."""

    candidate: Candidate | None = None
    conversation: Conversation | None = None
    recall: Recall | None = None
    caller: Account | None = None


def find_first_call(access: Access, since: datetime) -> FirstCall:
    """Looks among the viewer's own calls, and those in scopes that it inspects or oversees."""
    visible = Q(created_at__gte=since) & (access.where(Right.INSPECT, Right.OVERSEE) | Q(writer=access.account))
    candidate = Candidate.objects.filter(visible, entrance__in=FROM_PROGRAMS).order_by("created_at").first()
    if candidate:
        return FirstCall(candidate=candidate)
    if conversation := Conversation.objects.filter(visible).order_by("created_at").first():
        return FirstCall(conversation=conversation)
    if recall := find_recalls(access).filter(created_at__gte=since).order_by("created_at").first():
        return FirstCall(recall=recall)
    if not access.may_anywhere(Right.MANAGE):
        return FirstCall()
    agents = find_known_accounts(access).filter(kind=Account.Kind.AGENT)
    token = Token.objects.filter(account__in=agents, last_used_at__gte=since).order_by("last_used_at").first()
    return FirstCall(caller=token.account if token else None)
