"""Checks, metrics and logs."""

import json
import logging

import pytest
from django.db import OperationalError

from harocue_site.checks import check_deployment, check_settings
from harocue_site.logs import JsonLines
from memory.access import Access
from tests.cast import RULES, WEB


def test_the_defaults_may_start_but_are_not_fit_for_production():
    assert check_settings() == []
    assert {"harocue.W001", "harocue.W003"} <= {warning.id for warning in check_deployment()}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HAROCUE_URL", "harocue.example.com"),
        ("HAROCUE_URL", "https://example.com/harocue"),
        ("CELERY_BROKER_URL", "amqp://127.0.0.1"),
        ("HAROCUE_DIGEST_KEY", "short"),
        ("HAROCUE_RATE_LIMIT", 0),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(settings, name, value):
    setattr(settings, name, value)
    error = check_settings()[0]
    assert name in error.msg
    assert error.hint


def test_metrics_take_their_own_token_and_count_the_backlogs(team, client, settings):
    candidate = team.agent.propose(WEB, RULES[0])
    team.agent.get(f"/candidates/{candidate['id']}")
    settings.HAROCUE_METRICS_TOKEN = "scraper"
    assert client.get("/metrics", headers={"Authorization": f"Bearer {team.root.token}"}).status_code == 401
    scraped = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    assert 'harocue_backlog{queue="review"} 1.0' in scraped
    assert 'route="/api/v1/candidates"' in scraped
    assert candidate["id"] not in scraped


def test_the_api_answers_503_while_the_database_is_away_and_logs_no_text(team, monkeypatch, caplog):
    def fail(*args):
        raise OperationalError(RULES[0])

    monkeypatch.setattr(Access, "claims", fail)
    assert team.agent.status("GET", "/claims") == 503
    lines = [JsonLines().format(record) for record in caplog.records if record.levelno == logging.ERROR]
    assert json.loads(lines[0])["errors"][0]["class"] == "OperationalError"
    assert RULES[0] not in "".join(lines)
