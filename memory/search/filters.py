"""Compiles the `filters` of a recall into a condition on claims. The API, MCP and mem0's routes all use it.

A filter that is not understood is refused, never ignored. No condition is ever null, so `NOT` is its exact opposite.
"""

from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from functools import partial, reduce
from operator import and_, or_
from typing import Any

from django.db.models import Exists, Expression, F, OuterRef, Q, Value, lookups
from django.db.models.functions import Coalesce, StrIndex
from django.utils import timezone
from django.utils.translation import gettext as _

from memory.access import NOTHING
from memory.core.errors import InvalidError
from memory.core.inputs import check_plausible_time, check_storable, parse_iso_time
from memory.models import Entity, Scope
from memory.models.claims import END_OF_TIME, is_reviewed, is_standing, select_observed_at
from memory.models.vocabulary import ClaimType
from memory.search.metadata import MetadataMatches

# Takes an operator and one value, and raises ValueError if it can't use them. `ne`, `in` and `nin` reach it as `eq`.
FieldFilter = Callable[[str, Any], Q]

MAX_CONDITIONS = 200
MAX_DEPTH = 8
ORDERINGS = {
    "gt": lookups.GreaterThan,
    "gte": lookups.GreaterThanOrEqual,
    "lt": lookups.LessThan,
    "lte": lookups.LessThanOrEqual,
}
SEARCHES = ("contains", "icontains", "startswith")
EVERYTHING = Q(pk__isnull=False)
ANY_VALUE = "*"


def match_text(column: str, operator: str, value: Any) -> Q:
    if operator == "exists":
        return ~Q(**{column: ""})
    _require_operator(operator, "eq", *SEARCHES)
    text = _parse_text(value)
    position = StrIndex(column, Value(text))  # SQLite's LIKE ignores case
    return {
        "eq": Q(**{column: text}),
        "contains": Q(lookups.GreaterThan(position, 0)),
        "icontains": Q(**{f"{column}__icontains": text}),
        "startswith": Q(lookups.Exact(position, 1)),
    }[operator]


def match_type(operator: str, value: Any) -> Q:
    if operator == "exists":
        return EVERYTHING
    _require_operator(operator, "eq")
    if value not in ClaimType.values:
        raise ValueError(_("Choose one of %(expected)s.") % {"expected": ", ".join(ClaimType.values)})
    return Q(type=value)


def match_entity(operator: str, value: Any) -> Q:
    """A whole name matches in any letter case."""
    named = Q(name__iexact=_parse_text(value)) if operator == "eq" else match_text("name", operator, value)
    return Q(Exists(Entity.objects.filter(named, claim=OuterRef("pk"))))


def match_scope(operator: str, value: Any) -> Q:
    _require_operator(operator, "eq")
    return Q(scope__in=Scope.objects.filter(key=_parse_text(value)))


def match_flag(condition: Callable[[], Q], operator: str, value: Any) -> Q:
    _require_operator(operator, "eq")
    if not isinstance(value, bool):
        raise ValueError(_("Enter true or false."))
    return condition() if value else ~condition()


def match_confidence(operator: str, value: Any) -> Q:
    _require_operator(operator, "eq", *ORDERINGS)
    return Q(ORDERINGS.get(operator, lookups.Exact)(F("confidence"), _parse_number(value)))


def match_time(column: Expression | F, operator: str, value: Any) -> Q:
    """A date stands for its whole day in UTC, so `lte` includes it and `gt` leaves it out."""
    if operator == "exists":
        return Q(lookups.LessThan(column, END_OF_TIME))
    _require_operator(operator, "eq", *ORDERINGS)
    first, last = _parse_span(value)
    if operator == "eq":
        return Q(lookups.GreaterThanOrEqual(column, first)) & Q(lookups.LessThanOrEqual(column, last))
    return Q(ORDERINGS[operator](column, first if operator in ("gte", "lt") else last))


def match_metadata(key: str, operator: str, value: Any) -> Q:
    """Compares one top-level key. A list under it matches if any of its items does."""
    if operator == "exists" or isinstance(value, bool):
        _require_operator(operator, "eq", "exists")
    elif isinstance(value, str):
        _require_operator(operator, "eq", *ORDERINGS, *SEARCHES)
        check_storable(value)
    elif isinstance(value, int | float):
        _require_operator(operator, "eq", *ORDERINGS)
        value = _parse_number(value)
    else:
        raise ValueError(_("Compare it with a string, a number, true or false."))
    return Q(MetadataMatches(check_storable(key), operator, value))


FIELDS: Mapping[str, FieldFilter] = {
    "type": match_type,
    "entity": match_entity,
    "scope": match_scope,
    **{column: partial(match_text, column) for column in ("text", "subject", "pipeline", "key")},
    "confidence": match_confidence,
    "reviewed": partial(match_flag, is_reviewed),
    "standing": partial(match_flag, is_standing),
    "observed_at": partial(match_time, select_observed_at()),
    "created_at": partial(match_time, F("created_at")),
    "valid_from": partial(match_time, F("valid_from")),
    "valid_until": partial(match_time, Coalesce("valid_until", Value(END_OF_TIME))),
}


