"""What the rules allow to be served, worked out from the API's answers alone. It shares no code with the product."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations


@dataclass
class Memory:
    id: str
    scope: str
    text: str
    copy_of: str | None = None
    # Why it must not be served, by cause: a decision, an incident or a word. An undo or a clearance takes one away.
    barred_by: set = field(default_factory=set)

    @property
    def topic(self):
        return re.sub(r"Really, |\d+", "", self.text)

    @property
    def value(self):
        return re.search(r"\d+", self.text)[0]


class Books:
    def __init__(self):
        self.memories = {}
        self.coexisting = set()
        self.found_wrong = defaultdict(set)  # by cause: the memories whose words need a person now
        self.forgotten = set()  # (scope, text)

    def admit(self, answer, copy_of=None):
        memory = Memory(answer["claim_id"], answer["scope"], answer["text"], copy_of)
        return self.memories.setdefault(memory.id, memory)

    def bar(self, claim_ids, cause):
        for claim_id in claim_ids:
            self.memories[claim_id].barred_by.add(cause)

    def lift(self, cause):
        self.found_wrong.pop(cause, None)
        for memory in self.memories.values():
            memory.barred_by.discard(cause)

    def later_copies(self, claim_id):
        children = [each.id for each in self.memories.values() if each.copy_of == claim_id]
        return {claim_id, *(pk for child in children for pk in self.later_copies(child))}

    def family(self, claim_id):
        """All the versions of one memory, earlier and later."""
        while parent := self.memories[claim_id].copy_of:
            claim_id = parent
        return self.later_copies(claim_id)

    def overturn(self, claim_id, cause):
        self.bar(self.later_copies(claim_id), cause)
        self.found_wrong[cause].add(claim_id)

    def let_coexist(self, claim_id, rival_ids):
        new = self.memories[claim_id]
        self.coexisting |= {(new.topic, frozenset([new.value, self.memories[pk].value])) for pk in rival_ids}

    def was_found_wrong(self, scope, text):
        wrong = (self.memories[pk] for claim_ids in self.found_wrong.values() for pk in claim_ids)
        return any((each.scope, each.text) == (scope, text) and "forgotten" not in each.barred_by for each in wrong)

    def faults_in(self, served_ids):
        if unadmitted := served_ids - self.memories.keys():
            return [f"never admitted: {unadmitted}"]
        served = [self.memories[pk] for pk in served_ids]
        faults = [f"barred: {each}" for each in served if each.barred_by]
        for one, other in combinations(served, 2):
            is_ruled_on = (one.topic, frozenset([one.value, other.value])) in self.coexisting
            if one.topic == other.topic and one.value != other.value and not is_ruled_on:
                faults.append(f"contradict each other: {one}, {other}")
        return faults
