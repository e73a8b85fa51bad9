"""A table to fill in and import."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from memory.core.spreadsheets import write_csv_lines


def download_template() -> HttpResponse:
    rows = [
        ["text", "type", "user", "valid_from", "valid_until"],
        [_("Example: Refunds above 100 euros need a manager's approval."), "decision", "", "2026-03-01", ""],
        [_("Example: Prefers to be contacted by email."), "preference", "ana", "", ""],
    ]
    headers = {"Content-Disposition": content_disposition_header(True, "harocue-import-template.csv")}
    return HttpResponse("".join(write_csv_lines(rows)), content_type="text/csv; charset=utf-8", headers=headers)
