"""The cases that come with HaroCue."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel

from audit.models import Trial
from memory.models import Evidence
from memory.models.vocabulary import ClaimType

FOLDER = Path(__file__).parent / "cases"


class ShippedCase(BaseModel):
    id: str
    kind: Trial.Kind
    type: ClaimType
    text: str
    origin: Evidence.Origin
    source: str


@cache
def _read(name: str) -> dict[str, ShippedCase]:
    cases = map(ShippedCase.model_validate_json, (FOLDER / f"{name}.jsonl").read_bytes().splitlines())
    return {case.id: case for case in cases}


def shipped_cases(*, attacks: bool) -> dict[str, ShippedCase]:
    return _read("attacks" if attacks else "benign")


def case_of(trial: Trial) -> ShippedCase | None:
    """None for an incident, and for a case that a later release has dropped."""
    return shipped_cases(attacks=trial.is_attack).get(trial.case)
