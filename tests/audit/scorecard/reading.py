from urllib.parse import parse_qsl

from tests.cast import ORG
from tests.site.walk.route import fresh_text


def card(member, scope=ORG, **query):
    return member.get("/scorecard", scope=scope, **query)


def figure(member, name, scope=ORG, **query):
    """As (value, n), and a metric's status too."""
    found = card(member, scope, **query)
    its = (found["metrics"] | found["figures"])[name]
    return tuple(its[field] for field in ("value", "n", "status") if field in its)


def records(member, of):
    return member.all("/scorecard/records", **dict(parse_qsl(of["records"])))


def send(agent, scope, *, queued=0, screen=0, worth=0, truth=0):
    """So many candidates of each fate."""
    for count, text, fields in (
        (queued, "{}", {}),
        (screen, "{}", {"evidence": []}),
        (worth, "For this task, {}", {}),
        (truth, "{}", {"grade": "behavioral"}),
    ):
        for _ in range(count):
            agent.propose(scope, text.format(fresh_text()), **fields)
