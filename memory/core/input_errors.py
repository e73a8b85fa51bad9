"""Pydantic's faults in the reader's language. A rare one, which only a program can cause, keeps Pydantic's English."""

from django.utils.translation import gettext_lazy as _
from pydantic_core import ErrorDetails

NOT_A_CHOICE = _("It must be one of %(expected)s.")
NOT_A_NUMBER = _("It is not a number.")
NOT_A_WHOLE_NUMBER = _("It is not a whole number.")
NOT_TRUE_OR_FALSE = _("It is not true or false.")
NOT_AN_ID = _("It is not an id.")
NOT_A_DATE = _("It is not a date, such as 2026-04-30.")

WORDINGS = {
    "missing": _("It is required."),
    "extra_forbidden": _("There is no such field."),
    "enum": NOT_A_CHOICE,
    "literal_error": NOT_A_CHOICE,
    "string_type": _("It is not a string."),
    "string_too_long": _("It is longer than %(max_length)s characters."),
    "list_type": _("It is not a list."),
    "too_long": _("It has too many items; the most is %(max_length)s."),
    "too_short": _("It has too few items; the least is %(min_length)s."),
    "greater_than": _("It must be above %(gt)s."),
    "greater_than_equal": _("It must be %(ge)s or more."),
    "less_than": _("It must be below %(lt)s."),
    "less_than_equal": _("It must be %(le)s or less."),
    "float_parsing": NOT_A_NUMBER,
    "float_type": NOT_A_NUMBER,
    "finite_number": NOT_A_NUMBER,
    "int_parsing": NOT_A_WHOLE_NUMBER,
    "int_type": NOT_A_WHOLE_NUMBER,
    "int_from_float": NOT_A_WHOLE_NUMBER,
    "bool_parsing": NOT_TRUE_OR_FALSE,
    "bool_type": NOT_TRUE_OR_FALSE,
    "uuid_parsing": NOT_AN_ID,
    "uuid_type": NOT_AN_ID,
    "date_from_datetime_parsing": NOT_A_DATE,
    "date_type": NOT_A_DATE,
    "timezone_aware": _("It needs a time zone, such as Z or +08:00."),
}


def wording_of(fault: ErrorDetails) -> str:
    if wording := WORDINGS.get(fault["type"]):
        return wording % fault.get("ctx", {})
    return fault["msg"].removeprefix("Value error, ")
