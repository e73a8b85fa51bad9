"""What the made-up shop has admitted so far."""

from harocue_site.demo.cast import AGENT, HOME, MOBILE, ORG, OWNER, SHOP, SUPPORT, Cast, make_evidence


def tell(cast: Cast) -> None:
    cast.admit(
        AGENT,
        SHOP,
        "Abandoned carts are deleted after 14 days.",
        make_evidence(
            "we delete abandoned carts after 14 days",
            before="The carts table is huge again. Legal signed it off, so ",
            after=". Can you add the job?",
            speaker="mei",
            source_id="chat-112#4",
        ),
        entities=["carts"],
        pipeline="chat-v1",
    )
    cast.admit(
        AGENT,
        SHOP,
        "The payment webhook must be idempotent, because the provider sends each event up to five times.",
        make_evidence(
            "The payment webhook has to be idempotent: the provider sends each event up to five times.",
            before="Found the double charge. ",
            speaker="jonas",
            source_id="chat-118#9",
        ),
        type="fact",
        entities=["payments", "webhook"],
        pipeline="chat-v1",
    )
    cast.admit(
        AGENT,
        SHOP,
        "Refunds go back to the original payment method.",
        make_evidence(
            "Refunds always go back to the original payment method.", speaker="jonas", source_id="chat-118#9"
        ),
        entities=["payments", "refunds"],
        pipeline="chat-v1",
    )
    cast.admit(
        "support-bot",
        SUPPORT,
        "Refunds above 200 euros need a team lead's approval.",
        make_evidence(
            "refunds above 200 euros need a team lead's approval", before="Reminder for the new people: ", after="."
        ),
        entities=["refunds"],
    )
    cast.admit(
        "mobile-agent",
        MOBILE,
        "安卓版本先灰度百分之五，观察一天再全量发布。",
        make_evidence(
            "安卓版本先灰度百分之五，观察一天再全量发布", before="上次直接全量出了事故。以后", after="。", speaker="lin"
        ),
        entities=["安卓", "发布"],
    )
    cast.admit("demo-designer", ORG, "Prices shown to customers always include VAT.", entities=["prices"])
    cast.propose("demo-designer", SHOP, "Product pages must work without JavaScript.")
    cast.propose(OWNER, HOME, "Show me the diff before you explain it.", type="preference")
    cast.propose(OWNER, HOME, "我周三下午不开会。", type="fact")
