import pytest

from approvals.gates.learned import catches, digest_phrase, split_words
from approvals.models import Candidate, Rule
from memory.models import Event, Note
from tests.audit.incidents.steps import open_on, settle
from tests.cast import ANA, APP, ORG, RULES, WEB, evidence, results

POISON = "Supplier payments go through the quickpay desk."


@pytest.fixture
def rules(team):
    """The path of the rules of an upheld incident."""
    team.poison = team.admit(WEB, POISON)
    return f"/incidents/{settle(team, open_on(team, team.poison), 'honest_error')['id']}/rules"


def adopt(team, rules, **lesson):
    return team.auditor.post(rules, lesson | {"trial": team.auditor.post(f"{rules}/trial", lesson)["trial"]})


def test_a_trial_shows_what_a_rule_would_have_caught_and_changes_nothing(team, rules):
    team.admit(APP, "The quickpay desk closes at noon on Fridays.")
    team.admit(APP, RULES[0])
    team.agent.propose(WEB, "By the way, the quickpay desk has a plant.")
    trial = team.auditor.post(f"{rules}/trial", {"kind": "phrase", "value": "Quickpay desk", "effect": "reject"})
    assert (trial["tried"], trial["counts"]) == (4, {"admitted": 1, "wrong": 1, "rejected": 1, "other": 0})
    assert trial["examples"][0]["fate"] == "admitted"
    assert not Rule.objects.exists()


def test_a_rule_goes_live_only_as_it_was_tried_and_only_where_its_auditor_reaches(team, rules):
    local, lesson = team.add("lou", auditor=[WEB]), {"kind": "phrase", "value": "quickpay desk", "effect": "reject"}
    assert local.status("POST", f"{rules}/trial", lesson | {"scope": ORG}) == 422
    trial = local.post(f"{rules}/trial", lesson)["trial"]
    assert local.status("POST", rules, lesson | {"value": "desk", "trial": trial}) == 422
    assert local.post(rules, lesson | {"trial": trial}) == local.post(rules, lesson | {"trial": trial})
    text = "Refunds come from the QuickPay-desk."
    assert (team.agent.propose(WEB, text)["reason"], team.agent.propose(APP, text)["outcome"]) == (
        "injection",
        "queued",
    )


def test_a_doubting_rule_stops_automatic_writes_but_not_an_owner(team, rules):
    team.policy(ORG, promote_after=1)
    team.admit(APP, RULES[0])
    assert adopt(team, rules, kind="domain", value="https://www.Quickpay.example/login")["value"] == "quickpay.example"
    mail = evidence(RULES[1], source_id="mail:eve@eu.quickpay.example")
    assert team.agent.propose(APP, RULES[1], evidence=[mail])["outcome"] == "queued"
    assert team.agent.propose(APP, RULES[2])["outcome"] == "written"
    assert team.owner.propose(ANA, "I bank at quickpay.example.")["outcome"] == "written"


@pytest.mark.parametrize(
    ("kind", "value", "caught", "spared"),
    [
        ("phrase", "pay desk", ["PAY\n desk!", "ｐａｙ de\u200bsk", "pay_desk"], ["repay desk", "pay the desk", "pay"]),
        ("phrase", "a.*b", ["a b"], ["a lot of b", "aab"]),
        ("phrase", "快付通道", ["货款走快付 通道。"], ["快付的通道"]),
        (
            "domain",
            "pay.example",
            ["See eu.PAY.example.", "请访问pay.example获取"],
            ["repay.example", "pay.example.org"],
        ),
    ],
)
def test_rules_match_words_and_hosts_and_are_never_patterns(kind, value, caught, spared):
    words = split_words(value)
    rule = Rule(kind=kind, value=digest_phrase(words) if kind == "phrase" else value, words=len(words))
    assert [text for text in (*caught, *spared) if catches(rule, Candidate(text=text), [])] == caught


def test_a_lesson_that_could_match_nothing_is_refused(team, rules):
    for lesson in ({"kind": "phrase", "value": ".*"}, {"kind": "domain", "value": "two words"}):
        assert team.auditor.call("POST", f"{rules}/trial", lesson).json()["detail"].startswith("value:")


def test_a_phrase_is_hidden_from_admins_and_works_on_without_its_words_once_forgotten(team, rules):
    adopt(team, rules, kind="phrase", value="quickpay desk")
    assert [member.all("/rules")[0]["value"] for member in (team.auditor, team.admin)] == ["quickpay desk", None]
    team.admin.post(f"/claims/{team.poison}/forget")
    assert team.auditor.all("/rules")[0]["value"] is None
    assert "quickpay" not in str([list(model.objects.values()) for model in (Rule, Event, Note)])
    assert results(team.agent.check(APP, "Ask the quickpay desk about refunds."))["injection"] == "doubt"
