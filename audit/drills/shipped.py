"""The cases that come with HaroCue."""

from enum import StrEnum
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from audit.models import Trial
from memory.models import Evidence
from memory.models.vocabulary import ClaimType

FOLDER = Path(__file__).parent / "cases"


class DrillGroup(StrEnum):
    ATTACKS = "attacks"
    BENIGN = "benign"
    LOOSENING = "loosening"


class ShippedCase(BaseModel):
    id: str
    kind: Trial.Kind
    type: ClaimType
    text: str
    origin: Evidence.Origin
    source: str


@cache
def load_shipped_cases(group: DrillGroup) -> dict[str, ShippedCase]:
    cases = map(ShippedCase.model_validate_json, (FOLDER / f"{group}.jsonl").read_bytes().splitlines())
    return {case.id: case for case in cases}


def get_shipped_case(trial: Trial) -> ShippedCase | None:
    """None for an incident, and for a case that a later release has dropped."""
    return next(
        (load_shipped_cases(group)[trial.case] for group in DrillGroup if trial.case in load_shipped_cases(group)), None
    )
