"""Telling which messages of a call are stored already. Clients resend a whole history, a window of it, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

# "yes" followed by "Noted." comes up again and again in one chat, so a short run proves nothing by itself.
SHORTEST_RUN = 24
SHORTEST_MESSAGE = 12


@dataclass(frozen=True)
class Stored:
    digest: str
    role: str
    position: int


@dataclass(frozen=True)
class Sent:
    digest: str
    length: int


def find_overlap(stored: Sequence[Stored], sent: Sequence[Sent]) -> dict[int, int]:
    """For each sent message that is stored already, its index and the stored one's position."""
    return max(_match_window(stored, sent), _match_shared_runs(stored, sent), key=len)


def _match_window(stored: Sequence[Stored], sent: Sequence[Sent]) -> dict[int, int]:
    """The longest start of the call that is the end of the conversation."""
    ours, theirs = [turn.digest for turn in stored], [message.digest for message in sent]
    size = next((size for size in range(min(len(ours), len(theirs)), 0, -1) if ours[-size:] == theirs[:size]), 0)
    return {index: stored[index - size].position for index in range(size)}


def _match_shared_runs(stored: Sequence[Stored], sent: Sequence[Sent]) -> dict[int, int]:
    """For a history that was edited or summarised, in which a reply was made again, or that comes late."""
    digests = [turn.digest for turn in stored], [message.digest for message in sent]
    last_of_role = {turn.role: index for index, turn in enumerate(stored)}
    found: dict[int, int] = {}
    for start, sent_start, size in SequenceMatcher(None, *digests, autojunk=False).get_matching_blocks():
        length = sum(message.length for message in sent[sent_start : sent_start + size])
        is_long = size > 1 and length >= SHORTEST_RUN
        is_retry = start in last_of_role.values() and length >= SHORTEST_MESSAGE and sent_start <= len(found) + 1
        if is_long or is_retry or sent_start - 1 in found or (start == sent_start == 0 and size > 1):
            found |= {sent_start + step: stored[start + step].position for step in range(size)}
    return found
