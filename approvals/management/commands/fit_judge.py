from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext, gettext_lazy

from approvals.judge.heads import WEIGHTS, save_heads
from approvals.judge.lessons import TRAINING, lessons
from approvals.judge.reader import Reader


class Command(BaseCommand):
    help = gettext_lazy("Fit the judge's heads on its training examples, and report on styles that were held out.")  # type: ignore[assignment]
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--training", type=Path, default=TRAINING, help=gettext("the folder of examples"))
        parser.add_argument("--output", type=Path, default=WEIGHTS, help=gettext("where the weights are written"))

    def handle(self, *args: Any, training: Path, output: Path, **options: Any) -> None:
        try:
            from approvals.judge.fitting import Rows, fit
        except ModuleNotFoundError as error:
            raise CommandError(gettext("Fitting needs scikit-learn: pip install scikit-learn")) from error
        rows, heads = Rows(Reader()), {}
        self.stdout.write(gettext("Held out by style. Columns: positives raised, failed; negatives raised, failed."))
        for lesson in lessons(training):
            fitted = fit(lesson, rows.of(lesson.examples))
            heads[str(lesson.head)] = fitted.head
            for lang in ("en", "zh"):
                shares = (
                    fitted.share(threshold, positive=positive, lang=lang)
                    for positive in (True, False)
                    for threshold in (fitted.head.doubt_from, fitted.head.fail_from)
                )
                self.stdout.write(f"{lesson.head:18}{lang}" + "".join(f"{share:8.1%}" for share in shares))
        save_heads(heads, output)
        self.stdout.write(gettext("Wrote %(path)s. Restart the server to use it.") % {"path": output})
