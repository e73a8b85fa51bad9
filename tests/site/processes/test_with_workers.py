"""What compose.yaml runs, without containers: web processes, workers and beat, on PostgreSQL and Redis."""

import os
import shutil

import pytest

from tests.cast import WEB, proposal
from tests.site.processes.installation import JUDGING, OTHERS, Caller, peak_gigabytes, set_up_org, wait_until

pytestmark = [
    pytest.mark.real_models,
    pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs PostgreSQL, named by DATABASE_URL"),
    pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server"),
]


def has_the_judges_model(process):
    """It adds about 0.7 GB to the 0.6 GB of a process with the embedder alone."""
    return peak_gigabytes(process) > 0.95


def test_workers_judge_for_several_web_processes(installation):
    installation.start_redis()
    production = {"HAROCUE_URL": "https://harocue.example.com", "EMAIL_URL": "consolemail://"}
    checked = installation.run("check", "--deploy", "--fail-level=WARNING", **production)
    assert checked.returncode == 0, checked.stderr

    admin_token = installation.bootstrap()
    judge = installation.start_worker(JUDGING)
    worker = installation.start_worker(OTHERS)
    installation.start_beat()
    first, second = installation.serve(), installation.serve()
    agent, reviewer = set_up_org(first.url, admin_token)
    elsewhere = Caller(second.url, agent.token)

    queued = agent.post("/candidates", proposal(WEB, "Receipts are kept for 30 days."), wait=120)
    claim_id = reviewer.post(f"/candidates/{queued['id']}/decision", {"action": "approve", "version": 1})["claim_id"]
    assert elsewhere.post("/recall", {"scope": WEB, "query": "receipts"})["memories"][0]["id"] == claim_id
    rival = proposal(WEB, "Receipts are kept for 90 days.")
    assert elsewhere.post("/candidates/check", rival)["conflicts_with"] == [claim_id]
    assert [has_the_judges_model(each) for each in (judge, worker, first, second)] == [True, False, False, False]

    installation.kill(judge)
    waiting = agent.post("/candidates", rival, wait=0)
    installation.start_worker(JUDGING)
    wait_until(lambda: agent.get(f"/candidates/{waiting['id']}")["outcome"] == "conflict")
    assert "Receipts" not in installation.log
