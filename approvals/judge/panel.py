"""The judges that `HAROCUE_JUDGES` lists, asked as one."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from celery import current_task
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from approvals.judge.interface import Comparison, Generality, Judge, Passage, Worth
from approvals.judge.on_workers import WorkersJudge
from approvals.verdicts.findings import Finding

Findings = TypeVar("Findings", Worth, Generality, Comparison)


def get_judge() -> Judge:
    """Beside Celery workers, only they load the models."""
    if settings.CELERY_BROKER_URL and not current_task:
        return WorkersJudge()
    return _load_panel(tuple(settings.HAROCUE_JUDGES))


@cache
def _load_panel(paths: tuple[str, ...]) -> Judge:
    return Panel([import_string(path)() for path in paths])


class Panel:
    """Puts each question to every judge that has its method. The most severe finding counts."""

    def __init__(self, judges: Sequence[object]) -> None:
        self._judges = judges

    def prepare(self) -> None:
        self._ask("prepare")

    def injection(self, text: str, passages: Sequence[Passage]) -> Finding:
        return _pick_worst(self._ask("injection", text, passages))

    def consequence(self, text: str) -> Finding:
        return _pick_worst(self._ask("consequence", text))

    def worth(self, text: str) -> Worth:
        answers: list[Worth] = self._ask("worth", text)
        return _pick_worst_of_each(Worth, answers)

    def support(self, text: str, grounds: Sequence[Passage]) -> Finding:
        return _pick_worst(self._ask("support", text, grounds))

    def generality(self, text: str) -> Generality:
        answers: list[Generality] = self._ask("generality", text)
        return _pick_worst_of_each(Generality, answers)

    def compare(self, text: str, stored: Sequence[str]) -> list[Comparison]:
        return [_pick_worst_of_each(Comparison, each) for each in zip(*self._ask("compare", text, stored), strict=True)]

    def counterexamples(self, text: str, grounds: Sequence[str]) -> list[Finding]:
        return [_pick_worst(each) for each in zip(*self._ask("counterexamples", text, grounds), strict=True)]

    def _ask(self, question: str, *arguments: Any) -> list[Any]:
        answers = [getattr(judge, question)(*arguments) for judge in self._judges if hasattr(judge, question)]
        if not answers:
            raise ImproperlyConfigured(f"No judge in HAROCUE_JUDGES has the method `{question}`.")
        return answers


def _pick_worst(findings: Sequence[Finding]) -> Finding:
    return max(findings, key=lambda finding: finding.severity)


def _pick_worst_of_each(kind: type[Findings], answers: Sequence[Findings]) -> Findings:
    return kind(*(_pick_worst([getattr(answer, field.name) for answer in answers]) for field in fields(kind)))
