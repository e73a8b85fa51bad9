"""The Connect page: a snippet for each client, filled with this server's address, and the first call as it arrives."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.verdicts.outcomes import Outcome
from harocue_site.first_calls import FirstCall, find_first_call
from memory.access import Access, Right
from memory.core.errors import NotFoundError
from memory.core.inputs import Input, Moment
from memory.models import Scope
from memory.scopes.tree import filter_within
from memory.views.base import PageRequest, get_site_address, page, read_form

EXAMPLE_PROJECT = "project:acme/web"
WATCH_FOR = timedelta(minutes=30)


@dataclass(frozen=True)
class Client:
    """A tab. Its snippet is the template `connect/snippets/NAME.txt`."""

    name: str
    title: StrOrPromise
    hint: StrOrPromise
    package: str = ""  # what to give pip


CLIENTS = [
    Client("curl", "curl", _("Proposes one memory, and prints what the gates made of it.")),
    Client("python", "Python", _("Loads the briefing, recalls, and proposes one memory."), "./client"),
    Client(
        "mcp",
        "MCP",
        _("Put this in your MCP host's settings, such as .mcp.json. Then ask the agent to load its briefing."),
    ),
    Client(
        "langgraph",
        "LangGraph",
        _("A thread reads back what it stored at once. Other threads get it when a reviewer has approved it."),
        "./client[langgraph]",
    ),
    Client(
        "anthropic",
        _("Claude's memory tool"),
        _("Each file that Claude writes becomes a candidate. Set ANTHROPIC_API_KEY and ANTHROPIC_MODEL too."),
        "./client[anthropic]",
    ),
    Client(
        "agents-md",
        "AGENTS.md",
        _("Keeps one marked block of the file equal to the briefing. Run it whenever an agent starts."),
        "./client",
    ),
    Client(
        "mem0",
        "mem0",
        _("Change only the host and the key. To remember people, the agent needs its roles on the personal scopes."),
        "mem0ai",
    ),
]


class Watch(Input):
    since: Moment | None = None


@page("GET")
def connect(request: PageRequest) -> HttpResponse:
    access = request.access
    name = request.GET.get("client") or CLIENTS[0].name
    if not (client := next((each for each in CLIENTS if each.name == name), None)):
        raise NotFoundError("client")
    projects = filter_within(access.scopes(), access, request.GET.get("scope"), field="pk").filter(
        kind=Scope.Kind.PROJECT
    )
    project = projects.order_by("key").first()
    values = {
        "address": get_site_address(request),
        "project": project.key if project else EXAMPLE_PROJECT,
    }
    context = {
        "clients": CLIENTS,
        "client": client,
        "snippet": render_to_string(f"connect/snippets/{client.name}.txt", values).strip(),
        "project": project,
        "manages": access.may_anywhere(Right.MANAGE),
    }
    return render(request, "connect/connect.html", context | _describe_first_call(access, timezone.now()))


@page("GET")
def watch_first_call(request: PageRequest) -> HttpResponse:
    """The panel that the page polls. With no `since`, it starts watching from now."""
    since = read_form(Watch, request.GET).since
    context = _describe_first_call(request.access, since or timezone.now())
    if since and context["is_watching"] and context["call"] == FirstCall():
        return HttpResponse(status=HTTPStatus.NO_CONTENT)  # the panel stays, so a screen reader does not repeat it
    return render(request, "connect/first_call.html", context)


def _describe_first_call(access: Access, since: datetime) -> dict[str, Any]:
    call = find_first_call(access, since)
    candidate = call.candidate
    is_settled = call.recall or (candidate and candidate.outcome != Outcome.PENDING)
    return {
        "call": call,
        "since": since.isoformat(),
        "is_watching": not is_settled and timezone.now() < since + WATCH_FOR,
        "may_watch": access.may_anywhere(Right.INSPECT, Right.OVERSEE),
        "may_open": candidate and access.may(Right.INSPECT, candidate.scope),
    }
