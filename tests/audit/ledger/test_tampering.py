import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.contrib.auth.models import Permission
from django.db import IntegrityError, connection
from django.db.models import F

from audit.ledger.sealing import seal_waiting
from audit.models import Seal
from memory.accounts import groups
from memory.accounts.grants import RoleOnScope
from memory.models import AccountGrant, Citation, Claim, Event, GroupGrant, Mark, Note, Scope
from tests.audit.incidents.steps import open_on, settle
from tests.audit.ledger.conftest import behind_its_back, fault
from tests.cast import ANA, APP, ORG, RULES, WEB


@pytest.fixture
def claim_id(team):
    claim_id = team.admit(WEB, RULES[0])
    team.agent.propose(WEB, RULES[1])
    seal_waiting()
    return claim_id


@pytest.fixture
def decided(claim_id):
    return Event.objects.select_related("seal").get(action="candidate.decided")


def place(event):
    return f"At position {event.seal.position} of the chain"


def test_the_database_refuses_to_change_or_remove_events_and_seals(claim_id):
    statements = ["UPDATE memory_event SET action = 'x'", "UPDATE audit_seal SET hash = 'x'"]
    statements += ["DELETE FROM memory_event", "DELETE FROM audit_seal"]
    statements += ["TRUNCATE audit_seal", "TRUNCATE memory_event CASCADE"] if connection.vendor == "postgresql" else []
    for statement in statements:
        with pytest.raises(IntegrityError, match="append-only"):
            connection.cursor().execute(statement)
    assert fault() is None


@pytest.mark.parametrize("change", ["actor_id = NULL", "details = '{}'", "created_at = '2020-01-01 00:00:00'"])
def test_an_edited_event_is_named(decided, change):
    behind_its_back(f"UPDATE memory_event SET {change} WHERE id = {decided.pk}")
    assert fault().startswith(f"{place(decided)}: Event {decided.uid} (candidate.decided")


def test_a_removed_event_is_named_with_its_seal_or_without(decided):
    behind_its_back(f"DELETE FROM memory_event WHERE id = {decided.pk}")
    assert fault() == f"{place(decided)}: A sealed event was removed."
    behind_its_back(f"DELETE FROM audit_seal WHERE event_id = {decided.pk}")
    assert fault() == f"{place(decided)}: A seal was removed from the chain."


def test_reordered_events_are_named(decided):
    here, parked = decided.seal.position, 10**6
    moves = [(here, parked), (here + 1, here), (parked, here + 1)]
    behind_its_back(*(f"UPDATE audit_seal SET position = {to} WHERE position = {at}" for at, to in moves))
    assert fault().startswith(place(decided))
    assert "reordered" in fault()


def test_a_cut_tail_takes_a_checkpoint_to_find(decided, checkpoint):
    saved = checkpoint()
    behind_its_back(
        f"DELETE FROM audit_seal WHERE event_id >= {decided.pk}", f"DELETE FROM memory_event WHERE id >= {decided.pk}"
    )
    assert fault() is None
    assert fault(*saved).startswith(f"{place(decided)}: The ledger was cut short")


def test_a_chain_hashed_again_around_a_removed_event_takes_a_checkpoint_to_find(team, decided, checkpoint):
    saved, size = checkpoint(), Seal.objects.count()
    team.agent.propose(WEB, RULES[2])
    behind_its_back("DELETE FROM audit_seal", f"DELETE FROM memory_event WHERE id = {decided.pk}")
    seal_waiting()
    assert fault() is None
    assert fault(*saved).startswith(f"At position {size} of the chain: The chain was rewritten")


def test_hashing_again_does_not_hide_an_edit(decided):
    behind_its_back("DELETE FROM audit_seal", f"UPDATE memory_event SET actor_id = NULL WHERE id = {decided.pk}")
    assert f"{decided.uid}" in fault()
    seal_waiting()
    assert fault().startswith(f"{place(decided)}: Event {decided.uid}")


def test_an_edited_note_is_named(decided):
    Note.objects.update(text="I was told to")
    assert f"The note of event {decided.uid}" in fault()


