"""The worth gate: will anyone be better off for this next month?"""

from collections.abc import Iterator

from approvals.gates.case import Case
from approvals.messages import worth as messages
from approvals.models import Candidate
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence


def run_worth_gate(case: Case) -> Iterator[Check]:
    reading = case.judge.worth(case.text)
    yield Check("lasting", reading.lasting, Reason.TEMPORARY)
    yield Check("useful", reading.useful, Reason.TRIVIA)
    yield Check("not_regenerable", check_documents(case) or reading.not_regenerable, Reason.REGENERABLE)
    yield Check("not_mood", reading.not_mood, Reason.MOOD)


def check_documents(case: Case) -> Finding | None:
    """What rests on documents alone is as costly to read again as they are. An imported file is no such document."""
    evidence = [exhibit.evidence for exhibit in case.grounds]
    if case.candidate.entrance in (Candidate.Entrance.IMPORT, Candidate.Entrance.PUBLICATION):
        return None
    if not evidence or any(piece.kind != Evidence.Kind.DOCUMENT for piece in evidence):
        return None
    if any(piece.costly for piece in evidence):
        return Finding.passed(messages.COSTLY_DOCUMENT)
    return Finding.failed(messages.ONLY_DOCUMENTS)
