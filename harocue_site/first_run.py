"""The steps from an empty installation, or an empty org, to a first proposal."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from approvals.models import Candidate
from memory.access import Access, Right, holders
from memory.accounts.tokens import live_tokens
from memory.models import Account, Role, Scope


@dataclass(frozen=True)
class Step:
    name: str
    is_done: bool
    title: str
    help: str
    field: str = ""


@dataclass(frozen=True)
class Guide:
    org: Scope | None
    project: Scope | None
    steps: list[Step]

    @property
    def next(self) -> Step:
        return next(step for step in self.steps if not step.is_done)

    @property
    def done_count(self) -> int:
        return sum(step.is_done for step in self.steps)


def guide_for(access: Access) -> Guide | None:
    """For an admin of `global` or of an org, until something has been proposed in what they manage."""
    if not any(role == Role.ADMIN and scope.is_wide for role, scope in access.held):
        return None
    if access.restrict(Candidate.objects.all(), Right.MANAGE).exists():
        return None
    managed = access.scopes(Right.MANAGE).order_by("created_at")
    org = managed.filter(kind=Scope.Kind.ORG).first()
    project = managed.filter(kind=Scope.Kind.PROJECT, org=org).first()
    has_agent = project is not None and _has_agent(project)
    has_reviewer = project is not None and holders(Role.REVIEWER, project).exists()
    steps = [
        Step(
            "org",
            org is not None,
            _("Create an org"),
            _("An org holds a company's projects, people and agents. Nothing is shared between orgs."),
            _("Name of the org"),
        ),
        Step(
            "project",
            project is not None,
            _("Create a project"),
            _("A project is one workspace, with a memory of its own."),
            _("Name of the project"),
        ),
        Step(
            "agent",
            has_agent,
            _("Create an agent and its token"),
            _("It may propose and read in the project. Its token lasts 90 days."),
            _("Name of the agent"),
        ),
        Step(
            "reviewer",
            has_reviewer,
            _("Choose a reviewer"),
            _("A person decides each proposal until the agent has earned trust. An admin alone reads no memory."),
            _("Name of the reviewer"),
        ),
        Step("proposal", False, _("Send a first proposal"), _("Run this with the agent's token, then reload.")),
    ]
    return Guide(org, project, steps)


def _has_agent(project: Scope) -> bool:
    agents = holders(Role.PROPOSER, project).filter(kind=Account.Kind.AGENT)
    return live_tokens().filter(account__in=agents).exists()
