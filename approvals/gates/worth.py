"""The worth gate: will anyone be better off for this next month?"""

from collections.abc import Iterator

from approvals.gates.case import Case
from approvals.judge.interface import Worth
from approvals.messages import worth as messages
from approvals.models import Candidate, Turn
from approvals.verdicts.checks import Check
from approvals.verdicts.findings import Finding, Result
from approvals.verdicts.outcomes import Reason
from memory.models import Evidence

# Chat is wordy where a memory is terse, so it reads as junk more often than it is.
SURE_OF_CHAT = 0.98
DOUBTS = {
    "lasting": messages.MAYBE_TEMPORARY,
    "useful": messages.MAYBE_TRIVIA,
    "not_regenerable": messages.MAYBE_REGENERABLE,
    "not_mood": messages.MAYBE_MOOD,
}


def run_worth_gate(case: Case) -> Iterator[Check]:
    reading = case.judge.worth(case.text)
    if any(map(_is_unsure_failure, vars(reading).values())) and _was_picked_from_a_chat(case.candidate):
        reading = _doubt_unsure_failures(reading)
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


def _was_picked_from_a_chat(candidate: Candidate) -> bool:
    """A reader has then found it lasting already, so the judge alone rejects it only when nearly certain."""
    return not candidate._state.adding and candidate.turns.exclude(reader=Turn.Reader.VERBATIM).exists()


def _is_unsure_failure(finding: Finding) -> bool:
    return finding.result is Result.FAIL and finding.score is not None and finding.score < SURE_OF_CHAT


def _doubt_unsure_failures(reading: Worth) -> Worth:
    return Worth(
        **{
            name: Finding.doubted(DOUBTS[name]).with_score(finding.score) if _is_unsure_failure(finding) else finding
            for name, finding in vars(reading).items()
        }
    )
