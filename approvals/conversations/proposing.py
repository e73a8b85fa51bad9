"""From a reader's note to a candidate. It runs inside the job's transaction, under the scope's lock."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property

from django.db.models import Q

from approvals.conversations.notes import Extraction, Request, TurnSpan
from approvals.conversations.orders import is_relayed, obey_order_to_forget
from approvals.conversations.reader.layout import ASKS_FOR_TEXT
from approvals.gates.case import Case
from approvals.intake import submission
from approvals.intake.drafting import Sender, draft
from approvals.intake.proposals import Proposal
from approvals.judging.withdrawal import withdraw_candidate
from approvals.models import Candidate, Exhibit, Omission, Reading, Turn
from approvals.models.candidates import MAX_EVIDENCE
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import NOTHING, Access
from memory.accounts.delegation import act_for_if_delegate
from memory.core.inputs import LONGEST_MEMORY
from memory.models import Claim
from memory.models.vocabulary import Authority
from memory.wording.secrets import MASK


class Proposer:
    """Proposes notes as the account that sent the messages. `turns` are those that the notes' quotes count."""

    def __init__(self, reading: Reading, turns: list[Turn]) -> None:
        self.reading, self.turns, self.conversation = reading, turns, reading.conversation

    @cached_property
    def sender(self) -> Sender:
        account = act_for_if_delegate(self.conversation.writer, self.conversation.scope)
        return Sender(account, Candidate.Entrance(self.reading.entrance), self.reading.token)

    @cached_property
    def access(self) -> Access:
        return Access(self.sender.account)

    def propose_note(self, note: Extraction) -> Omission | None:
        """Returns the reason if the note cannot be proposed."""
        if self._follows_request_for_text(note):
            note = replace(note, is_own=False)
        corrected, extended = self.candidates_quoting(note.takes_back), self.candidates_quoting(note.extends)
        if len(note.text) > LONGEST_MEMORY or len(note.quotes) > MAX_EVIDENCE:
            return Omission.TOO_LONG
        if any(map(_was_refused_by_a_person, extended)):
            return Omission.REFUSED_BEFORE
        self._withdraw(corrected, Reason.TAKEN_BACK)
        if note.request == Request.FORGET:
            obey_order_to_forget(note, self.turns[note.turn], corrected, self.conversation.scope, self.access)
            return None
        case = self._draft(note)
        case.candidate.replaces = _find_served_claim(corrected)
        self._mark_persons_word(case, note)
        candidate = submission.store(case)
        candidate.turns.set({self.turns[quote.turn] for quote in note.quotes})
        if candidate.outcome == Outcome.PENDING:
            self._withdraw(extended, Reason.EXTENDED)
        return None

    def candidates_quoting(self, spans: Iterable[TurnSpan]) -> list[Candidate]:
        """This conversation's candidates that rest on any of these words."""
        quoting = NOTHING
        for exhibit in map(self._exhibit, spans):
            quoting |= Q(evidence=exhibit.evidence, start__lt=exhibit.end, end__gt=exhibit.start)
        quoted = Exhibit.objects.filter(quoting).values("candidate")
        return list(Candidate.objects.filter(pk__in=quoted, turns__conversation=self.conversation).distinct())

    def _draft(self, note: Extraction) -> Case:
        ends = [moment for moment in (self.reading.valid_until, _get_end_of_day(note.ends_on)) if moment]
        proposal = Proposal(
            scope=self.conversation.scope.key,
            type=note.type,
            text=note.text,
            task=self.conversation.task or None,
            pipeline=self.conversation.pipeline or None,
            metadata=self.reading.metadata,
            valid_until=min(ends, default=None),
        )
        case = draft(proposal, self.sender, self.access)
        case.candidate.held_secret |= any(MASK in quote.text for quote in note.quotes)
        return replace(case, exhibits=[self._exhibit(quote) for quote in note.quotes])

    def _follows_request_for_text(self, note: Extraction) -> bool:
        """After "Paste it here", even one short sentence may be somebody else's."""
        before = self.turns[note.turn - 1] if note.turn else None
        return bool(before and before.role == Turn.Role.ASSISTANT and ASKS_FOR_TEXT.search(before.text[-300:]))

    def _mark_persons_word(self, case: Case, note: Extraction) -> None:
        """Only what the person typed counts, so a note that quotes the assistant too is a proposal like any other."""
        candidate = case.candidate
        candidate.is_persons_word = note.is_own and all(
            is_relayed(self.turns[each.turn], self.access) for each in note.quotes
        )
        if candidate.is_persons_word and note.request == Request.REMEMBER:
            candidate.authority = Authority.USER
            self._withdraw(list(case.scope.candidates.filter(fingerprint=candidate.fingerprint)), Reason.EXTENDED)

    def _exhibit(self, quote: TurnSpan) -> Exhibit:
        turn = self.turns[quote.turn]
        start = len(turn.text[: quote.start].encode())
        return Exhibit(evidence=turn.evidence, start=start, end=start + len(quote.text.encode()))

    def _withdraw(self, candidates: list[Candidate], reason: Reason) -> None:
        for candidate in candidates:
            withdraw_candidate(candidate, reason, actor=self.sender.account)


def _find_served_claim(candidates: list[Candidate]) -> Claim | None:
    claims = Claim.objects.served().filter(candidates__in=candidates, scope__in={each.scope_id for each in candidates})
    return claims.order_by("-created_at").first()


def _was_refused_by_a_person(candidate: Candidate) -> bool:
    """Its words must not come back inside a longer text."""
    if candidate.outcome == Outcome.WRITTEN:
        return not Claim.objects.served().filter(candidates=candidate, text=candidate.text).exists()
    return candidate.decided_at is not None


def _get_end_of_day(day: date | None) -> datetime | None:
    return datetime.combine(day + timedelta(days=1), time.min, UTC) if day else None
