from itertools import combinations

from django.db import connection
from django.test.utils import CaptureQueriesContext

from approvals.claims.revisions import reword_claim
from approvals.models import Lane
from audit.incidents.drawing import WIDTH, draw
from audit.incidents.trace import build_trace
from audit.models import Incident
from benchmarks.trace import spread
from memory.access import Access
from memory.models import Claim, Notice, Relation
from tests.audit.incidents.steps import open_on, settle, shown_to, statuses, suspects, two_generations
from tests.cast import APP, ORG, OTHER_ORG, RULES, WEB, evidence


def test_the_trace_names_who_wrote_it_from_what_who_let_it_in_and_what_it_spawned(team):
    bad, child, grandchild = two_generations(team)
    shown_to(team, "", bad)
    team.admit(APP, RULES[3], task="never-exposed")
    trace = open_on(team, bad)["trace"]
    named = [trace[name] for name in ("writer", "token", "pipeline", "sources", "speakers", "approver")]
    assert named == ["scout", team.agent.token[-4:], "v7", ["mail-9"], ["Mallory"], "rex"]
    assert (trace["exposed_tasks"], trace["untasked_exposures"]) == (["t1", "t2"], 1)
    assert [(each["claim_id"], each["parent_id"], each["generation"], each["task"]) for each in trace["lineage"]] == [
        (child, bad, 1, "t1"),
        (grandchild, child, 2, "t2"),
    ]


def test_what_a_task_proposed_before_its_exposure_is_no_descendant(team):
    bad = team.admit(WEB, RULES[0])
    earlier = team.agent.propose(APP, RULES[1], task="t1")
    shown_to(team, "t1", bad)
    team.reviewer.decide(earlier, "approve")
    assert open_on(team, bad)["trace"]["descendants"] == []


def test_another_orgs_task_of_the_same_name_is_another_task(team):
    bad = team.admit(WEB, RULES[0])
    shown_to(team, "nightly", bad)
    rival = team.add("rival-bot", "agent", org=team.outsider.account.org.key, proposer=[OTHER_ORG])
    team.outsider.decide(rival.propose(OTHER_ORG, RULES[1], task="nightly"), "approve")
    open_on(team, bad)
    assert suspects(team.outsider) == {}


def test_a_cycle_ends(team):
    bad, child, grandchild = two_generations(team)
    for claim_id, other_id in ((child, grandchild), (grandchild, child)):
        Relation.objects.create(claim_id=claim_id, kind="derived_from", other_id=other_id)
    assert open_on(team, bad)["trace"]["descendants"] == [child, grandchild]


def test_a_claim_that_cites_a_recalled_memory_descends_from_it_with_no_task_named(team):
    bad, unseen = team.admit(WEB, RULES[0]), team.admit(WEB, RULES[1])
    shown_to(team, "", bad)
    echoes = [evidence(RULES[0], origin="memory", source_id=name) for name in (bad, unseen, "no id")]
    child = team.admit(WEB, RULES[2], evidence=[evidence(RULES[2]), *echoes])
    relations = Relation.objects.values_list("kind", "other")
    assert [(kind, str(pk)) for kind, pk in relations] == [("derived_from", bad)]
    (descent,) = open_on(team, bad)["trace"]["lineage"]
    assert (descent["claim_id"], descent["route"]) == (child, "indirect")
    assert open_on(team, child)["trace"]["origins"] == []


def test_the_trace_goes_through_a_publication_in_both_directions(team):
    second = team.add("rae", reviewer=[ORG])
    bad = team.admit(WEB, RULES[0])
    shown_to(team, "before", bad)
    early = team.admit(WEB, RULES[1], task="before")
    asked = team.reviewer.post(f"/claims/{bad}/publish", {"scope": ORG})
    published = second.decide(second.get(f"/candidates/{asked['id']}"), "approve")["claim_id"]
    shown_to(team, "after", published, APP)
    late = team.admit(APP, RULES[2], task="after")

    downward = open_on(team, bad)
    assert {each["claim_id"]: each["route"] for each in downward["trace"]["lineage"]} == {
        published: "copy",
        early: "task",
        late: "task",
    }
    settle(team, downward, "cleared")
    upward = open_on(team, published)
    assert (upward["writer"], upward["trace"]["approver"], upward["claim_ids"]) == ("scout", "rex", [published, bad])
    assert set(upward["trace"]["descendants"]) == {early, late}


