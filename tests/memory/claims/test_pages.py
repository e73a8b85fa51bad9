from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from tests.audit.erasure.traces import traces_of
from tests.browser import serious_findings
from tests.cast import ANA, APP, ORG, RULES, WEB, evidence


def listed(member, **query):
    return [claim.shown_text for claim in member.pages.get("/memory", query).context["page"].items]


def test_memory_is_searched_filtered_and_seen_as_it_was(team):
    old, new = "Logs are kept for 30 days.", "Logs are kept for 90 days."
    old_id = team.admit(WEB, old)
    before = timezone.now().astimezone(ZoneInfo("Asia/Shanghai")).replace(tzinfo=None).isoformat()
    team.reviewer.decide(team.agent.propose(WEB, new), "supersede")
    team.admit(APP, RULES[0], type="fact")
    rex = team.reviewer
    rex.pages.cookies["zone"] = "Asia/Shanghai"
    assert listed(rex) == [RULES[0], new]
    assert listed(rex, q="LOGS kept", past="true") == [new, old]
    assert listed(rex, type="fact") == listed(rex, scope=APP) == [RULES[0]]
    assert listed(rex, known_at=before, valid_at=before) == listed(rex, status="superseded") == [old]
    assert listed(team.reader, past="true") == [new, old]
    team.reviewer.post(f"/claims/{old_id}/retract", {"reason": "Never so."})
    assert listed(team.reader, past="true") == [new, None]
    assert listed(team.reader, past="true", q="30") == []
    assert "Nothing matches" in rex.pages.get("/memory", {"q": "absent"}).text
    assert "Nothing is remembered here yet" in team.outsider.pages.get("/memory").text
    assert rex.pages.get("/memory", {"known_at": "yesterday"}).status_code == 422


def test_lists_take_no_more_queries_as_they_grow(team):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in ("/memory", "/memory?view=map", "/my-memory"):
                assert team.owner.pages.get(path).status_code == 200
        return len(made)

    def add(text):
        team.admit(ANA, f"{text} 1", entities=["rules"])
        team.agent.propose(ANA, f"{text} 2")

    assert team.owner.pages
    add(RULES[0])
    few = queries()
    for text in RULES[1:4]:
        add(text)
    assert queries() == few


def test_a_reader_sees_the_quote_and_a_reviewer_its_source_and_audience(team):
    said = evidence(f"Offrecord remark. {RULES[0]}", quote=RULES[0], source_id="hiddensource")
    claim_id = team.admit(WEB, RULES[0], evidence=[said], entities=["hiddenentity"], mechanism="Hiddenreason.")
    team.agent.recall(WEB, RULES[0], task="hiddentask")
    private = ("Offrecord", "hiddentask")
    reader, reviewer = (member.pages.get(f"/memory/{claim_id}").text for member in (team.reader, team.reviewer))
    assert (RULES[0] in reader, [word for word in private if word in reader]) == (True, [])
    assert all(word in reviewer for word in (*private, f"<mark>{RULES[0]}</mark>"))

    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "Hiddennote."})
    reader = team.reader.pages.get(f"/memory/{claim_id}").text
    assert "This memory was withdrawn." in reader
    assert [
        word for word in (RULES[0], "hiddensource", "hiddenentity", "Hiddenreason", "Hiddennote") if word in reader
    ] == []
    told = [member.get(f"/claims/{claim_id}/history") for member in (team.reader, team.reviewer)]
    assert [(each["timeline"][0]["actor"], each["timeline"][0]["note"]) for each in told] == [
        (None, ""),
        ("rex", "Hiddennote."),
    ]
    assert (told[0]["shown_to"], told[1]["shown_to"]["tasks"]) == (None, 1)


def test_the_claim_page_says_why_it_is_not_served(team):
    in_conflict = team.admit(WEB, "Logs are kept for 30 days.")
    team.reviewer.decide(team.agent.propose(WEB, "Logs are kept for 90 days."), "undecided")
    forgotten, bare, replaced = (team.admit(WEB, text) for text in RULES[:3])
    team.admin.post(f"/claims/{forgotten}/forget")
    team.admin.ok("DELETE", f"/evidence/{team.reviewer.claim(bare)['evidence'][0]['id']}")
    team.reviewer.post(f"/claims/{replaced}/lower", {"confidence": 0.5})
    reasons = {
        in_conflict: "contradicts another.",
        forgotten: "was forgotten on",
        bare: "All of the evidence",
        replaced: "another took its place",
        team.admit(WEB, RULES[3], valid_from=(timezone.now() + timedelta(days=1)).isoformat()): "holds only from",
        team.agent.propose(WEB, RULES[4], grade="inferential")["claim_id"]: "is only a guess",
    }
    for claim_id, reason in reasons.items():
        assert reason in team.reviewer.pages.get(f"/memory/{claim_id}").text
    looked_back = team.reviewer.pages.get(f"/memory/{bare}", {"known_at": "2020-01-01T00:00"})
    assert "did not have this memory yet" in looked_back.text


