"""Putting a proposal through the gates without storing anything."""

from approvals import gates
from approvals.intake.drafting import Sender, draft
from approvals.intake.proposals import Proposal
from approvals.models import Candidate
from approvals.verdicts.checks import Verdict
from memory.access import Access
from memory.models import Account, Role, Scope


def judge_as_agent(proposal: Proposal, scope: Scope) -> Verdict:
    """The verdict that an agent with the proposer role in this scope would get. The caller checks rights."""
    agent = Account(name="trial", kind=Account.Kind.AGENT, org=scope.org)
    access = Access(agent)
    access.held = [(Role.PROPOSER, scope)]
    return gates.run_gates(draft(proposal, Sender(agent, Candidate.Entrance.API), access))
