from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from audit.erasure.tasks import erase_expired_evidence
from audit.ledger.verifying import find_first_fault
from memory.models import Event, IndexEntry
from memory.search import sqlite
from tests.audit.erasure.traces import traces_of
from tests.cast import ANA, APP, ORG, RULES, WEB, at_once, evidence

SECRET = "The quillwort supplier is paid within 30 days."


def forget(member, claim_id):
    return member.post(f"/claims/{claim_id}/forget")


def test_no_table_and_no_file_keeps_a_forgotten_text(team):
    said = evidence(f"About Quillwort. {SECRET} Thanks!", quote=SECRET)
    about = {"entities": ["Quillwort"], "mechanism": "Quillwort asked.", "metadata": {"of": "quillwort"}}
    team.agent.propose(WEB, SECRET, grade="behavioral")  # parked, and then joined
    team.agent.propose(WEB, SECRET, evidence=[evidence("Nothing of the kind.", quote="quillwort, misquoted")])
    candidate = team.agent.propose(WEB, SECRET, evidence=[said], subject="quillwort", **about)
    team.agent.propose(WEB, f"Really, {SECRET}")  # a repeat of the waiting candidate
    claim_id = team.reviewer.decide(candidate, "approve", reason="I asked quillwort.")["claim_id"]
    assert team.agent.propose(WEB, f"Please: {SECRET}")["outcome"] == "duplicate"
    assert team.agent.propose(WEB, RULES[0], evidence=[evidence(SECRET, origin="memory")])["reason"] == "echo"
    team.reader.post(f"/claims/{claim_id}/report", {"reason": "Quillwort went bust."})
    team.agent.recall(WEB, SECRET, task="t-1")
    local = team.add("lou", reviewer=[WEB])
    copy_id = team.reviewer.decide(local.post(f"/claims/{claim_id}/publish", {"scope": ORG}), "approve")["claim_id"]
    assert team.agent.propose(APP, SECRET)["claim_id"] == copy_id
    kept = team.admit(WEB, RULES[1])
    term = IndexEntry.objects.get(item_id=claim_id).terms.split()[0]
    vector = IndexEntry.objects.get(item_id=claim_id).vector.tobytes()
    assert len(traces_of("quillwort")) >= 6

    assert forget(team.add("local-admin", admin=[WEB]), claim_id)["text"] is None

    assert traces_of("quillwort") == []
    assert traces_of(term[2:]) == []  # FTS5 leaves out a prefix that the term before has too
    assert vector not in [entry.vector.tobytes() for entry in IndexEntry.objects.all()]
    assert not sqlite._matrices
    assert team.reviewer.claim(copy_id)["status"] == "forgotten"
    assert team.agent.recall(WEB, SECRET) == [kept]
    named = Event.objects.filter(action="claim.forgotten").values_list("claim_id", flat=True)
    assert sorted(map(str, named)) == sorted([claim_id, copy_id])
    assert find_first_fault() is None


def test_an_agent_cannot_bring_it_back_from_the_old_log_and_the_owner_can(team):
    assert team.owner
    forget(team.owner, team.admit(ANA, SECRET))
    for wording in (SECRET, SECRET.upper(), SECRET.replace(" ", "  ").rstrip(".")):
        again = team.agent.propose(ANA, wording)
        assert (again["outcome"], again["reason"], again["text"]) == ("rejected", "barred", None)
    assert traces_of("quillwort") == []
    assert team.owner.propose(ANA, SECRET, evidence=[])["outcome"] == "written"


