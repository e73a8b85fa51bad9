"""Everything that changes memory, in any order. After each step, the rules hold and the ledger verifies.

`STATE_MACHINE_RUNS=200 STATE_MACHINE_SEED=7 pytest tests/site/any_order` searches further.
"""

import os
import re
from collections import Counter
from random import Random

from django.core.cache import cache
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from approvals.models import Candidate
from audit.ledger.verifying import find_first_fault
from memory.models import Claim, Evidence
from tests.cast import ANA, APP, ORG, USERS, WEB, Team
from tests.site.any_order.bookkeeping import Books

RUNS, SEED = int(os.environ.get("STATE_MACHINE_RUNS", "4")), int(os.environ.get("STATE_MACHINE_SEED", "1"))
STEPS = 60
SCOPES = [WEB, WEB, WEB, APP, ORG, ORG, ANA]
TOPICS = ["Audit logs are kept for {} days."] * 3 + ["Carts hold up to {} items.", "Trials run {} weeks."]
RULINGS = ["supersede", "supersede", "correct", "undecided", "coexist"]
# Work in the usual proportions. Drawn evenly, most steps would find nothing to act on.
WEIGHTS = {"propose": 12, "decide": 12, "edit": 3, "undo": 4, "publish": 3, "narrow": 2, "reword": 2, "retract": 2}
WEIGHTS |= {"quarantine": 1, "settle": 2, "forget": 0.7, "clear": 0.3, "trust": 3}


