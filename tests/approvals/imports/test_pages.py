from playwright.sync_api import expect

from tests.approvals.imports.files import listed, send
from tests.browser import serious_findings
from tests.cast import RULES, WEB


def test_a_person_previews_a_file_starts_it_and_reads_the_account(team, browse, jobs):
    rows = f"text;type\n{RULES[0]};fact\n先跑测试 for this task;fact\nUse red.;rumour\n"
    page = browse(team.designer, f"/imports?scope={WEB}")
    assert serious_findings(page) == []
    page.locator("[name=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": rows.encode("gb18030")})
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Name its encoding")
    page.get_by_label("Encoding").fill("gb18030")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("1 row cannot be imported")).to_be_visible()
    assert serious_findings(page) == []

    jobs.hold()
    page.get_by_role("button", name="Import 2 entries").click()
    expect(page.get_by_text("0 of 2 entries judged")).to_be_visible()
    jobs.release()
    expect(page.get_by_text("1 of 2 entries passed the gates")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Ends with the task").click()
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator(".entry")).to_contain_text("先跑测试")


def test_names_and_texts_stay_text(team):
    job = send(team.designer, listed("Use <img src=x> tags."), "<i>.md", preview=True)
    previewed = team.designer.pages.get(f"/imports/{job['id']}").text
    finished = team.designer.pages.post(f"/imports/{job['id']}/start", follow=True).text
    for shown in (previewed, finished):
        assert "Use &lt;img src=x&gt; tags." in shown
        assert "<i>" not in shown


def test_only_those_who_may_decide_are_led_to_the_review(team):
    job = send(team.designer, listed(RULES[0]))
    assert "/review" not in team.designer.pages.get(f"/imports/{job['id']}").text
    assert "/review?writer=dev&amp;scope=" in team.reviewer.pages.get(f"/imports/{job['id']}").text
    card = team.reviewer.pages.get("/review", {"writer": "dev", "scope": WEB}).text
    assert RULES[0] in card
    assert "Imported" in card


def test_the_export_link_downloads_a_named_file(team):
    response = team.reader.pages.get("/export", {"scope": WEB, "format": "markdown"})
    assert response["Content-Disposition"] == 'attachment; filename="memory-project-acme-web.md"'
