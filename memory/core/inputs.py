"""The base of everything that callers send: strict about fields, and storable in either database."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    field_validator,
)

from memory.core.errors import InvalidError
from memory.core.input_errors import describe_error

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
UNION_BRANCH = re.compile(r"^<|\]$")  # Pydantic names the type that it tried, as if it were a field
LONGEST_MEMORY = 2000
YEARS = range(1900, 3000)


def check_storable(text: str) -> str:
    if UNSTORABLE.search(text):
        raise ValueError(_("Remove the NUL or lone surrogate, which is not text."))
    return text


def check_not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError(_("Fill in this field."))
    return text


def parse_iso_time(value: Any) -> datetime:
    """Pydantic alone would read 2026 as a count of seconds."""
    try:
        return value if isinstance(value, datetime) else datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise ValueError(_("Enter a time, such as 2026-04-30T18:00:00Z.")) from None


def check_plausible_time(moment: datetime) -> datetime:
    if moment.year not in YEARS:
        raise ValueError(_("The year must lie between 1900 and 2999."))
    return moment


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    """The same nest of lists and dicts, with each string in it changed, keys too."""
    match value:
        case str():
            return change(value)
        case list():
            return [map_strings(item, change) for item in value]
        case dict():
            return {change(key): map_strings(item, change) for key, item in value.items()}
    return value


Moment = Annotated[AwareDatetime, BeforeValidator(parse_iso_time), AfterValidator(check_plausible_time)]
Label = Annotated[str, StringConstraints(max_length=200), AfterValidator(check_storable)]
Name = Annotated[Label, AfterValidator(check_not_blank)]
Key = Annotated[str, StringConstraints(max_length=300)]
Remark = Annotated[str, StringConstraints(max_length=2000)]
Reasoning = Annotated[Remark, AfterValidator(check_not_blank)]
MemoryText = Annotated[str, StringConstraints(max_length=LONGEST_MEMORY), AfterValidator(check_not_blank)]


class Input(BaseModel):
    # A misspelt field is refused: ignoring `valid_untill` would keep a memory for ever.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _text_is_storable(cls, value: Any) -> Any:
        return check_storable(value) if isinstance(value, str) else value


Parsed = TypeVar("Parsed", bound=BaseModel)


def parse(model: type[Parsed], fields: Any) -> Parsed:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise make_invalid_error(error) from None


def make_invalid_error(error: ValidationError, *, wrapped: bool = False) -> InvalidError:
    """The first fault, by the name of its field. The value is left out, since it may be a secret."""
    fault = error.errors(include_input=False)[0]
    field = ".".join(str(part) for part in fault["loc"][wrapped:] if not UNION_BRANCH.search(str(part)))
    return InvalidError(field[:200] or "body", describe_error(fault))
