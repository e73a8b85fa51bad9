"""The side bar: the sections that a person's roles let them use, and the scopes to switch between."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.intake.submission import MAY_TRY
from approvals.views.conversations import MAY_SEE
from audit.views.my_memory.visitors import list_owned_scopes
from harocue_site.demo.cast import ORG as DEMO_ORG
from memory.access import Access, Right
from memory.models import Account, Scope
from memory.notices.inbox import find_unread
from memory.scopes.tree import list_lineage_keys

MOST_SCOPES = 200


@dataclass(frozen=True)
class Section:
    url_name: str
    label: StrOrPromise
    icon: str
    shown_to: Callable[[Access], bool]
    count_unread: Callable[[Access], int] = lambda access: 0


def require_right(*rights: Right) -> Callable[[Access], bool]:
    return lambda access: access.may_anywhere(*rights)


def allow_everyone(access: Access) -> bool:
    return True


def count_unread_notices(access: Access) -> int:
    return find_unread(access.account).count()


SECTIONS: dict[StrOrPromise, list[Section]] = {
    "": [
        Section("home", _("Home"), "house", allow_everyone),
        Section("review", _("Review"), "inbox", require_right(Right.INSPECT)),
        Section("memory", _("Memory"), "brain", require_right(Right.READ)),
        Section("briefing", _("Briefing"), "notebook-text", require_right(Right.READ)),
        Section("conversations", _("Conversations"), "messages-square", require_right(*MAY_SEE)),
        Section("my-memory", _("My memory"), "user-round", lambda access: bool(list_owned_scopes(access))),
        Section("preset", _("Preset a memory"), "pen-line", require_right(Right.PRESET)),
        Section("notices", _("Notices"), "bell", allow_everyone, count_unread_notices),
        Section("glossary", _("Glossary"), "book-open", allow_everyone),
    ],
    _("Govern"): [
        Section("ladder", _("Trust ladder"), "trending-up", require_right(Right.OVERSEE)),
        Section("gate-quality", _("Gate quality"), "scale", require_right(Right.OVERSEE)),
        Section("scopes", _("Scopes and access"), "key-round", require_right(Right.MANAGE)),
        Section("scorecard", _("Scorecard"), "gauge", require_right(Right.OVERSEE)),
    ],
    _("Audit"): [
        Section("incidents", _("Incidents"), "siren", require_right(Right.QUARANTINE)),
        Section("safeguards", _("Safeguards"), "shield", require_right(Right.MANAGE, Right.AUDIT)),
        Section("drills", _("Drills"), "target", require_right(Right.OVERSEE)),
        Section("ledger", _("Ledger"), "scroll-text", require_right(Right.AUDIT)),
    ],
    _("Connect"): [
        Section("connect", _("Connect an agent"), "plug", allow_everyone),
        Section("webhooks", _("Webhooks"), "webhook", require_right(Right.MANAGE)),
        Section("channels", _("Chat notices"), "message-square", require_right(Right.MANAGE)),
        Section("imports", _("Import and export"), "arrow-down-up", require_right(Right.PROPOSE, Right.READ)),
        Section("try", _("Try the gates"), "flask-conical", require_right(*MAY_TRY)),
    ],
}


@dataclass(frozen=True)
class Link:
    section: Section
    url: str
    is_current: bool
    unread: int


class Shell:
    """Nothing is read until a template asks, so a fragment costs no query."""

    def __init__(self, request: HttpRequest, account: Account) -> None:
        self.request = request
        self.access: Access = getattr(request, "access", None) or Access(account)

    @cached_property
    def scope(self) -> str:
        return self.request.GET.get("scope", "")

    @cached_property
    def scopes(self) -> list[Scope]:
        shared = self.access.scopes().active().filter(kind__in=set(Scope.Kind) - {Scope.Kind.USER})
        return sorted(
            shared.order_by("org__key", "key")[:MOST_SCOPES], key=lambda scope: list_lineage_keys(scope.key)[::-1]
        )

    @cached_property
    def chosen(self) -> Scope | None:
        """The scope in the URL. One that no role reaches is named by its key alone, as if it did not exist."""
        return self.access.scopes().for_display(self.scope) if self.scope else None

    @cached_property
    def groups(self) -> list[tuple[StrOrPromise, list[Link]]]:
        links = {
            heading: [self._link(section) for section in sections if section.shown_to(self.access)]
            for heading, sections in SECTIONS.items()
        }
        return [(heading, group) for heading, group in links.items() if group]

    @cached_property
    def section_path(self) -> str:
        """Where the switcher leads: a single claim or incident has no meaning in another scope."""
        current = (link.section.url_name for _heading, group in self.groups for link in group if link.is_current)
        return reverse(next(current, "home"))

    @cached_property
    def is_demo(self) -> bool:
        org = self.access.account.org
        return org is not None and org.key == DEMO_ORG

    def _link(self, section: Section) -> Link:
        path = reverse(section.url_name)
        is_current = self.request.path == path or self.request.path.startswith(f"{path}/")
        url = f"{path}?{urlencode({'scope': self.scope})}" if self.scope else path
        return Link(section, url, is_current, section.count_unread(self.access))


def shell(request: HttpRequest) -> dict[str, Any]:
    account = getattr(request, "user", None)
    return {"shell": Shell(request, account)} if isinstance(account, Account) else {}
