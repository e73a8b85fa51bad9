"""Forgetting takes effect at once, and erases in steps that may be cut short."""

from itertools import count

import pytest
from django.utils import timezone

from audit.erasure import forget_claim, forgetting, steps
from audit.erasure.tasks import finish_erasures
from audit.ledger.verifying import find_first_fault
from audit.models import Erasure
from memory.models import Event
from tests.audit.erasure.traces import traces_of
from tests.cast import RULES, WEB, evidence

TEXT = "The quillwort supplier is paid within 30 days."


def test_until_a_large_clearing_is_erased_nothing_of_it_is_served_and_new_memory_is_safe(team, jobs, monkeypatch):
    monkeypatch.setattr(forgetting, "MOST_ERASED_AT_ONCE", 0)
    monkeypatch.setattr(forgetting, "enqueue", lambda task: None)
    claim_id, waiting = team.admit(WEB, TEXT), team.agent.propose(WEB, "Quillwort keeps for a week.")
    assert team.admin.post("/scopes/clear", {"scope": WEB})["forgotten"] == 1

    assert team.agent.recall(WEB, TEXT) == []
    shown = team.reviewer.claim(claim_id)
    assert (shown["status"], "quillwort" in str(shown)) == ("forgotten", False)
    assert team.reviewer.try_to_decide(waiting, "approve").status_code == 409
    assert team.agent.propose(WEB, TEXT)["reason"] == "barred"
    newer = team.admit(WEB, RULES[0])
    assert find_first_fault() is None

    finish_erasures()
    assert traces_of("quillwort") == []
    assert team.agent.recall(WEB, RULES[0]) == [newer]
    assert find_first_fault() is None


@pytest.mark.parametrize("steps_done", [0, 2, 3, 4, 5])
def test_an_erasure_that_is_cut_short_at_any_step_is_finished_later(team, monkeypatch, time_machine, steps_done):
    monkeypatch.setattr(steps, "HOLDERS_A_STEP", 1)
    said = "We settle with the quillwort supplier inside 30 days."
    claim_id = team.admit(WEB, TEXT, evidence=[evidence(said)])
    other = team.agent.propose(WEB, RULES[0], evidence=[evidence(f"{said} {RULES[0]}")])
    kept = team.reviewer.decide(other, "approve", reason=f"Unlike: {TEXT}")["claim_id"]
    team.agent.propose(WEB, TEXT.replace("quillwort", "fern"))
    usual = steps._list_steps

    def dying(*arguments):
        for number, step in zip(count(), usual(*arguments)):
            if number == steps_done:
                break
            yield step
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(steps, "_list_steps", dying)
        forget_claim(claim_id, actor=team.admin.account)
    assert claim_id not in team.agent.recall(WEB, TEXT)
    assert find_first_fault() is None

    time_machine.move_to(timezone.now() + steps.LEASE)
    finish_erasures()
    assert (traces_of("quillwort"), Erasure.objects.count()) == ([], 0)
    assert team.agent.recall(WEB, RULES[0]) == [kept]
    assert Event.objects.filter(action="claim.forgotten").count() == 1
    assert find_first_fault() is None
