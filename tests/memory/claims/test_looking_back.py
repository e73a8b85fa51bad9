"""What a mere reader may read of claims that are not served."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from tests.audit.incidents.steps import open_on
from tests.cast import RULES, WEB, evidence

OLD, NEW = "Logs are kept for 30 days.", "Logs are kept for 90 days."


def superseded(team):
    said = evidence(f"Hush. {OLD}", quote=OLD, source_id="meeting-14", observed_at="2024-03-01T09:00:00Z")
    claim_id = team.admit(WEB, OLD, evidence=[said])
    team.reviewer.decide(team.agent.propose(WEB, NEW), "supersede")
    return claim_id


def test_a_superseded_claim_shows_its_text_quote_source_and_time(team):
    claim = team.reader.claim(superseded(team))
    (cited,) = claim["evidence"]
    assert (claim["status"], claim["text"]) == ("superseded", OLD)
    assert (cited["quote"], cited["source_id"], cited["observed_at"]) == (OLD, "meeting-14", "2024-03-01T09:00:00Z")
    page = team.reader.pages.get(f"/memory/{claim['id']}").text
    assert ("meeting-14" in page, "2024-03-01" in page, "Hush" in page) == (True, True, False)
    assert claim["id"] not in team.reader.recall(WEB, OLD)


def test_an_expired_claim_shows_its_text(team):
    end = timezone.now() + timedelta(hours=1)
    claim_id = team.admit(WEB, RULES[0], valid_until=end.isoformat())
    with time_machine.travel(end + timedelta(hours=1)):
        assert team.reader.claim(claim_id)["text"] == RULES[0]


def test_once_it_is_in_doubt_no_pair_of_times_shows_it(team):
    claim_id = superseded(team)
    before = timezone.now().isoformat()
    open_on(team, claim_id)
    claim = team.reader.claim(claim_id, known_at=before)
    assert (claim["status"], claim["text"], claim["evidence"][0]["source_id"]) == ("superseded", None, None)
    assert "meeting-14" not in team.reader.pages.get(f"/memory/{claim_id}").text


def test_an_outgrown_hypothesis_was_never_true(team):
    guess = team.agent.propose(WEB, "Builds are probably slower on Mondays.")
    team.reviewer.decide(guess, "rescue")
    claim = team.reader.claim(guess["claim_id"])
    assert (claim["status"], claim["text"]) == ("superseded", None)


def test_the_map_names_a_shared_source_for_a_reader_and_fits_a_phone(team, browse):
    for text in RULES[:2]:
        team.admit(WEB, text, evidence=[evidence(text, source_id="meeting-7")])
    page = browse(team.reader, "/memory?view=map", viewport={"width": 390, "height": 800})
    assert page.locator(".map-lists").inner_text().split("\n\n")[0].strip() == "meeting-7"
    assert page.evaluate("[...document.querySelectorAll('html, .scrolls')].every(e => e.scrollWidth <= e.clientWidth)")
