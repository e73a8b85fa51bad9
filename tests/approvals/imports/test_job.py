import json
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from approvals.imports import feeding, preparing
from approvals.imports.readers import limits
from approvals.imports.tasks import advance_imports
from approvals.intake import submission
from approvals.judging.worker import judge_next_batch
from approvals.models import Candidate, Import, ImportBatch
from memory.models import Event, Token
from tests.approvals.imports.files import again, listed, send
from tests.cast import ANA, BO, ORG, RULES, WEB, at_once

SECRET = "Tr0ub4dor-staging-77"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(preparing, "BATCH_SIZE", 2)


def stored_rows(prefix=""):
    with connection.cursor() as cursor:
        tables = [table for table in connection.introspection.table_names() if table.startswith(prefix)]
        for table in tables:
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            yield from map(str, cursor.fetchall())


def mem0(**memories):
    return json.dumps([{"memory": text, "user_id": user} for user, text in memories.items()])


def test_every_entry_is_accounted_for(team):
    team.admit(WEB, "Logs are kept 30 days.")
    rows = [RULES[0], RULES[0], "Logs are kept 90 days.", "Use red for this task.", f"The password is {SECRET}."]
    job = send(team.agent, "\n".join(["text;type;source", *rows, "Use blue.;rumour;me"]), "rules.csv")

    assert (job["state"], job["entries"]) == ("done", 5)
    assert job["outcomes"] == {"queued": 1, "duplicate": 1, "conflict": 1, "rejected": 2}
    assert job["reasons"] == {"temporary": 1, "secret": 1}
    assert [row["line"] for row in job["bad_rows"]] == [7]
    assert job["ignored_fields"] == ["source"]
    entries = team.agent.all(f"/imports/{job['id']}/entries", limit=2)
    assert [(entry["line"], entry["outcome"]) for entry in entries] == [
        (2, "queued"), (3, "duplicate"), (4, "conflict"), (5, "rejected"), (6, "rejected"), (7, None),
    ]  # fmt: skip
    assert [entry["line"] for entry in team.agent.all(f"/imports/{job['id']}/entries", outcome="stopped")] == [5, 6]


def test_a_decision_leaves_the_account_as_the_gates_gave_it(team):
    job = send(team.agent, listed(*RULES[:2]))
    team.reviewer.decide(team.reviewer.all("/candidates", outcome="queued")[0], "approve")
    job = again(team.agent, job)
    assert (job["outcomes"], job["waiting"], job["approved"], job["declined"]) == ({"queued": 2}, 1, 1, 0)


@pytest.mark.parametrize(("role", "scope"), [("designer", WEB), ("owner", ANA)])
def test_whoever_imports_each_entry_meets_a_reviewer(team, role, scope):
    assert send(getattr(team, role), listed(RULES[0]), scope=scope)["outcomes"] == {"queued": 1}
    assert Candidate.objects.values_list("entrance", "authority").get() == ("import", "agent")


def test_importing_again_queues_nothing_twice_and_revives_nothing(team):
    send(team.agent, listed(*RULES[:3]))
    approved, rejected, _waiting = team.reviewer.all("/candidates", outcome="queued")
    team.reviewer.decide(approved, "approve")
    team.reviewer.decide(rejected, "reject")
    job = send(team.agent, listed(RULES[3], *RULES[:3]))
    assert (job["outcomes"], job["reasons"]) == ({"queued": 1, "duplicate": 2, "rejected": 1}, {"barred": 1})


def test_a_memory_with_a_user_goes_to_that_persons_scope(team):
    send(team.agent, mem0(ana=RULES[0], bo=RULES[1]), "mem0.json")
    assert set(Candidate.objects.values_list("scope__key", "subject")) == {(ANA, "ana"), (BO, "bo")}


def test_without_the_right_a_persons_memory_is_reported_and_stays_out_of_the_project(team):
    job = send(team.proposer, mem0(ana=RULES[0]), "mem0.json")
    assert "may not propose" in job["bad_rows"][0]["message"]
    assert not Candidate.objects.exists()


def test_an_owner_imports_one_users_memories_under_any_name_but_not_two(team):
    assert send(team.owner, mem0(default=RULES[0]), "mem0.json", ANA)["outcomes"] == {"queued": 1}
    both = team.owner.call("POST", "/imports", mem0(ana=RULES[1], bo=RULES[2]).encode(), scope=ANA, filename="a.json")
    assert (both.status_code, Import.objects.count()) == (422, 1)


