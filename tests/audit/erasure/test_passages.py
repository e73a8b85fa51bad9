"""Forgetting follows a memory's sentences: into other evidence, into what comes later, and no further."""

import pytest

from audit.ledger.verifying import find_first_fault
from memory.models import BarredPassage, Evidence
from tests.approvals.conversations.chatting import messages_of, send, texts, user
from tests.audit.erasure.traces import traces_of
from tests.cast import ANA, APP, BO, ORG, RULES, WEB, evidence

SAID = "I was treated for quillwort fever last year, so no heavy lifting for me."
MEMORY = "Ana cannot do heavy lifting."
OTHER_SAID, OTHER = "I prefer morning meetings.", "Ana prefers morning meetings."


def admit(team, text, said, scope=ANA, **fields):
    return team.admit(scope, text, evidence=[evidence(said, **fields)])


def forget(team, claim_id):
    """Gives the claims that the preview said would lose their support."""
    preview = team.admin.get(f"/claims/{claim_id}/forget")
    team.admin.post(f"/claims/{claim_id}/forget")
    return [each["id"] for each in preview["lose_support"]]


def quotes(team, claim_id):
    return [each["quote"] for each in team.reviewer.claim(claim_id)["evidence"]]


@pytest.mark.parametrize(
    ("quoted", "source_id"), [("neither", "chat-a#1"), ("first", "chat-a#2"), ("second", "chat-a#2")]
)
@pytest.mark.parametrize(
    ("message", "first", "second"),
    [
        (f"Hi! {SAID} {OTHER_SAID}", (MEMORY, SAID), (OTHER, OTHER_SAID)),
        (
            "i got quillwort fever from dr. lee's cat; mornings are best for meetings",
            ("Ana had quillwort fever.", "i got quillwort fever from dr. lee's cat"),
            (OTHER, "mornings are best for meetings"),
        ),
        (
            "我去年得过quillwort，所以不能搬重物。我喜欢早上开会。",
            ("安娜不能搬重物。", "我去年得过quillwort，所以不能搬重物。"),
            ("安娜喜欢早上开会。", "我喜欢早上开会。"),
        ),
    ],
)
def test_another_memory_from_the_message_stays_on_its_own_sentences(team, message, first, second, quoted, source_id):
    gone = admit(team, first[0], message, source_id="chat-a#1", quote=first[1] if quoted == "first" else None)
    kept = admit(team, second[0], message, source_id=source_id, quote=second[1] if quoted == "second" else None)
    assert forget(team, gone) == []
    assert traces_of("quillwort") == []
    assert team.agent.recall(ANA, second[0]) == [kept]
    assert quotes(team, kept)[0].endswith(second[1])
    assert find_first_fault() is None


@pytest.mark.parametrize(
    "message",
    [
        "Hi! Since my quillwort fever I avoid heavy lifting and prefer morning meetings. Thanks a lot for asking.",
        "No heavy lifting for me. Heavy lifting brings on my quillwort fever, and so do meetings after the morning.",
    ],
)
def test_the_preview_names_a_memory_that_has_no_sentence_of_its_own(team, message):
    gone, other = (admit(team, text, message) for text in (MEMORY, OTHER))
    assert forget(team, gone) == [other]
    assert traces_of("quillwort") == team.agent.recall(ANA, OTHER) == []


def test_what_stood_around_a_memory_goes_with_it_though_it_shares_no_word(team):
    message = f"I had quillwort fever in spring. So no heavy lifting. {OTHER_SAID} Nine is the best hour for meetings."
    gone, kept = (admit(team, text, message) for text in (MEMORY, OTHER))
    forget(team, gone)
    assert traces_of("quillwort") == []
    assert quotes(team, kept)[0].startswith(OTHER_SAID)


def test_forgetting_a_misreading_spares_the_memory_that_read_the_sentence_rightly(team):
    said = "Refunds take 30 days."
    right = admit(team, said, said, WEB)
    wrong = team.agent.propose(WEB, "Refunds take 90 days.", evidence=[evidence(said)])
    team.admin.post(f"/candidates/{wrong['id']}/forget")
    assert team.agent.recall(WEB, said) == [right]
    assert team.agent.propose(WEB, said)["outcome"] == "duplicate"


@pytest.mark.parametrize("again", [SAID, SAID.upper(), SAID.replace(" ", "\n ").replace(",", "").lower()[:-1]])
def test_a_passage_is_cut_out_of_evidence_that_arrives_later(team, again):
    forget(team, admit(team, MEMORY, SAID))
    kept = admit(team, OTHER, f"好的。{again} {OTHER_SAID} {again}", quote=OTHER_SAID)
    whole = admit(team, "Ana takes the tram.", f"I take the tram. {again}")
    team.add("scribe", "agent", recorder=[ANA]).post("/evidence", evidence(f"Log: {again}", scope=ANA))
    team.agent.propose(ANA, RULES[0], evidence=[evidence("Nothing.", quote=again)], metadata={"log": [again]})
    assert traces_of("quillwort") == []
    assert quotes(team, kept) == [OTHER_SAID]
    assert quotes(team, whole)[0].startswith("I take the tram. […]")


