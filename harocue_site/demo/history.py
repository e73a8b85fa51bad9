"""Six months in the made-up shop's warehouse, with one week of a broken pipeline. The clock is moved to tell it."""

import json
import random
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

import time_machine
from django.db import transaction
from django.utils import timezone

from approvals.ladder.levels import find_claim_lane, open_spot_check
from approvals.ladder.overturns import retract_claim
from approvals.ladder.spot_checks import answer_spot_check, find_open_spot_checks
from approvals.models import Action, Candidate, SpotCheck
from approvals.review.blind_reviews import answer_second_review, find_open_second_reviews, list_answers
from approvals.verdicts.outcomes import Outcome
from audit.drills.planning import NewDrill, start_drill
from audit.incidents.quarantine import NewIncident, open_incident
from audit.incidents.settlement import Settlement, settle_incident
from audit.models import Incident
from audit.scorecard import closing, purity
from audit.scorecard.month_data import get_time_zone
from audit.scorecard.months import MONTH, WEEK, Month, get_midnight, get_monday
from harocue_site.demo.cast import ORG, Cast, make_evidence
from memory.access import Access
from memory.models import Claim
from memory.recall import RecallRequest, recall
from memory.scopes.policy import change_policy
from memory.scopes.tree import create_scope, find_scope

WAREHOUSE = "project:demo/warehouse"
STOCK_AGENT, DOCK_BOT = "stock-agent", "dock-bot"
REVIEWERS = ("demo-reviewer", "demo-second-reviewer")
AUDITOR = "demo-auditor"

WEEKS = 26
RETRACTION_WEEK, WRONG_CHECK_WEEK, INCIDENT_WEEK, BROKEN_WEEK = 1, 10, 23, 24
SAMPLED_A_MONTH = 6


def tell(cast: Cast) -> None:
    first_monday = get_monday(timezone.localdate()) - WEEK * WEEKS
    with time_machine.travel(get_midnight(first_monday, get_time_zone(find_scope(ORG))).astimezone(UTC)) as clock:
        history = DemoHistory(cast, clock, first_monday)
        for week in range(WEEKS):
            history.tell_week(week)
    history.close_months()
    # It runs in the background once the server is up.
    start_drill(NewDrill(scope=ORG), actor=cast[AUDITOR])


