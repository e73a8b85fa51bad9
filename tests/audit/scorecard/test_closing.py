import pytest
from django.core import mail

from approvals.models import SpotCheck
from audit.ledger.verifying import find_first_fault
from audit.models import ClosedMonth, Drill, Sheet
from audit.scorecard import closing
from audit.scorecard.cards import build_headline
from audit.scorecard.tasks import close_months
from memory.access import Access
from memory.models import Account, Event, Notice
from tests.audit.scorecard.reading import card, figure, records, send
from tests.cast import ANA, ORG, RULES, USERS, WEB, at_once


def closed_months():
    return [f"{day:%Y-%m}" for day in ClosedMonth.objects.order_by("first_day").values_list("first_day", flat=True)]


def test_a_month_closes_once_it_has_ended_in_the_orgs_zone(team, clock):
    team.policy(ORG, time_zone="Asia/Shanghai")
    clock("2026-03-31T15:59")
    close_months()
    assert closed_months() == []
    clock("2026-03-31T16:00")
    at_once(close_months, close_months)
    assert closed_months() == ["2026-03"]
    assert Event.objects.get(action="scorecard.closed").details["month"] == "2026-03"
    assert Drill.objects.count() == 1


def test_missed_months_close_at_the_next_start_with_one_sample_and_one_round_of_drills(team, clock):
    clock("2026-05-10T00:00")
    team.admit(WEB, RULES[0])
    team.owner.propose(ANA, RULES[1])
    team.reviewer.post(f"/claims/{team.admit(WEB, RULES[2])}/retract", {"reason": "old"})
    clock("2026-06-15T00:00")
    close_months()
    close_months()
    assert closed_months() == ["2026-03", "2026-04", "2026-05"]
    assert sorted(Drill.objects.values_list("scope__key", "state")) == [(ORG, "done"), (WEB, "done")]

    check = SpotCheck.objects.get()
    assert (check.kind, check.claim.text) == ("purity", RULES[0])
    team.reviewer.post(f"/spot-checks/{check.pk}/verdict", {"verdict": "wrong"})
    assert figure(team.auditor, "purity_error_rate") == (1, 1)
    assert figure(team.auditor, "error_rate") == (None, 0, "no_data")
    trend = card(team.auditor)["metrics"]["pass_rate"]["trend"]
    assert [point["n"] for point in trend] == [0] * 10 + [2, 0]


def test_a_closing_that_fails_leaves_nothing_and_is_tried_again(team, clock, monkeypatch):
    clock("2026-04-01T00:00")
    with monkeypatch.context() as patch:
        patch.setattr(closing, "queue_sample", lambda claims: 1 / 0)
        close_months()
    assert closed_months() == []
    close_months()
    assert closed_months() == ["2026-03"]


def test_closed_figures_do_not_move_after_forgetting_or_later_decisions(team, clock):
    claim_id = team.admit(WEB, RULES[0])
    team.agent.recall(WEB, RULES[0], task="t1")
    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "never true", "wrong": True})
    send(team.agent, WEB, queued=2, worth=2)
    clock("2026-04-01T00:00")
    before = card(team.auditor, month="2026-03")
    close_months()
    frozen = card(team.auditor, month="2026-03")
    assert frozen == before | {"closed_at": "2026-04-01T00:00:00Z"}

    team.admin.post("/scopes/clear", {"scope": WEB})
    team.policy(ORG, time_zone="Pacific/Auckland")
    send(team.agent, WEB, truth=1)
    assert card(team.auditor, month="2026-03") == frozen
    assert {each["text"] for each in records(team.auditor, frozen["metrics"]["pass_rate"])} == {None}


def test_the_ledger_notices_a_closed_figure_that_was_changed(team, clock):
    send(team.agent, WEB, queued=1, worth=1)
    clock("2026-04-01T00:07")
    close_months()
    assert find_first_fault() is None
    Sheet.objects.update(counts={})
    assert str(find_first_fault().message) == "The closed scorecard of 2026-03 is not as the ledger recorded it."


def test_a_change_of_zone_counts_nothing_twice(team, clock):
    clock("2026-03-31T20:00")  # April already, in Shanghai
    send(team.agent, WEB, worth=1)
    clock("2026-04-01T00:00")
    close_months()
    team.policy(ORG, time_zone="Asia/Shanghai")
    assert [figure(team.auditor, "pass_rate", month=month)[1] for month in ("2026-03", "2026-04")] == [1, 0]


