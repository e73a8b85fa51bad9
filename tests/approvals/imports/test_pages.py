from playwright.sync_api import expect

from tests.approvals.imports.files import Read, listed, send
from tests.browser import serious_findings
from tests.cast import RULES, USERS, WEB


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
    page.get_by_role("button", name="Import 2 candidates").click()
    expect(page.get_by_text("0 of 2 candidates checked")).to_be_visible()
    jobs.release()
    expect(page.get_by_text("1 of 2 candidates passed the gates")).to_be_visible()
    assert serious_findings(page) == []
    page.get_by_role("link", name="Only matters for this task").click()
    expect(page.locator(".entry")).to_have_count(1)
    expect(page.locator(".entry")).to_contain_text("先跑测试")


def test_a_person_answers_the_question_about_a_column_and_follows_the_review(team, browse):
    importer = team.add("ida", proposer=[WEB, USERS])
    rows = f"Advice,Customer,Since\n{RULES[0]},ana,03/04/2026\n{RULES[1]},,\n"
    page = browse(importer, f"/imports?scope={WEB}")
    page.locator("[name=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": rows.encode()})
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("“Customer” may name people")).to_be_visible()
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    assert serious_findings(page) == []
    choices = {"Advice": "text", "Customer": "user", "Since": "valid_from", "Date order": "dmy"}
    for label, choice in choices.items():
        page.get_by_label(label).select_option(choice)
    page.get_by_role("button", name="Read the file this way").click()
    expect(page.get_by_text("1 candidate goes to a person's own scope")).to_be_visible()
    page.get_by_role("button", name="Import 2 candidates").click()
    expect(page.get_by_text("0 of 2 reviewed")).to_be_visible()

    team.reviewer.decide(team.reviewer.all("/candidates", outcome="queued")[0], "approve")
    expect(page.get_by_text("1 of 2 reviewed")).to_be_visible(timeout=15_000)
    expect(page.locator(".entry").first).to_contain_text("Approved")


def test_a_change_of_columns_is_previewed_before_it_is_imported(team):
    job = send(team.designer, f"text,Since\n{RULES[0]},2026-01-01\n", "a.csv", preview=True)
    form = {"column0": "text", "column1": "valid_from", "start": "true"}
    shown = team.designer.pages.post(f"/imports/{job['id']}/columns", form, follow=True).context["job"]
    assert shown.state == "preview"
    assert team.designer.pages.post(f"/imports/{shown.pk}/columns", form, follow=True).context["job"].state == "done"


def test_the_template_imports_as_it_is(team):
    read = Read("a.csv", team.designer.pages.get("/imports/template").content)
    assert (read.users, read.problems, read.questions) == (["", "ana"], {}, [])


def test_the_page_says_what_an_export_leaves_out(team):
    team.admit(WEB, RULES[0], valid_from="2001-01-01T00:00:00Z", valid_until="2002-01-01T00:00:00Z")
    assert "Expired (1)" in team.reader.pages.get("/export/contents", {"scope": WEB}).text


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