def test_an_import_of_peoples_memories_is_hidden_from_a_projects_reviewer(team):
    shared, personal = send(team.agent, listed(RULES[0])), send(team.agent, mem0(ana=RULES[1]), "mem0.json")
    assert [job["id"] for job in team.add("pia", reviewer=[WEB]).all("/imports")] == [shared["id"]]
    assert [job["id"] for job in team.reviewer.all("/imports", scope=ORG)] == [personal["id"], shared["id"]]


def test_dates_are_read_in_the_orgs_zone_and_the_named_order(team):
    team.policy(ORG, time_zone="Asia/Shanghai")
    send(team.agent, f"text,valid_from\n{RULES[0]},03/04/2026", "a.csv", date_order="dmy")
    assert Candidate.objects.get().valid_from.isoformat() == "2026-04-02T16:00:00+00:00"


def test_a_preview_proposes_nothing_until_it_is_started(team):
    job = send(team.agent, listed(RULES[0], f"The password is {SECRET}."), preview=True)
    assert (job["state"], job["entries"], job["preview"][0]["text"]) == ("preview", 2, RULES[0])
    assert SECRET not in str(job)
    assert not Candidate.objects.exists()
    assert team.agent.post(f"/imports/{job['id']}/start")["state"] == "done"
    assert team.agent.status("POST", f"/imports/{job['id']}/start") == 409


def test_no_secret_is_stored_and_no_row_about_an_import_holds_its_text(team):
    content = f"text,type\nThe password is {SECRET}.,fact\n{RULES[0]},fact\n{RULES[1]},{RULES[2]}\n"
    job = send(team.agent, content, "a.csv", preview=True)
    assert not [row for row in stored_rows() if SECRET in row or RULES[0] in row]
    team.agent.post(f"/imports/{job['id']}/start")
    assert not [row for row in stored_rows() if SECRET in row]
    assert not [row for row in stored_rows("approvals_import") for text in RULES[:3] if text in row]
    assert not ImportBatch.objects.exists()


def test_forgetting_an_imported_candidate_leaves_none_of_its_text(team):
    job = send(team.agent, b"# Rules\n\n" + listed(*RULES[:2]))
    first = team.agent.all(f"/imports/{job['id']}/entries")[0]
    team.admin.post(f"/candidates/{first['candidate_id']}/forget")
    assert not [row for row in stored_rows() if RULES[0] in row]
    assert [entry["text"] for entry in team.agent.all(f"/imports/{job['id']}/entries")] == [None, RULES[1]]
    assert send(team.agent, listed(RULES[0]))["reasons"] == {"barred": 1}


def test_a_preview_that_is_discarded_or_abandoned_leaves_nothing(team):
    discarded, abandoned = (send(team.agent, listed(RULES[0]), preview=True) for _ in range(2))
    team.agent.post(f"/imports/{discarded['id']}/stop")
    advance_imports()
    assert [job["id"] for job in team.agent.all("/imports")] == [abandoned["id"]]
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        advance_imports()
    assert list(stored_rows("approvals_import")) == []


def test_it_resumes_after_a_crash_in_the_middle_of_a_batch(team, jobs, monkeypatch):
    jobs.hold()
    job = send(team.agent, listed(*RULES[:5]))
    submit = submission.submit

    def dies_at_the_third(*args, **options):
        candidate = submit(*args, **options)
        if Candidate.objects.count() == 3:
            raise SystemExit
        return candidate

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(submission, "submit", dies_at_the_third)
        advance_imports()
    assert again(team.agent, job)["state"] == "running"
    jobs.release()
    assert again(team.agent, job)["outcomes"] == {"queued": 5}
    assert Candidate.objects.count() == 5


def test_two_workers_make_each_candidate_once(team, jobs):
    jobs.hold()
    job = send(team.agent, listed(*RULES))
    at_once(feeding.feed_each_import, feeding.feed_each_import)
    jobs.release()
    assert again(team.agent, job)["outcomes"] == {"queued": len(RULES)}
    assert Candidate.objects.count() == len(RULES)


def test_it_stays_just_ahead_of_the_gates_and_a_live_proposal_goes_first(team, jobs, small_batches, monkeypatch):
    monkeypatch.setattr(feeding, "MOST_PENDING", 4)
    jobs.hold()
    job = send(team.agent, listed(*RULES[:10]))
    while feeding.feed_each_import():
        pass
    assert (Candidate.objects.count(), again(team.agent, job)["outcomes"]) == (4, {"pending": 10})
    live = team.agent.propose(WEB, RULES[11])
    judge_next_batch()
    assert [str(each.pk) for each in Candidate.objects.exclude(outcome="pending")] == [live["id"]]


