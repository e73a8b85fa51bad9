"""Memory that changed or ran out, and what agents have noted about one person."""

from datetime import timedelta

from django.utils import timezone

from approvals.models import Action
from harocue_site.demo.cast import AGENT, HOME, OWNER, SHOP, Cast, make_evidence


def tell(cast: Cast) -> None:
    cast.admit(AGENT, SHOP, "Shipping is free for orders above 50 euros.", entities=["shipping", "prices"])
    raised = cast.propose(
        AGENT,
        SHOP,
        "Shipping is free for orders above 65 euros.",
        make_evidence(
            "shipping is free for orders above 65 euros", before="The carrier raised its rates, so ", speaker="jonas"
        ),
        entities=["shipping", "prices"],
    )
    cast.decide(raised, Action.SUPERSEDE)
    now = timezone.now()
    cast.admit(
        AGENT,
        SHOP,
        "Parcels ship from the Leeds warehouse.",
        type="fact",
        entities=["shipping"],
        valid_from=now - timedelta(days=200),
        valid_until=now - timedelta(days=20),
    )

    cast.admit(
        AGENT,
        HOME,
        "Mei prefers code review comments in English.",
        make_evidence(
            "I prefer code review comments in English", before="Chinese is fine for chat, but ", speaker="mei"
        ),
        type="preference",
    )
    cast.propose(
        "support-bot",
        HOME,
        "Mei is vegetarian.",
        make_evidence(
            "I'm vegetarian", before="For the team dinner: ", after=", so not the steak house.", speaker="mei"
        ),
        type="fact",
    )
    cast.propose(OWNER, HOME, "Use metric units when you write to me.", type="preference")
