from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext, gettext_lazy

from approvals.judge.reader import WEIGHTS, load_weights
from approvals.judge.scores import Scorer
from approvals.judge.training.lessons import EXAMPLES, HELD_OUT, Example, read_examples


class Command(BaseCommand):
    help = gettext_lazy("Tune the judge on its training examples, and report on styles that were held out.")  # type: ignore[assignment]
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--training", type=Path, default=EXAMPLES, help=gettext("the folder of examples"))
        parser.add_argument(
            "--extend",
            type=Path,
            help=gettext("a folder of new examples, on which the present weights are tuned further"),
        )
        parser.add_argument("--output", type=Path, default=WEIGHTS, help=gettext("where the weights are written"))
        parser.add_argument(
            "--epochs", type=int, default=4, help=gettext("passes over the examples; 0 only reports on the weights")
        )

    def handle(
        self, *args: Any, training: Path, extend: Path | None, output: Path, epochs: int, **options: Any
    ) -> None:
        try:
            from approvals.judge.training import fitting
        except ModuleNotFoundError as error:
            raise CommandError(gettext("Tuning needs the `fit` extra: pip install '.[fit]'")) from error
        if epochs > 0:
            examples = self.read_folder(training)
            if extend:
                new = self.read_folder(extend)
                weights = fitting.extend_weights(load_weights(), examples, new, epochs, self.show_progress)
            else:
                weights = fitting.fit_weights(examples, epochs, self.show_progress)
            fitting.save_weights(weights, output)
            self.stdout.write("\n" + gettext("Wrote %(path)s. Restart the server to use it.") % {"path": output})
        self.stdout.write(gettext("Held-out styles. Columns: bad examples, raised, failed; good ones, raised, failed."))
        for question, *rates in fitting.measure_questions(Scorer(load_weights(output)), read_examples(HELD_OUT)):
            columns = (f"{each.count:8}{each.raised:8.1%}{each.failed:8.1%}" for each in rates)
            self.stdout.write(f"{question:16}" + "".join(columns))

    def read_folder(self, folder: Path) -> list[Example]:
        try:
            examples = read_examples(folder)
        except ValueError as error:
            raise CommandError(str(error)) from error
        if not examples:
            raise CommandError(gettext("There are no examples in %(path)s.") % {"path": folder})
        return examples

    def show_progress(self, share: float) -> None:
        self.stdout.write(f"\r{share:.0%}", ending="")
        self.stdout.flush()
