"""Cards for staff in 100 customer chats that a delegate relays, before and after its lanes are trusted.

The chats are model-written: 25 customers with four chats each. A reviewer approves every card before the next chat.
"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from approvals.conversations.messages import MessageBatch
from approvals.conversations.tasks import submit_messages
from approvals.intake.drafting import Sender
from approvals.judging.worker import judge_next_batch
from approvals.models import Candidate, Lane
from approvals.review.allowed import list_allowed_actions
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from approvals.verdicts.outcomes import WAITING, Outcome
from benchmarks.figures import Figure
from benchmarks.rig.accounts import add_account
from memory.access import Access
from memory.accounts.delegation import act_for
from memory.accounts.lifecycle import bootstrap
from memory.models import Account, Role
from memory.scopes.policy import Policy, change_policy
from memory.scopes.tree import create_scope, find_scope

CHATS = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()]
ORG, USERS = "org:shop", "users:shop"


def measure() -> Iterator[Figure]:
    admin = bootstrap().account
    create_scope(ORG, actor=admin)
    change_policy(ORG, {"promote_after": 10_000, "spot_check_rate": 0, "second_review_rate": 0}, actor=admin)
    application = add_account("application", Role.DELEGATE, find_scope(USERS), admin)
    reviewer = add_account("reviewer", Role.REVIEWER, find_scope(USERS), admin)

    for stage in ("before", "after"):
        cards: Counter[str] = Counter()
        for chat in CHATS:
            _relay(chat["turns"], f"user:shop/{stage}-{chat['customer']}", application)
            cards.update(_decide_cards(reviewer))
        made = Candidate.objects.filter(scope__key__startswith=f"user:shop/{stage}-")
        automatic = made.filter(judged_outcome=Outcome.WRITTEN, claim__authority="agent").count()
        spot_checks = automatic * Policy().spot_check_rate
        outcomes = dict(Counter(made.values_list("judged_outcome", flat=True)))
        detail = f"{dict(cards)} and {spot_checks:.1f} expected spot checks; the gates' outcomes: {outcomes}"
        yield Figure(
            f"cards {stage} the lanes are trusted", cards.total() + spot_checks, at_most=len(CHATS), detail=detail
        )
        Lane.objects.update(level=Lane.Level.ALLOWLISTED)


def _relay(turns: list[str], scope: str, application: Account) -> None:
    messages = [{"role": ("user", "assistant")[number % 2], "content": text} for number, text in enumerate(turns)]
    sender = Sender(act_for(application, scope), Candidate.Entrance.CONVERSATION)
    submit_messages(MessageBatch.model_validate({"scope": scope, "messages": messages}), sender)
    while Candidate.objects.filter(outcome=Outcome.PENDING).exists():
        judge_next_batch()


def _decide_cards(reviewer: Account) -> Iterator[str]:
    """Yields what each card was for: its first doubt or failure, or else the untrusted lane."""
    for candidate in Candidate.objects.filter(outcome__in=WAITING):
        if allowed := list_allowed_actions(candidate, Access(reviewer)):
            decide(candidate.pk, Ruling(action=allowed[0], version=candidate.version, reason="fine"), actor=reviewer)
            yield next((check.name for check in candidate.verdict.checks if check.finding.raised), "lane")
