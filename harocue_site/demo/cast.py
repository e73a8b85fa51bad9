"""The made-up org, and shorthand for acting in it through the product's own functions."""

from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from approvals.gates.case import Case
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.judging.worker import judge
from approvals.models import Action, Candidate
from approvals.review.allowed import list_allowed_actions
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling
from memory.access import Access
from memory.accounts.grants import Grant, grant_role
from memory.accounts.lifecycle import NewAccount, create_account
from memory.models import Account, Claim, Role
from memory.scopes.tree import create_scope

ORG, USERS = "org:demo", "users:demo"
SHOP, SUPPORT, MOBILE = "project:demo/shop", "project:demo/support", "project:demo/mobile"
HOME = "user:demo/mei"

EVERYWHERE = [ORG, USERS]
PEOPLE = {
    "demo-reviewer": {Role.REVIEWER: EVERYWHERE},
    "demo-second-reviewer": {Role.REVIEWER: EVERYWHERE},
    "demo-auditor": {Role.AUDITOR: EVERYWHERE},
    "demo-admin": {Role.ADMIN: [ORG]},
    "demo-designer": {Role.DESIGNER: [ORG]},
    "demo-reader": {Role.READER: [SHOP]},
}
OWNER = "demo-owner"
AGENT = "coding-agent"


@dataclass
class Cast:
    founder: Account
    accounts: dict[str, Account] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Account:
        return self.accounts[name]

    def assemble(self) -> None:
        for key in (ORG, SHOP, SUPPORT, MOBILE):
            create_scope(key, actor=self.founder)
        for name, roles in PEOPLE.items():
            self.add(name, Account.Kind.PERSON, roles)
        self.add(OWNER, Account.Kind.PERSON, {}, owns=HOME)
        for name in (AGENT, "support-bot", "mobile-agent"):
            self.add_agent(name)

    def add_agent(self, name: str) -> None:
        self.add(name, Account.Kind.AGENT, {Role.PROPOSER: EVERYWHERE, Role.READER: EVERYWHERE})

    def add(self, name: str, kind: Account.Kind, roles: dict[Role, list[str]], owns: str | None = None) -> None:
        new = NewAccount(name=name, kind=kind, org=ORG, owns=owns)
        self.accounts[name] = create_account(new, actor=self.founder).account
        for role, scopes in roles.items():
            for scope in scopes:
                grant_role(Grant(account=name, role=role, scope=scope), actor=self.founder)

    def propose(self, writer: str, scope: str, text: str, *evidence: dict[str, Any], **fields: Any) -> Candidate:
        """Through the real gates. With no evidence given, the user said just this."""
        proposal = {
            "scope": scope,
            "type": "decision",
            "text": text,
            "evidence": evidence or [make_evidence(text)],
            **fields,
        }
        candidate = submission.submit(Proposal.model_validate(proposal), Sender(self[writer], Candidate.Entrance.API))
        judge(Case.of(candidate))
        candidate.refresh_from_db()
        return candidate

    def decide(self, candidate: Candidate, action: Action, by: str = "demo-reviewer", **fields: Any) -> Candidate:
        """The gates are real, so a candidate may not be where a story expects it. It is then left as it is."""
        if action not in list_allowed_actions(candidate, Access(self[by])):
            return candidate
        return decide(candidate.pk, Ruling(action=action, version=candidate.version, **fields), actor=self[by])

    def admit(self, writer: str, scope: str, text: str, *evidence: dict[str, Any], **fields: Any) -> Claim | None:
        return self.decide(self.propose(writer, scope, text, *evidence, **fields), Action.APPROVE).claim


def make_evidence(quote: str, *, before: str = "", after: str = "", **fields: Any) -> dict[str, Any]:
    """Evidence: by default, the user's words in a chat of its own."""
    source = {"kind": "conversation", "origin": "user", "source_id": f"chat-{uuid4().hex[:6]}"}
    return source | {"text": f"{before}{quote}{after}", "quote": quote} | fields
