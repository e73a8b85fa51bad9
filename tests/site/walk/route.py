"""How a stop on the walk is written down. Each module in `stops` lists its own as `STOPS`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

# The owner has only a personal scope, and the outsider every role in another org. Stops aim at a project.
MEMBERS = {"reader", "proposer", "recorder", "designer", "reviewer", "auditor", "admin", "owner", "outsider"}
ANYONE = MEMBERS | {"anonymous"}
READERS = {"reader", "designer", "reviewer", "auditor"}
INSPECTORS = {"reviewer", "auditor"}

# These act for a person whom no stop is about. They get no more than the outsider, unless a stop names them.
STRANGERS = {"delegate", "acting delegate", "link"}
NOOR = "user:acme/walker"

_numbers = count(1)


@dataclass(frozen=True)
class Stop:
    """`prepare(team)` gives the route's parameters, `query` and `body`. It runs again after each change.

    The team has a served claim in the web project, `team.claim_id`, and a queued candidate, `team.candidate`.
    """

    method: str
    route: str
    allowed: set[str]
    prepare: Callable = lambda team: {}


def fresh(stem="topic"):
    """A word that nothing else has."""
    return stem + "".join(chr(ord("a") + int(digit)) for digit in str(next(_numbers)))


def fresh_text():
    return f"{fresh('Alpha')} uses {fresh('beta')} with {fresh('gamma')}."
