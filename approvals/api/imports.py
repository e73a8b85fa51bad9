from dataclasses import asdict
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO
from uuid import UUID

from django.http import HttpResponse
from ninja import Query, Router, Status
from pydantic import Field

from approvals.imports.control import find_visible_imports, get_import, map_columns, start_import, stop_import
from approvals.imports.listing import EntryFilter, ImportLine, list_lines
from approvals.imports.preparing import prepare_import
from approvals.imports.readers import Format
from approvals.imports.readers.columns import Use
from approvals.imports.readers.dates import DateOrder
from approvals.imports.readers.limits import MAX_BYTES, check_size
from approvals.imports.summary import SampleEntry, Summary
from approvals.imports.template import download_template
from approvals.imports.uploads import TableOptions, Upload, parse_columns
from approvals.models import Import
from approvals.verdicts.outcomes import Outcome, Reason
from memory.access import Access
from memory.api.base import ApiRequest, Listing, Output, ScopedPaging
from memory.core.inputs import Input, Key, Label, Name, parse
from memory.models.vocabulary import ClaimType
from memory.scopes.tree import filter_within

router = Router(tags=["Imports"])

RAW_FILE = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
CSV_FILE = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}
BLOCK = 64 * 1024
LONGEST_HEARD_OUT = 4 * MAX_BYTES
FIRST_BAD_ROWS = EntryFilter(outcome="bad_row", limit=100)


class UploadQuery(Input):
    scope: Key
    filename: Name = Field(description="Its ending says how the file is read.")
    encoding: Label | None = Field(None, description="Such as gb18030, cp1252 or utf-16. By default, UTF-8.")
    date_order: DateOrder | None = Field(None, description="How to read 03/04/2026. Without it, that is a bad row.")
    column: list[str] = Field([], description="What a column or key holds, as `Owner=user`. Once for each column.")
    header: bool = Field(default=True, description="False if a table has no header. Its columns are then 1, 2, 3.")
    preview: bool = Field(default=False, description="Only read the file. It can be started within an hour.")

    def to_upload(self) -> Upload:
        return parse(Upload, self.model_dump(exclude={"column", "preview"}) | {"columns": parse_columns(self.column)})


class ColumnOut(Output):
    name: str
    use: Use | None = Field(description="Null if it is not read.")
    example: str
    may_name_people: bool = Field(description="The import does not start until its use is chosen.")


class EntryOut(Output):
    place: str
    line: int = Field(description="Its line, its row in a sheet, or its number in a JSON list.")
    outcome: Outcome | None = Field(description="As the gates left it; null for a bad row.")
    reason: Reason | None
    message: str
    current_outcome: Outcome | None = Field(description="As it stands now, after any review.")
    candidate_id: UUID | None
    text: str | None

    @classmethod
    def of(cls, line: ImportLine) -> "EntryOut":
        return cls(
            place=str(line.place),
            line=line.place.number,
            outcome=line.outcome,
            reason=line.reason,
            message=line.message,
            current_outcome=Outcome(line.candidate.outcome) if line.candidate else None,
            candidate_id=line.candidate.pk if line.candidate else None,
            text=(line.candidate.text or None) if line.candidate else None,
        )


class SampleOut(Output):
    place: str
    scope: str
    text: str
    type: ClaimType
    valid_from: datetime | None
    valid_until: datetime | None

    @classmethod
    def of(cls, sample: SampleEntry) -> "SampleOut":
        proposed = sample.proposal.model_dump(include={"text", "type", "valid_from", "valid_until"})
        return cls(place=str(sample.place), scope=sample.scope, **proposed)


class ImportOut(Output):
    id: UUID
    created_at: datetime
    scope: str
    writer: str
    filename: str
    format: Format
    state: Import.State
    failure: Import.Failure | None
    entries: int = Field(description="The sum of `outcomes`.")
    outcomes: dict[str, int] = Field(description="As the gates left them, whatever reviewers have decided since.")
    reasons: dict[str, int] = Field(description="Why entries were rejected, parked or kept as hypotheses.")
    waiting: int = Field(description="Entries that wait for a reviewer now.")
    approved: int = Field(description="Entries that a reviewer has made memories.")
    declined: int = Field(description="Entries that passed the gates, and were then rejected or withdrawn.")
    not_imported: int = Field(description="Entries that a failed import did not reach.")
    bad_row_count: int
    left_out: dict[str, int] = Field(description="Parts of the file that are no entries.")
    ignored_fields: list[str]

    @classmethod
    def of(cls, summary: Summary) -> "ImportOut":
        job = summary.job
        counted = (
            "format",
            "state",
            "entries",
            "outcomes",
            "reasons",
            "waiting",
            "approved",
            "declined",
            "not_imported",
        )
        return cls(
            **{name: getattr(job, name) for name in ("id", "created_at", "filename", "left_out", "ignored_fields")},
            **{name: getattr(summary, name) for name in counted},
            scope=job.scope.key,
            writer=job.writer.name,
            failure=Import.Failure(job.failure) if job.failure else None,
            bad_row_count=summary.bad_rows,
        )


