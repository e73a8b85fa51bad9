"""Keys, file modes, backups and a full disk."""

import os
import shutil
import sqlite3
import stat
import tarfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from harocue_site.backups import back_up
from harocue_site.checks import check_digest_key
from harocue_site.data_folder import KEYS, create_private_database, load_keys
from memory.models import Claim
from tests.cast import RULES, WEB, evidence, proposal
from tests.database import another_database

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own files")


def modes(paths):
    return {stat.S_IMODE(path.stat().st_mode) for path in paths}


def test_keys_are_made_once_and_only_their_owner_reads_them(tmp_path):
    keys = load_keys(tmp_path, {"HAROCUE_SECRET_KEY": "given"})
    assert keys == load_keys(tmp_path, {"HAROCUE_SECRET_KEY": "given"})
    assert (keys["secret"], len(set(keys.values()))) == ("given", 3)
    assert sorted(path.name for path in tmp_path.glob("*.key")) == ["digest.key", "ledger.key"]
    assert modes(tmp_path.glob("*.key")) == {0o600}


@pytest.mark.parametrize("name", KEYS)
def test_a_missing_key_is_named_and_not_made_again(tmp_path, name):
    keys = load_keys(tmp_path, {})
    (tmp_path / f"{name}.key").unlink()
    for _start in range(2):
        with pytest.raises(SystemExit, match=f"{name}.key is missing"):
            load_keys(tmp_path, {})
    assert load_keys(tmp_path, {f"HAROCUE_{name.upper()}_KEY": keys[name]}) == keys


def test_a_database_that_was_copied_without_its_keys_gets_no_new_ones(tmp_path):
    create_private_database(tmp_path)
    with pytest.raises(SystemExit, match=r"digest\.key is missing"):
        load_keys(tmp_path, {})


def test_another_digest_key_than_the_databases_stops_every_command(team, settings):
    assert check_digest_key() == []
    settings.HAROCUE_DIGEST_KEY = "another installation's key, and long enough"
    with pytest.raises(CommandError, match=r"digest\.key"):
        call_command("checkpoint", skip_checks=False)


def test_the_database_and_its_logs_are_private_whether_new_or_from_an_earlier_release(tmp_path):
    with closing(sqlite3.connect(create_private_database(tmp_path))) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE kept (text)")
        assert (len(list(tmp_path.iterdir())), modes(tmp_path.iterdir())) == (3, {0o600})
        for path in tmp_path.iterdir():
            path.chmod(0o644)
        create_private_database(tmp_path)
        assert modes(tmp_path.iterdir()) == {0o600}


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="only Linux can name a file afterwards")
def test_a_backup_under_way_has_no_file_that_a_kill_could_leave_behind(team, tmp_path, monkeypatch):
    team.admit(WEB, RULES[0])
    target, seen, usual = tmp_path / "saved.tar", [], tarfile.TarFile.add
    target.write_text("yesterday's backup")

    def add(*arguments):
        seen.append({path.name: path.read_text() for path in tmp_path.iterdir()})
        usual(*arguments)

    monkeypatch.setattr(tarfile.TarFile, "add", add)
    back_up(target)
    assert seen == [{"saved.tar": "yesterday's backup"}] * 3
    assert (list(tmp_path.iterdir()), modes([target])) == ([target], {0o600})


@pytest.mark.parametrize("unnamed_files", [True, False])
def test_a_restore_gives_the_backups_date_and_says_what_is_back(
    team, tmp_path, settings, time_machine, capsys, monkeypatch, unnamed_files
):
    if not unnamed_files:
        monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY, raising=False)  # as an old kernel takes it
    team.admit(WEB, RULES[0])
    time_machine.move_to("2031-03-04 05:06Z")
    back_up(tmp_path / "saved.tar")
    keys = load_keys(settings.HAROCUE_DATA_DIR, {})
    (tmp_path / "cut.tar").write_bytes((tmp_path / "saved.tar").read_bytes()[:20_000])
    settings.HAROCUE_DATA_DIR = tmp_path
    with another_database():
        with pytest.raises(CommandError):
            call_command("restore", tmp_path / "cut.tar")
        call_command("restore", tmp_path / "saved.tar")
        assert Claim.objects.get().text == RULES[0]
    assert load_keys(tmp_path, {}) == keys
    said = capsys.readouterr().out
    assert all(words in said for words in ("2031-03-04 05:06", "forgotten", "revoked"))


@on_sqlite
def test_a_server_with_a_full_disk_is_not_ready(db, client, monkeypatch):
    assert client.get("/readyz").status_code == 200
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=1_000))
    answer = client.get("/readyz")
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)


@on_sqlite
def test_a_write_to_a_full_database_names_the_cause(team):
    body, agent = proposal(WEB, RULES[0], evidence=[evidence(RULES[0] + " More." * 10_000)]), team.agent
    connection.cursor().execute("PRAGMA max_page_count = 1")  # it stops at the present size
    try:
        answer = agent.call("POST", "/candidates", body)
    finally:
        connection.close()
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's disk is this machine's")
def test_a_server_whose_database_takes_no_writes_is_not_ready(db, client):
    assert [client.get("/readyz").status_code for _probe in range(2)] == [200, 200]
    connection.cursor().execute("SET default_transaction_read_only = on")
    try:
        assert client.get("/readyz").status_code == 503
    finally:
        connection.cursor().execute("RESET default_transaction_read_only")
