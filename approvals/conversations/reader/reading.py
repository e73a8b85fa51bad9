"""Reading a chat from its first message to its last, and deciding what becomes of each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from approvals.conversations.notes import Chat, Extraction, Harvest, Request, TurnSpan
from approvals.conversations.reader import answers, cues, orders, references, statements
from approvals.conversations.reader.answers import Prompt
from approvals.conversations.reader.corrections import ADMITS_SLIP, RETRACTION, ChatCorrection
from approvals.conversations.reader.drafts import Draft, Part
from approvals.conversations.reader.history import History
from approvals.conversations.reader.layout import ASKS_FOR_TEXT, split_message
from approvals.conversations.reader.lists import announces_items, draft_from_list
from approvals.conversations.reader.references import Pronoun
from approvals.conversations.reader.role_play import RolePlay
from approvals.conversations.reader.sentences import LONGEST_SENTENCE, Sentence, find_guest_name, find_sentences
from approvals.conversations.reader.vocabulary import extract_terms
from approvals.models import Omission, Turn
from memory.wording.secrets import MASK

MOST_SENTENCES = 100  # of one message


def read_chat(chat: Chat) -> Harvest:
    """The earlier messages are gone through again, since a new one may point to them or take them back."""
    history, stage = History(chat), RolePlay()
    reply: TurnSpan | None = None
    for turn, utterance in enumerate(chat.utterances):
        if utterance.role == Turn.Role.ASSISTANT and utterance.text:
            reply = chat.span_of(turn)
        elif utterance.role == Turn.Role.USER:
            stage.start_message()
            MessageReader(history, stage, turn, reply).read()
            reply = None
    return history.harvest()


@dataclass
class MessageReader:
    history: History
    stage: RolePlay
    turn: int
    reply: TurnSpan | None  # the assistant's message just before
    speaker: str = ""
    guest: str = ""  # somebody else, who says that they are typing
    prompt: Prompt | None = None  # until a sentence has answered it, or passed it by
    slip_was_announced: bool = False
    is_reacting: bool = False  # it has only thanked or praised so far

    def read(self) -> None:
        self.prompt = Prompt.of(self.reply) if self.reply else None
        if self.prompt and any(extract_terms(question.plain) for question in self.prompt.questions):
            self.history.open_list = None
        was_asked = bool(self.reply and ASKS_FOR_TEXT.search(self.reply.plain[-300:]))
        sentences: list[Sentence] = []
        for part, why in split_message(self.history.chat.span_of(self.turn), text_was_asked_for=was_asked):
            if why:
                self.history.omit(part, why)
            else:
                sentences += find_sentences(part)
        for sentence in sentences[MOST_SENTENCES:]:
            self.history.omit(sentence.span, Omission.TOO_LONG)
        self._read_sentences(sentences[:MOST_SENTENCES])

    def _read_sentences(self, sentences: list[Sentence]) -> None:
        if self.prompt and (pairs := self.prompt.paired_with(sentences, self.history.chat.span_of(self.turn))):
            for prompt, sentence in pairs:
                self.prompt = prompt
                self._read_sentence(sentence)
            return
        for lead_in, group in groupby(sentences, key=lambda sentence: sentence.lead_in):
            if lead_in:
                self._read_list(lead_in, list(group))
            else:
                for sentence in group:
                    self._read_sentence(sentence)

    def _read_list(self, lead_in: TurnSpan, items: list[Sentence]) -> None:
        self.speaker = self.history.speaker_at(self.turn, label=self.guest)
        untrue = self.stage.why_untrue(lead_in.plain)
        drafts = untrue or draft_from_list(lead_in, [item.span for item in items])
        if drafts is None:
            for sentence in (Sentence(lead_in), *items):
                self._read_sentence(sentence)
        elif isinstance(drafts, Omission):
            for span in (lead_in, *(item.span for item in items)):
                self.history.omit(span, drafts)
        else:
            for draft in drafts:
                draft.speaker = self.speaker
                self.history.add(draft)

    def _read_sentence(self, sentence: Sentence) -> None:
        self.guest = find_guest_name(sentence.span.plain) or self.guest
        self.speaker = self.history.speaker_at(self.turn, label=sentence.speaker or self.guest)
        span = statements.strip_opening(sentence.span)
        if not span.text.strip(".!。！") and self.prompt and answers.YES_OR_NO.match(sentence.span.plain):
            span = sentence.span
        why = self.stage.why_untrue(sentence.span.plain if self.stage.messages_left else span.plain)
        if why is None:
            why = self._take(span)
            if why not in (Omission.JOKE, Omission.FORGET, Omission.TAKEN_BACK):
                self.history.hear(span, self.speaker)
            if announces_items(span.plain):
                self.history.open_list = span
        if why:
            self.history.omit(sentence.span, why)
        is_small_talk = why == Omission.SMALL_TALK or not extract_terms(span.plain)
        self.is_reacting = bool(why) and (self.is_reacting or statements.is_reaction(span.plain))
        if why is None or not is_small_talk:
            self.prompt = None

    def _take(self, span: TurnSpan) -> Omission | None:
        """Puts the sentence into a draft, or returns why not."""
        if not any(character.isalnum() for character in span.text):
            return Omission.SMALL_TALK
        if span.text.endswith((":", "：")):
            return self._take_lead_in(span)
        if len(span.text) > 3 * LONGEST_SENTENCE:
            return Omission.TOO_LONG
        if MASK in span.text:
            self.history.sealed.append(Draft([(Part.SAID, span)], self.speaker))
            return None
        return self._take_order(span)

    def _take_order(self, span: TurnSpan) -> Omission | None:
        if self.prompt and self.prompt.doubts(span.plain):
            return self._take_retraction(span, 0, len(span.text))
        if retraction := RETRACTION.search(span.plain):
            return self._take_retraction(span, *retraction.span())
        if order := orders.FORGET.match(span.plain):
            return self._take_order_to_forget(span, span.cut(order.end()))
        if order := orders.REMEMBER.match(span.plain):
            return self._take_order_to_remember(span, span.cut(order.end()))
        if order := orders.REMEMBER_AFTERWARDS.search(span.plain):
            return self._take_order_to_remember(span, span.cut(0, order.start()))
        return self._take_plain(span)

    def _take_plain(self, span: TurnSpan) -> Omission | None:
        if self.history.add_item(span, self.speaker):
            return None
        if self.prompt and (proposal := self.prompt.adopted_by(span.plain)):
            return self._keep(span, after=proposal)
        told = statements.find_statement(span)
        if self._take_correction(told if isinstance(told, TurnSpan) else span, is_told=isinstance(told, TurnSpan)):
            return None
        if isinstance(told, Omission):
            return None if told == Omission.REQUEST and self._take_answer(span, is_request=True) else told
        return statements.check_lasting(told.plain) or self._take_statement(told)

    def _take_lead_in(self, span: TurnSpan) -> Omission | None:
        """What it introduces was left out, but "I'm a nurse, and my boss sent this:" tells something too."""
        last_break = max((match.start() for match in statements.CLAUSE_BREAK.finditer(span.plain[:-1])), default=0)
        return self._take(span.cut(0, last_break)) if last_break else Omission.REQUEST

    def _take_retraction(self, span: TurnSpan, start: int, end: int) -> Omission | None:
        """What is taken back stands before "just kidding", in this sentence or in the last."""
        before, after = span.cut(0, start), statements.strip_opening(span.cut(end))
        if extract_terms(after.plain) and not extract_terms(before.plain) and ADMITS_SLIP.search(span.plain):
            return None if self._take_correction(span) else self._take(after)
        if not extract_terms(before.plain):
            self.history.retract_latest(span, self.speaker)
        return self._take(after) if extract_terms(after.plain) else Omission.TAKEN_BACK

    def _take_order_to_forget(self, span: TurnSpan, what: TurnSpan) -> Omission:
        """ "Forget Paris, let's go to Rome" withdraws what waits, but is not the person's order to erase."""
        is_explicit = bool(orders.NAMES_MEMORY.search(span.plain))
        if not (is_explicit or extract_terms(what.plain)):
            return Omission.SMALL_TALK
        note = Extraction(what.text, (span,), request=Request.FORGET, is_own=is_explicit and not self.speaker)
        self.history.retract_matching(note, self.speaker)
        return Omission.FORGET

    def _take_order_to_remember(self, span: TurnSpan, what: TurnSpan) -> Omission | None:
        if not orders.gives_something_to_remember(span.plain, what.plain):
            return self._take_plain(span)
        if not extract_terms(what.plain):
            return None if self.history.remember_latest(span, self.speaker) else Omission.REQUEST
        # "Remember to always…" needs its first words, and "Remember I am…" does not.
        what = span if what.plain.lower().startswith("to ") else what.cut(0, len(what.text.rstrip("?？")))
        if not self._take_correction(what) and self._take_statement(what):
            self._keep(what)
        self.history.drafts[-1].request = Request.REMEMBER
        return None

    def _take_correction(self, span: TurnSpan, *, is_told: bool = True) -> bool:
        is_answer = bool(self.prompt and self.prompt.questions and answers.YES_OR_NO.match(span.plain))
        correction = ChatCorrection.in_sentence(span.plain, was_announced=self.slip_was_announced, is_answer=is_answer)
        if correction is None or not (is_told or (correction.is_certain and not statements.is_question(span.plain))):
            return False
        self.slip_was_announced = correction.is_certain and not extract_terms(correction.words)
        if not extract_terms(correction.words) or statements.check_lasting(span.plain):
            return False
        return self.history.correct(span, correction, self.speaker)

    def _take_statement(self, span: TurnSpan) -> Omission | None:
        text = span.plain
        if self._take_answer(span):
            return None
        is_rule = cues.STANDING.search(text) or cues.PREFERENCE.search(text)
        pronoun = references.find_pronoun(text)
        if statements.is_reaction(text) and not statements.is_instruction(text):
            return Omission.SMALL_TALK
        if not statements.extract_topic(text) and not (is_rule and (pronoun or references.is_fragment(text))):
            return self._take_alone(span)
        if pronoun:
            return self._take_with_antecedent(span, pronoun)
        if self.prompt and self.prompt.questions and references.is_fragment(text):
            return self._take_alone(span) and Omission.REQUEST
        return None if self.history.continue_latest(span, self.speaker) else self._take_alone(span)

    def _keep(self, span: TurnSpan, after: Sequence[TurnSpan] = ()) -> Omission | None:
        """Starts a draft, perhaps after some of the assistant's words. Nothing is left out."""
        self.history.add(Draft([*((Part.PROMPT, each) for each in after), (Part.SAID, span)], self.speaker))
        return None

    def _take_alone(self, span: TurnSpan) -> Omission | None:
        is_chatter = self.is_reacting and statements.is_general_remark(span.plain)
        if statements.stands_alone(span.plain) and not is_chatter:
            return self._keep(span)
        return Omission.SMALL_TALK

    def _take_answer(self, span: TurnSpan, *, is_request: bool = False) -> bool:
        prompt, text = self.prompt, span.plain
        if not (prompt and prompt.questions) or answers.is_evasive(text) or statements.is_reaction(text):
            return False
        if is_request:
            is_answer = len(extract_terms(text)) < 3 and any(
                extract_terms(text) & extract_terms(each.plain) for each in prompt.questions
            )
        else:
            is_answer = answers.needs_question(text, prompt)
        if not (is_answer and prompt.is_worth_answering(text)):
            return False
        self.history.answer(span, prompt.context_for(text), self.speaker)
        return True

    def _take_with_antecedent(self, span: TurnSpan, pronoun: Pronoun) -> Omission | None:
        text = span.plain
        is_thing = pronoun is Pronoun.THING
        is_rule = cues.STANDING.search(text) or cues.PREFERENCE.search(text) or cues.HABIT.search(text)
        if is_thing and cues.PRAISE.search(text) and len(statements.extract_topic(text)) < 2:
            return Omission.SMALL_TALK
        says_enough = len(extract_terms(text)) > 2 and (cues.SELF.search(text) or statements.is_instruction(text))
        if is_thing and says_enough and not (self.history.has_heard(self.turn) or references.hinges_on_pronoun(text)):
            return self._take_alone(span)
        remark = self.prompt.last_words if self.prompt else None
        if remark and not is_thing and self.history.refer_to_reply(span, remark, self.speaker):
            return None
        is_about_remark = remark and is_thing and is_rule and not self.history.shares_subject(remark, self.speaker)
        if not is_about_remark and self.history.refer(span, pronoun, self.speaker):
            return None
        if remark and references.may_be_meant(remark.plain, pronoun) and (is_rule or not is_thing):
            return self._keep(span, after=[remark])
        if cues.SELF.search(text) and len(extract_terms(text)) > 1 and is_thing:
            return self._take_alone(span)
        return Omission.UNCLEAR
