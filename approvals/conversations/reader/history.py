"""What the reader has heard and drafted so far, and the ways in which a new sentence joins it."""

from dataclasses import dataclass, field, replace

from approvals.conversations.notes import Chat, Harvest, Note, Request, Span
from approvals.conversations.reader import cues
from approvals.conversations.reader.corrections import Correction
from approvals.conversations.reader.drafts import Draft, Part
from approvals.conversations.reader.references import SPEAKS_TO_USER, Pronoun, is_fragment, may_be_meant, pronoun_in
from approvals.conversations.reader.vocabulary import terms
from approvals.models import Omission, Turn

LONGEST_DRAFT = 360
MOST_COMPARED = 20
# How many of the speaker's messages back a pronoun may point.
REACH = {Pronoun.THING: 1, Pronoun.HE: 6, Pronoun.SHE: 6}


@dataclass
class History:
    chat: Chat
    drafts: list[Draft] = field(default_factory=list)
    sealed: list[Draft] = field(default_factory=list)  # each holds a masked secret, which would sink what joined it
    orders: list[Note] = field(default_factory=list)
    heard: list[tuple[Span, str]] = field(default_factory=list)
    omitted: list[tuple[Span, Omission]] = field(default_factory=list)

    def harvest(self) -> Harvest:
        first = self.chat.first_new
        notes = [draft.to_note(self.chat) for draft in (*self.drafts, *self.sealed) if draft.turn >= first]
        notes += [order for order in self.orders if order.turn >= first]
        quotes = [quote for note in notes if note.request != Request.FORGET for quote in note.quotes]
        by_turn = {turn: [quote for quote in quotes if quote.turn == turn] for turn in {each.turn for each in quotes}}
        omitted = [
            (span, why)
            for span, why in self.omitted
            if span.turn >= first and not any(span.overlaps(quote) for quote in by_turn.get(span.turn, []))
        ]
        return Harvest(sorted(notes, key=lambda note: (note.turn, note.quotes[-1].start)), omitted)

    def speaker_at(self, turn: int, label: str = "") -> str:
        if label and self.chat.is_owner(label):
            return ""
        return label or self.chat.utterances[turn].speaker

    def hear(self, span: Span, speaker: str) -> None:
        self.heard.append((span, speaker))

    def omit(self, span: Span, why: Omission) -> None:
        self.omitted.append((span, why))

    def add(self, draft: Draft, *, is_sealed: bool = False) -> None:
        (self.sealed if is_sealed else self.drafts).append(draft)

    def latest(self, turn: int, speaker: str) -> Draft | None:
        """The speaker's last draft, if it is from this message or their one before."""
        draft = next((each for each in reversed(self.drafts) if each.speaker == speaker), None)
        return draft if draft and self._messages_between(draft.turn, turn) <= 1 else None

    def shares_subject(self, remark: Span, speaker: str) -> bool:
        """Whether the assistant's remark is about what the speaker had just said."""
        latest = self.latest(remark.turn + 1, speaker)
        return bool(latest and terms(latest.words) & terms(remark.plain))

    def answer(self, span: Span, prompts: list[Span], speaker: str) -> None:
        """ "How old is she?" and "Which breed?" need what the speaker said before, too."""
        parts = [*((Part.PROMPT, prompt) for prompt in prompts), (Part.SAID, span)]
        asked = " ".join(prompt.plain for prompt in prompts)
        pronoun = pronoun_in(asked) or pronoun_in(span.plain)
        if pronoun in (Pronoun.HE, Pronoun.SHE) and self._join_antecedent(parts, pronoun, speaker):
            return
        is_follow_up = pronoun_in(asked) or (not SPEAKS_TO_USER.search(asked) and len(terms(asked)) < 3)
        latest = self.latest(span.turn, speaker)
        if is_follow_up and latest and not (cues.HABIT.search(asked) or cues.PREFERENCE.search(asked)):
            self._extend(latest, parts)
        else:
            self.add(Draft(parts, speaker))

    def refer(self, span: Span, pronoun: Pronoun, speaker: str) -> bool:
        """Joins the sentence to the one that its pronoun points to. False if there is none."""
        return self._join_antecedent([(Part.SAID, span)], pronoun, speaker)

    def continue_latest(self, span: Span, speaker: str) -> bool:
        """Joins a fragment to the draft that the speaker's last words went into."""
        latest = self.latest(span.turn, speaker)
        last = next((heard for heard, who in reversed(self.heard) if who == speaker and terms(heard.plain)), None)
        if latest is None or (last and last.turn >= latest.turn and not self._draft_holding(last)):
            return False
        is_correcting = latest.parts[-1][0] is Part.CORRECTION and latest.turn == span.turn
        self._extend(latest, [(Part.CORRECTION if is_correcting else Part.SAID, span)])
        return True

    def correct(self, span: Span, correction: Correction, speaker: str, *, is_hesitant: bool) -> bool:
        earlier = [draft for draft in self.drafts[-MOST_COMPARED:] if draft.speaker == speaker]
        last = next((heard for heard, who in reversed(self.heard) if who == speaker and terms(heard.plain)), None)
        is_near = bool(last and self.latest(span.turn, speaker) and self._draft_holding(last))
        index = correction.target_among(
            [each.words for each in earlier], latest_is_near=is_near, is_hesitant=is_hesitant
        )
        if index is None:
            return False
        old = earlier[index]
        *context, (_part, said) = old.parts
        if correction.restates(old.words):
            parts = [(Part.SAID, span.cut(len(span.text) - len(correction.words)))]
        elif context and context[-1][0] is Part.PROMPT and is_fragment(said.plain) and len(terms(said.plain)) < 2:
            parts = [*context, (Part.SAID, span)]
        else:
            parts = [*old.parts, (Part.CORRECTION, span)]
        self.add(Draft(parts, speaker, old.request, takes_back=self._drop(old)))
        return True

    def retract_latest(self, span: Span, speaker: str) -> None:
        last = next((heard for heard, who in reversed(self.heard) if who == speaker and terms(heard.plain)), None)
        if last and self._messages_between(last.turn, span.turn) <= 1 and (draft := self._draft_holding(last)):
            order = Note(draft.words, (span,), request=Request.FORGET, is_own=not speaker)
            self.orders.append(replace(order, takes_back=tuple(self._drop(draft))))

    def retract_matching(self, order: Note, speaker: str) -> None:
        wanted = terms(order.text)
        matching = [
            draft
            for draft in self.drafts
            if draft.speaker == speaker and wanted and 2 * len(wanted & terms(draft.words)) > len(wanted)
        ]
        self.orders.append(replace(order, takes_back=tuple(span for each in matching for span in self._drop(each))))

    def _drop(self, draft: Draft) -> list[Span]:
        """Returns the words that the job has to withdraw, since an earlier reading may have proposed them."""
        self.drafts.remove(draft)
        self.heard = [(span, who) for span, who in self.heard if not any(map(span.overlaps, draft.own_spans))]
        self.omitted += [(span, Omission.TAKEN_BACK) for span in draft.own_spans]
        if draft.turn < self.chat.first_new:
            return draft.own_spans[-1:]
        return [*draft.takes_back, *draft.extends]

    def _join_antecedent(self, parts: list[tuple[Part, Span]], pronoun: Pronoun, speaker: str) -> bool:
        turn = parts[-1][1].turn
        for heard, who in reversed(self.heard[-MOST_COMPARED:]):
            if self._messages_between(heard.turn, turn) > REACH[pronoun]:
                break
            draft = self._draft_holding(heard)
            if who != speaker or not may_be_meant(draft.words if draft else heard.plain, pronoun):
                continue
            if draft:
                self._extend(draft, parts)
            elif pronoun is Pronoun.THING and not cues.SELF.search(f"{heard.plain} {parts[-1][1].plain}"):
                return False
            else:
                self.add(Draft([(Part.SAID, heard), *parts], speaker))
            return True
        return False

    def _extend(self, draft: Draft, parts: list[tuple[Part, Span]]) -> None:
        """A draft that has grown long lends only its opening, which says what the rest is about."""
        if len(draft.words) + sum(len(span.text) for _part, span in parts) > LONGEST_DRAFT:
            opening = next(index for index, (part, _span) in enumerate(draft.parts) if part is not Part.PROMPT) + 1
            is_corrected = any(part is Part.CORRECTION for part, _span in draft.parts)
            self.add(Draft([*draft.parts[: None if is_corrected else opening], *parts], draft.speaker))
            return
        self.drafts.remove(draft)
        if draft.turn < self.chat.first_new:
            self.add(Draft([*draft.parts, *parts], draft.speaker, extends=draft.own_spans[-1:]))
        else:
            self.add(replace(draft, parts=[*draft.parts, *parts]))

    def _draft_holding(self, heard: Span) -> Draft | None:
        recent = reversed(self.drafts[-MOST_COMPARED:])
        return next((draft for draft in recent if any(map(heard.overlaps, draft.own_spans))), None)

    def _messages_between(self, earlier: int, later: int) -> int:
        """How many messages of users lie after `earlier`, up to and including `later`."""
        return sum(each.role == Turn.Role.USER for each in self.chat.utterances[earlier + 1 : later + 1])
