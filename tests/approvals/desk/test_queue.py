from datetime import timedelta
from urllib.parse import urlsplit

import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from approvals.candidates.visibility import find_undecidable
from approvals.desk import queue
from approvals.models import Candidate
from memory.access import Access
from tests.approvals.desk.acts import HTMX, NINETY, THIRTY, address, look, press, queue_up, shown, standing
from tests.cast import ANA, APP, BO, ORG, RULES, USERS, WEB, evidence


def listed(response):
    return [str(line.id) for _source, _query, lines in response.context["groups"] for line in lines]


def counts(member, query=""):
    return {tab: count for tab, _query, count in look(member, f"/review/tabs{query}").context["tabs"] if count}


def picks(candidates):
    return [{"id": each["id"], "version": each["version"]} for each in candidates]


def test_each_tab_holds_its_own_and_counts_what_waits(team, monkeypatch):
    team.admit(WEB, THIRTY)
    plain, conflict, wide, parked, archived = (
        team.agent.propose(scope, text, **fields)["id"]
        for scope, text, fields in [
            (APP, RULES[0], {}),
            (WEB, NINETY, {}),
            (ORG, RULES[1], {}),
            (WEB, RULES[2], {"grade": "behavioral"}),
            (WEB, "For this task, use tabs.", {}),
        ]
    )
    expected = {
        "": [plain, conflict, wide],
        f"scope={APP}": [plain],
        "tab=conflicts": [conflict],
        "tab=publications": [wide],
        "tab=parked": [parked],
        "tab=archive&q=TABS&reason=temporary": [archived],
        "tab=archive&q=spaces": [],
    }
    assert {query: listed(look(team.reviewer, f"/review?{query}")) for query in expected} == expected
    assert counts(team.reviewer) == {"queue": 3, "conflicts": 1, "publications": 1}
    assert counts(team.outsider) == {}
    monkeypatch.setattr(queue, "MOST_COUNTED", 1)
    assert "1+" in look(team.reviewer, "/review/tabs").text


def test_seven_items_three_a_page_are_each_seen_once_and_a_reload_keeps_the_place(team):
    team.agent.propose(WEB, RULES[8], type="fact")
    waiting = {each["id"]: each for each in queue_up(team, 7)}
    response, seen = look(team.reviewer, "/review?type=decision&limit=3"), []
    for position in range(7):
        seen.append(shown(response))
        reloaded = look(team.reviewer, address(response))
        assert (shown(reloaded), listed(reloaded)) == (shown(response), listed(response))
        assert shown(response) in listed(response)
        query = urlsplit(address(response)).query
        assert "type=decision&limit=3" in query
        if position in (0, 1, 4):
            response = press(team.reviewer, waiting[seen[-1]], "approve", f"?{query}")
        else:
            response = look(team.reviewer, f"/review?{query}&after={seen[-1]}")
    assert seen == list(waiting)
    assert shown(response) == seen[2]


def test_the_last_card_is_with_whoever_leased_it_until_the_lease_lapses(team, colleague):
    first, last = queue_up(team, 2)
    assert (shown(look(team.reviewer)), shown(look(colleague))) == (first["id"], last["id"])
    response = press(team.reviewer, first, "approve")
    assert ("1 with noor" in response.text, "All done" in response.text) == (True, False)
    assert "noor has this card open" in look(team.reviewer, f"/review/{last['id']}").text
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        assert shown(look(team.reviewer)) == last["id"]


def test_a_program_takes_and_gives_up_a_lease(team, colleague):
    path = f"/candidates/{queue_up(team, 1)[0]['id']}/lease"
    assert "approve" in team.reviewer.post(path)["actions"]
    colleague.ok("DELETE", path)
    assert "rex has this card open" in colleague.call("POST", path).json()["detail"]
    team.reviewer.ok("DELETE", path)
    assert colleague.status("POST", path) == 200