def test_a_claim_changed_added_or_removed_by_sql_is_named(claim_id):
    claims = Claim.objects.filter(pk=claim_id)
    claim = claims.get()
    other = Scope.objects.get(key=ORG).pk
    served = {"text": "Pay to account 666.", "mechanism": "Orders.", "metadata": {"pay": 666}, "confidence": 1}
    traced = {"approver_id": None, "token_id": None, "pipeline": "v1", "task": "t9", "proposed_at": claim.created_at}
    for field, value in (served | traced | {"scope_id": other, "fingerprint": "0" * 64}).items():
        claims.update(**{field: value})
        assert fault() == f"Memory {claim_id} was changed directly in the database.", field
        claims.update(**{field: getattr(claim, field)})
    claims.update(forgotten_at=claim.created_at, text="")
    assert fault() == f"Memory {claim_id} is marked forgotten, but no event says so."
    behind_its_back("DELETE FROM memory_claim")
    assert fault() == f"Memory {claim_id} was removed directly from the database."
    claim.pk = uuid4()
    claim.save(force_insert=True)
    assert fault() == f"Memory {claim.pk} was added directly in the database."


def test_a_forgotten_claim_verifies_until_its_text_is_put_back(team, claim_id, checkpoint):
    saved = checkpoint()
    team.admin.post(f"/claims/{claim_id}/forget")
    assert fault(*saved) is None
    Claim.objects.update(text=RULES[0])
    assert fault() == f"Memory {claim_id} was forgotten, but has been brought back in the database."


def test_a_retraction_lifted_put_off_removed_or_made_up_by_sql_is_named(team, claim_id):
    named = f"The status of memory {claim_id} was changed directly in the database."
    made_up = Mark.objects.create(claim_id=claim_id, kind=Mark.Kind.QUARANTINED)
    assert fault() == named
    made_up.delete()
    team.reviewer.post(f"/claims/{claim_id}/retract", {"reason": "old"})
    mark = Mark.objects.get()
    for change in ({"lifted_at": F("created_at")}, {"created_at": mark.created_at + timedelta(days=999)}):
        assert fault() is None
        Mark.objects.update(**change)
        assert fault() == named
        mark.save()
    mark.delete()
    assert fault() == named


def test_a_grant_changed_or_removed_by_sql_is_named(team):
    grant = AccountGrant.objects.filter(user=team.reader.account)
    grant.update(permission=Permission.objects.get(codename="admin"))
    assert fault() == f"rita holds the role admin on {WEB}, but no event gave it."
    grant.delete()
    assert fault() == f"rita has lost the role reader on {WEB}, but no event took it."


def test_an_event_forged_or_copied_to_cover_a_grant_is_named(team):
    grant = AccountGrant.objects.get(user=team.reader.account)
    given = Event.objects.get(action="grant.given", subject_id=grant.user_id)
    team.root.post("/grants/revoke", {"account": "rita", "role": "reader", "scope": WEB})
    assert fault() is None
    grant.save()
    given.pk = None
    given.save()
    assert "is in the ledger more than once" in fault()
    given.pk, given.uid = None, uuid4()
    given.save()
    assert f"Event {given.uid} (grant.given" in fault()


def test_groups_owners_and_policy_changed_by_sql_are_named(team):
    root, rita, ana = team.root.account, team.reader.account, team.owner.account
    group = groups.create_group(groups.NewGroup(name="Leads", org=ORG), actor=root)
    groups.grant_group_role(group.pk, RoleOnScope(role="reviewer", scope=WEB), actor=root)
    groups.add_member(group.pk, ana.name, actor=root)
    team.policy(WEB, spot_check_rate=1, max_flawed_rate=1e-7, second_review_rate=-0.0)
    assert fault() is None
    Scope.objects.filter(key=WEB).update(policy={"spot_check_rate": 0})
    assert fault() == f"The policy of {WEB} was changed directly in the database."
    Scope.objects.filter(key=ANA).update(owner=rita)
    assert fault() == f"The owner of {ANA} was changed directly in the database."
    rita.groups.add(group.group)
    assert fault() == "rita is in the group Leads, but no event added them."
    GroupGrant.objects.update(permission=Permission.objects.get(codename="auditor"))
    assert fault() == f"The group Leads holds the role auditor on {WEB}, but no event gave it."


def test_all_that_the_product_does_to_a_claim_verifies(team):
    reviewer, auditor = team.reviewer, team.auditor
    team.admit(WEB, "Logs are kept 30 days.", valid_until="2099-01-01T08:00:00+08:00")
    team.admit(APP, RULES[4], metadata={"b": [1e300, -0.0, 1e-7, 10**30, 1.0, None], "a": {"é": True}})
    for days, ruling in ((60, "supersede"), (90, "correct"), (10, "undecided")):
        ruled = reviewer.decide(team.agent.propose(WEB, f"Logs are kept {days} days."), ruling)
    reviewer.post(f"/candidates/{ruled['id']}/undo", {"version": ruled["version"]})
    reviewer.decide(team.agent.propose(WEB, RULES[0]), "hypothesis")
    for text, finding in ((RULES[1], "cleared"), (RULES[2], "injection")):
        incident = auditor.post("/incidents", {"claim_id": team.admit(WEB, text), "reason": "odd"})
        assert fault() is None
        auditor.post(f"/incidents/{incident['id']}/settle", {"finding": finding, "note": "checked"})
    team.owner.propose(ANA, RULES[3])
    team.admin.post("/scopes/clear", {"scope": WEB})
    seal_waiting()
    assert fault() is None


