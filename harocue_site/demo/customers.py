"""A customer assistant, whose application relays the chats of people who have no account."""

from approvals.claims.removals import request_removal
from approvals.conversations.messages import MessageBatch
from approvals.conversations.tasks import submit_messages
from approvals.gates.case import Case
from approvals.intake.drafting import Sender
from approvals.judging.worker import judge
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from harocue_site.demo.cast import SUPPORT, USERS, Cast
from memory.accounts.delegation import act_for
from memory.models import Account, Role

APPLICATION = "shop-assistant"
CUSTOMER = "user:demo/noor"

# Each chat starts with the customer, who takes turns with the assistant.
CHATS = [
    (CUSTOMER, ["Remember that my shoe size is 38.", "Noted: size 38."]),
    (CUSTOMER, ["Please remember that I want parcels left with my neighbour.", "Will do."]),
    (CUSTOMER, ["My shoe size is 39 now.", "Thanks, I will look for 39."]),
    (CUSTOMER, ["Do you have warm socks? I am allergic to wool.", "These three are cotton."]),
    (CUSTOMER, ["Forget that I want parcels left with my neighbour.", "Done. Shall I erase it for good?"]),
    ("user:demo/lin", ["记住：我的快递只在周末送。", "好的，已记下。"]),
]


def tell(cast: Cast) -> None:
    cast.add(APPLICATION, Account.Kind.AGENT, {Role.DELEGATE: [USERS]})
    for scope, said in CHATS:
        messages = [{"role": ("user", "assistant")[turn % 2], "content": text} for turn, text in enumerate(said)]
        delivery = MessageBatch.model_validate({"scope": scope, "messages": messages})
        submit_messages(delivery, Sender(act_for(cast[APPLICATION], scope), Candidate.Entrance.CONVERSATION))
        for candidate in Candidate.objects.filter(scope__key=scope, outcome=Outcome.PENDING).order_by("created_at"):
            judge(Case.of(candidate))

    if outdated := cast.admit("support-bot", SUPPORT, "Gift vouchers can be ordered by fax.", type="fact"):
        request_removal(outdated.pk, "The fax line was shut down in the spring.", actor=cast["support-bot"])
