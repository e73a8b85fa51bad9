from http import HTTPStatus
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from approvals.candidates.visibility import is_only_reviewer
from approvals.imports.control import (
    find_visible_imports,
    get_import,
    map_columns,
    may_stop,
    require_preview,
    start_import,
    stop_import,
)
from approvals.imports.listing import EntryFilter, list_lines
from approvals.imports.preparing import prepare_import
from approvals.imports.shares import compute_shares
from approvals.imports.summary import Summary
from approvals.imports.template import download_template
from approvals.imports.uploads import Upload
from approvals.models import Import
from approvals.views.import_forms import ColumnsForm, UploadForm
from memory.access import Access, Right
from memory.core.paging import fetch_page
from memory.models import Scope
from memory.scopes.tree import filter_within
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import list_scope_choices, validate_form

LISTED = 20


@page("GET")
def show_imports(request: PageRequest) -> HttpResponse:
    access = request.access
    jobs = filter_within(find_visible_imports(access), access, request.GET.get("scope"))
    listed = fetch_page(jobs, request.GET.get("cursor"), LISTED, newest_first=True)
    importable = _list_scopes(access, (Right.PROPOSE, Right.PRESET), never=Scope.Kind.GLOBAL)
    open_scopes = [scope for scope in importable if not scope.archived_at]
    context = {
        "page": listed,
        "imports": [(summary, compute_shares(summary)) for summary in map(Summary, listed.items)],
        "form": open_scopes and UploadForm(scopes=open_scopes, initial={"scope": request.GET.get("scope")}),
        "export_scopes": list_scope_choices(_list_scopes(access, (Right.READ,), never=Scope.Kind.USERS)),
    }
    return render(request, "imports/list.html", context)


@page("POST")
def upload(request: PageRequest) -> HttpResponse:
    scopes = _list_scopes(request.access, (Right.PROPOSE, Right.PRESET), never=Scope.Kind.GLOBAL)
    form = validate_form(request, UploadForm, scopes=scopes)
    file = form.cleaned_data["file"]
    job = prepare_import(form.to_input(Upload, filename=file.name), file.file, actor=request.user, may_ask=True)
    return redirect("import", job.pk)


@page("GET")
def get_csv_template(request: PageRequest) -> HttpResponse:
    return download_template()


@page("GET")
def show_import(request: PageRequest, import_id: UUID) -> HttpResponse:
    access = request.access
    job = get_import(access, import_id)
    summary = Summary(job)
    # The page asks again while there is work to follow, and is redrawn only if something has changed.
    progress = f"{summary.state} {summary.judged} {summary.approved} {summary.declined}"
    if request.headers.get("Shown-Progress") == progress:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    wanted = read_form(EntryFilter, request.GET)
    reviews_own = access.owns(job.scope) or is_only_reviewer(access.account, job.scope)
    context = {
        "job": job,
        "summary": summary,
        "progress": progress,
        "shares": compute_shares(summary),
        "may_review": access.may(Right.DECIDE, job.scope) and (job.writer != access.account or reviews_own),
        "may_stop": job.state == Import.State.RUNNING and may_stop(access, job),
        "columns": summary.preview and ColumnsForm(preview=summary.preview),
        "wanted": wanted,
        "page": list_lines(access, job, wanted),
    }
    is_preview = job.state == Import.State.PREVIEW
    return render(request, "imports/preview.html" if is_preview else "imports/detail.html", context)


@page("POST")
def choose_columns(request: PageRequest, import_id: UUID) -> HttpResponse:
    form = validate_form(request, ColumnsForm, preview=require_preview(get_import(request.access, import_id)))
    # A change that was not applied is shown first, so that nothing is imported but what was previewed.
    if "start" in request.POST and not form.has_changed():
        start_import(import_id, actor=request.user)
        return redirect("import", import_id)
    return redirect("import", map_columns(import_id, form.to_options(), actor=request.user).pk)


@page("POST")
def start(request: PageRequest, import_id: UUID) -> HttpResponse:
    start_import(import_id, actor=request.user)
    return redirect("import", import_id)


@page("POST")
def stop(request: PageRequest, import_id: UUID) -> HttpResponse:
    stop_import(import_id, actor=request.user)
    return redirect("import", import_id) if Import.objects.filter(pk=import_id).exists() else redirect("imports")


def _list_scopes(access: Access, rights: tuple[Right, ...], *, never: Scope.Kind) -> list[Scope]:
    """Projects first. Of the personal scopes, which may be thousands, only one's own."""
    scopes = access.scopes(*rights).exclude(kind=never).filter(~Q(kind=Scope.Kind.USER) | Q(owner=access.account))
    return sorted(scopes, key=lambda scope: (scope.kind != Scope.Kind.PROJECT, scope.key))