class ImportInFull(ImportOut):
    bad_rows: list[EntryOut] = Field(description="The first 100. `/entries?outcome=bad_row` has them all.")
    preview: list[SampleOut] = Field(description="Until it is started, its first entries.")
    columns: list[ColumnOut] = Field(description="Until it is started, the columns of a table or the keys of JSON.")
    questions: list[str] = Field(description="What `POST /imports/{id}/columns` must answer before it can start.")


@router.post("/imports", response={202: ImportInFull}, openapi_extra=RAW_FILE)
def upload(request: ApiRequest, query: Query[UploadQuery]) -> Status[ImportInFull]:
    """Takes a file as the raw body. Each entry goes through the gates, and what passes waits for a reviewer."""
    with TemporaryFile() as file:
        _receive(request, file)
        job = prepare_import(
            query.to_upload(), file, actor=request.auth.account, token=request.auth, may_ask=query.preview
        )
    if not query.preview:
        start_import(job.pk, actor=request.auth.account)
    return Status(202, _describe_import(request.access, job.pk))


@router.get("/imports", response=Listing[ImportOut])
def list_imports(request: ApiRequest, query: Query[ScopedPaging]) -> Listing[ImportOut]:
    """Newest first."""
    jobs = filter_within(find_visible_imports(request.access), request.access, query.scope)
    return Listing.of(jobs, query, lambda job: ImportOut.of(Summary(job)), newest_first=True)


@router.get("/imports/template", openapi_extra=CSV_FILE)
def get_template(request: ApiRequest) -> HttpResponse:
    """A CSV file with the columns that an import reads, and two rows as examples."""
    return download_template()


@router.get("/imports/{uuid:import_id}", response=ImportInFull)
def read_import(request: ApiRequest, import_id: UUID) -> ImportInFull:
    return _describe_import(request.access, import_id)


@router.get("/imports/{uuid:import_id}/entries", response=Listing[EntryOut])
def list_entries(request: ApiRequest, import_id: UUID, query: Query[EntryFilter]) -> Listing[EntryOut]:
    """What became of each entry that has been taken in, and each bad row, in the order of the file."""
    page = list_lines(request.access, get_import(request.access, import_id), query)
    return Listing(items=[EntryOut.of(line) for line in page.items], next=page.next)


@router.post("/imports/{uuid:import_id}/columns", response=ImportInFull)
def choose_columns(request: ApiRequest, import_id: UUID, body: TableOptions) -> ImportInFull:
    """Reads a preview's file again with these columns. The answer is a new preview, which takes its place."""
    return _describe_import(request.access, map_columns(import_id, body, actor=request.auth.account).pk)


@router.post("/imports/{uuid:import_id}/start", response=ImportInFull)
def start(request: ApiRequest, import_id: UUID) -> ImportInFull:
    """Starts a preview."""
    start_import(import_id, actor=request.auth.account)
    return _describe_import(request.access, import_id)


@router.post("/imports/{uuid:import_id}/stop", response={204: None})
def stop(request: ApiRequest, import_id: UUID) -> Status[None]:
    """Discards a preview, or stops a running import. The candidates that it has made stay."""
    stop_import(import_id, actor=request.auth.account)
    return Status(204, None)


def _receive(request: ApiRequest, file: IO[bytes]) -> None:
    """Most clients send all before they read, so a refusal that came sooner would reach them as a broken connection."""
    size = int(request.headers.get("Content-Length") or 0)
    while size <= LONGEST_HEARD_OUT and (block := request.read(BLOCK)):
        if size <= MAX_BYTES:
            file.write(block)
    check_size(size)


def _describe_import(access: Access, import_id: UUID) -> ImportInFull:
    summary = Summary(get_import(access, import_id))
    return ImportInFull(
        **dict(ImportOut.of(summary)),
        bad_rows=[EntryOut.of(line) for line in list_lines(access, summary.job, FIRST_BAD_ROWS).items],
        preview=[SampleOut.of(sample) for sample in summary.samples],
        columns=[ColumnOut(**asdict(column)) for column in summary.columns],
        questions=summary.questions,
    )
