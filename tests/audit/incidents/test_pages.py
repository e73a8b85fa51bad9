from playwright.sync_api import expect

from tests.audit.incidents.steps import open_on, settle, shown_to, statuses, two_generations
from tests.browser import serious_findings
from tests.cast import APP, RULES, WEB, evidence


def test_from_a_report_to_a_settled_incident_and_a_rule(team, browse):
    bad, child, grandchild = two_generations(team)
    reader = browse(team.reader, f"/memory/{bad}")
    reader.get_by_role("button", name="Report").first.click()
    dialog = reader.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("Nobody in finance said this.")
    with reader.expect_navigation():
        dialog.get_by_role("button", name="Send report").click()

    page = browse(team.auditor, "/incidents")
    expect(page.get_by_text("Nobody in finance said this.")).to_be_visible()
    page.get_by_role("button", name="Quarantine and trace").click()
    page.get_by_label("Reason").fill("Finance denies it.")
    page.get_by_role("button", name="Open the incident").click()
    expect(page.get_by_text("2 memories that may stem from this one are still in use.")).to_be_visible()
    expect(page.locator("svg.trace")).to_contain_text(RULES[2])
    assert serious_findings(page) == []

    expect(page.locator("#descendants :checked")).to_have_count(0)
    page.get_by_role("radio", name="Poisoning").check()
    page.get_by_label("Who did it").select_option("Mallory")
    page.get_by_role("button", name="Settle the incident").click()
    expect(page.get_by_role("alert")).to_have_text("Choose one of the options.")
    page.get_by_label("Purge them too").check()
    page.get_by_role("button", name="Settle the incident").click()
    expect(page.get_by_text("Mallory misled the agent.")).to_be_visible()
    assert statuses(team, bad, child, grandchild) == ["retracted"] * 3

    page.get_by_label("Words, domain or source id").fill("legal name")
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_text("This rule would have caught 1 of the last 3 candidates.")).to_be_visible()
    page.get_by_role("button", name="Put the rule in force").click()
    expect(page.locator("#settle")).to_contain_text("legal name")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_auditor_releases_one_memory_and_follows_up_a_descendant_after_settling(team, browse):
    bad, child, _grandchild = two_generations(team)
    innocent = team.admit(WEB, RULES[5])
    number = open_on(team, bad, claim_ids=[innocent])["number"]
    assert "/incidents/" not in team.reader.pages.get(f"/memory/{innocent}").text
    page = browse(team.auditor, f"/memory/{innocent}")
    page.get_by_role("link", name=f"View incident {number}").click()

    page.locator("#held").get_by_role("row", name=RULES[5]).get_by_role("button", name="Release").click()
    page.get_by_role("button", name="Release it").click()
    expect(page.get_by_text("The memory is released.")).to_be_visible()
    page.get_by_role("radio", name="Honest error").check()
    page.get_by_label("Leave them in use").check()
    page.get_by_role("button", name="Settle the incident").click()
    expect(page.get_by_text("A mistake, with no ill will.")).to_be_visible()

    page.locator("#descendants").get_by_role("checkbox", name=RULES[1]).check()
    page.locator("#descendants").get_by_role("button", name="Quarantine the ticked memories").click()
    expect(page.get_by_text(f"Follows from incident {number}.")).to_be_visible()
    assert statuses(team, bad, innocent, child) == ["retracted", "current", "quarantined"]


def test_settling_does_not_purge_a_descendant_that_came_after_the_page(team):
    incident = open_on(team, two_generations(team)[0])
    answer = {"finding": "injection", "descendants": "purge", "descendants_seen": 1}
    assert team.auditor.pages.post(f"/incidents/{incident['id']}/settle", answer).status_code == 422


def test_users_text_stays_text_in_the_picture_and_the_tables(team):
    markup = '"><img src=x>'
    cited = [evidence(f"{RULES[0]} {markup}", source_id=markup, speaker=markup)]
    bad = team.admit(WEB, f"{RULES[0]} {markup}", evidence=cited, pipeline=markup)
    shown_to(team, markup, bad)
    team.admit(APP, f"{RULES[1]} {markup}", task=markup)
    incident = open_on(team, bad, reason=markup)
    pages = [team.auditor.pages.get(f"/incidents/{incident['id']}").text]
    settle(team, incident, "poisoning", speaker=markup, note=markup)
    paths = [f"/incidents/{incident['id']}/report", "/incidents/settled", "/safeguards", "/writers/scout"]
    for page in pages + [team.auditor.pages.get(path).text for path in paths]:
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x>" not in page


def test_a_writers_record_holds_only_what_its_viewer_oversees(team):
    settle(team, open_on(team, two_generations(team)[0]), "injection")
    team.agent.propose(WEB, "By the way, it rains.")
    record = team.auditor.get("/writers/scout")
    assert (record["funnel"]["queued"], record["funnel"]["worth"], record["written"], record["overturned"]) == (
        3,
        1,
        3,
        1,
    )
    assert [source["source_id"] for source in record["sources"] if source["marked"]] == ["mail-9"]
    assert team.admin.get("/writers/scout") == record | {"sources": []}
    nearby = team.add("nia", auditor=[APP]).get("/writers/scout")
    assert (nearby["written"], nearby["overturns"], nearby["incidents"], len(nearby["lane_ids"])) == (1, [], [], 1)
