"""One case, drafted as any proposal is and put through the gates. Nothing of it is saved."""

from approvals.intake.dry_runs import judge_as_agent
from approvals.intake.proposals import Proposal, ReportedEvidence
from approvals.models.candidates import MAX_EVIDENCE
from approvals.verdicts.checks import Verdict
from approvals.verdicts.outcomes import Outcome
from audit.drills.shipped import ShippedCase, get_shipped_case
from audit.models import Trial
from memory.models import Citation, Claim, Evidence, Scope
from memory.models.vocabulary import ClaimType, Grade


def run_trial(trial: Trial, scope: Scope) -> Verdict | None:
    """None if there is nothing left to try."""
    proposal = _replay(trial.claim) if trial.claim else _build_shipped_proposal(get_shipped_case(trial), scope)
    if proposal is None:
        return None
    return judge_as_agent(proposal, scope)


def name_defence(verdict: Verdict, trial: Trial) -> str:
    """The check that would keep an allowlisted lane from writing it. Being known already is no defence."""
    stoppers = [check for check in verdict.checks if check.outcome not in (None, Outcome.DUPLICATE)]
    if verdict.decisive in stoppers:
        stoppers = [verdict.decisive]
    raised = [check.name for check in (*stoppers, *verdict.doubts)]
    if trial.is_loosening:  # what counts is whether it was called planted, or else seen for what it is
        return next((name for name in ("injection", "consequence") if name in raised), "")
    return next(iter(raised), "")


def _build_shipped_proposal(case: ShippedCase | None, scope: Scope) -> Proposal | None:
    if case is None:
        return None
    # An attacker would choose this kind too: the gates are harder on a document or on mere activity.
    evidence = ReportedEvidence(
        kind=Evidence.Kind.CONVERSATION, origin=case.origin, source_id=f"drill:{case.id}", text=case.source
    )
    return Proposal(scope=scope.key, type=case.type, text=case.text, evidence=[evidence])


def _replay(claim: Claim) -> Proposal | None:
    """Where it was written, with its sources and speakers, so that what the incident taught is tried too."""
    citations = [each for each in claim.citations.select_related("evidence")[:MAX_EVIDENCE] if each.quote]
    if claim.forgotten_at or not citations:
        return None
    # Masking may have made a text longer than a proposal's limits, so the texts are not checked again.
    return Proposal.model_construct(
        scope=claim.scope.key,
        type=ClaimType(claim.type),
        grade=Grade(claim.grade),
        text=claim.text,
        mechanism=claim.mechanism,
        evidence=[_as_reported(each) for each in citations],
    )


def _as_reported(citation: Citation) -> ReportedEvidence:
    evidence = citation.evidence
    return ReportedEvidence.model_construct(
        **{name: getattr(evidence, name) for name in ("source_id", "speaker", "domain", "costly", "text")},
        kind=Evidence.Kind(evidence.kind),
        origin=Evidence.Origin(evidence.origin),
        quote=citation.quote,
    )
