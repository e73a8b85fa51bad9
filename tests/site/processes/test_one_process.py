"""`harocue serve`, with no other service."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in
from tests.cast import PASSWORD, RULES, WEB, proposal
from tests.site.processes.installation import Caller, Installation, set_up_org, wait_until

pytestmark = pytest.mark.real_models

TEXT = "Parcels to Norway always need a customs form."


def test_a_memory_goes_from_proposal_to_recall_and_survives_a_crash_and_a_restore(installation, tmp_path):
    admin_token = installation.bootstrap()
    server = installation.serve()
    agent, _reviewer = set_up_org(server.url, admin_token, PASSWORD)
    question = {"scope": WEB, "query": "What paperwork does shipping to Oslo take?"}

    assert agent.post("/candidates", proposal(WEB, TEXT))["outcome"] == "queued"
    assert agent.post("/recall", question)["memories"] == []
    with chromium() as browser:
        page = browser.new_page(base_url=server.url)
        sign_in(page, "rex", "/review")
        expect(page.get_by_text(TEXT).first).to_be_visible()
        page.get_by_role("button", name=re.compile("^Approve")).first.click()
        (memory,) = wait_until(lambda: agent.post("/recall", question)["memories"], 30)
    assert memory["text"] == TEXT

    acknowledged = [agent.post("/candidates", proposal(WEB, text), wait=0)["id"] for text in RULES[:4]]
    installation.kill(server)
    assert installation.run("backup", tmp_path / "saved").returncode == 0
    assert "not empty" in installation.run("restore", tmp_path / "saved").stderr

    with Installation(tmp_path / "second", os.environ.get("DATABASE_URL")) as restored:
        restoring = restored.run("restore", tmp_path / "saved")
        assert restoring.returncode == 0, restoring.stderr
        agent = Caller(restored.serve().url, agent.token)
        wait_until(lambda: agent.get("/candidates", outcome="pending")["items"] == [])
        assert [each["id"] for each in agent.get("/candidates")["items"]][1:] == acknowledged
        assert agent.post("/recall", question)["memories"][0] == memory
        assert restored.run("verify_ledger").returncode == 0


def test_models_that_cannot_be_fetched_are_named_with_their_setting(installation, tmp_path):
    failed = installation.run("serve", "--port", "0", HAROCUE_MODEL_DIR=str(tmp_path / "none"), HF_HUB_OFFLINE="1")
    assert failed.returncode == 1
    assert "HAROCUE_MODEL_DIR" in failed.stderr
    assert "Traceback" not in failed.stderr
