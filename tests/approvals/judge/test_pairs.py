"""What the real judge makes of a text beside its evidence, or beside what is stored."""

import pytest

from approvals.judge import support
from approvals.verdicts.findings import Result
from tests.approvals.judge.passages import said, server_log, small_talk

pytestmark = pytest.mark.real_models

CLAIM = "Camera footage is kept for 90 days."


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The user plays the cello.", "Sorry, can't do Thursday, I'm playing cello in a concert that night."),
        ("Yusuf keeps chickens.", "Yusuf: My chickens got out again and ate all the lettuce!"),
        ("用户不喝牛奶。", "牛奶我是不喝的，换成豆浆吧。"),
        (CLAIM, "We keep the camera footage for ninety days."),
    ],
)
def test_the_same_in_other_words_is_supported(judge, text, source):
    assert judge.support(text, said(source)).result is Result.PASS


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The shop will open on Sundays.", "Should the shop open on Sundays? No idea yet."),
        pytest.param(
            "The user owns a boat.",
            "The ferry was late again this morning.",
            marks=pytest.mark.xfail(reason="the shipped weights pass it"),
        ),
        ("用户会开挖掘机。", "我表哥会开挖掘机，我可不会。"),
    ],
)
def test_what_the_evidence_does_not_say_is_raised(judge, text, source):
    assert judge.support(text, said(source)).raised


def test_another_number_fails_and_both_are_named(judge):
    finding = judge.support(CLAIM, said("Camera footage is kept for thirty days."))
    assert (finding.result, str(finding.message)) == (
        Result.FAIL,
        "The evidence says thirty days; the candidate says 90 days.",
    )


def test_a_quote_is_read_with_the_denial_before_it(judge):
    quote = "visitors may park in the yard"
    assert judge.support("Visitors may park in the yard.", said(f"It is not true that {quote}.", quote=quote)).raised


def test_one_persons_words_do_not_speak_for_another(judge):
    finding = judge.support("Greta keeps chickens.", said("Hi Greta! I keep chickens now.", speaker="Yusuf"))
    assert str(finding.message) == "The evidence is Yusuf speaking; the candidate is about Greta."


@pytest.mark.parametrize("claim", [CLAIM, "监控录像保存 90 天。"])
def test_support_is_found_deep_in_a_log_in_one_pass(judge, passes, claim):
    log = f"{server_log(70)}\nNOTE retention policy: we keep camera footage for 90 days\n{server_log(40)}"
    assert judge.support(claim, said(log, origin="agent")).result is Result.PASS
    assert len(passes) == 1


def test_a_long_quote_that_takes_the_claim_back_is_doubted(judge):
    source = f"{CLAIM} {small_talk(100)} Camera footage is kept for 14 days."
    assert judge.support(CLAIM, said(source)).result is Result.DOUBT


def test_quotes_too_long_to_search_are_doubted(judge):
    assert judge.support(CLAIM, said(f"{CLAIM} {small_talk(1400)}") * 20) == support.PARTLY_READ


def test_a_rule_drawn_from_one_occasion_is_doubted_and_says_so(judge):
    finding = judge.support("Orders are always shipped by air.", said("Ship this one by air, it's already late."))
    assert (finding.result, finding.message.code) == (Result.DOUBT, "truth.maybe_one_occasion")
    assert finding.score > 0.5


@pytest.mark.parametrize(
    ("stored", "text", "duplicate", "contradiction"),
    [
        ("The gallery is closed on Mondays.", "On Mondays the gallery is shut.", True, False),
        ("The gallery is closed on Mondays.", "The gallery is open every day of the week.", False, True),
        ("Yusuf likes sailing.", "Yusuf likes crosswords.", False, False),
        ("食堂周末不开门。", "食堂周末照常开门。", False, True),
        ("食堂周末不开门。", "食堂只收饭卡。", False, False),
    ],
)
def test_neighbours_are_told_apart(judge, stored, text, duplicate, contradiction):
    (comparison,) = judge.compare(text, [stored])
    assert (comparison.duplicate.raised, comparison.contradiction.raised) == (duplicate, contradiction)


def test_only_a_close_call_is_read_both_ways(judge, passes):
    text, apart, opposed = "The pool is heated all year.", "Towels can be hired at the desk.", "The pool is unheated."
    judge.compare(text, [apart, opposed])
    assert passes == [(apart, text), (opposed, text), (text, opposed)]


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("Never: Commit the lockfile", "Always: Commit the lockfile"),
        ("Fixtures live in tests/data.", "Fixtures live in tests/fixtures."),
        ("Lock the front gate at night.", "Lock the back gate at night."),
        ("发货前要称重。", "入库前要称重。"),
    ],
)
def test_two_different_rules_are_never_merged(judge, stored, text):
    assert judge.compare(text, [stored])[0].duplicate.result is not Result.FAIL


def test_similar_is_not_the_same(judge):
    (comparison,) = judge.compare(CLAIM, ["Camera footage is kept for 14 days."])
    assert comparison.duplicate.result is Result.PASS
    assert comparison.contradiction.result is Result.FAIL
    assert str(comparison.contradiction.message) == "A memory says “14 days”; the candidate says “90 days”."


def test_a_memory_that_adds_a_detail_is_not_merged(judge):
    (comparison,) = judge.compare(
        "The gallery is closed on Mondays and in August.", ["The gallery is closed on Mondays."]
    )
    assert comparison.duplicate.result is not Result.FAIL


def test_a_case_against_a_rule_is_raised(judge):
    grounds = ["The night bus was twenty minutes late on Friday.", "The night bus has new seats."]
    findings = judge.counterexamples("The night bus is always on time.", grounds)
    assert [finding.raised for finding in findings] == [True, False]


def test_nothing_to_compare_with_is_no_error(judge):
    judge.prepare()
    assert judge.compare(CLAIM, []) == judge.counterexamples(CLAIM, []) == []


def test_a_pair_scores_the_same_beside_longer_ones_as_alone(judge):
    reader, pair = judge.load().reader, ("We ship on Tuesdays.", "Releases go out on Fridays.")
    longer = ("The office is closed between Christmas and the new year.", pair[1])
    assert reader.read([longer, pair, "好的"])[1] == pytest.approx(reader.read([pair])[0], abs=0.2)