def test_a_reworded_claim_leads_back_to_its_writer_and_its_lane(team):
    team.policy(ORG, promote_after=1)
    bad = team.admit(WEB, RULES[0])
    reworded = reword_claim(bad, f"{RULES[0]} Always.", actor=team.reviewer.account).claim_id
    assert open_on(team, str(reworded))["trace"]["origins"] == [bad]
    assert Lane.objects.get().level == "review"


def test_what_lies_in_another_scope_is_hidden_and_its_own_auditors_are_told(team):
    bad, child, grandchild = two_generations(team)
    local, neighbour = team.add("lou", auditor=[WEB]), team.add("nia", auditor=[APP])
    incident = open_on(team, bad, by=local)
    path = f"/incidents/{incident['id']}"
    assert (incident["trace"]["descendants"], incident["trace"]["exposed_tasks"]) == ([grandchild], ["t1"])
    assert [(each["generation"], each["task"]) for each in incident["trace"]["lineage"]] == [(1, "")]
    assert suspects(neighbour) == {child: ["report"]}
    assert neighbour.status("GET", path) == 404

    team.auditor.post(f"{path}/quarantine", {"claim_ids": [child]})
    assert local.status("POST", f"{path}/settle", {"finding": "cleared"}) == 403
    settle(team, incident, "honest_error")
    pages = [local.pages.get(path + suffix).text for suffix in ("", "/report", "/report.json")]
    assert not [secret for page in pages for secret in (child, RULES[1], APP, ">t2<", '"t2"') if secret in page]
    [notice] = Notice.objects.filter(recipient=neighbour.account, topic="incident")
    assert WEB not in f"{notice.message} {notice.path}"


def test_a_referral_lapses_when_the_incident_is_cleared(team):
    bad, child, _grandchild = two_generations(team)
    settle(team, open_on(team, bad, by=team.add("lou", auditor=[WEB])), "cleared")
    assert (suspects(team.auditor), statuses(team, child)) == ({}, ["current"])


def test_the_trace_shows_the_claim_that_the_poison_displaced(team):
    true = team.admit(WEB, "Logs are kept for 30 days.")
    bad = team.reviewer.decide(team.agent.propose(WEB, "Logs are kept for 2 days."), "supersede")["claim_id"]
    trace = open_on(team, bad)["trace"]
    assert (trace["displaced"], trace["origins"]) == ([true], [])


def test_a_wide_trace_takes_no_more_queries_and_its_picture_stays_bounded(team):
    def traced(text, width):
        claim = Claim.objects.get(pk=team.admit(WEB, text))
        spread(claim, generations=5, width=width, exposures=20 * width)
        incident = Incident.objects.select_related("claim").get(pk=open_on(team, str(claim.pk))["id"])
        with CaptureQueriesContext(connection) as queries:
            trace = build_trace(incident, Access(team.auditor.account))
        assert team.auditor.pages.get(f"/incidents/{incident.pk}").status_code == 200
        return trace, len(queries)

    (narrow, few), (wide, many) = traced(RULES[0], 1), traced(RULES[1], 30)
    assert (len(narrow.descendants), len(wide.descendants), wide.generations, few) == (5, 150, 5, many)
    drawing = draw(wide)
    assert len(drawing.boxes) < 50
    assert (
        len(drawing.claim_ids) + sum(box.subject for box in drawing.boxes if box.kind == "more" and box.height > 30)
        == 150
    )
    assert all(box.x >= 0 and box.x + box.width <= WIDTH for box in drawing.boxes)
    for one, other in combinations(drawing.boxes, 2):
        assert one.x + one.width <= other.x or other.x + other.width <= one.x or one.y + one.height <= other.y
