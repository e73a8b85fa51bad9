"""What the desk's buttons do. Each answers with the desk as it then stands, so the next card comes by itself."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import reswap, retarget

from approvals.candidates.visibility import get_candidate
from approvals.claims.inputs import RemovalAnswer
from approvals.claims.removals import answer_removal_request
from approvals.desk import keys
from approvals.desk.differences import Difference
from approvals.desk.news import News, list_lane_news
from approvals.desk.queue import QueuePosition, Tab
from approvals.desk.rivals import compare_with_rivals
from approvals.ladder.spot_checks import answer_spot_check
from approvals.models import Action, SpotCheck
from approvals.review.allowed import RULINGS, list_allowed_actions
from approvals.review.blind_reviews import BlindAnswer, answer_second_review
from approvals.review.bulk import BulkRuling, decide_in_bulk
from approvals.review.decisions import decide
from approvals.review.inputs import Ruling, Versioned
from approvals.review.plans import EditPreview, preview_decision
from approvals.review.undo import undo
from approvals.verdicts.outcomes import Reason
from approvals.views.desk import encode_position, show_card, show_next
from memory.core.errors import StaleError
from memory.core.inputs import Input, MemoryText, Remark
from memory.views.base import PageRequest, page, read_form

WRITING = (Action.APPROVE, Action.RESCUE, *RULINGS)


class RewordingFields(Versioned):
    text: MemoryText


class Audit(Input):
    verdict: SpotCheck.Verdict
    note: Remark = ""


@page("POST")
def decide_card(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    is_standing = request.POST.get("action") == keys.STANDING.value
    chosen = {"action": Action.APPROVE, "standing": True} if is_standing else {}
    place = read_form(QueuePosition, request.GET)
    lists = {name: request.POST.getlist(name) for name in ("seen", "keep")}
    ruling = read_form(Ruling, request.POST, **lists, **chosen)
    started = timezone.now()
    try:
        candidate = decide(candidate_id, ruling, actor=request.user)
    except StaleError as stale:
        if ruling.text and get_candidate(request.access, candidate_id).version == ruling.version:
            # It is about the edit, so the dialog stays open with what was typed.
            preview = _preview_edit(request, candidate_id)
            if set(preview.seen) == set(ruling.seen):
                raise
            return retarget(reswap(_render_preview(request, preview, is_renewed=True), "innerHTML"), "#edit-preview")
        refusal = News(_("Your decision was not applied. %(why)s") % {"why": stale})
        return show_card(request, place, candidate_id, [refusal])
    news = list_lane_news(request.access, started, candidate.lane_id)
    if ruling.action == Action.UNDECIDED:
        news.append(News(_("Neither memory is in use. The pair stays under Conflicts until it is settled."), "info"))
    return show_next(request, place, candidate_id, news)


@page("POST")
def preview_edit(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    return _render_preview(request, _preview_edit(request, candidate_id))


def _preview_edit(request: PageRequest, candidate_id: UUID) -> EditPreview:
    edit = read_form(RewordingFields, request.POST)
    allowed = list_allowed_actions(get_candidate(request.access, candidate_id), request.access)
    action = next((action for action in WRITING if action in allowed), Action.APPROVE)
    # A rescue's own reason is asked for with the preview, and changes nothing in it.
    ruling = Ruling(action=action, version=edit.version, text=edit.text, reason="preview")
    return preview_decision(candidate_id, ruling, request.access)


def _render_preview(request: PageRequest, preview: EditPreview, *, is_renewed: bool = False) -> HttpResponse:
    context = {
        "preview": preview,
        "candidate": preview.candidate,
        "difference": Difference.between(preview.candidate.text, preview.text),
        "rivals": compare_with_rivals(preview.candidate, preview.text, preview.rivals, request.access),
        "choices": [choice for choice in keys.ACTIONS if choice.value in WRITING and choice.value in preview.actions],
        "query": encode_position(read_form(QueuePosition, request.GET)),
        "is_renewed": is_renewed,
    }
    return render(request, "desk/edit_preview.html", context)


@page("POST")
def undo_decision(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    place, started = read_form(QueuePosition, request.GET), timezone.now()
    undo(candidate_id, read_form(Versioned, request.POST).version, actor=request.user)
    place = place.model_copy(update={"tab": Tab.QUEUE, "cursor": None}) if place.tab.statement else place
    undone = News(_("Undone. The candidate is back where it was before your decision."), "info")
    return show_card(request, place, candidate_id, [undone, *list_lane_news(request.access, started)])


@page("POST")
def answer_check(request: PageRequest, spot_check_id: UUID) -> HttpResponse:
    place, audit = read_form(QueuePosition, request.GET, tab=Tab.SPOT_CHECKS), read_form(Audit, request.POST)
    started = timezone.now()
    try:
        check = answer_spot_check(spot_check_id, audit.verdict, actor=request.user, note=audit.note)
    except StaleError as stale:
        return show_next(request, place, spot_check_id, [News(str(stale))])
    news = []
    if audit.verdict == SpotCheck.Verdict.FLAWED:
        news.append(News(_("The last memory is marked flawed, and is still in use."), "info", check.claim_id))
    elif audit.verdict == SpotCheck.Verdict.WRONG:
        news.append(News(_("The last memory is marked wrong. It and its copies are no longer in use."), "info"))
    return show_next(request, place, spot_check_id, [*news, *list_lane_news(request.access, started)])


@page("POST")
def answer_removal(request: PageRequest, request_id: UUID) -> HttpResponse:
    place, answer = (
        read_form(QueuePosition, request.GET, tab=Tab.REMOVALS),
        read_form(RemovalAnswer, request.POST).answer,
    )
    try:
        answer_removal_request(request_id, answer, actor=request.user)
    except StaleError as stale:
        return show_next(request, place, request_id, [News(str(stale))])
    told = _("The last memory is no longer in use.") if answer == "remove" else _("The last memory stays in use.")
    return show_next(request, place, request_id, [News(told, "info")])


@page("POST")
def answer_review(request: PageRequest, review_id: UUID) -> HttpResponse:
    place, answer = read_form(QueuePosition, request.GET, tab=Tab.SECOND_REVIEWS), read_form(BlindAnswer, request.POST)
    try:
        review = answer_second_review(review_id, answer.action, actor=request.user)
    except StaleError as stale:
        return show_next(request, place, review_id, [News(str(stale))])
    first = {"reviewer": review.decision.reviewer, "action": review.decision.get_action_display()}
    if review.agreed:
        news = News(_("On the last card you agreed with %(reviewer)s: %(action)s.") % first, "good")
    else:
        news = News(_("On the last card %(reviewer)s chose otherwise: %(action)s.") % first, "info")
    return show_next(request, place, review_id, [news])


@page("POST")
def decide_many(request: PageRequest) -> HttpResponse:
    picks = [dict(zip(("id", "version"), pick.split(":"), strict=False)) for pick in request.POST.getlist("pick")]
    bulk = read_form(BulkRuling, request.POST, items=picks)
    results = decide_in_bulk(bulk, actor=request.user)
    context = {
        "bulk": bulk,
        "action": Action(bulk.action),
        "reason": Reason(bulk.reason).label if bulk.reason in Reason.values and bulk.action == "reject" else "",
        "results": results,
        "accepted": [result for result in results if result.refusal is None],
        "query": encode_position(read_form(QueuePosition, request.GET)),
    }
    return render(request, "desk/bulk_results.html", context)