@pytest.mark.parametrize("recorded", [True, False], ids=["one recorded piece", "sent with each proposal"])
def test_who_quotes_the_passage_loses_it_and_who_quotes_another_part_keeps_theirs(team, recorded):
    message = evidence(f"好的。{SECRET} {RULES[0]}", source_id="chat-1#1")
    source = {"id": team.recorder.post("/evidence", message | {"scope": WEB})["id"]} if recorded else message
    claim_id = team.admit(WEB, SECRET, evidence=[source | {"quote": SECRET}])
    same = team.admit(WEB, "Vendors get their money promptly.", evidence=[source | {"quote": "is paid within 30 days"}])
    apart = team.admit(WEB, RULES[0], evidence=[source | {"quote": RULES[0]}])
    waiting = team.agent.propose(WEB, "Bills name the buyer.", evidence=[source | {"quote": "legal name of the buyer"}])

    preview = team.admin.get(f"/claims/{claim_id}/forget")
    assert preview["lose_support"] == [{"id": same, "scope": WEB, "text": None}]
    forget(team.admin, claim_id)

    assert traces_of("quillwort") == []
    assert team.reviewer.claim(same)["support"] == "unavailable"
    assert [each["quote"] for each in team.reviewer.claim(apart)["evidence"]] == [RULES[0]]
    assert team.agent.recall(WEB, RULES[0]) == [apart]
    assert team.reviewer.decide(team.reviewer.get(f"/candidates/{waiting['id']}"), "approve")["outcome"] == "written"


def test_an_owner_takes_their_words_out_of_a_projects_evidence_and_breaks_nothing_there(team):
    assert team.owner
    message = evidence(f"{RULES[0]} And I cannot stand quillwort tea.", source_id="chat-2#1")
    shared = team.admit(WEB, RULES[0], evidence=[message | {"quote": RULES[0]}])
    mine = {"type": "preference", "subject": "ana", "evidence": [message | {"quote": "I cannot stand quillwort tea."}]}
    forget(team.owner, team.admit(WEB, "Ana dislikes quillwort tea.", **mine))
    assert traces_of("quillwort") == []
    assert team.agent.recall(WEB, RULES[0]) == [shared]


def test_another_scopes_own_memory_of_the_same_words_is_left_alone(team):
    said = evidence(RULES[0])
    here, there = (team.admit(scope, RULES[0], evidence=[said]) for scope in (WEB, APP))
    forget(team.admin, here)
    assert team.agent.recall(APP, RULES[0]) == [there]


def test_another_candidates_checks_stop_quoting_it(team):
    claim_id = team.admit(WEB, "The warehouse holds 73914 pallets.")
    rival = team.agent.propose(WEB, "The warehouse holds 11111 pallets.")
    assert "73914" in rival["message"]
    forget(team.admin, claim_id)
    assert "73914" not in str(team.reviewer.get(f"/candidates/{rival['id']}"))
    assert team.reviewer.try_to_decide(rival, "supersede").status_code == 409


def test_forgetting_one_side_of_an_open_conflict_serves_the_other(team):
    old = team.admit(WEB, SECRET)
    new = team.reviewer.decide(team.agent.propose(WEB, SECRET.replace("30", "60")), "undecided")["claim_id"]
    forget(team.admin, old)
    assert team.agent.recall(WEB, SECRET) == [new]
    assert find_first_fault() is None


def test_a_version_takes_its_earlier_wordings_along_but_not_its_correction(team):
    ana = team.owner
    first = ana.propose(ANA, "I grow quillwort.", evidence=[])["claim_id"]
    second = ana.post(f"/claims/{first}/correct", {"text": "I grow spleenwort."})["claim_id"]
    third = ana.post(f"/claims/{second}/correct", {"text": "I grow ferns."})["claim_id"]
    assert [each["text"] for each in ana.get(f"/claims/{second}/forget")["claims"]] == [
        "I grow quillwort.",
        "I grow spleenwort.",
    ]
    forget(ana, second)
    assert traces_of("quillwort") == traces_of("spleenwort") == []
    assert ana.recall(ANA, "grow") == [third]


@pytest.mark.parametrize("fields", [{}, {"grade": "inferential"}, {"grade": "behavioral"}], ids=str)
def test_a_candidate_is_forgotten_and_leaves_the_queue(team, fields):
    candidate = team.agent.propose(WEB, SECRET, **fields)
    gone = team.admin.post(f"/candidates/{candidate['id']}/forget")
    assert (gone["text"], gone["outcome"], gone["message"]) == (None, "rejected", "The candidate was forgotten.")
    assert traces_of("quillwort") == []
    assert team.reviewer.try_to_decide(gone, "approve").status_code == 409
    assert team.agent.propose(WEB, SECRET)["reason"] == "barred"