def test_each_viewer_gets_only_what_their_roles_reach_on_the_card_and_in_the_mail(team, clock, settings):
    settings.HAROCUE_SENDS_MAIL = True
    viewers = [team.add("wen", auditor=[WEB]), team.add("omar", auditor=[ORG]), team.auditor, team.admin]
    Account.objects.filter(name="omar").update(email="omar@example.com")
    send(team.agent, WEB, queued=1)
    send(team.agent, ORG, worth=1)
    send(team.agent, ANA, worth=2)

    def seen():
        rates = [card(each, month="2026-03")["metrics"]["pass_rate"] for each in viewers]
        assert [len(records(*pair)) for pair in zip(viewers, rates, strict=True)] == [each["n"] for each in rates]
        return [each["n"] for each in rates]

    assert seen() == [1, 2, 4, 4]
    clock("2026-04-01T00:00")
    close_months()
    assert seen() == [1, 2, 4, 4]
    assert viewers[1].status("GET", "/scorecard", scope=USERS) == 404
    for viewer, rate in zip(viewers, ("100%", "50%", "25%", "25%"), strict=True):
        assert f"pass rate {rate}," in str(Notice.objects.get(recipient=viewer.account, topic="scorecard").message)
    [letter] = [each for each in mail.outbox if "scorecard" in each.body]
    assert (letter.to, "pass rate 50%," in letter.body) == (["omar@example.com"], True)


def test_a_jump_in_a_gates_share_is_alerted_across_the_end_of_a_month(team, clock):
    clock("2026-03-23T12:00")
    send(team.agent, WEB, worth=11, truth=1)
    clock("2026-03-31T12:00")
    send(team.proposer, WEB, truth=5)
    assert card(team.auditor)["alerts"] == []
    clock("2026-04-01T12:00")
    close_months()
    send(team.proposer, WEB, truth=4)
    send(team.agent, WEB, worth=1)

    [alert] = card(team.auditor)["alerts"]
    assert (alert["stage"], alert["monday"], alert["writer"]) == ("truth", "2026-03-30", "blind-bot")
    assert (alert["share"], alert["usual"], len(records(team.auditor, alert))) == (0.9, 1 / 12, 9)
    assert card(team.auditor, month="2026-03")["alerts"] == []
    assert "Look first at what blind-bot sent" in build_headline(Access(team.admin.account), None).alerts[0].sentence
    assert "Alert: 90%" in team.admin.pages.get("/scorecard").text


def test_an_auditor_signs_a_closed_month_off_once(team, clock):
    signing = {"scope": ORG, "month": "2026-03", "note": "Read with the team."}
    assert team.auditor.status("POST", "/scorecard/sign-off", signing) == 409
    clock("2026-04-01T00:00")
    close_months()
    assert team.add("wen", auditor=[WEB]).status("POST", "/scorecard/sign-off", signing) == 404
    assert team.auditor.status("POST", "/scorecard/sign-off", signing | {"note": " "}) == 422
    statuses = at_once(*[lambda: team.auditor.status("POST", "/scorecard/sign-off", signing)] * 2)
    assert sorted(statuses) == [200, 409]
    signed = {"auditor": "audrey", "at": "2026-04-01T00:00:00Z", "note": "Read with the team."}
    assert card(team.reviewer, month="2026-03")["sign_off"] == signed
    assert card(team.admin, month="2026-03")["sign_off"] == signed | {"note": None}
    assert card(team.reviewer, WEB, month="2026-03")["sign_off"] is None
    sheet = team.reviewer.pages.get("/scorecard/download", {"scope": ORG, "month": "2026-03"}).text.splitlines()
    assert sheet[0].endswith(",signed_off_by,signed_off_at,sign_off_note")
    assert all(row.endswith(",audrey,2026-04-01T00:00:00+00:00,Read with the team.") for row in sheet[1:])


@pytest.mark.parametrize("scope", ["global", ANA])
def test_a_scope_that_has_no_card_says_so(team, scope):
    response = team.root.call("GET", "/scorecard", scope=scope)
    assert (response.status_code, "kept for an org" in response.text) == (422, True)
