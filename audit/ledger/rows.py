"""The ledger page's rows. Each has a sentence with links, and the reason that was given."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from approvals.ladder.levels import Cause
from approvals.models import Candidate, Lane, Overturn
from approvals.verdicts.outcomes import Reason
from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.ledger.reading import EventOut, get_note
from audit.ledger.sentences import find_sentence, get_event_label
from audit.models import Incident
from memory.access import Access, Right
from memory.models import Account, Event, Role, Scope
from memory.templatetags.components import scope_name
from memory.templatetags.display import plain

QUOTED_CHARACTERS = 90
REASONS = {"reason": dict(Reason.choices), "finding": dict(Incident.Finding.choices)}
REASONS["cause"] = dict(Overturn.Cause.choices) | dict(Cause.choices)


@dataclass(frozen=True)
class Row:
    event: EventOut
    scope: Scope
    sentence: SafeString
    why: list[str]
    details: list[tuple[str, str]]


def build_rows(events: Sequence[Event], access: Access) -> list[Row]:
    subjects = _Subjects(events, access)
    return [
        Row(
            event=(shown := EventOut.of(event)),
            scope=event.scope,
            sentence=subjects.describe(event, shown.on_behalf_of),
            why=_list_reasons(event),
            details=[(name, json.dumps(value).strip('"')) for name, value in sorted(event.details.items())],
        )
        for event in events
    ]


class _Subjects:
    """What a page of events speaks of, as far as the account may see it. Each kind takes one query."""

    def __init__(self, events: Sequence[Event], access: Access) -> None:
        ids = {event.subject_id for event in events if event.subject_id}
        self.claims = access.claims().in_bulk({event.claim_id for event in events if event.claim_id})
        self.candidates = access.restrict(Candidate.objects.all(), Right.INSPECT).in_bulk(ids)
        self.incidents = find_incidents(access, IncidentFilter()).in_bulk(ids)
        self.lanes = Lane.objects.select_related("writer").in_bulk(ids)
        self.accounts = Account.objects.in_bulk(ids)

    def describe(self, event: Event, person: str | None) -> SafeString:
        subject_id = event.subject_id or UUID(int=0)
        memory, account = self._memory(event), self.accounts.get(subject_id)
        role = dict(Role.choices).get(event.details.get("role", ""), "")
        parts = {
            "label": escape(get_event_label(event)),
            "actor": _render_actor(event, person),
            "memory": memory or escape(_("a memory")),
            "account": format_html("<b>{}</b>", account.name if account else ""),
            "role": escape(role),
            "scope": scope_name(event.scope),
            "incident": _render_incident(self.incidents.get(subject_id)),
            "lane": _render_lane(self.lanes.get(subject_id)),
        }
        sentence = find_sentence(event, has_memory=bool(memory), has_account=bool(account))
        return SafeString(escape(sentence) % parts)

    def _memory(self, event: Event) -> SafeString | None:
        """A duplicate's event names the claim that it matched too, so a candidate's own text goes first."""
        claim = self.claims.get(event.claim_id) if event.claim_id else None
        candidate = self.candidates.get(event.subject_id) if event.subject_id else None
        if candidate and (claim is None or event.action == "candidate.judged"):
            return _quote(reverse("card", args=[candidate.pk]), candidate.text, _("an erased candidate"))
        if claim:
            return _quote(reverse("claim", args=[claim.pk]), claim.shown_text, _("a forgotten memory"))
        return None


def _quote(url: str, text: str | None, without_text: str) -> SafeString:
    if not text:
        return format_html('<a href="{}">{}</a>', url, without_text)
    quoted = Truncator(text.rstrip(".。")).chars(QUOTED_CHARACTERS)  # the sentence around it has its own stop
    return format_html('<a href="{}"><q><bdi>{}</bdi></q></a>', url, plain(quoted))


def _render_actor(event: Event, person: str | None) -> SafeString:
    actor = format_html("<b>{}</b>", event.actor.name if event.actor else "HaroCue")
    if person is None:
        return actor
    names = {"delegate": actor, "person": format_html("<b>{}</b>", plain(person.partition("/")[2]))}
    words = (
        _("%(person)s (by a link from %(delegate)s)")
        if "link_id" in event.details
        else _("%(delegate)s (for %(person)s)")
    )
    return SafeString(escape(words) % names)


def _render_incident(incident: Incident | None) -> SafeString:
    if incident is None:
        return escape(_("an incident"))
    words = _("incident %(number)s") % {"number": incident.number}
    return format_html('<a href="{}">{}</a>', reverse("incident", args=[incident.pk]), words)


def _render_lane(lane: Lane | None) -> SafeString:
    if lane is None:
        return escape(_("a lane"))
    words = _("a lane of %(agent)s") % {"agent": lane.writer.name}
    return format_html('<a href="{}">{}</a>', reverse("lane", args=[lane.pk]), words)


def _list_reasons(event: Event) -> list[str]:
    """The labels of the event's reason codes, then its note."""
    coded = [labels.get(str(event.details.get(name))) for name, labels in REASONS.items()]
    return [str(reason) for reason in (*coded, get_note(event)) if reason]
