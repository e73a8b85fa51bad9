"""Finding an import, starting it and stopping it."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.imports.feeding import end
from approvals.imports.preparing import prepare_import
from approvals.imports.previews import FilePreview, load_file, load_preview
from approvals.imports.tasks import advance_imports
from approvals.imports.uploads import TableOptions
from approvals.models import Import, ImportPreview
from memory.access import Access, Right
from memory.core.errors import NotFoundError, StaleError
from memory.core.jobs import enqueue
from memory.events import EventType
from memory.models import Account, Scope

IMPORT_STARTED = EventType("import.started", gettext_lazy("Import started"))


def find_visible_imports(access: Access) -> QuerySet[Import]:
    """An account's own, and the started ones of which it may inspect every entry, people's included."""
    inspected = access.scopes(Right.INSPECT)
    inspects_people = Exists(inspected.filter(kind=Scope.Kind.USERS, org=OuterRef("scope__org")))
    own = Q(writer=access.account, scope__in=access.scopes(Right.PROPOSE, Right.PRESET))
    others = Q(scope__in=inspected) & ~Q(state=Import.State.PREVIEW) & (Q(personal_entries=0) | Q(inspects_people))
    return Import.objects.filter(own | others).exclude(state=Import.State.READING).select_related("scope", "writer")


def get_import(access: Access, pk: UUID) -> Import:
    job = find_visible_imports(access).filter(pk=pk).first()
    if job is None:
        raise NotFoundError
    return job


def may_stop(access: Access, job: Import) -> bool:
    return job.writer == access.account or access.may(Right.DECIDE, job.scope)


def require_preview(job: Import) -> FilePreview:
    if (preview := load_preview(job)) is None:
        raise StaleError(_("Columns can be chosen only for a table or a JSON file, before the import starts."))
    return preview


def map_columns(pk: UUID, options: TableOptions, *, actor: Account) -> Import:
    """Reads a preview's file again. The new preview takes its place, and if that fails the old one stays."""
    job = get_import(Access(actor), pk)
    upload = require_preview(job).upload.model_copy(update=options.model_dump(exclude_unset=True))
    remapped = prepare_import(upload, load_file(job), actor=actor, token=job.token, may_ask=True)
    Import.objects.filter(pk=pk, state=Import.State.PREVIEW).delete()
    return remapped


@transaction.atomic
def start_import(pk: UUID, *, actor: Account) -> None:
    job = get_import(Access(actor), pk)
    if preview := load_preview(job):
        preview.survey.require_answers()
        ImportPreview.objects.filter(job=job).delete()
    if not Import.objects.filter(pk=pk, state=Import.State.PREVIEW).update(state=Import.State.RUNNING):
        raise StaleError(_("The import has been started already."))
    IMPORT_STARTED.record(actor=actor, scope_id=job.scope_id, subject_id=job.pk, format=job.format, size=job.size)
    enqueue(advance_imports)


def stop_import(pk: UUID, *, actor: Account) -> None:
    """A preview goes without trace. Of a running import, what intake has taken stays and the rest is deleted."""
    access = Access(actor)
    job = get_import(access, pk)
    if not may_stop(access, job):
        access.require(Right.DECIDE, job.scope)
    if job.state == Import.State.PREVIEW:
        Import.objects.filter(pk=pk, state=Import.State.PREVIEW).delete()
    elif not end(job, Import.Failure.CANCELLED, actor=actor):
        raise StaleError(_("Every candidate has been taken in already, or the import was stopped before."))
