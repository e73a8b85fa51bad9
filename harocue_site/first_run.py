"""The five steps from an empty installation to a first approved and recalled memory."""

from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum, auto
from itertools import product
from urllib.parse import urljoin
from uuid import uuid4

from django.core import signing
from django.db import transaction
from django.urls import reverse

from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.intake.submission import submit
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from memory.access import Access, Right, find_holders
from memory.accounts.credentials import TokenTerms, issue_token, revoke_token
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, add_account
from memory.core.errors import NotFoundError, RefusalError
from memory.core.inputs import parse
from memory.models import Account, Claim, Exposure, Role, Scope
from memory.recall import RecallRequest, recall
from memory.scopes.naming import create_named_scope
from memory.scopes.tree import GLOBAL, make_users_key

LINK_LIFETIME = timedelta(days=1)
# Past this many candidates, an admin needs no guide.
MOST_CANDIDATES = 20
WAITING = (Outcome.QUEUED, Outcome.CONFLICT)


def create_setup_link(site_url: str) -> str:
    """Return the link that makes the first admin. It works only while the installation has none."""
    return urljoin(site_url, reverse("setup", args=[_make_signer().sign(uuid4().hex)]))


def is_setup_open(code: str) -> bool:
    try:
        _make_signer().unsign(code, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return not Scope.objects.exists()


def _make_signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-admin", sep=".")


class SetupStep(IntEnum):
    ACCOUNT = auto()
    WORKSPACE = auto()
    PROPOSE = auto()
    APPROVE = auto()
    RECALL = auto()


@dataclass(frozen=True)
class Progress:
    """The next step, and what the earlier ones have made."""

    step: SetupStep
    org: Scope | None = None
    project: Scope | None = None
    agent: Account | None = None
    candidate: Candidate | None = None


def find_progress(access: Access) -> Progress | None:
    """Return None for anyone but an admin of `global` or an org, and once a memory there has been recalled."""
    if not any(role == Role.ADMIN and scope.is_wide for role, scope in access.held):
        return None
    candidates = access.restrict(Candidate.objects.all(), Right.MANAGE)
    if (
        candidates[MOST_CANDIDATES:].exists()
        or access.restrict(Exposure.objects.all(), Right.MANAGE, field="claim__scope").exists()
    ):
        return None
    managed = access.scopes(Right.MANAGE).active().order_by("created_at")
    org = managed.filter(kind=Scope.Kind.ORG).first()
    project = managed.filter(kind=Scope.Kind.PROJECT, org=org).first()
    agents = (
        find_holders(Role.PROPOSER, project) & find_holders(Role.READER, project) if project else Account.objects.none()
    )
    agent = agents.filter(kind=Account.Kind.AGENT).order_by("created_at").first()
    if agent is None:
        return None if candidates.exists() else Progress(SetupStep.WORKSPACE, org, project)
    if Claim.objects.served().filter(scope=project).exists():
        return Progress(SetupStep.RECALL, org, project, agent)
    newest = candidates.filter(scope=project).order_by("-created_at")
    if waiting := newest.filter(outcome__in=WAITING).first():
        return Progress(SetupStep.APPROVE, org, project, agent, waiting)
    return Progress(SetupStep.PROPOSE, org, project, agent, newest.first())


@transaction.atomic
def create_workspace(
    progress: Progress, names: dict[str, str], *, will_review: bool, with_people: bool, actor: Account
) -> None:
    """Create whichever of `org` and `project` is missing, and an `agent` that may propose and read in the project."""
    field = "org"
    try:
        org = progress.org or create_named_scope(GLOBAL, names["org"], actor=actor)
        field = "project"
        project = progress.project or create_named_scope(org.key, names["project"], actor=actor)
        field = "agent"
        new = parse(NewAccount, {"name": names["agent"], "kind": Account.Kind.AGENT, "org": org.key})
        agent = add_account(new, actor=actor)
    except RefusalError as refusal:
        refusal.field = field
        raise
    people = [make_users_key(org.key)] if with_people else []
    for key, role in product([project.key, *people], [Role.PROPOSER, Role.READER]):
        grant_role(Grant(account=agent.name, role=role, scope=key), actor=actor)
    for key in [org.key, *people] if will_review else []:
        grant_role(Grant(account=actor.name, role=Role.REVIEWER, scope=key), actor=actor)


@transaction.atomic
def propose_as_agent(progress: Progress, text: str, *, actor: Account) -> Candidate:
    """Submit the text as something that a user said to the agent."""
    project, sender = _borrow_agent(progress, actor)
    said = {"kind": "conversation", "origin": "user", "source_id": f"set-up-{uuid4().hex[:6]}", "text": text}
    proposal = {"scope": project.key, "type": "decision", "text": text, "evidence": [said | {"speaker": actor.name}]}
    return submit(parse(Proposal, proposal), sender)


def recall_as_agent(progress: Progress, query: str, *, actor: Account) -> list[Claim]:
    """The admin sees the answer, so they must be a reader of the project themselves."""
    Access(actor).require(Right.READ, progress.project or Scope())
    project, sender = _borrow_agent(progress, actor)
    request = parse(RecallRequest, {"scope": project.key, "query": query, "task": "set-up"})
    return [hit.item for hit in recall(request, actor=sender.account).hits]


@transaction.atomic
def _borrow_agent(progress: Progress, actor: Account) -> tuple[Scope, Sender]:
    """Issue and revoke a token, so that the admin needs the right to, and the ledger shows who acted as the agent."""
    if progress.project is None or progress.agent is None:
        raise NotFoundError
    token = issue_token(progress.agent.name, TokenTerms(label="set-up"), actor=actor).token
    revoke_token(token.pk, actor=actor)
    return progress.project, Sender(progress.agent, Candidate.Entrance.API, token)