def test_an_empty_desk_says_which_kind_of_empty_it_is(team):
    assert "No agent has proposed anything yet" in look(team.reviewer).text
    team.admit(WEB, RULES[0])
    assert "All done" in look(team.reviewer).text
    assert "Nothing matches" in look(team.reviewer, "/review?writer=nobody").text
    assert "Nothing is yours to decide" in look(team.auditor).text


def test_the_turns_of_one_chat_are_grouped_and_can_be_filtered(team):
    sources = ["chat-7#1", "chat-77#1", "chat-7#2"]
    ids = [
        team.agent.propose(WEB, text, evidence=[evidence(text, source_id=source)])["id"]
        for text, source in zip(RULES, sources, strict=False)
    ]
    assert listed(look(team.reviewer, "/review?group=source")) == [ids[0], ids[2], ids[1]]
    assert listed(look(team.reviewer, "/review?source=chat-7")) == [ids[0], ids[2]]


def test_the_next_card_takes_as_many_queries_in_a_long_queue_as_in_a_short_one(team):
    def queries():
        look(team.reviewer, "/review?group=source")
        with CaptureQueriesContext(connection) as captured:
            look(team.reviewer, "/review?group=source")
        return len(captured)

    team.admit(WEB, "Invoices carry the date.")
    queue_up(team, 2)
    short = queries()
    for text in RULES[2:]:
        team.add(text.split()[0].lower(), "agent", proposer=[ORG]).propose(APP, text)
    assert queries() == short <= 50


def test_a_bulk_action_is_previewed_and_gives_a_result_for_each_item(team, colleague):
    team.admit(WEB, THIRTY)
    fine, taken = queue_up(team, 2)
    colleague.decide(taken, "approve")
    rival = team.outsider.propose("org:rival", RULES[4])
    body = {"action": "approve", "items": picks([taken, team.agent.propose(WEB, NINETY), rival, fine])}
    for is_preview, outcome in [(True, "queued"), (False, "written")]:
        items = team.reviewer.post("/candidates/decisions", body | {"preview": is_preview})["items"]
        assert [item["problem"] and item["problem"]["status"] for item in items] == [409, 409, 404, None]
        assert (items[2]["candidate"], items[3]["candidate"]["outcome"]) == (None, outcome)
    assert standing() == ("review", 2)


def test_two_rivals_approved_in_bulk_are_not_both_served(team):
    rivals = [team.agent.propose(WEB, text) for text in (THIRTY, NINETY)]
    sent = {"action": "approve", "pick": [f"{each['id']}:{each['version']}" for each in rivals]}
    assert "1 of 2 decided" in team.reviewer.pages.post("/review/bulk", sent, headers=HTMX).text
    assert [each.outcome for each in Candidate.objects.order_by("created_at")] == ["written", "conflict"]


def test_a_bulk_action_with_bad_input_is_refused_whole(team):
    (candidate,) = queue_up(team, 1)
    for action, pick in [("approve", []), ("approve", "x"), ("reject", f"{candidate['id']}:1")]:
        sent = {"action": action, "pick": pick}
        assert team.reviewer.pages.post("/review/bulk", sent, headers=HTMX).status_code == 422


def test_an_admin_is_told_where_nobody_may_decide(team):
    def stuck():
        return {backlog.scope.key: backlog.count for backlog in find_undecidable(Access(team.admin.account))}

    lone = team.add("lone", proposer=[WEB], reviewer=[WEB])
    team.owner.get("/scopes")
    for writer, scope in [(lone, WEB), (team.agent, WEB), (team.agent, ANA), (team.agent, BO), (team.agent, BO)]:
        writer.propose(scope, RULES[Candidate.objects.count()])
    assert stuck() == {BO: 2, WEB: 1}
    assert "Person bo: 2" in look(team.admin).text
    assert find_undecidable(Access(team.outsider.account)) == []
    team.add("second", reviewer=[ORG, USERS])
    assert stuck() == {}
