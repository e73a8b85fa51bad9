"""Pydantic's faults in the reader's language. A rare one, which only a program can cause, keeps Pydantic's English."""

from django.utils.translation import gettext_lazy as _
from pydantic_core import ErrorDetails

NOT_A_CHOICE = _("Choose one of %(expected)s.")
NOT_A_NUMBER = _("Enter a number.")
NOT_A_WHOLE_NUMBER = _("Enter a whole number.")
NOT_TRUE_OR_FALSE = _("Enter true or false.")
NOT_AN_ID = _("Enter an id, such as 3f2b8c1e-5d4a-4b6f-9e7c-0a1b2c3d4e5f.")
NOT_A_DATE = _("Enter a date, such as 2026-04-30.")

WORDINGS = {
    "missing": _("This field is required."),
    "extra_forbidden": _("There is no such field."),
    "enum": NOT_A_CHOICE,
    "literal_error": NOT_A_CHOICE,
    "string_type": _("Send a string."),
    "string_too_short": _("Fill in this field."),
    "string_too_long": _("Use at most %(max_length)s characters."),
    "list_type": _("Send a list."),
    "too_long": _("Send at most %(max_length)s items."),
    "too_short": _("Send at least %(min_length)s items."),
    "greater_than": _("Enter a number above %(gt)s."),
    "greater_than_equal": _("Enter a number from %(ge)s up."),
    "less_than": _("Enter a number below %(lt)s."),
    "less_than_equal": _("Enter a number up to %(le)s."),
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
    "timezone_aware": _("Add a time zone, such as Z or +08:00."),
}


def describe_error(fault: ErrorDetails) -> str:
    if wording := WORDINGS.get(fault["type"]):
        return wording % fault.get("ctx", {})
    return fault["msg"].removeprefix("Value error, ")