@pytest.mark.parametrize(
    ("text", "said"),
    [("Heavy lifting is out of the question for Ana.", f"Hello there. {SAID}"), (f"Note this: {SAID}", "Unrelated.")],
)
def test_a_candidate_that_rests_on_the_passage_or_repeats_it_is_barred(team, text, said):
    forget(team, admit(team, MEMORY, SAID))
    for attempt in (team.agent.check, team.agent.propose):
        assert attempt(ANA, text, evidence=[evidence(said)])["reason"] == "barred"
    assert traces_of("quillwort") == traces_of("out of the question") == []


def test_a_sentence_that_only_stood_beside_it_can_still_become_a_memory(team):
    message = f"{SAID} {OTHER_SAID}"
    forget(team, admit(team, MEMORY, message))
    assert quotes(team, admit(team, OTHER, message)) == [f"[…]. {OTHER_SAID}"]


def test_a_short_passage_counts_only_as_a_whole_clause(team):
    forget(team, admit(team, "Use tabs.", "Use tabs.", WEB))
    assert quotes(team, admit(team, "Never use tabs.", "Never use tabs.", WEB)) == ["Never use tabs."]
    assert quotes(team, admit(team, RULES[0], f"Ok, use tabs! {RULES[0]}", WEB)) == [f"Ok, […]! {RULES[0]}"]


def test_the_bar_reaches_the_scopes_that_were_served_it_and_no_others(team):
    forget(team, admit(team, RULES[0], RULES[0], ORG))
    forget(team, admit(team, RULES[1], RULES[1], WEB))
    forget(team, admit(team, MEMORY, SAID))
    message = f"{RULES[0]} {RULES[1]} {RULES[2]}"
    assert quotes(team, admit(team, RULES[2], message, APP)) == [f"[…]. {RULES[1]} {RULES[2]}"]
    assert quotes(team, admit(team, "Bo cannot do heavy lifting.", SAID, BO)) == [SAID]


def test_the_owner_can_say_it_again(team):
    ana = team.owner
    forget(team, admit(team, MEMORY, SAID))
    assert quotes(team, ana.propose(ANA, SAID, evidence=[evidence(SAID)])["claim_id"]) == [SAID]


def test_a_chat_that_is_sent_anew_is_stored_and_read_without_the_passage(team):
    forget(team, admit(team, "Ana grows quillwort.", "I grow quillwort on my balcony."))
    chat = send(team.agent, user("I grow quillwort on my balcony. I keep bees."), task="new")
    assert traces_of("quillwort") == []
    assert (messages_of(team.agent, chat)[0]["text"], texts(chat)) == ("[…]. I keep bees.", ["I keep bees."])


@pytest.mark.parametrize("way", ["forget", "clear"])
def test_exact_copies_that_wait_elsewhere_go_if_they_are_that_persons(team, way):
    ana, text = team.owner, "My therapist is Dr Quillwort in Ghent."
    claim_id = ana.propose(ANA, text, type="fact", evidence=[])["claim_id"]
    team.agent.propose(WEB, text.upper(), evidence=[evidence(f"{text} {RULES[0]}", speaker="Ana")])
    team.agent.propose(APP, text, subject="ana", type="fact", grade="inferential")
    shared = admit(team, RULES[1], f"{RULES[1]} {text}", WEB, speaker="ana")
    ana.post(f"/claims/{claim_id}/forget") if way == "forget" else ana.post("/scopes/clear", {"scope": ANA})
    assert team.agent.propose(ORG, text, evidence=[evidence(text, speaker="ana")])["reason"] == "barred"
    assert traces_of("quillwort") == []
    assert team.agent.recall(WEB, RULES[1]) == [shared]


def test_the_same_words_from_someone_else_are_theirs(team):
    ana, text = team.owner, "I keep bees on the roof."
    claim_id = ana.propose(ANA, text, evidence=[])["claim_id"]
    bos = team.agent.propose(WEB, text, evidence=[evidence(text, speaker="bo")])
    ana.post(f"/claims/{claim_id}/forget")
    assert team.reviewer.decide(bos, "approve")["outcome"] == "written"


def test_a_candidate_that_says_it_among_other_things_goes_too(team):
    text = "The quillwort supplier is paid within 30 days."
    claim_id = team.admit(WEB, text)
    team.agent.propose(WEB, f"By the way: {text} Nice weather.")
    forget(team, claim_id)
    assert traces_of("quillwort") == []


def test_a_greeting_or_a_question_is_not_barred(team):
    forget(team, admit(team, MEMORY, f"Sounds good! How are the new warehouse scanners doing? {SAID}"))
    assert BarredPassage.objects.count() == 2
    admit(team, OTHER, f"Sounds good! How are the new warehouse scanners doing? {OTHER_SAID}")
    assert not Evidence.objects.filter(text__contains="[…]").exists()
