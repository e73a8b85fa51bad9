import time  # noqa: N999  (a command is named by its module)
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from approvals.imports.control import start_import, stop_import
from approvals.imports.feeding import feed_each_import
from approvals.imports.listing import EntryFilter, list_lines
from approvals.imports.preparing import prepare_import
from approvals.imports.readers.columns import Use
from approvals.imports.readers.dates import DateOrder
from approvals.imports.shares import compute_shares
from approvals.imports.summary import Summary
from approvals.imports.uploads import Upload, parse_columns
from approvals.judging.worker import judge_next_batch
from approvals.models import Import
from harocue_site.management.acting import act_as, add_account_argument
from memory.access import Access
from memory.core.inputs import parse

PROGRESS_SECONDS = 5


class Command(BaseCommand):
    help = "Puts a memory file's entries through the gates, and says what became of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--scope", required=True, help="such as project:acme/web")
        add_account_argument(parser)
        parser.add_argument("--encoding", help="such as gb18030, cp1252 or utf-16; by default UTF-8")
        parser.add_argument("--date-order", choices=DateOrder.values, help="how to read 03/04/2026")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="NAME=USE",
            help=f"what a column or key holds: {', '.join(Use.values)}; give it once for each column",
        )
        parser.add_argument("--no-header", dest="header", action="store_false", help="the columns are 1, 2 and so on")
        parser.add_argument("--preview", action="store_true", help="show how the file is read, and import nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        with act_as(options["account"]) as account, options["file"].open("rb") as file:
            named = {name: options[name] for name in ("scope", "encoding", "date_order", "header")}
            named["columns"] = parse_columns(options["column"])
            job = prepare_import(parse(Upload, named | {"filename": options["file"].name}), file, actor=account)
            if options["preview"]:
                self._show_preview(Summary(job))
                stop_import(job.pk, actor=account)
            else:
                start_import(job.pk, actor=account)
                self._show_outcomes(self._finished(job))

    def _finished(self, job: Import) -> Summary:
        """With no broker it does the work itself, which is safe beside a server that does the same."""
        due = time.monotonic() + PROGRESS_SECONDS
        while (summary := Summary(Import.objects.get(pk=job.pk))).state == Import.State.RUNNING:
            if time.monotonic() >= due:
                due = time.monotonic() + PROGRESS_SECONDS
                progress = _("%(judged)s of %(total)s candidates checked") % {
                    "judged": summary.judged,
                    "total": summary.entries,
                }
                self.stderr.write(progress, style_func=str)
            if settings.CELERY_BROKER_URL or not (feed_each_import() or judge_next_batch()):
                time.sleep(1)
        return summary

    def _show_preview(self, summary: Summary) -> None:
        for sample in summary.samples:
            # As a literal, so that no text can steer the terminal.
            self.stdout.write(f"{sample.place}: {sample.proposal.type}, {sample.scope}: {sample.proposal.text!r}")
        self._show_reading(summary)

    def _show_outcomes(self, summary: Summary) -> None:
        self._show_reading(summary)
        for share in compute_shares(summary):
            self.stdout.write(f"{share.count:7}  {share.label}")
        for reason, count in summary.why_stopped:
            self.stdout.write(f"{count:14}  {reason.label}")
        if summary.job.failure:
            raise CommandError(summary.job.get_failure_display())

    def _show_reading(self, summary: Summary) -> None:
        job = summary.job
        cursor: str | None = "0"
        while cursor:
            page = list_lines(Access(job.writer), job, EntryFilter(outcome="bad_row", cursor=int(cursor)))
            for line in page.items:
                self.stdout.write(f"{line.place}: {line.message}")
            cursor = page.next
        for label, count in summary.left_out:
            self.stdout.write(_("Left out:") + f" {label} ({count})")
        if job.ignored_fields:
            self.stdout.write(_("Columns and keys that are not read:") + " " + ", ".join(job.ignored_fields))
        for count, label in ((summary.bad_rows, _("Bad rows")), (summary.entries, _("Candidates"))):
            self.stdout.write(f"{count:7}  {label}")
