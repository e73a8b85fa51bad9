from datetime import datetime
from uuid import UUID

from ninja import Query, Router
from pydantic import Field

from approvals.calibration.changes import (
    Acceptance,
    apply_calibration,
    find_calibrations,
    get_managed_org,
    suggest_calibration,
    withdraw_calibration,
)
from approvals.calibration.fitting import CalibrationReplay
from approvals.calibration.quality import measure_gate_quality
from approvals.calibration.thresholds import Thresholds, read_thresholds
from approvals.models import Calibration
from approvals.verdicts.outcomes import Gate
from memory.access import Right
from memory.api.base import ApiRequest, Listing, Output, Paging
from memory.core.inputs import Input, Key

router = Router(tags=["Gate quality"])


class CheckQualityOut(Output):
    gate: Gate
    check: str
    raised: int = Field(description="The judge's doubts and failures that a person then looked at.")
    agreed: int = Field(description="Of those, the person rejected or changed the candidate.")
    agreement: float | None = Field(description="`agreed` ÷ `raised`, or null while there are too few to tell.")
    reviews: int = Field(description="Candidates on which this was the only doubt.")
    needless_reviews: int = Field(description="Of those, the person took the candidate as it was.")
    stopped: int
    rescued: int
    missed: int = Field(description="It passed, and a person rejected the candidate for this check's reason.")


class GateQualityOut(Output):
    decided: int
    checks: list[CheckQualityOut]


class CalibrationOut(Output):
    id: UUID
    thresholds: Thresholds
    applied_by: str
    applied_at: datetime
    withdrawn_at: datetime | None

    @classmethod
    def of(cls, calibration: Calibration) -> "CalibrationOut":
        return cls(
            id=calibration.pk,
            thresholds=read_thresholds(calibration),
            applied_by=calibration.applied_by.name,
            applied_at=calibration.created_at,
            withdrawn_at=calibration.withdrawn_at,
        )


class SuggestionOut(Output):
    version: str
    live: Thresholds
    thresholds: Thresholds
    replay: CalibrationReplay = Field(description="On the candidates that the thresholds were fitted on.")
    held_out: CalibrationReplay = Field(
        description="On the newest quarter of them, with thresholds fitted on the others."
    )


class QualityQuery(Input):
    scope: Key | None = None


class OrgQuery(Input):
    scope: Key


class OrgPaging(OrgQuery, Paging):
    pass


@router.get("/gate-quality", response=GateQualityOut)
def read_gate_quality(request: ApiRequest, query: Query[QualityQuery]) -> GateQualityOut:
    """For each check, over the last 90 days: how often people agreed with it, and how many reviews it cost."""
    request.access.require_anywhere(Right.OVERSEE)
    return GateQualityOut.model_validate(measure_gate_quality(request.access, query.scope))


@router.get("/calibrations", response=Listing[CalibrationOut])
def list_calibrations(request: ApiRequest, query: Query[OrgPaging]) -> Listing[CalibrationOut]:
    """An org's, oldest first. The last one that is not withdrawn is live."""
    return Listing.of(find_calibrations(get_managed_org(request.access, query.scope)), query, CalibrationOut.of)


@router.get("/calibrations/suggestion", response=SuggestionOut)
def read_suggestion(request: ApiRequest, query: Query[OrgQuery]) -> SuggestionOut:
    """Fits thresholds on the org's decisions and replays those under them. It changes nothing."""
    suggestion = suggest_calibration(get_managed_org(request.access, query.scope))
    return SuggestionOut.model_validate(suggestion)


@router.post("/calibrations", response=CalibrationOut)
def create_calibration(request: ApiRequest, body: Acceptance) -> CalibrationOut:
    """Makes a suggestion live. 409 if the suggestion is no longer that `version`."""
    return CalibrationOut.of(apply_calibration(body, actor=request.auth.account))


@router.post("/calibrations/{uuid:calibration_id}/withdraw", response=CalibrationOut)
def withdraw(request: ApiRequest, calibration_id: UUID) -> CalibrationOut:
    """Takes back the live calibration. The one before it, or else the shipped thresholds, are live again."""
    return CalibrationOut.of(withdraw_calibration(calibration_id, actor=request.auth.account))