def test_the_map_joins_by_entity_source_and_relation_and_never_by_wording(team):
    def cited(text):
        return {"evidence": [evidence(text, source_id="meeting-7")]}

    by_entity = [team.admit(WEB, RULES[0], entities=["<b>Billing"]), team.admit(WEB, RULES[1], entities=["<b>billing"])]
    by_source = [team.admit(WEB, text, **cited(text)) for text in RULES[2:4]]
    old = team.admit(WEB, "Logs are kept for 30 days.")
    new = team.reviewer.decide(team.agent.propose(WEB, "Logs are kept for 90 days."), "coexist")["claim_id"]
    team.admit(WEB, f"{RULES[0]} And the seller.")
    team.admit(APP, RULES[4], entities=["<b>billing"])

    seen = team.reader.get("/knowledge-map")
    hubs = [(hub["name"], hub["claim_ids"]) for hub in seen["hubs"]]
    assert hubs == [("<b>Billing", by_entity), ("meeting-7", by_source)]
    assert seen["relations"] == [{"claim_id": new, "kind": "coexists_with", "other_id": old}]
    drawn = team.reviewer.pages.get("/memory", {"view": "map", "scope": WEB})
    assert ([len(each.claims) for each in drawn.context["drawings"]], drawn.context["alone"]) == ([2, 2, 2], 1)
    assert ("meeting-7" in drawn.text, "<b>Billing" in drawn.text) == (True, False)


def test_an_owner_adds_memories_and_settles_what_clashes(team):
    ana = team.owner

    def add(text):
        return ana.pages.post("/my-memory/add", {"scope": ANA, "type": "fact", "text": text}, follow=True)

    assert "Remembered." in add("I have 2 cats.").text
    assert add("I have 2 cats.").status_code == 422
    ((clash, _choices),) = add("I have 3 cats.").context["proposals"]
    ana.pages.post(f"/my-memory/proposals/{clash.pk}", {"action": "supersede", "version": clash.version})
    unwanted = team.agent.propose(ANA, RULES[0])
    page = ana.pages.post(f"/my-memory/proposals/{unwanted['id']}", {"action": "reject", "version": 1}, follow=True)
    assert ([claim.text for claim in page.context["page"].items], page.context["proposals"]) == (["I have 3 cats."], [])


def test_an_owner_corrects_and_forgets_a_memory_in_the_browser(team, browse):
    assert team.owner
    team.admit(ANA, "Ana is allergic to quillwort tea.")
    team.agent.propose(ANA, "Ana cycles to work.")
    page = browse(team.owner, "/my-memory")
    assert serious_findings(page) == []
    memories = page.get_by_role("region", name="Memories")

    memories.get_by_role("button", name="Correct").click()
    page.get_by_label("The memory was wrong all along").check()
    page.get_by_role("button", name="Save correction").click()
    expect(page.get_by_role("dialog")).to_contain_text("has these words already")
    page.get_by_role("dialog").get_by_label("What agents should know").fill("I am allergic to quillwort pollen.")
    page.get_by_role("button", name="Save correction").click()
    memories.get_by_role("link", name="I am allergic to quillwort pollen.").click()
    expect(page.get_by_role("heading", name="In use")).to_be_visible()
    assert serious_findings(page) == []

    page.get_by_role("link", name="Forget", exact=True).click()
    expect(page.get_by_role("region", name="What is erased")).to_contain_text("quillwort tea")
    page.get_by_role("button", name="Forget for good").click()
    expect(page.get_by_text("Nothing is remembered about you")).to_be_visible()
    assert traces_of("quillwort") == []

    page.get_by_role("button", name="Remember it").click()
    expect(memories).to_contain_text("Ana cycles to work.")


def test_an_owner_can_forget_a_rejected_proposal_from_its_card(team):
    assert team.owner
    pk = team.agent.propose(ANA, "By the way, it rains.")["id"]
    link = f"/memory/candidates/{pk}/forget"
    assert [link in member.pages.get(f"/review/{pk}").text for member in (team.owner, team.reviewer)] == [True, False]


def test_a_designer_presets_a_memory_in_the_browser(team, browse):
    page = browse(team.designer, "/preset")
    assert serious_findings(page) == []
    words = page.get_by_label("What agents should know")
    words.fill("For this task, use tabs.")
    page.get_by_role("button", name="Remember").click()
    expect(page.get_by_text("It says “for this task”.")).to_be_visible()

    words.fill(RULES[0])
    page.get_by_role("button", name="Remember").click()
    expect(page.get_by_role("heading", name=RULES[0])).to_be_visible()
    assert [(each["scope"], each["authority"]) for each in team.designer.all("/claims")] == [(APP, "designer")]


def test_a_preset_for_the_whole_org_waits_for_a_reviewer(team):
    sent = team.designer.pages.post("/preset", {"scope": ORG, "type": "fact", "text": RULES[0]}, follow=True)
    assert "Waiting for a reviewer." in sent.text
    assert [each["outcome"] for each in team.reviewer.all("/candidates")] == ["queued"]
