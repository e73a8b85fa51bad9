"""Suggesting a calibration, making it live, taking it back, and fitting it again without what was forgotten."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.calibration.examples import DecidedCase, collect_examples
from approvals.calibration.fitting import CalibrationReplay, fit_thresholds, replay_held_out
from approvals.calibration.thresholds import SHIPPED_THRESHOLD, Thresholds, get_live_thresholds, read_thresholds
from approvals.models import Calibration, Candidate
from memory.access import Access, Right
from memory.core.digests import digest
from memory.core.errors import InvalidError, StaleError
from memory.core.inputs import Input, Key, Label
from memory.events import EventType
from memory.models import Account, Scope
from memory.scopes.tree import get_scope, lock_scopes

CALIBRATION_APPLIED = EventType("calibration.applied", gettext_lazy("Calibration applied"))
CALIBRATION_WITHDRAWN = EventType("calibration.withdrawn", gettext_lazy("Calibration taken back"))
CALIBRATION_REFITTED = EventType("calibration.refitted", gettext_lazy("Calibration updated after forgetting"))


class Acceptance(Input):
    scope: Key
    version: Label


@dataclass(frozen=True)
class Suggestion:
    """New thresholds for an org, and what they would have done. Nothing is stored until an admin accepts it."""

    org: Scope
    live: Thresholds
    thresholds: Thresholds
    examples: list[DecidedCase]

    @property
    def is_new(self) -> bool:
        return self.thresholds != self.live

    @property
    def version(self) -> str:
        """An acceptance names it, so that only the thresholds that were shown go live."""
        return digest("calibration", self.org.pk, self.live.model_dump_json(), self.thresholds.model_dump_json())[:16]

    @property
    def replay(self) -> CalibrationReplay:
        return CalibrationReplay.of(self.examples, self.live, self.thresholds)

    @property
    def held_out(self) -> CalibrationReplay:
        return replay_held_out(self.examples, self.live)


def get_managed_org(access: Access, key: str) -> Scope:
    org = get_scope(access, key)
    access.require(Right.MANAGE, org)
    if org.kind != Scope.Kind.ORG:
        raise InvalidError("scope", _("A calibration is for one whole organization. Choose an organization."))
    return org


def find_calibrations(org: Scope) -> QuerySet[Calibration]:
    return Calibration.objects.filter(org=org).select_related("applied_by")


def suggest_calibration(org: Scope) -> Suggestion:
    examples = collect_examples(Candidate.objects.filter(scope__org=org))
    return Suggestion(org, get_live_thresholds(org), fit_thresholds(examples), examples)


def apply_calibration(acceptance: Acceptance, *, actor: Account) -> Calibration:
    org = get_managed_org(Access(actor), acceptance.scope)
    suggestion = suggest_calibration(org)
    with transaction.atomic():
        lock_scopes(org.pk)
        if acceptance.version != suggestion.version or get_live_thresholds(org) != suggestion.live:
            raise StaleError(_("The suggested thresholds have changed since they were shown. Look at them again."))
        if not suggestion.is_new:
            raise StaleError(_("These thresholds are already in use."))
        thresholds = suggestion.thresholds.model_dump()
        calibration = Calibration.objects.create(org=org, thresholds=thresholds, applied_by=actor)
        calibration.examples.set([each.candidate_id for each in suggestion.examples])  # type: ignore[misc]
        CALIBRATION_APPLIED.record(actor=actor, scope_id=org.pk, subject_id=calibration.pk, thresholds=thresholds)
    return calibration


@transaction.atomic
def withdraw_calibration(calibration_id: UUID, *, actor: Account) -> Calibration:
    """Takes back the live calibration. The one before it, or else the shipped thresholds, are live again."""
    calibration = Access(actor).get(Calibration.objects.all(), calibration_id, Right.MANAGE, field="org")
    lock_scopes(calibration.org_id)
    if Calibration.objects.standing_in(calibration.org_id).first() != calibration:
        raise StaleError(_("Only the calibration that is in use can be taken back."))
    calibration.withdrawn_at, calibration.thresholds = timezone.now(), {}
    calibration.save(update_fields=["withdrawn_at", "thresholds"])
    calibration.examples.clear()
    CALIBRATION_WITHDRAWN.record(actor=actor, scope_id=calibration.org_id, subject_id=calibration.pk)
    return calibration


def refit_without_forgotten() -> None:
    """Fits each calibration that learnt from a forgotten candidate again, on its other examples."""
    for calibration in Calibration.objects.filter(examples__forgotten_at__isnull=False).distinct():
        forgotten = list(calibration.examples.filter(forgotten_at__isnull=False))
        refitted = fit_thresholds(collect_examples(calibration.examples.all()))
        thresholds = _keep_stricter(refitted, read_thresholds(calibration)).model_dump()
        with transaction.atomic():
            lock_scopes(calibration.org_id)
            if Calibration.objects.filter(pk=calibration.pk, withdrawn_at=None).update(thresholds=thresholds):
                calibration.examples.remove(*forgotten)
                CALIBRATION_REFITTED.record(
                    actor=None, scope_id=calibration.org_id, subject_id=calibration.pk, thresholds=thresholds
                )


def _keep_stricter(refitted: Thresholds, accepted: Thresholds) -> Thresholds:
    """Nobody sees a refit before it is live, so it clears no doubt that the accepted thresholds kept."""
    capped = {
        check: min(threshold, max(accepted.doubt_from.get(check, SHIPPED_THRESHOLD), SHIPPED_THRESHOLD))
        for check, threshold in refitted.doubt_from.items()
    }
    doubt_from = {check: threshold for check, threshold in capped.items() if threshold != SHIPPED_THRESHOLD}
    return Thresholds(doubt_from=doubt_from, fail_from=refitted.fail_from)
