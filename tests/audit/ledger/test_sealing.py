import hashlib
import json
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.db import transaction

from audit.ledger import chain_check, claim_check, sealing
from audit.ledger.sealing import find_unsealed, seal_waiting
from audit.ledger.sign_ins import SIGNED_IN
from audit.ledger.verifying import find_first_fault
from audit.models import Seal
from memory.models import Event
from tests.audit.ledger.conftest import fault, run
from tests.cast import ORG, RULES, WEB, at_once


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    for module in (sealing, chain_check, claim_check):
        monkeypatch.setattr(module, "BATCH", 2)


def compact(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def test_the_hashes_and_the_signature_are_as_the_manual_says(team):
    saved = json.loads(run("checkpoint"))
    head = "0" * 64
    for position, event in enumerate(Event.objects.order_by("seal__position"), start=1):
        ids = [pk and str(pk) for pk in (event.actor_id, event.scope_id, event.claim_id, event.subject_id)]
        at = event.created_at.strftime("%Y-%m-%dT%H:%M:%S.%f+00:00")
        link = [head, position, event.pk, str(event.uid), at, event.action, *ids, event.details]
        head = hashlib.sha256(compact(link)).hexdigest()
    assert (saved["size"], saved["head"]) == (Event.objects.count(), head)
    signature = bytes.fromhex(saved.pop("signature"))
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(saved["public_key"])).verify(signature, compact(saved))


def test_an_event_that_commits_late_with_an_old_id_is_sealed_by_the_next_pass_that_reaches_it(team, monkeypatch):
    monkeypatch.setattr(sealing, "LOOK_BACK", 10)
    newest = Event.objects.latest("pk")

    @transaction.atomic
    def commit(ahead):
        event = SIGNED_IN.draft(actor=None, scope_id=newest.scope_id, claim_id=None, subject_id=uuid4())
        event.pk = newest.pk + ahead
        event.save(force_insert=True)
        seal_waiting()
        return event

    commit(100)
    commit(95)
    straggler = commit(5)
    assert list(find_unsealed()) == [straggler]
    run("checkpoint")
    assert (list(find_unsealed()), fault()) == ([], None)


def test_sealers_and_writers_at_once_make_one_chain(team):
    agent = team.agent
    at_once(seal_waiting, seal_waiting, seal_waiting, lambda: [agent.propose(WEB, text) for text in RULES[:3]])
    seal_waiting()
    positions = list(Seal.objects.order_by("position").values_list("position", flat=True))
    assert all(after == before + 1 for before, after in pairwise([0, *positions]))
    assert (len(positions), fault()) == (Event.objects.count(), None)


def test_what_commits_in_the_middle_of_a_verification_is_no_fault(team, monkeypatch):
    claim_ids = [team.admit(WEB, text) for text in RULES[:3]]
    seal_waiting()
    real, reports = claim_check.defaultdict, []

    class Interrupted(real):
        """Is first used between the reading of a batch's events and of its marks."""

        def __missing__(self, key):
            while claim_ids:
                path = f"/claims/{claim_ids.pop()}/retract"
                at_once(lambda path=path: team.reviewer.post(path, {"reason": "old"}))
                at_once(seal_waiting)
            return super().__missing__(key)

    monkeypatch.setattr(claim_check, "defaultdict", Interrupted)
    assert find_first_fault(report=lambda done, total: reports.append(done / total)) is None
    assert (claim_ids, reports[-1]) == ([], 1)
    assert reports == sorted(reports)


def test_an_older_checkpoint_still_holds_however_it_was_saved(team, checkpoint):
    flag, name = checkpoint()
    team.policy(ORG, promote_after=3)
    seal_waiting()
    text = Path(name).read_text()
    for encoding in ("utf-8-sig", "utf-16"):
        Path(name).write_text(text, encoding=encoding, newline="\r\n")
        assert "continues the checkpoint" in run("verify_ledger", flag, name)


def test_a_damaged_missing_or_foreign_checkpoint_fails(team, checkpoint, settings):
    flag, name = checkpoint()
    path = Path(name)
    text = path.read_text()
    for damaged in (b"", b"\xff\x00\x80", b"[" * 9_000, b"[]", text[:-20].encode()):
        path.write_bytes(damaged)
        assert "is not a checkpoint" in fault(flag, name)
    path.write_text(json.dumps(json.loads(text) | {"size": 1}))
    assert "changed after it was signed" in fault(flag, name)
    path.write_text(text)
    settings.HAROCUE_LEDGER_KEY = "the key of some other installation"
    assert "another installation" in fault(flag, name)
    assert "No such file" in fault(flag, f"{name}.gone")


def test_an_empty_database_is_not_called_whole(db):
    assert "empty" in fault()
