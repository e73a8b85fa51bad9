"""The account of an import: how the gates left each entry, and how far its review has come."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django_stubs_ext import StrOrPromise

from approvals.imports.batches import unseal
from approvals.imports.previews import FilePreview, load_preview
from approvals.imports.readers import Format
from approvals.imports.readers.records import LeftOut, Place
from approvals.imports.survey import Column
from approvals.intake.masking import mask_proposal
from approvals.intake.proposals import Proposal
from approvals.models import Import
from approvals.verdicts.outcomes import HELD, WAITING, Outcome, Reason

PREVIEWED = 20
STOPPED = (Outcome.REJECTED, *HELD)


@dataclass(frozen=True)
class SampleEntry:
    place: Place
    scope: str
    proposal: Proposal


def annotate_verdicts(job: Import) -> QuerySet[Any]:
    """Each entry with its `outcome` and `reason`, which are null for a bad row."""
    # A candidate that was dropped before the gates saw it has no verdict of theirs.
    return job.entries.annotate(
        outcome=Coalesce(NullIf("candidate__judged_outcome", Value("")), "candidate__outcome"),
        reason=NullIf("candidate__judged_reason", Value("")),
    )


class Summary:
    """Counted in one query, so that its figures add up while the import runs."""

    def __init__(self, job: Import) -> None:
        self.job = job
        self.outcomes: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self.bad_rows = self.waiting = self.approved = self.declined = 0
        groups = (
            annotate_verdicts(job)
            .order_by()
            .values("outcome", "reason", "candidate__outcome")
            .annotate(size=Count("pk"))
        )
        for group in groups:
            if group["candidate__outcome"] in WAITING:
                self.waiting += group["size"]
            elif group["candidate__outcome"] == Outcome.WRITTEN:
                self.approved += group["size"]
            elif group["outcome"] in WAITING:
                self.declined += group["size"]
            if group["outcome"] is None:
                self.bad_rows += group["size"]
            else:
                self.outcomes[group["outcome"]] += group["size"]
            if group["reason"] and group["outcome"] in STOPPED:
                self.reasons[group["reason"]] += group["size"]

        untaken = job.size - self.bad_rows - self.outcomes.total()
        self.not_imported = untaken if job.state == Import.State.FAILED else 0
        self.outcomes += Counter({Outcome.PENDING.value: untaken - self.not_imported})
        self.entries = self.outcomes.total()
        self.pending = self.outcomes[Outcome.PENDING]
        self.judged = self.entries - self.pending
        self.reviewed = self.approved + self.declined
        self.for_review = self.reviewed + self.waiting

    @property
    def state(self) -> Import.State:
        state = Import.State(self.job.state)
        return Import.State.RUNNING if state == Import.State.DONE and self.pending else state

    @property
    def format(self) -> Format:
        return Format(self.job.format)

    @property
    def left_out(self) -> list[tuple[StrOrPromise, int]]:
        return [(LeftOut(kind).label, count) for kind, count in self.job.left_out.items()]

    @property
    def why_stopped(self) -> list[tuple[Reason, int]]:
        return [(Reason(reason), count) for reason, count in self.reasons.most_common()]

    @cached_property
    def preview(self) -> FilePreview | None:
        return load_preview(self.job) if self.job.state == Import.State.PREVIEW else None

    @property
    def columns(self) -> list[Column]:
        return list(self.preview.columns.values()) if self.preview else []

    @property
    def questions(self) -> list[str]:
        return self.preview.survey.questions if self.preview else []

    @cached_property
    def samples(self) -> list[SampleEntry]:
        """The first entries of a preview as they will be proposed, secrets masked."""
        batch = self.job.batches.first() if self.job.state == Import.State.PREVIEW else None
        first = unseal(batch)[:PREVIEWED] if batch else []
        return [SampleEntry(each.place, each.destination, mask_proposal(each.proposal)[0]) for each in first]
