from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from harocue_site.data_folder import make_private
from harocue_site.management.acting import act_as, add_account_argument
from memory.core.inputs import parse
from memory.exports import ExportFormat, ExportRequest, export_memory


class Command(BaseCommand):
    help = "Writes what a scope is served as Markdown, JSON Lines or CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--scope", required=True, help="such as project:acme/web")
        add_account_argument(parser)
        parser.add_argument("--format", choices=ExportFormat.values, default=ExportFormat.MARKDOWN)
        parser.add_argument("--output", type=Path, help="a file to write, in place of standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        with act_as(options["account"]) as account:
            wanted = parse(ExportRequest, {name: options[name] for name in ExportRequest.model_fields})
            export = export_memory(wanted, actor=account)
            if options["output"]:
                with make_private(options["output"]).open("w", encoding="utf-8", newline="") as file:
                    file.writelines(export.lines)
            else:
                for line in export.lines:
                    self.stdout.write(line, ending="")
            if left_out := export.contents.describe_left_out():
                self.stderr.write(left_out, style_func=str)