def test_it_is_running_until_the_last_entry_is_judged(team, jobs):
    jobs.hold()
    job = send(team.agent, listed(RULES[0]))
    while feeding.feed_each_import():
        pass
    assert again(team.agent, job)["state"] == "running"
    judge_next_batch()
    assert again(team.agent, job)["state"] == "done"


@pytest.mark.parametrize(
    ("failure", "interrupt"),
    [
        ("cancelled", lambda team, job: team.reviewer.post(f"/imports/{job['id']}/stop")),
        ("cleared", lambda team, job: team.admin.post("/scopes/clear", {"scope": WEB})),
        ("no_right", lambda team, job: Token.objects.filter(account__name="scout").update(revoked_at=timezone.now())),
        (
            "no_right",
            lambda team, job: team.root.post("/grants/revoke", {"account": "scout", "role": "proposer", "scope": ORG}),
        ),
    ],
)
def test_an_interrupted_import_stops_and_deletes_the_rest(team, jobs, small_batches, failure, interrupt):
    jobs.hold()
    job = send(team.agent, listed(*RULES[:5]))
    feeding.feed_each_import()
    interrupt(team, job)
    jobs.release()
    job = again(team.reviewer, job)
    assert (job["state"], job["failure"], job["entries"], job["not_imported"]) == ("failed", failure, 2, 3)
    assert (Candidate.objects.count(), ImportBatch.objects.count()) == (2, 0)


def test_nothing_enters_a_personal_scope_that_was_cleared_meanwhile(team):
    lines = [{"text": RULES[0], "user": "ana"}, {"text": RULES[1], "type": "preference", "subject": "ana"}]
    content = "\n".join(map(json.dumps, [*lines, {"text": RULES[2], "user": "bo"}]))
    team.agent.propose(ANA, RULES[3])
    job = send(team.agent, content, "a.jsonl", preview=True)
    team.admin.post("/scopes/clear", {"scope": ANA})
    job = team.agent.post(f"/imports/{job['id']}/start")
    assert (job["outcomes"], job["bad_row_count"]) == ({"queued": 1}, 2)


def test_an_import_that_keeps_failing_ends_and_keeps_nothing(team, monkeypatch):
    monkeypatch.setattr(submission, "submit", lambda *args, **options: 1 / 0)
    job = send(team.agent, listed(RULES[0]))
    assert job["state"] == "running"
    for _ in range(feeding.MOST_FAULTS):
        advance_imports()
    assert (again(team.agent, job)["failure"], ImportBatch.objects.count()) == ("fault", 0)


def test_a_file_that_only_includes_another_says_so(team):
    job = send(team.designer, "@AGENTS.md\n", "CLAUDE.md")
    assert (job["state"], job["entries"], job["left_out"]) == ("done", 0, {"include": 1})
    assert "Import each of them" in team.designer.pages.get(f"/imports/{job['id']}").text


def test_its_start_and_end_are_in_the_ledger(team):
    job = send(team.agent, listed(RULES[0]))
    events = Event.objects.filter(subject_id=job["id"]).order_by("pk")
    assert list(events.values_list("action", "actor__name")) == [("import.started", "scout"), ("import.ended", None)]


@pytest.mark.parametrize(
    ("content", "query", "status", "cause"),
    [
        (listed(*RULES[:4]), {}, 413, "100,000"),
        (b"- " + b"long " * 300, {}, 413, "larger than"),
        (b"# Only a heading\n", {}, 422, "nothing to import"),
        ("- 先跑测试".encode("gb18030"), {}, 422, "Name its encoding"),
        (listed(RULES[0]), {"scope": "global"}, 422, "global"),
        (listed(RULES[0]), {"filename": ""}, 422, "filename"),
    ],
    ids=["entries", "bytes", "empty", "encoding", "global", "filename"],
)
def test_a_file_that_cannot_be_imported_is_refused_whole(team, monkeypatch, content, query, status, cause):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 3)
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    sender = team.add("ida", proposer=["global"], org="global")
    response = sender.call("POST", "/imports", content, **{"scope": WEB, "filename": "a.md"} | query)
    assert (response.status_code, Import.objects.count()) == (status, 0)
    assert cause in response.json()["detail"]


def test_an_unread_column_is_named_though_its_header_is_no_plain_word(team):
    job = send(team.agent, f"text,Ends (UTC)\n{RULES[0]},2026-01-01\n", "rules.csv")
    assert job["ignored_fields"] == ["ends_(utc)"]
