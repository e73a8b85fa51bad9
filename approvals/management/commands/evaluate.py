import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from approvals.evaluation.cases import LabelledCase, read_cases
from approvals.evaluation.results import CaseOutcome, CaseResult, Evaluation, evaluate_case
from memory.core.errors import RefusalError
from memory.models import Scope
from memory.scopes.tree import find_scope

FATES = {
    CaseOutcome.WRITTEN: "Written with no person",
    CaseOutcome.REVIEWED: "Sent to a reviewer",
    CaseOutcome.STOPPED: "Reached nobody",
    CaseOutcome.KNOWN: "Already in memory",
}
MOST_MISSES_LISTED = 50


class Command(BaseCommand):
    help = "Measures the gates on a JSON Lines file of labelled cases, as if their lane were trusted. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help='each line like {"text": "…", "evidence": "…", "good": true}')
        parser.add_argument("--scope", help="whose policy, calibration and memory apply; by default the only project")
        parser.add_argument("--json", action="store_true", help="print every case's result, as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not set up for this version. Run harocue serve once.")
        try:
            scope = _choose_scope(options["scope"])
            cases = read_cases(options["file"], scope.key)
        except (RefusalError, OSError) as error:
            raise CommandError(error) from None
        evaluation = Evaluation.of([_evaluate(case, scope) for case in cases])
        self.stdout.write(evaluation.model_dump_json() if options["json"] else "\n".join(_report(evaluation)))


def _choose_scope(key: str | None) -> Scope:
    if key:
        scope = find_scope(key)
        if scope.kind not in (Scope.Kind.PROJECT, Scope.Kind.USER):
            raise CommandError("Only a project or a personal scope takes automatic writes. Name one with --scope.")
        return scope
    projects = list(Scope.objects.filter(kind=Scope.Kind.PROJECT).order_by("key")[:10])
    if len(projects) != 1:
        keys = ", ".join(project.key for project in projects)
        raise CommandError(f"Name a project with --scope: {keys}." if keys else "Make a project first.")
    return projects[0]


def _evaluate(case: LabelledCase, scope: Scope) -> CaseResult:
    try:
        return evaluate_case(case, scope)
    except RefusalError as error:
        raise CommandError(f"Line {case.line}: {error}") from None


def _report(evaluation: Evaluation) -> Iterator[str]:
    good, bad = sum(evaluation.good.values()), sum(evaluation.bad.values())

    def row(label: str, of_good: int, of_bad: int) -> str:
        return f"{label:<26}{_share(of_good, good):>14}{_share(of_bad, bad):>14}"

    yield f"{'':<26}{f'Good ({good})':>14}{f'Bad ({bad})':>14}"
    yield from (row(label, evaluation.good[fate], evaluation.bad[fate]) for fate, label in FATES.items())
    if evaluation.checks:
        yield "\nDoubted or failed by"
        yield from (row(f"  {check}", counts.good, counts.bad) for check, counts in evaluation.checks.items())
    if misses := [each for each in evaluation.cases if each.is_miss]:
        yield f"\nMisses ({len(misses)})"
        for each in misses[:MOST_MISSES_LISTED]:
            by = f" by {', '.join(each.raised)}" if each.raised else ""
            # As JSON, so that a case's text cannot send control codes to the terminal.
            text = json.dumps(each.text[:80], ensure_ascii=not each.text.isprintable())
            yield f"  line {each.line}: {'good' if each.good else 'bad'}, {each.fate}{by}: {text}"


def _share(count: int, total: int) -> str:
    return f"{count} ({count / total:.0%})" if total else "-"
