from datetime import timedelta

import time_machine
from django.urls import reverse
from django.utils import timezone

from tests.cast import ANA, ORG, RULES, WEB, evidence


def recall(member, scope, query, **fields):
    return member.post("/recall", {"scope": scope, "query": query, **fields})["memories"]


def test_a_memory_is_dated_by_the_latest_words_of_a_user(team):
    cited = [
        evidence(RULES[0], observed_at="2025-03-10T09:00:00Z"),
        evidence(RULES[0], observed_at="2025-03-12T09:00:00Z"),
        evidence(RULES[0], observed_at="2025-04-01T09:00:00Z", origin="agent"),
    ]
    team.admit(WEB, RULES[0], evidence=cited)
    assert recall(team.agent, WEB, "invoices")[0]["observed_at"] == "2025-03-12T09:00:00Z"


def test_undated_evidence_counts_from_its_arrival_even_after_a_change_of_scope(team):
    claim_id = team.admit(ORG, RULES[0])
    (before,) = recall(team.agent, WEB, "invoices")
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        team.reviewer.post(f"/claims/{claim_id}/narrow", {"scope": WEB})
        (after,) = recall(team.agent, WEB, "invoices")
    assert (after["scope"], after["observed_at"]) == (WEB, before["observed_at"])


def test_an_automatic_write_is_reviewed_once_it_is_spot_checked(team):
    team.policy(ORG, promote_after=1, spot_check_rate=1)
    team.admit(WEB, RULES[0])
    assert team.agent.propose(WEB, RULES[1])["outcome"] == "written"

    def reviewed():
        return {memory["text"]: memory["reviewed"] for memory in recall(team.agent, WEB, "rules")}

    assert reviewed() == {RULES[0]: True, RULES[1]: False}
    (check,) = team.reviewer.all("/spot-checks")
    team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": "right"})
    assert reviewed() == {RULES[0]: True, RULES[1]: True}


def test_an_owners_own_words_count_as_reviewed(team):
    team.owner.propose(ANA, "I drink oolong.", evidence=[])
    assert recall(team.owner, ANA, "oolong")[0]["reviewed"] is True


def test_min_relevance_leaves_out_the_unrelated_and_they_are_not_exposed(team):
    claim_ids = [team.admit(WEB, text) for text in RULES[:4]]
    assert recall(team.agent, WEB, "banana bread", min_relevance=0.3, task="t1") == []
    (memory,) = recall(team.agent, WEB, "legal name on invoices", min_relevance=0.3, task="t1")
    assert memory["id"] == claim_ids[0]
    assert 0.3 < memory["relevance"] <= 1
    incident = team.auditor.post("/incidents", {"claim_id": claim_ids[1], "reason": "check"})
    assert incident["trace"]["exposed_tasks"] == []


def test_a_whole_prompt_is_searched_by_its_ends(team):
    for text in RULES[:4]:
        team.admit(WEB, text)
    prompt = "lorem ipsum " * 3_000 + "Do warehouse staff wear gloves?"
    assert recall(team.agent, WEB, prompt)[0]["text"] == RULES[2]


def test_the_log_of_recalls_shows_each_viewer_only_what_it_may_know(team):
    shared, personal = team.admit(WEB, RULES[0]), team.admit(ANA, RULES[1])
    team.agent.recall(WEB, "a private question", user=ANA, task="t1")
    team.agent.post("/briefings", {"scope": WEB})

    def log(member):
        items = member.all("/recalls", account=team.agent.name)
        return [(each["kind"], each["task"], each["count"], {s["claim_id"] for s in each["served"]}) for each in items]

    briefing = ("briefing", None, 1, {shared})
    assert log(team.auditor) == log(team.agent) == [briefing, ("search", "t1", 2, {shared, personal})]
    assert log(team.add("pia", reviewer=[WEB])) == [briefing, ("search", "t1", 1, {shared})]
    assert log(team.admin) == [("briefing", None, 1, set()), ("search", None, 2, set())]
    assert log(team.reader) == log(team.outsider) == []


def test_an_agents_pages_show_its_recalls_and_an_admin_reads_no_text_there(team):
    team.admit(WEB, RULES[0])
    team.agent.recall(WEB, "a private question", task="ticket-9")
    audited = team.auditor.pages.get(reverse("writer", args=[team.agent.name])).text
    assert [part in audited for part in (RULES[0], "ticket-9", "private question")] == [True, True, False]
    managed = team.admin.pages.get(reverse("account", args=[team.agent.name])).text
    assert [part in managed for part in (RULES[0], "ticket-9", "Was given 1 memory")] == [False, False, True]
