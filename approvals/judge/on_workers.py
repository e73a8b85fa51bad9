"""The judge as a web process sees it beside Celery workers: each question goes to a worker, which holds the model."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_type_hints

from celery import current_app
from celery.exceptions import TimeoutError as NoAnswerError
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from redis import RedisError

from approvals.judge.interface import Comparison, Generality, Judge, Passage, Worth
from approvals.verdicts.findings import Finding
from memory.core.errors import UnavailableError

ASK_TASK = "approvals.judging.tasks.ask_judge"
PATIENCE_SECONDS = 30


@cache
def _build_adapters(question: str) -> tuple[list[TypeAdapter[Any]], TypeAdapter[Any]]:
    """How a question's arguments and its answer are read back from JSON."""
    *arguments, reply = (TypeAdapter(hint) for hint in get_type_hints(getattr(Judge, question)).values())
    return arguments, reply


def answer(judge: Judge, question: str, arguments: list[Any]) -> Any:
    read = [
        shape.validate_python(argument) for shape, argument in zip(_build_adapters(question)[0], arguments, strict=True)
    ]
    return to_jsonable_python(getattr(judge, question)(*read))


def _ask(question: str, *arguments: Any) -> Any:
    try:
        # Celery would otherwise put the arguments, which are memory text, in its logs.
        asked = current_app.send_task(
            ASK_TASK, [question, to_jsonable_python(arguments)], expires=PATIENCE_SECONDS, argsrepr=question
        )
        reply = asked.get(timeout=PATIENCE_SECONDS)
        asked.forget()
    except (NoAnswerError, BrokerError, RedisError):
        raise UnavailableError(_("No worker answered for the judge. Try again soon.")) from None
    return _build_adapters(question)[1].validate_python(reply)


class WorkersJudge:
    def prepare(self) -> None:
        _ask("prepare")

    def injection(self, text: str, passages: Sequence[Passage]) -> Finding:
        finding: Finding = _ask("injection", text, passages)
        return finding

    def consequence(self, text: str) -> Finding:
        finding: Finding = _ask("consequence", text)
        return finding

    def worth(self, text: str) -> Worth:
        worth: Worth = _ask("worth", text)
        return worth

    def support(self, text: str, grounds: Sequence[Passage]) -> Finding:
        finding: Finding = _ask("support", text, grounds)
        return finding

    def generality(self, text: str) -> Generality:
        generality: Generality = _ask("generality", text)
        return generality

    def compare(self, text: str, stored: Sequence[str]) -> list[Comparison]:
        return _ask("compare", text, stored) if stored else []

    def counterexamples(self, text: str, grounds: Sequence[str]) -> list[Finding]:
        return _ask("counterexamples", text, grounds) if grounds else []
