"""What the reader has heard and drafted so far, and the ways in which a new sentence joins it."""

from dataclasses import dataclass, field, replace

from approvals.conversations.notes import Chat, Extraction, Harvest, Request, TurnSpan
from approvals.conversations.reader import cues
from approvals.conversations.reader.answers import SPEAKS_TO_USER, YES_OR_NO
from approvals.conversations.reader.corrections import ChatCorrection
from approvals.conversations.reader.drafts import Draft, Part
from approvals.conversations.reader.lists import may_be_item
from approvals.conversations.reader.references import (
    ASKS_WHO,
    Pronoun,
    find_pronoun,
    is_fragment,
    leans_on_earlier,
    may_be_meant,
)
from approvals.conversations.reader.statements import extract_topic
from approvals.conversations.reader.vocabulary import extract_terms, names_someone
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
    orders: list[Extraction] = field(default_factory=list)
    heard: list[tuple[TurnSpan, str]] = field(default_factory=list)
    omitted: list[tuple[TurnSpan, Omission]] = field(default_factory=list)
    open_list: TurnSpan | None = None  # a lead-in whose items come in later messages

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

    def hear(self, span: TurnSpan, speaker: str) -> None:
        self.heard.append((span, speaker))

    def omit(self, span: TurnSpan, why: Omission) -> None:
        self.omitted.append((span, why))

    def add(self, draft: Draft) -> None:
        self.drafts.append(draft)

    def latest(self, turn: int, speaker: str) -> Draft | None:
        """The speaker's last draft, if it is from this message or their one before."""
        draft = next((each for each in reversed(self.drafts) if each.speaker == speaker), None)
        return draft if draft and self._messages_between(draft.turn, turn) <= 1 else None

    def has_heard(self, turn: int) -> bool:
        """Whether this message has said anything of substance so far."""
        return any(heard.turn == turn and extract_topic(heard.plain) for heard, _who in self.heard[-MOST_COMPARED:])

    def shares_subject(self, remark: TurnSpan, speaker: str) -> bool:
        """Whether the assistant's remark is about what the speaker had just said."""
        latest = self.latest(remark.turn + 1, speaker)
        return bool(latest and extract_terms(latest.words) & extract_terms(remark.plain))

    def answer(self, span: TurnSpan, prompts: list[TurnSpan], speaker: str) -> None:
        """ "How old is she?" and "And the dose?" need what the speaker said before, too."""
        parts = [*((Part.PROMPT, prompt) for prompt in prompts), (Part.SAID, span)]
        asked = " ".join(prompt.plain for prompt in prompts)
        pronoun = find_pronoun(asked) or find_pronoun(span.plain)
        if pronoun in (Pronoun.HE, Pronoun.SHE) and not names_someone(asked):
            if self._join_antecedent(parts, pronoun, speaker):
                return
        elif find_pronoun(asked) and self._join_antecedent(parts, Pronoun.THING, speaker):
            return
        is_closed = " or " in asked or "还是" in asked or "吗" in asked or YES_OR_NO.match(span.plain)
        is_follow_up = not (SPEAKS_TO_USER.search(asked) or is_closed) and len(extract_terms(asked)) < 3
        if is_follow_up and (latest := self.latest(span.turn, speaker)) and self._holds_last_words(latest):
            self._extend(latest, parts)
        else:
            self.add(Draft(parts, speaker))

    def add_item(self, span: TurnSpan, speaker: str) -> bool:
        """Joins the sentence to the open list. A sentence that is no item closes it."""
        lead_in = self.open_list
        if lead_in is None or self.speaker_at(lead_in.turn) != speaker:
            return False
        if not may_be_item(span.plain, is_first_message=self._messages_between(lead_in.turn, span.turn) <= 1):
            self.open_list = None
            return False
        if draft := self._draft_holding(lead_in):
            self._extend(draft, [(Part.ITEM, span)])
        else:
            self.add(Draft([(Part.SAID, lead_in), (Part.ITEM, span)], speaker))
        return True

    def refer_to_reply(self, span: TurnSpan, remark: TurnSpan, speaker: str) -> bool:
        """ "Who is my account manager?" "Olivia Grant." "She should be copied in."."""
        asked = next((heard for heard, who in reversed(self.heard) if who == speaker), None)
        if asked is None or asked.turn >= remark.turn or not ASKS_WHO.search(asked.plain):
            return False
        self.add(Draft([(Part.SAID, asked), (Part.PROMPT, remark), (Part.SAID, span)], speaker))
        return True

    def refer(self, span: TurnSpan, pronoun: Pronoun, speaker: str) -> bool:
        """Joins the sentence to the one that its pronoun points to. False if there is none."""
        return self._join_antecedent([(Part.SAID, span)], pronoun, speaker)

    def continue_latest(self, span: TurnSpan, speaker: str) -> bool:
        """Joins a fragment to the draft that the speaker's last words went into."""
        latest = self.latest(span.turn, speaker)
        if latest is None or not self._holds_last_words(latest):
            return False
        if not leans_on_earlier(span.plain, latest.words, is_same_message=latest.turn == span.turn):
            return False
        self._extend(latest, [(Part.SAID, span)])
        return True

    def correct(self, span: TurnSpan, correction: ChatCorrection, speaker: str) -> bool:
        earlier = [draft for draft in self.drafts[-MOST_COMPARED:] if draft.speaker == speaker]
        latest = self.latest(span.turn, speaker)
        is_near = bool(latest and self._holds_last_words(latest))
        index = correction.target_among([each.words for each in earlier], latest_is_near=is_near)
        if index is None:
            return False
        old = earlier[index]
        *context, (_part, said) = [each for each in old.parts if each[0] is not Part.ORDER]
        if correction.restates(old.words):
            parts = [(Part.SAID, span.cut(len(span.text) - len(correction.words)))]
        elif (
            context and context[-1][0] is Part.PROMPT and is_fragment(said.plain) and len(extract_terms(said.plain)) < 2
        ):
            parts = [*context, (Part.SAID, span)]
        else:
            parts = [*old.parts, (Part.CORRECTION, span)]
        self.add(Draft(parts, speaker, old.request, takes_back=self._drop(old)))
        return True

    def remember_latest(self, order: TurnSpan, speaker: str) -> bool:
        """A bare "Remember that." asks for what its speaker has just said."""
        draft = self.latest(order.turn, speaker)
        if draft is None or not self._holds_last_words(draft) or draft.request == Request.REMEMBER:
            return False
        self._extend(draft, [(Part.ORDER, order)])
        self.drafts[-1].request = Request.REMEMBER
        return True

    def retract_latest(self, span: TurnSpan, speaker: str) -> None:
        if (draft := self.latest(span.turn, speaker)) and self._holds_last_words(draft):
            order = Extraction(draft.words, (span,), request=Request.FORGET, is_own=not speaker)
            self.orders.append(replace(order, takes_back=tuple(self._drop(draft))))

    def retract_matching(self, order: Extraction, speaker: str) -> None:
        wanted = extract_terms(order.text)
        matching = [
            draft
            for draft in self.drafts
            if draft.speaker == speaker and wanted and 2 * len(wanted & extract_terms(draft.words)) > len(wanted)
        ]
        self.orders.append(replace(order, takes_back=tuple(span for each in matching for span in self._drop(each))))

    def _drop(self, draft: Draft) -> list[TurnSpan]:
        """Returns the words that the job has to withdraw, since an earlier reading may have proposed them."""
        self.drafts.remove(draft)
        self.heard = [(span, who) for span, who in self.heard if not any(map(span.overlaps, draft.own_spans))]
        self.omitted += [(span, Omission.TAKEN_BACK) for span in draft.own_spans]
        if draft.turn < self.chat.first_new:
            return draft.own_spans[-1:]
        return [*draft.takes_back, *draft.extends]

    def _join_antecedent(self, parts: list[tuple[Part, TurnSpan]], pronoun: Pronoun, speaker: str) -> bool:
        """ "My sister" is a likelier antecedent than a capitalised word, which may be a place or a product."""
        turn = parts[-1][1].turn
        near = [
            (heard, self._draft_holding(heard))
            for heard, who in reversed(self.heard[-MOST_COMPARED:])
            if who == speaker and self._messages_between(heard.turn, turn) <= REACH[pronoun]
        ]
        likely = (
            (heard, draft)
            for by_name, last_turn in ((True, turn), (False, 0), (True, 0))
            for heard, draft in near
            if heard.turn >= last_turn and may_be_meant(draft.words if draft else heard.plain, pronoun, by_name=by_name)
        )
        heard, draft = next(likely, (None, None))
        if draft:
            self._extend(draft, parts)
        elif heard and (
            pronoun is not Pronoun.THING
            or len(parts) > 1
            or cues.SELF_AS_SUBJECT.search(f"{heard.plain} {parts[-1][1].plain}")
        ):
            self.add(Draft([(Part.SAID, heard), *parts], speaker))
        else:
            return False
        return True

    def _extend(self, draft: Draft, parts: list[tuple[Part, TurnSpan]]) -> None:
        """A draft that has grown long lends only its opening, which says what the rest is about."""
        if draft.parts[-1][0] is Part.CORRECTION and parts[0][0] is Part.SAID and parts[0][1].turn == draft.turn:
            parts = [(Part.CORRECTION, parts[0][1])]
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

    def _holds_last_words(self, draft: Draft) -> bool:
        """Whether its speaker has said nothing of substance since."""
        theirs = (heard for heard, who in reversed(self.heard) if who == draft.speaker and extract_topic(heard.plain))
        last, own = next(theirs, None), draft.own_spans[-1]
        return last is None or (last.turn, last.start) < (own.turn, own.end)

    def _draft_holding(self, heard: TurnSpan) -> Draft | None:
        recent = reversed(self.drafts[-MOST_COMPARED:])
        return next((draft for draft in recent if any(map(heard.overlaps, draft.own_spans))), None)

    def _messages_between(self, earlier: int, later: int) -> int:
        """How many messages of users lie after `earlier`, up to and including `later`."""
        return sum(each.role == Turn.Role.USER for each in self.chat.utterances[earlier + 1 : later + 1])
