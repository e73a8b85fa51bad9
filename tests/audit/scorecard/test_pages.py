import csv
import io
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from audit.scorecard.cards import build_headline
from audit.scorecard.tasks import close_months, count_open_months
from memory.access import Access
from memory.models import Account
from tests.audit.scorecard.reading import card, figure, records, send
from tests.browser import serious_findings
from tests.cast import ANA, APP, ORG, RULES, WEB


def test_admins_get_records_without_memory_text(team):
    team.admit(WEB, RULES[0])
    for source in ("screened", "waits", "written", "decisions"):
        [shown], [withheld] = (each.all("/scorecard/records", of=source) for each in (team.auditor, team.admin))
        assert shown["text"] == RULES[0]
        assert withheld == shown | {"text": None, "path": None}


def test_records_are_paged_and_refuse_a_filter_that_does_not_apply(team):
    send(team.agent, WEB, worth=3)
    assert len({each["id"] for each in team.auditor.all("/scorecard/records", of="screened", limit=2)}) == 3
    for wrong in ({"verdict": "wrong"}, {"fate": "lost"}, {"week": "9999-12-31"}):
        response = team.auditor.call("GET", "/scorecard/records", of="screened", **wrong)
        assert (response.status_code, response.json()["detail"].split(":")[0]) == (422, *wrong)


def test_downloads_hold_the_cards_figures_and_no_formula(team):
    send(team.agent, WEB, queued=1, worth=3)
    Account.objects.filter(name="scout").update(name="=1+1")
    assert team.auditor.pages.get("/scorecard/download?format=json").json() == card(team.auditor)
    response = team.auditor.call("GET", "/scorecard/download", scope=WEB)
    assert response["Content-Disposition"] == 'attachment; filename="scorecard-acme-web-2026-03.csv"'
    rows = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    rates = [(row["section"], row["group"], row["value"], row["n"]) for row in rows if row["name"] == "pass_rate"]
    assert rates[:2] == [("metric", "", "0.25", "4"), ("writer", "'=1+1", "0.25", "4")]


def test_the_headline_is_for_those_who_have_a_card_there(team):
    send(team.agent, WEB, queued=1)
    lead = team.add("wen", reviewer=[WEB], reader=[APP])
    assert build_headline(Access(lead.account), None).query == "scope=project%3Aacme%2Fweb&month=2026-03"
    assert build_headline(Access(team.root.account), "global").metrics["pass_rate"].n == 1
    for member, scope in ((lead, APP), (team.reader, None), (team.auditor, ANA), (team.outsider, ORG)):
        assert build_headline(Access(member.account), scope) is None


def test_pages_take_a_fixed_number_of_queries(team, clock):
    def count(path):
        with CaptureQueriesContext(connection) as captured:
            assert team.auditor.pages.get(path).status_code == 200
        return len(captured)

    def queries(moment, writer, scope):
        clock(moment)
        close_months()
        send(writer, scope, worth=2)
        team.admit(scope, f"Shelves are dusted by {writer.name}.", by=writer)
        team.auditor.pages.force_login(team.auditor.account, "django.contrib.auth.backends.ModelBackend")
        return [count(path) for path in ("/scorecard", "/scorecard/records?of=screened", "/drills")]

    first = queries("2026-04-01T00:00", team.agent, WEB)
    assert queries("2026-05-01T00:00", team.proposer, APP) == first


def test_an_auditor_opens_a_figures_records_and_signs_the_month_off(team, clock, browse):
    team.admit(WEB, RULES[0])
    send(team.agent, WEB, worth=2)
    clock("2026-04-01T00:00")
    close_months()
    page = browse(team.auditor, "/scorecard")
    page.get_by_role("link", name="March 2026").click()
    expect(page.get_by_role("heading", name="Scorecard for March 2026")).to_be_visible()
    assert serious_findings(page) == []

    page.get_by_role("link", name=re.compile("^Pass rate.*33.3%")).click()
    expect(page.locator("main .rows > li")).to_have_count(3)
    expect(page.get_by_role("link", name=RULES[0])).to_be_visible()
    page.get_by_role("link", name="Back to the scorecard").click()
    page.get_by_label("What you found").fill("Nothing to mend.")
    page.get_by_role("button", name="Sign off").click()
    expect(page.get_by_text("Signed off by audrey")).to_be_visible()
    assert len(records(team.auditor, card(team.auditor, month="2026-03")["funnel"]["worth"])) == 2


def test_a_busy_month_is_read_from_its_last_count_as_far_as_the_roles_reach(team, clock, monkeypatch):
    monkeypatch.setattr("audit.scorecard.running.BUSY", 2)
    readers = (team.auditor, team.add("omar", auditor=[ORG]))
    send(team.agent, ANA, worth=1)
    count_open_months()
    assert card(team.auditor)["counted_at"] is None

    send(team.agent, WEB, worth=1)
    afresh = [card(each) for each in readers]
    count_open_months()
    assert [card(each) | {"counted_at": None} for each in readers] == afresh
    send(team.agent, WEB, worth=1)
    assert [figure(each, "pass_rate")[1] for each in readers] == [2, 1]
    assert "Counted at" in team.auditor.pages.get("/scorecard").text
    count_open_months()
    assert [figure(each, "pass_rate")[1] for each in readers] == [3, 2]

    send(team.agent, WEB, worth=1)
    clock("2026-03-02T00:16")
    assert (figure(team.auditor, "pass_rate")[1], card(team.auditor)["counted_at"]) == (4, None)


def test_a_figure_from_a_handful_of_cases_raises_no_alarm(team):
    for text in RULES[:9]:
        team.agent.propose(WEB, text)
    figure = team.admin.get("/scorecard", scope=WEB)["metrics"]["pass_rate"]
    assert (figure["value"], figure["too_few"], figure["status"], figure["advice"]) == (1, True, "watch", None)
    page = team.admin.pages.get("/scorecard").text
    assert ("Too few to tell" in page, "Alarm" in page) == (True, False)
    team.agent.propose(WEB, RULES[9])
    assert "Alarm" in team.admin.pages.get("/scorecard").text
