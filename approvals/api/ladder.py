from datetime import datetime
from uuid import UUID

from ninja import Query, Router
from pydantic import Field

from approvals.ladder.lanes import LaneFilter, LevelChange, Resumption, change_level, find_lanes, get_lane, resume_lane
from approvals.ladder.replay import THRESHOLDS, Replay, replay
from approvals.ladder.spot_checks import answer_spot_check, find_open_spot_checks
from approvals.ladder.statistics import LaneRecord, build_lane_records, list_level_history, list_pipelines
from approvals.models import Lane, SpotCheck
from memory.api.base import ApiRequest, Listing, Output, Paging, ScopedPaging
from memory.core.inputs import Input, Key, Remark
from memory.core.paging import fetch_page
from memory.models.vocabulary import ClaimType, Grade
from memory.scopes.tree import filter_within

router = Router(tags=["Ladder"])


class LaneRecordOut(Output):
    clean: int = Field(description="Approvals that added to the streak.")
    setbacks: int = Field(description="Rejections, edits and the other decisions that reset it.")
    right: int
    flawed: int
    overturned: int
    sample: int = Field(description="The sum of the five counts above.")
    error_bound: float = Field(description="The exact upper bound of the error rate, at 95% confidence.")
    automatic: int
    waiting: int
    open_checks: int


class LaneOut(Output):
    id: UUID
    writer: str
    type: ClaimType
    grade: Grade
    area: str
    level: Lane.Level
    streak: int
    promote_after: int
    paused: dict[str, str] = Field(description="Why it is held back, by cause: `policy`, `overdue` or `owner`.")
    record: LaneRecordOut

    @classmethod
    def of(cls, record: LaneRecord) -> "LaneOut":
        lane = record.lane
        return cls(
            **{name: getattr(lane, name) for name in ("id", "type", "grade", "level", "streak")},
            writer=lane.writer.name,
            area=lane.area.key,
            promote_after=record.policy.promote_after,
            paused=record.holds,
            record=LaneRecordOut.model_validate(record),
        )


class LevelStepOut(Output):
    at: datetime
    level: Lane.Level
    cause: str
    actor: str | None
    note: str | None


class LaneInFull(LaneOut):
    pipelines: dict[str, bool] = Field(description="False for one that needs an approval before it is automatic.")
    history: list[LevelStepOut]


class LaneQuery(LaneFilter, Paging):
    pass


class ReplayQuery(Input):
    scope: Key
    promote_after: int | None = None
    max_flawed_rate: float | None = None
    spot_check_rate: float | None = None


class SpotCheckOut(Output):
    id: UUID
    claim_id: UUID
    lane_id: UUID | None
    kind: SpotCheck.Kind
    created_at: datetime
    verdict: SpotCheck.Verdict | None

    @classmethod
    def of(cls, check: SpotCheck) -> "SpotCheckOut":
        plain = {name: getattr(check, name) for name in cls.model_fields.keys() - {"verdict"}}
        return cls(**plain, verdict=SpotCheck.Verdict(check.verdict) if check.verdict else None)


class SpotCheckVerdict(Input):
    verdict: SpotCheck.Verdict
    note: Remark = ""


@router.get("/lanes", response=Listing[LaneOut])
def list_lanes(request: ApiRequest, query: Query[LaneQuery]) -> Listing[LaneOut]:
    page = fetch_page(find_lanes(request.access, query), query.cursor, query.limit)
    return Listing(items=[LaneOut.of(record) for record in build_lane_records(page.items)], next=page.next)


@router.get("/lanes/replay", response=Replay)
def replay_lanes(request: ApiRequest, query: Query[ReplayQuery]) -> Replay:
    """What these thresholds, set on this scope, would have done to the last 90 days. It changes nothing."""
    return replay(request.access, query.scope, query.model_dump(include=set(THRESHOLDS), exclude_none=True))


@router.get("/lanes/{uuid:lane_id}", response=LaneInFull)
def read_lane(request: ApiRequest, lane_id: UUID) -> LaneInFull:
    lane = get_lane(request.access, lane_id)
    history = [LevelStepOut.model_validate(step) for step in list_level_history(lane, request.access)]
    return LaneInFull(**dict(_describe_lane(lane)), pipelines=list_pipelines(lane), history=history)


@router.post("/lanes/{uuid:lane_id}/level", response=LaneOut)
def set_lane_level(request: ApiRequest, lane_id: UUID, body: LevelChange) -> LaneOut:
    """An admin sets any level. A reviewer can send an allowlisted lane back to `review`."""
    return _describe_lane(change_level(lane_id, body, actor=request.auth.account))


@router.post("/lanes/{uuid:lane_id}/resume", response=LaneOut)
def resume(request: ApiRequest, lane_id: UUID, body: Resumption) -> LaneOut:
    """Lifts the owners' pauses that no reviewer can resolve, because the claim behind them was forgotten."""
    return _describe_lane(resume_lane(lane_id, body, actor=request.auth.account))


@router.get("/spot-checks", response=Listing[SpotCheckOut])
def list_spot_checks(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[SpotCheckOut]:
    """The open ones that the caller may answer, oldest first."""
    checks = filter_within(find_open_spot_checks(request.access), request.access, query.scope, "claim__scope")
    return Listing.of(checks, query, SpotCheckOut.of)


@router.post("/spot-checks/{uuid:spot_check_id}/verdict", response=SpotCheckOut)
def give_verdict(request: ApiRequest, spot_check_id: UUID, body: SpotCheckVerdict) -> SpotCheckOut:
    """`wrong` retracts the claim and demotes its lane. 409 if it is answered already, or the claim is gone."""
    return SpotCheckOut.of(answer_spot_check(spot_check_id, body.verdict, actor=request.auth.account, note=body.note))


def _describe_lane(lane: Lane) -> LaneOut:
    return LaneOut.of(build_lane_records([lane])[0])
