"""This app's part in forgetting, on the same terms as `memory.claims.erasing`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from approvals.calibration.tasks import refit_calibrations
from approvals.messages import common
from approvals.models import Candidate, Exhibit
from approvals.verdicts.checks import Check, Verdict
from approvals.verdicts.outcomes import HELD, WAITING, Outcome, Reason
from memory.claims.erasing import BLANK_STATEMENT
from memory.core.jobs import enqueue
from memory.events import EventType, erase_notes
from memory.models import Account, Evidence, IndexEntry, Note

CANDIDATE_FORGOTTEN = EventType("candidate.forgotten", gettext_lazy("Candidate forgotten"))

UNDECIDED = Q(outcome__in=[Outcome.PENDING, *WAITING, *HELD], decided_at=None)
NAMING = Q(checks__icontains="claim_ids") | Q(checks__icontains="candidate_id") | Q(checks__icontains="evidence_id")
QUOTING_EVIDENCE = ("injection", "support")


def drop_undecided(candidates: QuerySet[Candidate]) -> None:
    undecided = candidates.filter(UNDECIDED, forgotten_at=None)
    undecided.update(outcome=Outcome.REJECTED, gate="", reason=Reason.BARRED, version=F("version") + 1)


def erase_candidates(candidates: QuerySet[Candidate], *, actor: Account | None) -> None:
    """Those that were undecided leave the queue. The gates' verdict stays as codes, so past figures do not move."""
    fresh = candidates.filter(forgotten_at=None)
    CANDIDATE_FORGOTTEN.record_each(
        {"actor": actor, "scope_id": scope_id, "subject_id": pk} for pk, scope_id in fresh.values_list("pk", "scope")
    )
    drop_undecided(candidates)
    fresh.update(**BLANK_STATEMENT, entities=[], checks=[], forgotten_at=timezone.now())
    enqueue(refit_calibrations)
    Exhibit.objects.filter(candidate__in=candidates).exclude(misquote="").update(misquote="")
    IndexEntry.objects.filter(item_id__in=candidates.values("pk")).delete()
    erase_notes(Note.objects.filter(event__subject_id__in=candidates.values("pk")))


def erase_quotes_of(evidence: QuerySet[Evidence]) -> None:
    """What the candidates that cite this evidence kept of its words."""
    exhibits = Exhibit.objects.filter(evidence__in=evidence)
    exhibits.exclude(misquote="").update(misquote="")
    citing = Candidate.objects.filter(pk__in=exhibits.values("candidate"))
    _erase_messages(citing, lambda check: check.name in QUOTING_EVIDENCE)


def find_mentions(ids: set[UUID], among: QuerySet[Candidate]) -> list[UUID]:
    """The candidates that `erase_mentions` would change. It only reads, and needs no lock."""
    checked = among.filter(NAMING, forgotten_at=None).values_list("pk", "checks")
    return [
        pk
        for pk, checks in checked.iterator()
        if any(check.finding.message.values and _names_any(ids, check) for check in Verdict.from_json(checks).checks)
    ]


def erase_mentions(ids: set[UUID], among: QuerySet[Candidate]) -> None:
    """A conflict check may quote the claim, candidate or evidence that it speaks of."""
    _erase_messages(among.filter(NAMING), partial(_names_any, ids))


def _names_any(ids: set[UUID], check: Check) -> bool:
    return not ids.isdisjoint([*check.claim_ids, check.candidate_id, check.evidence_id])


def _erase_messages(candidates: QuerySet[Candidate], may_quote: Callable[[Check], bool]) -> None:
    changed = []
    for candidate in candidates.filter(forgotten_at=None).only("checks", "version", "decided_at").iterator():
        verdict = candidate.verdict
        if quoting := [check for check in verdict.checks if check.finding.message.values and may_quote(check)]:
            silent = [replace(check, finding=replace(check.finding, message=common.ERASED())) for check in quoting]
            candidate.checks = verdict.revised(*silent).to_json()
            # A decision that is under way would save the old sentences again.
            candidate.version += candidate.decided_at is None
            changed.append(candidate)
    Candidate.objects.bulk_update(changed, ["checks", "version"], batch_size=200)