def test_forgetting_a_sighting_or_a_request_to_publish_spares_the_claim(team):
    claim_id = team.admit(WEB, RULES[0])
    for candidate in (
        team.agent.propose(WEB, RULES[0]),
        team.reviewer.post(f"/claims/{claim_id}/publish", {"scope": ORG}),
    ):
        team.admin.post(f"/candidates/{candidate['id']}/forget")
    assert team.agent.recall(WEB, RULES[0]) == [claim_id]
    assert team.agent.propose(WEB, RULES[0])["outcome"] == "duplicate"


def test_a_repeat_that_is_still_pending_is_erased_too(team, jobs):
    claim_id = team.admit(ORG, SECRET)
    jobs.hold()
    assert team.agent.propose(WEB, SECRET)["outcome"] == "pending"
    forget(team.admin, claim_id)
    jobs.release()
    assert traces_of("quillwort") == []


def test_forgetting_twice_at_once_beside_a_repeat_records_it_once(team):
    claim_id, admin, agent = team.admit(WEB, SECRET), team.admin, team.agent
    at_once(lambda: forget(admin, claim_id), lambda: forget(admin, claim_id), lambda: agent.propose(WEB, SECRET))
    assert Event.objects.filter(action="claim.forgotten").count() == 1
    assert [place for place in traces_of("quillwort") if place in connection.introspection.table_names()] == []


def test_deleted_evidence_takes_the_support_of_published_copies_too(team):
    claim_id = team.admit(WEB, RULES[0], evidence=[evidence(f"Quillwort says: {RULES[0]}"), evidence(RULES[0])])
    local = team.add("lou", reviewer=[WEB])
    copy_id = team.reviewer.decide(local.post(f"/claims/{claim_id}/publish", {"scope": ORG}), "approve")["claim_id"]
    revision = team.agent.post("/recall", {"scope": ORG, "query": "x"})["scopes"][0]["revision"]
    team.admin.ok("DELETE", f"/evidence/{team.reviewer.claim(claim_id)['evidence'][0]['id']}")
    assert [team.reviewer.claim(each)["support"] for each in (claim_id, copy_id)] == ["partial", "partial"]
    assert traces_of("quillwort") == []
    after = team.agent.post("/recall", {"scope": ORG, "query": RULES[0]})
    assert (after["memories"], after["scopes"][0]["revision"] > revision) == ([], True)


def test_evidence_stops_supporting_when_it_expires_and_is_erased_later(team):
    end = timezone.now() + timedelta(days=1)
    claim_id = team.admit(WEB, RULES[0], evidence=[evidence(f"Quillwort: {RULES[0]}", expires_at=end.isoformat())])
    erase_expired_evidence()
    with time_machine.travel(end - timedelta(microseconds=1), tick=False):
        assert team.agent.recall(WEB, RULES[0]) == [claim_id]
    with time_machine.travel(end, tick=False):
        assert team.agent.recall(WEB, RULES[0]) == []
        assert team.reviewer.claim(claim_id)["evidence"][0]["quote"] is None
        erase_expired_evidence()
    assert traces_of("quillwort") == []


def test_a_rewording_that_took_a_second_person_takes_its_earlier_wording_along(team):
    first = team.admit(ORG, SECRET)
    asked = team.add("lou", reviewer=[ORG]).post(f"/claims/{first}/reword", {"text": "Vendors are paid promptly."})
    forget(team.admin, team.reviewer.decide(asked, "supersede")["claim_id"])
    assert traces_of("quillwort") == []


@pytest.mark.parametrize("home", [ORG, ANA])
def test_an_echo_goes_too_in_a_project_that_was_served_the_claim(team, home):
    claim_id = team.admit(home, SECRET)
    team.agent.propose(WEB, RULES[0], evidence=[evidence(SECRET, origin="memory")])
    forget(team.admin, claim_id)
    assert traces_of("quillwort") == []


def test_a_forgotten_candidates_text_goes_from_other_evidence_and_notes(team):
    candidate = team.agent.propose(WEB, SECRET)
    other = team.agent.propose(WEB, RULES[0], evidence=[evidence(f"{SECRET} {RULES[0]}", quote=RULES[0])])
    kept = team.reviewer.decide(other, "approve", reason=f"Unlike: {SECRET}")["claim_id"]
    team.admin.post(f"/candidates/{candidate['id']}/forget")
    assert traces_of("quillwort") == []
    assert team.agent.recall(WEB, RULES[0]) == [kept]
