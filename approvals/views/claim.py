"""One claim: why it is remembered, why it is or isn't served, and what may be done with it."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render

from approvals.candidates.visibility import find_visible_candidates
from approvals.claims.allowed import ClaimAction, list_claim_actions
from approvals.claims.publication import list_wider_scopes
from approvals.desk.differences import Difference
from approvals.models import Candidate
from approvals.verdicts.outcomes import WAITING, Gate, Outcome
from approvals.views.claim_forms import CorrectionForm, LoweringForm, RetractionForm, RewordingForm, ScopeChoiceForm
from memory.access import Access, Right
from memory.claims.browsing import Clocks
from memory.claims.history import build_timeline, list_related_claims, summarize_exposures
from memory.claims.narrowable import find_narrowable
from memory.claims.standing import may_be_standing
from memory.models import Claim, Mark, Scope
from memory.views.base import PageRequest, page
from memory.views.clocks import ClocksForm
from memory.views.forms import ReasonForm, validate_form

MOST_WAITING = 5


@page("GET")
def show_claim(request: PageRequest, claim_id: UUID) -> HttpResponse:
    access = request.access
    claim = access.claim(claim_id)
    clocks_form = validate_form(request, ClocksForm)
    clocks = clocks_form.to_input(Clocks)
    marks = list(claim.marks.filter(lifted_at=None))
    others = access.claims().in_bulk([mark.other_id for mark in marks if mark.other_id])
    context = {
        "claim": claim,
        "clocks_form": clocks_form,
        "is_looking_back": bool(clocks.model_fields_set),
        "then": access.claims(clocks.known_at, clocks.valid_at).filter(pk=claim_id).first(),
        "citations": claim.citations.select_related("evidence"),
        "entities": claim.entities.all() if claim.shown_text is not None else [],
        "ending": next((mark for mark in marks if mark.kind == Mark.Kind.SUPERSEDED), None),
        "lapsed": next((mark for mark in marks if mark.kind == Mark.Kind.EXPIRED), None),
        "successor": next((others.get(mark.other_id) for mark in marks if mark.other_id and _ends(mark)), None),
        "rivals": [others[mark.other_id] for mark in marks if mark.other_id in others and not _ends(mark)],
        "ties": list_related_claims(access, claim),
        "timeline": build_timeline(access, claim),
        "reach": summarize_exposures(access, claim),
        **_build_proposals_context(access, claim),
        **_build_edit_context(access, claim),
        **_build_choices_context(access, claim),
    }
    return render(request, "memory/claim.html", context)


def _ends(mark: Mark) -> bool:
    return mark.kind != Mark.Kind.CONFLICT


def _build_proposals_context(access: Access, claim: Claim) -> dict[str, Any]:
    visible = find_visible_candidates(access)
    about = Q(pk__in=claim.publications.values("pk").union(claim.challengers.values("pk")))
    sighting = Q(outcome=Outcome.DUPLICATE, gate=Gate.CONFLICT)
    return {
        "waiting": visible.filter(about, outcome__in=[Outcome.PENDING, *WAITING]).order_by("created_at")[:MOST_WAITING],
        "made_from": visible.filter(claim=claim).exclude(sighting).first(),
        "sightings": visible.filter(sighting, claim=claim).count(),
    }


def _build_edit_context(access: Access, claim: Claim) -> dict[str, Any]:
    """The words that a reviewer's replaced: the candidate's, or those of the version that was reworded."""
    if not (claim.is_edited and access.may(Right.INSPECT, claim.scope)):
        return {}
    decision = claim.decisions.filter(edited=True).first()
    revision = claim.candidates.filter(entrance=Candidate.Entrance.REVISION).first()
    before = decision.candidate if decision else revision and revision.replaces
    if before is None or before.forgotten_at:
        return {}
    return {"before_edit": before, "edit": Difference.between(before.text, claim.text)}


def _build_choices_context(access: Access, claim: Claim) -> dict[str, Any]:
    actions = list_claim_actions(access, claim)
    below = access.scopes(Right.DECIDE).filter(claim.scope.subtree(), kind__in=[Scope.Kind.ORG, Scope.Kind.PROJECT])
    narrower = list(below.exclude(pk=claim.scope_id).order_by("key")) if ClaimAction.NARROW in actions else []
    offer = find_narrowable(Claim.objects.filter(pk=claim.pk)).first() if narrower else None
    return {
        "actions": [action for action in actions if action != ClaimAction.NARROW or narrower],
        "offer": offer and offer.only_project,
        "forms": {
            "correct": CorrectionForm(initial={"text": claim.shown_text}),
            "reword": RewordingForm(initial={"text": claim.shown_text}),
            "lower": LoweringForm,
            "narrow": ScopeChoiceForm(scopes=narrower, initial={"scope": offer and offer.only_project}),
            "publish": ScopeChoiceForm(scopes=list_wider_scopes(claim.scope) if ClaimAction.PUBLISH in actions else []),
            "retract": RetractionForm,
            "reason": ReasonForm,
        },
        "owns": access.owns(claim.scope),
        "inspects": access.may(Right.INSPECT, claim.scope),
        "may_set_standing": may_be_standing(claim) and access.may(Right.DECIDE, claim.scope),
        "may_erase": access.may(Right.ERASE, claim.scope),
        "may_quarantine": access.may(Right.QUARANTINE, claim.scope),
        "may_audit": access.may(Right.AUDIT, claim.scope),
    }
