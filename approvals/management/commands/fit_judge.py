from enum import StrEnum
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext, gettext_lazy

from approvals.judge.heads import WEIGHTS, Heads, OfPair, OfText, save_heads
from approvals.judge.reader import Reader
from approvals.judge.training.lessons import TRAINING, lessons


class Command(BaseCommand):
    help = gettext_lazy("Fit the judge's heads on its training examples, and report on styles that were held out.")  # type: ignore[assignment]
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--training", type=Path, default=TRAINING, help=gettext("the folder of examples"))
        parser.add_argument("--output", type=Path, default=WEIGHTS, help=gettext("where the weights are written"))

    def handle(self, *args: Any, training: Path, output: Path, **options: Any) -> None:
        try:
            from approvals.judge.training.fitting import Fitter
        except ModuleNotFoundError as error:
            raise CommandError(gettext("Fitting needs scikit-learn: pip install scikit-learn")) from error
        reader, every_lesson = Reader(), list(lessons(training))
        fitted: dict[type[StrEnum], Heads] = {}
        self.stdout.write(gettext("Held out by style. Columns: positives raised, failed; negatives raised, failed."))
        for questions in (OfText, OfPair):
            of_kind = [lesson for lesson in every_lesson if isinstance(lesson.head, questions)]
            fitter = Fitter(reader, of_kind)
            fitted[questions] = Heads(fitter.space, {})
            for lesson in of_kind:
                fit = fitter.fit(lesson)
                fitted[questions].by_name[lesson.head] = fit.head
                for lang in ("en", "zh"):
                    shares = fit.shares(positive=True, lang=lang) + fit.shares(positive=False, lang=lang)
                    self.stdout.write(f"{lesson.head:16}{lang}" + "".join(f"{share:8.1%}" for share in shares))
        save_heads(fitted, output)
        self.stdout.write(gettext("Wrote %(path)s. Restart the server to use it.") % {"path": output})