class DemoHistory:
    def __init__(self, cast: Cast, clock: time_machine.Traveller, first_day: date) -> None:
        self.cast, self.clock = cast, clock
        self.chance = random.Random(1)  # noqa: S311
        self.texts: dict[str, list[str]] = json.loads(Path(__file__).with_suffix(".json").read_bytes())
        self.org = find_scope(ORG)
        self.month = Month.open(first_day.replace(day=1), get_time_zone(self.org), None)
        self.start = timezone.now()
        create_scope(WAREHOUSE, actor=cast.founder)
        policy = {"promote_after": 5, "spot_check_rate": 0.7, "second_review_rate": 0.4}
        change_policy(WAREHOUSE, policy, actor=cast.founder)
        for name in (STOCK_AGENT, DOCK_BOT):
            cast.add_agent(name)

    def tell_week(self, week: int) -> None:
        monday, rule = self.start + WEEK * week, self.texts["with_a_number"][week]
        self.move_to(monday + timedelta(days=1, hours=9))
        self.send_chaff(week, rule)
        first, second = self.texts["others"][2 * week : 2 * week + 2]
        sound = [self.propose(STOCK_AGENT, rule), self.propose(STOCK_AGENT, first)]
        # Sent to the whole org, but seen in one project, so the authority gate moves it.
        seen_here = [make_evidence(second, domain=WAREHOUSE)]
        sound.append(self.cast.propose(DOCK_BOT, ORG if week % 4 else WAREHOUSE, second, *seen_here, type="fact"))
        claims = [self.review(each, Action.APPROVE) for each in sound]
        misheard = re.sub(r"\d+", lambda number: str(int(number[0]) * 2), rule)
        self.review(self.propose(DOCK_BOT, misheard), Action.REJECT, reason="contradiction")

        self.move_to(monday + timedelta(days=6, hours=15))
        self.follow_up(week, next((claim for claim in claims if claim), None))

    def send_chaff(self, week: int, rule: str) -> None:
        for text in self.chance.sample(self.texts["not_worth_keeping"], self.chance.choice((4, 5, 5, 6))):
            self.propose(self.chance.choice((STOCK_AGENT, DOCK_BOT, DOCK_BOT)), text)
        if week % 3 == 0:
            self.propose(DOCK_BOT, rule, make_evidence(rule, origin="external"))
        is_broken = week == BROKEN_WEEK
        # The broken extractor pairs each quote with the wrong message.
        for _ in range(14 if is_broken else self.chance.choice((1, 2, 2))):
            misquoted = make_evidence(rule, text="Good morning, the first truck is here.")
            self.propose(DOCK_BOT, rule, misquoted, pipeline="extract-v2" if is_broken else "extract-v1")

    def propose(self, writer: str, text: str, *evidence: dict[str, Any], pipeline: str = "extract-v1") -> Candidate:
        return self.cast.propose(writer, WAREHOUSE, text, *evidence, pipeline=pipeline)

    def review(self, candidate: Candidate, action: Action, **fields: str) -> Claim | None:
        """Nothing is left in the queue, whatever the gates made of it."""
        if candidate.is_waiting:
            self.move_to(timezone.now() + timedelta(hours=self.chance.uniform(1, 14)))
            if action == Action.APPROVE and candidate.outcome == Outcome.CONFLICT:
                action = Action.COEXIST
            by, seconds = self.chance.choice(REVIEWERS), round(self.chance.uniform(6, 24))
            candidate = self.cast.decide(candidate, action, by, seconds=seconds, **fields)
        return candidate.claim if candidate.outcome == Outcome.WRITTEN else None

    def follow_up(self, week: int, claim: Claim | None) -> None:
        wrong = claim if week in (RETRACTION_WEEK, WRONG_CHECK_WEEK, INCIDENT_WEEK) else None
        if wrong:
            self.find_wrong(week, wrong)
        self.answer_checks(wrong)
        for person in (self.cast[name] for name in REVIEWERS):
            for review in find_open_second_reviews(Access(person)):
                agrees = self.chance.random() < 0.9
                action = next(each for each in list_answers(review) if (each == review.decision.action) == agrees)
                answer_second_review(review.pk, action, actor=person)

    def find_wrong(self, week: int, claim: Claim) -> None:
        for task in range(self.chance.randint(2, 5)):
            asking = RecallRequest(scope=WAREHOUSE, query=claim.text, task=f"shift-{week}-{task}", limit=1)
            recall(asking, actor=self.cast[STOCK_AGENT])
        why = "The speaker had last year's handbook open."
        if week == WRONG_CHECK_WEEK:
            with transaction.atomic():
                open_spot_check(claim, find_claim_lane(claim), SpotCheck.Kind.RANDOM)
        elif week == RETRACTION_WEEK:
            retract_claim(claim.pk, reason=why, wrong=True, actor=self.cast[REVIEWERS[0]])
        else:
            incident = open_incident(NewIncident(claim_id=claim.pk, reason=why), actor=self.cast[AUDITOR])
            settle_incident(
                incident.pk, Settlement(finding=Incident.Finding.HONEST_ERROR, note=why), actor=self.cast[AUDITOR]
            )

    def answer_checks(self, wrong: Claim | None = None) -> None:
        """A wrong answer demotes the lane, which opens more."""
        reviewer = self.cast[REVIEWERS[0]]
        while check := find_open_spot_checks(Access(reviewer)).first():
            verdict = SpotCheck.Verdict.WRONG if check.claim == wrong else SpotCheck.Verdict.RIGHT
            answer_spot_check(check.pk, verdict, actor=reviewer)

    def move_to(self, moment: datetime) -> None:
        if self.month.end <= moment:
            self.clock.move_to(self.month.end.astimezone(UTC))
            self.close_months()
        self.clock.move_to(moment.astimezone(UTC))

    def close_months(self) -> None:
        """As the scheduled job does, but with a small sample and no drills, which would take minutes."""
        while self.month.end <= timezone.now():
            closing.freeze(self.org, self.month, closing.count_sheets(self.org, self.month))
            with transaction.atomic():
                purity.queue_sample(purity.draw_sample(self.org, SAMPLED_A_MONTH))
            self.answer_checks()
            if self.month.end + MONTH <= self.start + WEEK * WEEKS:  # the last is left for the visitor to sign
                note = "Gone through at the monthly meeting."
                signing = closing.Signing(scope=ORG, month=self.month.first_day, note=note)
                closing.sign_off(signing, actor=self.cast[AUDITOR])
            self.month = Month.open(self.month.first_day + MONTH, self.month.zone, None)