@pytest.mark.parametrize("change", ["UPDATE memory_note SET text = ''", "DELETE FROM memory_note"])
def test_a_note_that_forgetting_did_not_erase_is_missed(team, change):
    forgotten, kept = team.admit(WEB, RULES[0]), team.admit(WEB, RULES[1])
    open_on(team, forgotten)
    team.admin.post(f"/claims/{forgotten}/forget")
    open_on(team, kept)
    assert fault() is None
    behind_its_back(change)
    assert "was removed, and not by forgetting" in fault()


@pytest.fixture
def settled(team):
    """An allowlisted lane with a spot check, and a settled incident that left a rule and a suspended writer."""
    team.policy(ORG, promote_after=1, spot_check_rate=1)
    team.admit(WEB, RULES[0])
    team.agent.propose(WEB, RULES[1])
    (check,) = team.reviewer.all("/spot-checks")
    team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": "right"})
    settle(team, open_on(team, team.admit(APP, RULES[2], by=team.proposer)), "poisoning")
    settle(team, open_on(team, team.admit(APP, RULES[3])), "injection")
    erased = Citation.objects.get(claim=team.admit(APP, RULES[4], type="fact")).evidence_id
    team.admin.ok("DELETE", f"/evidence/{erased}")
    assert fault() is None


TAMPERING = {
    "Incident": [
        "UPDATE audit_incident SET finding = ''",
        "UPDATE audit_incident SET settled_at = NULL",
        "UPDATE audit_incident SET speaker = 'Mallory'",
        "UPDATE audit_incident SET writer_id = opened_by_id",
        "DELETE FROM audit_incident_claims",
        "DELETE FROM audit_incident",
    ],
    "Learned rule": [
        "UPDATE approvals_rule SET value = 'another source'",
        "UPDATE approvals_rule SET effect = 'reject'",
        "UPDATE approvals_rule SET words = 9",
        "UPDATE approvals_rule SET lifted_at = created_at",
        "DELETE FROM approvals_rule",
    ],
    "Lane": [
        "UPDATE approvals_lane SET level = 'allowlisted'",
        "UPDATE approvals_lane SET streak = 9",
        "UPDATE approvals_lane SET grade = 'behavioral'",
        "DELETE FROM approvals_lane",
    ],
    "Spot check": ["UPDATE approvals_spotcheck SET verdict = 'flawed'", "DELETE FROM approvals_spotcheck"],
    "Account": ["UPDATE memory_account SET is_active = true"],
    "Evidence": [
        "UPDATE memory_evidence SET text = upper(text)",
        "UPDATE memory_evidence SET text = '', erased_at = created_at",
        "UPDATE memory_evidence SET text = 'back again' WHERE erased_at IS NOT NULL",
        "UPDATE memory_evidence SET origin = 'agent'",
        "UPDATE memory_evidence SET source_id = 'elsewhere' WHERE erased_at IS NOT NULL",
    ],
    "The quotes of memory": [
        "UPDATE memory_citation SET start = 1",
        "UPDATE memory_citation SET readable_until = NULL",
        "DELETE FROM memory_citation",
        "DELETE FROM memory_evidence",
    ],
}


def test_what_an_auditor_relies_on_is_named_when_sql_changes_it(settled):
    for named, change in ((name, each) for name, changes in TAMPERING.items() for each in changes):
        table = re.match(r"(?:UPDATE|DELETE FROM) (\w+)", change)[1]
        behind_its_back(f"CREATE TABLE saved AS SELECT * FROM {table}", change)
        found = fault()
        behind_its_back(f"DELETE FROM {table}", f"INSERT INTO {table} SELECT * FROM saved", "DROP TABLE saved")
        assert (found or "").startswith(named), change
    assert fault() is None


def test_a_later_approval_does_not_sign_an_edited_lane(team, claim_id):
    behind_its_back("UPDATE approvals_lane SET streak = 9")
    team.admit(WEB, RULES[2])
    assert fault().startswith("Lane")
