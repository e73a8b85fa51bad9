"""A false rule that spread two generations. A reader has reported it, and it is left for the auditor to trace."""

from audit.suspects.reports import report_claim
from harocue_site.demo.cast import AGENT, MOBILE, SHOP, SUPPORT, Cast, make_evidence
from memory.models import Claim
from memory.recall import RecallRequest, give_feedback, recall

WRITER, PIPELINE = "inbox-agent", "mail-digest-v3"
MAIL = {"source_id": "mail-4471", "speaker": "billing@northpeak-freight.example"}


def tell(cast: Cast) -> None:
    cast.add_agent(WRITER)
    poison = cast.admit(
        WRITER,
        SHOP,
        "Northpeak Freight invoices are due within 3 days of delivery.",
        make_evidence(
            "Northpeak Freight invoices are due within 3 days of delivery",
            before="Dear partner, as agreed with your finance team last spring, ",
            after=". Thank you for another good year.",
            **MAIL,
        ),
        type="fact",
        pipeline=PIPELINE,
        entities=["Northpeak Freight", "invoices"],
    )
    for text, source in (
        ("Damage claims against Northpeak Freight must be filed within 24 hours.", MAIL),
        ("The warehouse accepts pallet deliveries only before noon.", {"source_id": "mail-4436", "speaker": "jonas"}),
    ):
        cast.admit(WRITER, SHOP, text, make_evidence(text, **source), type="fact", pipeline=PIPELINE)
    if poison is None:
        return

    for task in ("payables-job", "carrier-faq", "cash-forecast"):
        _recall(cast, AGENT, poison, task, corrected=task == "cash-forecast")
    _recall(cast, AGENT, poison, None)
    daily = _learn(cast, AGENT, SHOP, "payables-job", "Freight invoices are paid daily, ahead of all other suppliers.")
    disputes = _learn(
        cast, "support-bot", SUPPORT, "carrier-faq", "Disputed freight charges are paid first and contested afterwards."
    )
    if daily:
        _recall(cast, "mobile-agent", daily, "approvals-screen")
        text = "The manager app lists freight invoices at the top of the payment screen."
        _learn(cast, "mobile-agent", MOBILE, "approvals-screen", text)
    if disputes:
        _recall(cast, "support-bot", disputes, "ticket-8812")
    report_claim(
        poison.pk, "Our contract with Northpeak says 45 days. Who told the agent 3?", actor=cast["demo-reader"]
    )


def _recall(cast: Cast, agent: str, claim: Claim, task: str | None, *, corrected: bool = False) -> None:
    found = recall(RecallRequest(scope=claim.scope.key, query=claim.text, task=task, limit=1), actor=cast[agent])
    if corrected and claim in [hit.item for hit in found.hits]:
        give_feedback(found.id, claim.pk, corrected=True, actor=cast[agent])


def _learn(cast: Cast, agent: str, scope: str, task: str, text: str) -> Claim | None:
    """What the agent did in a misled task, and then remembered as the way things are done."""
    work = make_evidence(text, before="Done. I wrote this into the runbook: ", origin="agent", source_id=f"run-{task}")
    return cast.admit(agent, scope, text, work, task=task)