class AnyOrder(RuleBasedStateMachine):
    """A step may be refused, and must then change nothing that is served."""

    def __init__(self, done):
        super().__init__()
        self.done, self.books, self.team = done, Books(), Team()
        self.colleague = self.team.add("noor", reviewer=[ORG, USERS])
        self.team.policy(ORG, promote_after=2, spot_check_rate=0, second_review_rate=0)
        self.originals, self.decisions, self.incidents = {}, [], []
        self.served, self.may_leave, self.log = {}, set(), []

    @initialize(number=st.integers(0, 2**32))
    def start(self, number):
        self.chance = Random(number)

    @rule(number=st.integers(0, 2**32))
    def take_a_step(self, number):
        self.chance = Random(f"{number} {self.chance.random()}")
        self.may_leave = set()
        weights = [weight if self.done[step] else max(weight, 4) for step, weight in WEIGHTS.items()]
        while not getattr(self, step := self.chance.choices(list(WEIGHTS), weights)[0])():
            pass
        self.done[step] += step in ("propose", "decide", "trust")

    @invariant()
    def the_rules_hold(self):
        story = self.story()
        served = {scope: set(self.team.agent.recall(scope, "logs carts", limit=200)) for scope in set(SCOPES)}
        for scope, claim_ids in served.items():
            assert self.books.faults_in(claim_ids) == [], story
            left = self.served.get(scope, set()) - claim_ids - self.may_leave
            # An exception that comes back into use hides the org's rule again.
            wider = {pk for pk in left if self.books.memories[pk].scope == ORG != scope}
            arrived = {self.books.memories[pk].topic for pk in claim_ids - self.served.get(scope, set())}
            assert left == {pk for pk in wider if self.books.memories[pk].topic in arrived}, story
        self.served = served
        for scope, text in self.books.forgotten:
            stored = [model.objects.filter(scope__key=scope, text=text) for model in (Claim, Candidate, Evidence)]
            assert not any(rows.exists() for rows in stored), story
        assert find_first_fault() is None, story

    def story(self):
        return re.sub(r"(\w{4})\w{4}(-\w{4}){3}-\w{12}|'reason': 'checked', |'", r"\1", "\n".join(self.log))

    def send(self, step, member, path, body=None):
        """The answer, or None for a refusal."""
        response = member.call("POST", path, body)
        assert response.status_code in (200, 201, 403, 409, 422), response.text
        answer = response.json() if response.status_code < 300 else None
        facts = [(answer or {}).get(name) for name in ("id", "outcome", "claim_id", "conflicts_with")]
        self.log.append(f"{step} {path} {body}: {facts if answer else response.json()['detail']}")
        self.done[step] += bool(answer)
        return answer

    def any_text(self):
        return self.chance.choice(TOPICS).format(self.chance.choice([10, 30, 60, 90, 120]))

    def any_memory(self):
        """As a rule one that is served."""
        served = set().union(*self.served.values())
        memories = list(self.books.memories.values())
        likely = [each for each in memories if each.id in served]
        return self.chance.choice(likely if likely and self.chance.random() < 0.7 else memories or [None])

    def any_card(self):
        """As a rule one that waits, and sometimes one that was set aside or left undecided."""
        cards = [card for card in self.colleague.all("/candidates", limit=200) if card["text"]]
        waiting = [card for card in cards if card["outcome"] in ("queued", "conflict")]
        aside = [card for card in cards if card["outcome"] in ("hypothesis", "rejected")]
        aside += self.colleague.all("/open-conflicts") * 3
        return self.chance.choice(waiting * 3 + aside or [None])

    def trust(self):
        lanes = self.team.admin.all("/lanes", level="review")
        for lane in lanes:
            self.team.admin.call("POST", f"/lanes/{lane['id']}/level", {"level": "allowlisted", "reason": "A test."})
        return lanes

    def propose(self):
        scope, text = self.chance.choice(SCOPES), self.any_text()
        grade = self.chance.choice(["deterministic"] * 9 + ["inferential"])
        answer = self.team.agent.propose(scope, text, grade=grade)
        self.log.append(f"propose {scope} {text} {answer['id']}: {answer['outcome']} {answer['claim_id']}")
        if answer["outcome"] in ("written", "hypothesis"):
            self.books.admit(answer).barred_by |= {"hypothesis"} & {answer["outcome"]}
        if answer["outcome"] == "written":
            self.done["automatic write"] += 1
            assert scope != ORG
            assert not self.books.was_found_wrong(scope, text), self.story()
        return True

    def decide(self, text=None):
        if not (card := self.any_card()):
            return False
        path, body = f"/candidates/{card['id']}", {"version": card["version"], "reason": "checked"}
        actions = {
            "queued": ["approve"] * 7 + ["reject", "hypothesis"] + ["narrow"] * (card["scope"] == ORG),
            "conflict": [*RULINGS, "reject"],
            "written": ["supersede", "correct", "coexist", "reject"],
        }.get(card["outcome"], ["rescue"])
        rival_ids = card["conflicts_with"]
        if text:
            body["text"] = text
            if not (preview := self.send("preview", self.colleague, f"{path}/preview", body | {"action": actions[0]})):
                return True
            actions = [each for each in preview["actions"] if each in ("approve", "rescue", *RULINGS)] or actions
            body["seen"], rival_ids = preview["seen"], preview["conflicts_with"]
        body["action"] = action = self.chance.choice(actions)
        body |= {"scope": self.chance.choice([WEB, APP])} if action == "narrow" else {}
        if answer := self.send("edit" if text else action, self.colleague, f"{path}/decision", body):
            self.note_decision(card, answer, action, rival_ids)
        return True

    def note_decision(self, card, answer, action, rival_ids):
        books, cause = self.books, (card["id"], card["version"])
        made = None if action == "reject" or card["outcome"] == "written" else answer["claim_id"]
        original = self.originals.get(card["id"]) if action != "hypothesis" else None
        if made:
            books.admit(answer, original if action not in ("correct", "coexist") or not rival_ids else None)
        if action == "reject" and card["claim_id"]:
            books.bar([card["claim_id"]], cause)
        if action == "hypothesis":
            books.bar([made], "hypothesis")
        if action == "coexist":
            books.let_coexist(answer["claim_id"], rival_ids)
        if action == "correct" and card["outcome"] != "written":
            for rival_id in (pk for pk in rival_ids if books.memories[pk].scope == card["scope"]):
                books.overturn(rival_id, cause)
        ended = [original] if original else []
        if action in ("supersede", "undecided", "correct"):
            is_exception = action == "supersede" and card["scope"] != ORG
            ended += [pk for pk in rival_ids if not (is_exception and books.memories[pk].scope == ORG)]
        self.may_leave = {pk for each in ended for pk in (books.family(each) if action == "correct" else [each])}
        self.decisions.append((card["id"], cause, made))

    def edit(self):
        return self.decide(self.any_text())

    def undo(self):
        if not self.decisions:
            return False
        candidate_id = self.chance.choice(self.decisions[-4:])[0]
        decision = [each for each in self.decisions if each[0] == candidate_id][-1]
        version = self.colleague.get(f"/candidates/{candidate_id}")["version"]
        if answer := self.send("undo", self.colleague, f"/candidates/{candidate_id}/undo", {"version": version}):
            self.decisions.remove(decision)
            _id, cause, made = decision
            self.books.lift(cause)
            self.books.bar([made] if made else [], "undone")
            # Besides its own memory, any conflict on the topic that it had ended is open again.
            topic = self.books.memories[made or answer["claim_id"]].topic if made or answer["claim_id"] else None
            on_topic = [each.id for each in self.books.memories.values() if each.topic == topic]
            self.may_leave = {made, *(pk for pk in on_topic if self.colleague.claim(pk)["status"] == "conflict")}
        return True

    def revise(self, step, memory, body):
        answer = self.send(step, self.team.reviewer, f"/claims/{memory.id}/{step}", body)
        if answer and answer["outcome"] == "written":
            self.books.admit(answer, memory.id)
            self.books.bar([memory.id], "revised")
            self.may_leave = {memory.id}
        elif answer:
            if answer["outcome"] == "hypothesis":
                self.books.admit(answer).barred_by.add("hypothesis")
            self.originals[answer["id"]] = memory.id if step == "publish" else None
        return True

    def publish(self):
        memory = self.any_memory()
        return memory and memory.scope != ORG and self.revise("publish", memory, {"scope": ORG})

    def narrow(self):
        memory = self.any_memory()
        body = {"scope": self.chance.choice([WEB, APP])}
        return memory and memory.scope == ORG and self.revise("narrow", memory, body)

    def reword(self):
        memory = self.any_memory()
        return memory and self.revise("reword", memory, {"text": f"Really, {memory.text}"})

    def retract(self):
        memory, wrong = self.any_memory(), self.chance.random() < 0.6
        body = {"reason": "checked", "wrong": wrong}
        if memory and self.send("retract", self.team.reviewer, f"/claims/{memory.id}/retract", body):
            self.books.overturn(memory.id, "wrong") if wrong else self.books.bar([memory.id], "retracted")
            self.may_leave = self.reach_of(memory) if wrong else {memory.id}
        return memory

    def reach_of(self, memory):
        """Its versions. One that was reworded in an org went through a ruling, and is known by its words."""
        said = (memory.topic, memory.value)
        alike = [each for each in self.books.memories.values() if (each.topic, each.value) == said]
        reworded = [each.id for each in alike if each.text.startswith("Really, ")]
        return {pk for each in (memory.id, *reworded) for pk in self.books.family(each)}

    def quarantine(self):
        memory = self.any_memory()
        body = memory and {"claim_id": memory.id, "reason": "Odd."}
        if memory and (incident := self.send("quarantine", self.team.auditor, "/incidents", body)):
            self.books.bar(incident["claim_ids"], incident["id"])
            self.incidents.append(incident)
            self.may_leave = self.reach_of(memory)
        return memory

    def settle(self):
        if not self.incidents:
            return False
        incident, finding = self.incidents.pop(0), self.chance.choice(["cleared", "honest_error"])
        assert self.send("settle", self.team.auditor, f"/incidents/{incident['id']}/settle", {"finding": finding})
        self.books.lift(incident["id"])
        for claim_id in incident["claim_ids"] if finding != "cleared" else []:
            self.books.overturn(claim_id, "purged")
            self.may_leave |= self.reach_of(self.books.memories[claim_id])
        return True

    def forget(self):
        memory = self.any_memory()
        if memory is None or "forgotten" in memory.barred_by:
            return False
        if self.send("forget", self.team.admin, f"/claims/{memory.id}/forget"):
            self.books.bar(self.books.later_copies(memory.id) & self.with_the_words_of(memory), "forgotten")
            self.books.forgotten.add((memory.scope, memory.text))
            self.note_erasure([memory])
        return memory

    def with_the_words_of(self, memory):
        return {each.id for each in self.books.memories.values() if each.text == memory.text}

    def clear(self):
        scope = self.chance.choice([WEB, APP])
        memories = [each for each in self.books.memories.values() if each.scope == scope]
        if memories and self.send("clear", self.team.admin, "/scopes/clear", {"scope": scope}):
            self.books.bar([each.id for each in memories], "forgotten")
            self.note_erasure(memories)
        return memories

    def note_erasure(self, memories):
        """What quotes the erased words goes too: the same text elsewhere, and a reviewer's edit of it."""
        for memory in memories:
            for claim_id in self.with_the_words_of(memory):
                self.may_leave |= self.reach_of(self.books.memories[claim_id])
        quotes = {each.text.replace("Really, ", "") for each in memories}
        cards = self.colleague.all("/candidates")
        self.may_leave |= {pk for card in cards if card["text"] is None and (pk := card["claim_id"])}
        self.may_leave |= {
            card["claim_id"] for card in cards if (card["proposed_text"] or "").replace("Really, ", "") in quotes
        }


def test_the_rules_hold_in_any_order(db, empty_the_database):
    done = Counter()

    @seed(SEED)
    def start_afresh():
        empty_the_database()
        cache.clear()
        return AnyOrder(done)

    quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    search = settings(max_examples=RUNS, stateful_step_count=STEPS, phases=[Phase.generate], **quiet)
    run_state_machine_as_test(start_afresh, settings=search, _min_steps=STEPS)
    assert [step for step in (*WEIGHTS, "approve", "supersede") if not done[step]] == [], "some steps were never taken"
