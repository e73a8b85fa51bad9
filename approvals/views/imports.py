from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from approvals.imports.control import get_import, may_stop, start_import, stop_import, visible_imports
from approvals.imports.listing import EntryFilter, lines_of
from approvals.imports.preparing import prepare_import
from approvals.imports.readers.dates import DateOrder
from approvals.imports.shares import shares_of
from approvals.imports.summary import Summary
from approvals.imports.uploads import Upload
from approvals.models import Import
from memory.access import Access, Right
from memory.core.errors import InvalidError
from memory.core.paging import page_of
from memory.models import Scope
from memory.scopes.tree import within
from memory.views.base import PageRequest, page, read_form

LISTED = 20


@page("GET")
def imports(request: PageRequest) -> HttpResponse:
    access = request.access
    jobs = within(visible_imports(access), access, request.GET.get("scope"))
    listed = page_of(jobs, request.GET.get("cursor"), LISTED, newest_first=True)
    context = {
        "page": listed,
        "imports": [(summary, shares_of(summary)) for summary in map(Summary, listed.items)],
        "import_scopes": _choices(access, (Right.PROPOSE, Right.PRESET), never=Scope.Kind.GLOBAL),
        "export_scopes": _choices(access, (Right.READ,), never=Scope.Kind.USERS),
        "date_orders": DateOrder.choices,
    }
    return render(request, "imports/list.html", context)


@page("POST")
def upload(request: PageRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if file is None or file.file is None:
        raise InvalidError("file", _("Choose a file."))
    job = prepare_import(read_form(Upload, request.POST, filename=file.name), file.file, actor=request.user)
    return redirect("import", job.pk)


@page("GET")
def detail(request: PageRequest, import_id: UUID) -> HttpResponse:
    job = get_import(request.access, import_id)
    summary = Summary(job)
    context = {
        "job": job,
        "summary": summary,
        "shares": shares_of(summary),
        "may_review": _may_review(request.access, job),
        "may_stop": job.state == Import.State.RUNNING and may_stop(request.access, job),
    }
    if request.htmx:
        is_running = summary.state == Import.State.RUNNING
        return render(request, "imports/summary.html", context) if is_running else HttpResponseClientRefresh()
    wanted = read_form(EntryFilter, request.GET)
    context |= {"wanted": wanted, "page": lines_of(request.access, job, wanted)}
    return render(
        request, "imports/preview.html" if job.state == Import.State.PREVIEW else "imports/detail.html", context
    )


@page("POST")
def start(request: PageRequest, import_id: UUID) -> HttpResponse:
    start_import(import_id, actor=request.user)
    return redirect("import", import_id)


@page("POST")
def stop(request: PageRequest, import_id: UUID) -> HttpResponse:
    stop_import(import_id, actor=request.user)
    return redirect("import", import_id) if Import.objects.filter(pk=import_id).exists() else redirect("imports")


def _may_review(access: Access, job: Import) -> bool:
    return access.may(Right.DECIDE, job.scope) and (job.writer != access.account or access.owns(job.scope))


def _choices(access: Access, rights: tuple[Right, ...], *, never: Scope.Kind) -> list[str]:
    """Projects first. Of the personal scopes, which may be thousands, only one's own."""
    scopes = access.scopes(*rights).exclude(kind=never).filter(~Q(kind=Scope.Kind.USER) | Q(owner=access.account))
    return [scope.key for scope in sorted(scopes, key=lambda scope: (scope.kind != Scope.Kind.PROJECT, scope.key))]
