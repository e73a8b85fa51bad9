"""What else holds a memory that came up in a chat. Forgetting takes these along."""

from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from django.db.models import Q, QuerySet

from approvals.conversations.reader.vocabulary import extract_terms
from approvals.models import Candidate, Exhibit, Turn
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence

MOST_WORDS = 30
WITHDRAWN = (Reason.TAKEN_BACK, Reason.EXTENDED)


def find_other_versions(candidates: QuerySet[Candidate]) -> set[UUID]:
    """Longer candidates that hold the whole of one of these, and the earlier wordings that these replaced."""
    found = set()
    for candidate in candidates.filter(forgotten_at=None).exclude(turns=None):
        quotes = [each.quote for each in _list_user_exhibits(candidate)]
        others = Candidate.objects.filter(turns__in=candidate.turns.all(), forgotten_at=None).exclude(pk=candidate.pk)
        for other in others.distinct():
            theirs = [each.quote for each in _list_user_exhibits(other)]
            is_earlier = other.reason in WITHDRAWN and any(quote in candidate.text for quote in theirs)
            if is_earlier or (quotes and all(quote in other.text for quote in quotes)):
                found.add(other.pk)
    return found


def find_repeating_turns(candidates: QuerySet[Candidate]) -> Iterator[Evidence]:
    """An assistant says a memory back in other words ("Noted: no peanuts"), which no search for its text finds.

    In the memory's own conversation, a reply goes if it has any of its words. Any other message there, or elsewhere
    in a personal scope, goes if it has half of them.
    """
    for candidate in candidates.filter(forgotten_at=None).select_related("scope"):
        conversations = set(candidate.turns.values_list("conversation", flat=True))
        said = " ".join(each.quote for each in _list_user_exhibits(candidate)) if conversations else candidate.text
        words = sorted((term.removesuffix("i") for term in extract_terms(said) if len(term.encode()) > 2), key=len)[
            -MOST_WORDS:
        ]
        if not words:
            continue
        near = (
            Q(conversation__scope=candidate.scope) if candidate.scope.is_personal else Q(conversation__in=conversations)
        )
        mentions = Q(*(Q(evidence__text__icontains=word) for word in words), _connector=Q.OR)
        for turn in Turn.objects.filter(near, mentions).exclude(reader="").select_related("evidence").iterator():
            is_reply = turn.role == Turn.Role.ASSISTANT and turn.conversation_id in conversations
            if turn.evidence and (is_reply or 2 * sum(word in turn.text.lower() for word in words) >= len(words)):
                yield turn.evidence


def find_unquoted_turns(before: datetime) -> QuerySet[Evidence]:
    """Messages that were read and that nothing cites. They are kept only so that someone can see why."""
    read = Evidence.objects.filter(turn__isnull=False, created_at__lt=before, erased_at=None).exclude(turn__reader="")
    return read.filter(exhibits=None, citations=None)


def _list_user_exhibits(candidate: Candidate) -> list[Exhibit]:
    exhibits = candidate.exhibits.filter(evidence__origin=Evidence.Origin.USER).select_related("evidence")
    return [each for each in exhibits if each.quote]
