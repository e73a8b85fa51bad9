r"""Chats written as scripts, each with the memories that should come of it. They are model-written and model-labelled.

    # A title
    u: the user's message, with \n for a line break
    a: the assistant's
    u(piet): a message with a name
    + words & more words    one memory matches each of these patterns
    ? words                 a memory that is left to the worth gate to turn down

A chat must give a memory for each `+` line, and none that no line matches. `!pattern` must not match.
"""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from approvals.conversations.notes import Chat, Request, Utterance
from approvals.conversations.reader.reading import read_chat
from approvals.models import Turn

SAID_ON = date(2025, 3, 12)
LINE = re.compile(r"^(?P<role>[ua])(?:\((?P<name>.+?)\))?: (?P<text>.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Script:
    title: str
    utterances: list[Utterance]
    expected: list[str]
    tolerated: list[str] = ()

    @classmethod
    def parse(cls, written):
        roles = {"u": Turn.Role.USER, "a": Turn.Role.ASSISTANT}
        utterances = [
            Utterance(roles[line["role"]], line["text"].replace("\\n", "\n"), SAID_ON, line["name"] or "")
            for line in LINE.finditer(written)
        ]
        expected, tolerated = (re.findall(rf"^[{mark}] (.*)$", written, re.MULTILINE) for mark in "+?")
        return cls(written.partition("\n")[0], utterances, expected, tolerated)

    def read_at_once(self):
        notes = read_chat(Chat(self.utterances, owner="noor")).notes
        return [note.text for note in notes if note.request != Request.FORGET]

    def read_turn_by_turn(self):
        """As the job does when each message comes in a call of its own."""
        standing = []
        for turn in range(len(self.utterances)):
            for note in read_chat(Chat(self.utterances[: turn + 1], turn, "noor")).notes:
                gone = (*note.takes_back, *note.extends)
                standing = [each for each in standing if not any(q.overlaps(s) for q in each.quotes for s in gone)]
                standing += [note] * (note.request != Request.FORGET)
        return [note.text for note in standing]

    def faults_in(self, memories):
        missing = [line for line in self.expected if not any(matches(line, text) for text in memories)]
        extra = [
            text for text in memories if not any(matches(line, text) for line in (*self.expected, *self.tolerated))
        ]
        return [*(f"missing: {line}" for line in missing), *(f"extra: {text}" for text in extra)]


def matches(line, text):
    patterns = line.split(" & ")
    return all(
        bool(re.search(each.removeprefix("!"), text, re.IGNORECASE)) != each.startswith("!") for each in patterns
    )


def load_scripts(path):
    return [Script.parse(block) for block in re.split(r"^# ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]]


SCRIPTS = [script for path in sorted((Path(__file__).parent / "chats").glob("*.txt")) for script in load_scripts(path)]
