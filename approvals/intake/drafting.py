"""From a proposal to an unsaved candidate: whose it is, where it belongs and what it cites."""

from dataclasses import dataclass
from uuid import uuid4

from django.utils.translation import gettext as _

from approvals.gates.case import Case
from approvals.intake.evidence import build_evidence
from approvals.intake.masking import mask_proposal
from approvals.intake.proposals import CitedEvidence, Proposal
from approvals.models import Candidate, Exhibit
from memory.access import Access, Right
from memory.core.digests import fingerprint
from memory.core.errors import InvalidError, StaleError
from memory.models import Account, Claim, Evidence, Scope, Token
from memory.models.vocabulary import Authority, ClaimType
from memory.scopes.naming import refuse_if_archived
from memory.scopes.tree import (
    find_scope,
    get_scope,
    list_lineage,
    list_served_scopes,
    make_personal_key,
    refuse_unless_it_holds_memory,
)
from memory.wording.citations import locate

# Through any other entrance a program chooses the words, whoever's token it holds.
IN_PERSON = (Candidate.Entrance.API, Candidate.Entrance.PAGE)


@dataclass(frozen=True)
class Sender:
    account: Account
    entrance: Candidate.Entrance
    token: Token | None = None


def draft(proposal: Proposal, sender: Sender, access: Access | None = None) -> Case:
    access = access or Access(sender.account)
    requested = get_scope(access, proposal.scope)
    if not access.may(Right.PRESET, requested):
        access.require(Right.PROPOSE, requested)
    refuse_unless_it_holds_memory(requested)
    refuse_if_archived(requested)
    if proposal.scope_epoch not in (None, requested.epoch):
        raise StaleError(_("scope_epoch: The scope is now at epoch %(epoch)s.") % {"epoch": requested.epoch})

    proposal, held_secret = mask_proposal(proposal)
    exhibits = _build_exhibits(proposal, requested)
    scope = _find_subject_scope(proposal, requested, sender.account) or requested
    authority = _choose_authority(access, scope, sender.entrance)
    if authority == Authority.AGENT and scope.kind == Scope.Kind.ORG:
        scope = _find_only_project(exhibits, scope) or scope
    if scope.key != requested.key:
        exhibits = [exhibit.quoted_into(scope.pk) for exhibit in exhibits]

    candidate = Candidate(
        **proposal.model_dump(exclude={"scope", "evidence", "replaces", "scope_epoch"}, exclude_none=True),
        fingerprint=fingerprint(proposal.text),
        held_secret=held_secret,
        writer=sender.account,
        token=sender.token,
        entrance=sender.entrance,
        authority=authority,
        requested_scope=requested,
        scope=scope,
        scope_epoch=scope.epoch,
        only_with=requested if scope.is_personal and requested.kind == Scope.Kind.PROJECT else None,
        replaces=_find_replaced_claim(proposal, scope, access),
    )
    return Case(candidate, _add_own_words(candidate, exhibits), access)


def _choose_authority(access: Access, scope: Scope, entrance: Candidate.Entrance) -> Authority:
    """It comes from the credential, never from the request."""
    if entrance not in IN_PERSON:
        return Authority.AGENT
    if access.owns(scope):
        return Authority.USER
    if access.may(Right.PRESET, scope) and not (scope.is_personal and access.may(Right.PROPOSE, scope)):
        return Authority.DESIGNER
    return Authority.AGENT


def _find_subject_scope(proposal: Proposal, requested: Scope, writer: Account) -> Scope | None:
    """A preference with a subject belongs in that person's scope."""
    if proposal.type != ClaimType.PREFERENCE or not proposal.subject:
        return None
    org = requested.org or writer.org
    if org is None:
        raise InvalidError("subject", _("Propose a person's preference in their own organization."))
    key = make_personal_key(org.key, proposal.subject.strip())
    return None if key == requested.key else find_scope(key, field="subject")


def _find_only_project(exhibits: list[Exhibit], org: Scope) -> Scope | None:
    domains = {exhibit.evidence.domain for exhibit in exhibits}
    if len(domains) != 1:
        return None
    return Scope.objects.filter(kind=Scope.Kind.PROJECT, org=org, key=domains.pop()).first()


def _build_exhibits(proposal: Proposal, scope: Scope) -> list[Exhibit]:
    exhibits = []
    for position, piece in enumerate(proposal.evidence):
        evidence = (
            _get_recorded_evidence(piece, scope, position)
            if isinstance(piece, CitedEvidence)
            else build_evidence(piece, scope)
        )
        span = locate(piece.quote, evidence.text) if piece.quote else (0, len(evidence.text.encode()))
        if span:
            exhibits.append(Exhibit(evidence=evidence, start=span[0], end=span[1]))
        else:
            exhibits.append(Exhibit(evidence=evidence, misquote=piece.quote or ""))
    return exhibits


def _get_recorded_evidence(cited: CitedEvidence, scope: Scope, position: int) -> Evidence:
    in_reach = Evidence.objects.filter(recorder__isnull=False, scope__in=[above.pk for above in list_lineage(scope)])
    evidence = in_reach.filter(pk=cited.id).first()
    if evidence is None or not evidence.is_readable:
        raise InvalidError(f"evidence.{position}.id", _("No such recorded evidence lies in this scope or above it."))
    return evidence


def _add_own_words(candidate: Candidate, exhibits: list[Exhibit]) -> list[Exhibit]:
    """An owner's words are their own evidence, and a designer's if they give none."""
    if candidate.authority == Authority.USER:
        exhibits = [exhibit for exhibit in exhibits if exhibit.is_found and exhibit.evidence.is_ground]
    if exhibits or candidate.authority == Authority.AGENT:
        return exhibits
    return [cite_own_words(candidate, candidate.writer)]


def cite_own_words(candidate: Candidate, speaker: Account) -> Exhibit:
    words = Evidence(
        scope=candidate.scope,
        kind=Evidence.Kind.USER_INPUT,
        origin=Evidence.Origin.USER,
        source_id=f"typed:{uuid4().hex[:12]}",
        speaker=speaker.name,
        text=candidate.text,
    )
    return Exhibit(evidence=words, start=0, end=len(candidate.text.encode()))


def _find_replaced_claim(proposal: Proposal, scope: Scope, access: Access) -> Claim | None:
    if proposal.replaces is None:
        return None
    claim = (
        access.claims().filter(pk=proposal.replaces, scope__in=[each.pk for each in list_served_scopes(scope)]).first()
    )
    if claim is None:
        raise InvalidError("replaces", _("No such memory is in use in this scope."))
    return claim
