"""Finding claims for a bulk quarantine, by writer, pipeline, source, speaker, approver or time."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from pydantic import Field

from audit.incidents.visibility import find_traceable_claims
from memory.access import Access
from memory.core.errors import InvalidError
from memory.core.inputs import Input, Key, Label, Moment
from memory.models import Citation, Claim
from memory.models.vocabulary import Status
from memory.scopes.tree import filter_within

OUT_OF_SERVICE = (Status.FORGOTTEN, Status.RETRACTED, Status.QUARANTINED)


class Sweep(Input):
    """A claim must match all that is given."""

    scope: Key | None = None
    writer: Label | None = None
    pipeline: Label | None = None
    source: Label | None = Field(None, description="A `source_id` that the claim cites.")
    speaker: Label | None = None
    approver: Label | None = None
    since: Moment | None = Field(None, description="Written at this time or later.")
    until: Moment | None = Field(None, description="Written before this time.")

    @property
    def is_empty(self) -> bool:
        return not any(getattr(self, name) for name in Sweep.model_fields.keys() - {"scope"})


def find_sweep_matches(access: Access, sweep: Sweep) -> QuerySet[Claim]:
    if sweep.is_empty:
        raise InvalidError("writer", _("Name an agent, pipeline, source, speaker, approver or time."))
    if sweep.since and sweep.until and sweep.until <= sweep.since:
        raise InvalidError("until", _("Choose a time after the start."))
    conditions = {
        "writer__name": sweep.writer,
        "pipeline": sweep.pipeline,
        "approver__name": sweep.approver,
        "created_at__gte": sweep.since,
        "created_at__lt": sweep.until,
    }
    claims = find_traceable_claims(access).filter(**{name: value for name, value in conditions.items() if value})
    for name, value in (("evidence__source_id", sweep.source), ("evidence__speaker__iexact", sweep.speaker)):
        if value:
            claims = claims.filter(pk__in=Citation.objects.filter(**{name: value}).values("claim"))
    return filter_within(claims, access, sweep.scope).exclude(Q(status__in=OUT_OF_SERVICE))
