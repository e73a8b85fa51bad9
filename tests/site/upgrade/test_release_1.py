"""What the first release stored opens whole with today's code."""

import json
import lzma
from base64 import b64decode
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import time_machine
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import override_settings

from approvals.judging.worker import judge_next_batch
from approvals.models import Candidate, Import, ImportEntry
from audit.ledger.checkpoints import read_checkpoint
from audit.ledger.verifying import find_first_fault
from audit.models import Incident
from memory.models import Claim
from tests.cast import Member
from tests.database import another_database

DATA = Path(__file__).with_name("release-1")
INSTALLATION = json.loads((DATA / "installation.json").read_text())
CHECKPOINT = (DATA / "checkpoint.json").read_text()
SHOP = "project:demo/shop"
# Sentences for people may be reworded, as long as there still is one.
WORDING = {"message", "detail", "label", "problem", "fault", "why", "place", "description", "summary"}


def unpack(name):
    return json.loads(lzma.decompress((DATA / name).read_bytes()))


def stored_value(field, value):
    if field.name == "vector":
        return np.frombuffer(b64decode(value), "<f2").astype(np.float32)
    return field.to_python(value)


def load_the_release():
    executor = MigrationExecutor(connection)
    apps = executor.migrate(list(INSTALLATION["migrations"].items())).apps
    tables = {apps.get_model(label): table for label, table in unpack("rows.json.xz").items()}
    with transaction.atomic(), connection.cursor() as cursor:
        for model, table in tables.items():
            fields = [model._meta.get_field(name) for name in table["fields"]]
            model._base_manager.bulk_create(
                model(**{field.attname: stored_value(field, value) for field, value in zip(fields, row, strict=True)})
                for row in table["rows"]
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


@pytest.fixture(scope="module", autouse=True)
def upgraded(django_db_setup, django_db_blocker):
    """The tests of this module share it, and those that change it come last."""
    with (
        django_db_blocker.unblock(),
        another_database(),
        override_settings(**INSTALLATION["settings"]),
        time_machine.travel(datetime.fromisoformat(INSTALLATION["asked_at"])),
    ):
        load_the_release()
        call_command("migrate", verbosity=0)
        yield


def member(name):
    return Member(SimpleNamespace(account=SimpleNamespace(name=name), token=INSTALLATION["tokens"][name]))


def drop_announced_changes(old):
    """The changelog says that small samples raise no alarm, and that a mere reader sees sources and past memories."""
    if "advice" in old:
        return {key: value for key, value in old.items() if key != "advice" and (value != "alarm" or old["n"] >= 10)}
    if old.get("status") in ("superseded", "expired") and old["text"] is None:
        return {key: value for key, value in old.items() if value and key != "evidence"}
    is_quote = "quote" in old and old.get("source_id") is None
    return {key: value for key, value in old.items() if value is not None} if is_quote else old


def differences(old, new, path, worded):
    """Fields may be added to an answer, but none may go or change."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in drop_announced_changes(old).items():
            if key in worded and isinstance(value, str) and value:
                yield from [] if new.get(key) else [f"{path}.{key} is empty"]
            else:
                yield from differences(value, new.get(key, "(missing)"), f"{path}.{key}", worded)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for position, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{position}]", worded)
    elif new != (pytest.approx(old) if isinstance(old, float) else old):
        yield f"{path}: {old!r:.100} became {new!r:.100}"


def test_the_api_answers_what_the_release_answered():
    found = []
    for asked in unpack("answers.json.xz"):
        caller, path, old = member(asked["account"]), asked["path"], asked["answer"]
        new = caller.all(path, limit=200, **asked["query"]) if asked["is_list"] else caller.get(path, **asked["query"])
        if path == "/events":
            new = new[: len(old)]  # the upgrade writes events of its own
        found += differences(old, new, path, WORDING | ({"text"} if path == "/notices" else set()))
    assert not found, "\n".join(found[:20])


def test_the_same_claims_are_served_and_are_found_by_their_words():
    assert sorted(str(pk) for pk in Claim.objects.served().values_list("pk", flat=True)) == INSTALLATION["served"]
    webhook = Claim.objects.get(text__startswith="The payment webhook must be idempotent")
    assert str(webhook.pk) in member("coding-agent").recall(SHOP, "idempotent webhook")


def test_the_ledger_verifies_and_continues_the_old_checkpoint():
    assert find_first_fault(read_checkpoint(CHECKPOINT)) is None


def test_what_was_forgotten_is_still_barred():
    again = member("coding-agent").propose(SHOP, "the courier entrance of the depot is behind the HERON fountain")
    assert again["reason"] == "barred"


def test_unfinished_work_can_be_finished():
    pending = Candidate.objects.get(outcome="pending")
    assert judge_next_batch()
    reviewer, auditor = member("demo-reviewer"), member("demo-auditor")
    assert reviewer.get(f"/candidates/{pending.pk}")["outcome"] in ("queued", "written")

    waiting = reviewer.all("/candidates", scope="project:demo/mobile", outcome="queued")[0]
    assert reviewer.decide(waiting, "approve")["outcome"] == "written"

    unstarted = Import.objects.get(state="preview")
    member("importer").post(f"/imports/{unstarted.pk}/start")
    assert ImportEntry.objects.get(job=unstarted).candidate.text == "Call notes are written in the ticket."

    incident = Incident.objects.get(settled_at=None)
    auditor.post(f"/incidents/{incident.pk}/settle", {"finding": "cleared", "note": "Nothing was wrong."})
    assert auditor.claim(incident.claim_id)["status"] == "current"

    member("demo-admin").post(f"/claims/{incident.claim_id}/forget")
    assert find_first_fault(read_checkpoint(CHECKPOINT)) is None
