"""The retention policy for personal memory."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from audit.erasure.retention import apply_retention
from audit.erasure.unused import retire_unused_claims
from audit.ledger.verifying import find_first_fault
from tests.audit.erasure.traces import traces_of
from tests.audit.incidents.steps import open_on, statuses
from tests.cast import BO, ORG, RULES, USERS, WEB

PIET = "user:acme/piet"


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now() - timedelta(days=100)) as traveller:
        yield traveller


def preview(team, scope=ORG, **values):
    counts = team.admin.get("/retention/preview", scope=scope, **values)
    return counts["expired"], counts["forgotten"], counts["people"]


def test_it_is_off_by_default_and_then_expires_only_unused_personal_memory(team, clock):
    unused, recalled, said_again = (team.admit(BO, text) for text in RULES[:3])
    shared, exempt = team.admit(WEB, RULES[3]), team.admit(PIET, RULES[4])
    team.policy(PIET, retention_days=0)
    clock.shift(timedelta(days=20))
    team.agent.recall(BO, RULES[1], limit=1)
    team.agent.propose(BO, RULES[2])
    clock.shift(timedelta(days=20))
    retire_unused_claims()
    assert (preview(team), statuses(team, unused)) == ((0, 0, 0), ["current"])
    assert preview(team, retention_days=30) == (1, 0, 1)
    assert preview(team, BO, retention_days=10, retention_action="forget") == (0, 3, 1)

    team.policy(ORG, retention_days=30)
    retire_unused_claims()
    assert statuses(team, unused, recalled, said_again, shared, exempt) == ["expired", *["current"] * 4]
    assert team.agent.propose(BO, RULES[0])["outcome"] == "queued"
    assert (preview(team, retention_days=30), find_first_fault()) == ((0, 0, 0), None)


def test_forgetting_erases_the_text_bars_nothing_and_spares_an_open_incident(team, clock):
    text = "Bo grows sneezewort."
    team.admit(BO, text)
    held = team.admit(BO, RULES[0])
    open_on(team, held)
    team.policy(USERS, retention_days=30, retention_action="forget")
    clock.shift(timedelta(days=31))
    retire_unused_claims()
    assert (traces_of("sneezewort"), statuses(team, held), find_first_fault()) == ([], ["quarantined"], None)
    assert team.agent.propose(BO, text)["outcome"] == "queued"


def test_forgetting_an_old_version_leaves_the_one_in_use(team, clock):
    bo = team.delegate.acting_for(BO)
    new = bo.post(f"/claims/{team.admit(BO, RULES[0])}/confirm")["claim_id"]
    team.policy(USERS, retention_days=30, retention_action="forget")
    clock.shift(timedelta(days=31))
    bo.recall(BO, RULES[0])
    retire_unused_claims()
    assert bo.recall(BO, RULES[0]) == [new]


def test_forgetting_an_expired_memory_waits_while_its_words_are_in_use_again(team, clock):
    team.admit(BO, RULES[0])
    team.policy(USERS, retention_days=30)
    clock.shift(timedelta(days=31))
    retire_unused_claims()
    again = team.admit(BO, RULES[0])
    team.policy(USERS, retention_action="forget")
    retire_unused_claims()
    assert statuses(team, again) == ["current"]


def test_nothing_is_taken_for_unused_where_its_recalls_were_dropped(team, clock, settings):
    claim_id = team.admit(BO, RULES[0])
    team.policy(USERS, retention_days=30, retention_action="forget")
    clock.shift(timedelta(days=20))
    team.agent.recall(BO, RULES[0])
    clock.shift(timedelta(days=20))
    settings.HAROCUE_EXPOSURE_DAYS = 7
    apply_retention()
    settings.HAROCUE_EXPOSURE_DAYS = 0
    retire_unused_claims()
    assert statuses(team, claim_id) == ["current"]
    assert team.admin.get("/retention/preview", scope=ORG, retention_days=30)["recalls_are_missing"]


def test_the_policy_form_previews_it_while_it_is_typed(team, browse):
    with time_machine.travel(timezone.now() - timedelta(days=100)):
        team.admit(BO, RULES[0])
    page = browse(team.admin, f"/scopes/policy?scope={ORG}")
    page.get_by_label("Days to keep unused personal memory").fill("90")
    expect(page.get_by_text("memories to expire: 1; to be forgotten for good: 0.")).to_be_visible()