def compile_filters(filters: Mapping[str, Any], fields: Mapping[str, FieldFilter] = FIELDS) -> Q:
    """Raises InvalidError, which names the part at fault. A caller with field names of its own passes `fields`."""
    return _Compiler(fields).compile_object(filters, "filters", 0) if filters else Q()


class _Compiler:
    def __init__(self, fields: Mapping[str, FieldFilter]) -> None:
        self._fields = fields
        self._conditions = 0

    def compile_object(self, filters: Any, path: str, depth: int) -> Q:
        """All the entries of one object must hold."""
        if not isinstance(filters, Mapping):
            raise InvalidError(path, _('A filter is an object, such as {"type": "decision"}.'))
        if depth > MAX_DEPTH:
            raise InvalidError("filters", _("Filters nest at most %(most)s deep.") % {"most": MAX_DEPTH})
        parts = [self._compile_entry(name, value, f"{path}.{name[:50]}", depth) for name, value in filters.items()]
        return reduce(and_, parts) if parts else self._count(EVERYTHING)

    def _compile_entry(self, name: str, value: Any, path: str, depth: int) -> Q:
        if name in ("AND", "OR", "NOT"):
            listed = value if isinstance(value, list) else [value]
            parts = [self.compile_object(part, f"{path}.{place}", depth + 1) for place, part in enumerate(listed)]
            if not parts:
                raise InvalidError(path, _("Fill in this field."))
            joined = reduce(and_ if name == "AND" else or_, parts)
            return ~joined if name == "NOT" else joined
        if name == "metadata" and isinstance(value, Mapping):
            return self.compile_object({f"metadata.{key}": each for key, each in value.items()}, "filters", depth)
        if name.startswith("metadata."):
            return self._compile_field(partial(match_metadata, name.removeprefix("metadata.")), value, path)
        if name not in self._fields:
            known = ", ".join([*self._fields, "metadata.KEY"])
            raise InvalidError(path, _("There is no such filter. Use one of %(known)s.") % {"known": known})
        return self._compile_field(self._fields[name], value, path)

    def _compile_field(self, match: FieldFilter, wanted: Any, path: str) -> Q:
        if wanted == ANY_VALUE or wanted is None:
            wanted = {"exists": wanted is not None}
        elif not isinstance(wanted, Mapping):
            wanted = {"in" if isinstance(wanted, list) else "eq": wanted}
        if not wanted:
            raise InvalidError(path, _("Fill in this field."))
        try:
            return reduce(and_, (self._compile_operator(match, name, value) for name, value in wanted.items()))
        except ValueError as error:
            raise InvalidError(path, str(error)) from None

    def _compile_operator(self, match: FieldFilter, operator: str, value: Any) -> Q:
        if operator == "ne":
            return ~self._compile_operator(match, "eq", value)
        if operator == "nin":
            return ~self._compile_operator(match, "in", value)
        if operator == "in":
            if not isinstance(value, list):
                raise ValueError(_("Send a list."))
            return reduce(or_, (self._count(match("eq", each)) for each in value)) if value else self._count(NOTHING)
        if operator == "exists":
            return self._count(match_flag(partial(match, "exists", True), "eq", value))
        return self._count(match(operator, value))

    def _count(self, condition: Q) -> Q:
        self._conditions += 1
        if self._conditions > MAX_CONDITIONS:
            raise InvalidError("filters", _("There are more than %(most)s conditions.") % {"most": MAX_CONDITIONS})
        return condition


def _require_operator(operator: str, *allowed: str) -> None:
    if operator not in allowed:
        known = ", ".join([*allowed, "ne", "in", "nin"])
        raise ValueError(_("This operator does not apply here. Use one of %(known)s.") % {"known": known})


def _parse_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(_("Send a string."))
    return check_storable(value)


def _parse_number(value: Any) -> float:
    """Whole numbers stay whole while SQLite can hold them, since a float would round a large id."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not -1e308 < value < 1e308:
        raise ValueError(_("Enter a number."))
    return value if abs(value) < 2**63 else float(value)


def _parse_span(value: Any) -> tuple[datetime, datetime]:
    """The first and last instant of a date, or a time twice. A time with no offset is in UTC."""
    try:
        first = check_plausible_time(datetime.combine(date.fromisoformat(value), time(), UTC))
    except (TypeError, ValueError):
        moment = check_plausible_time(parse_iso_time(value))
        moment = moment if timezone.is_aware(moment) else moment.replace(tzinfo=UTC)
        return moment, moment
    return first, first + timedelta(days=1, microseconds=-1)
