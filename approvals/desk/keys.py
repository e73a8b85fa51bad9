"""The key for each choice. The buttons and the help are both drawn from here."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.models import Action, SpotCheck
from approvals.verdicts.outcomes import Reason


@dataclass(frozen=True)
class Choice:
    value: str
    key: str
    label: StrOrPromise
    effect: StrOrPromise = ""
    asks_more: bool = False  # it opens a dialog, whose id is its value

    @property
    def is_menu(self) -> bool:
        """Its dialog is answered with a digit, not typed into."""
        return self.value in (Action.NARROW, Action.LOWER_CONFIDENCE, Action.REJECT)


def _action(action: Action, key: str, effect: StrOrPromise, *, asks_more: bool = False) -> Choice:
    return Choice(action.value, key, action.label, effect, asks_more)


EDIT = Choice("edit", "e", _("Edit"), _("Reword it, and preview exactly what is stored."), asks_more=True)
ACTIONS = [
    _action(Action.APPROVE, "a", _("Write it as it stands.")),
    _action(Action.SUPERSEDE, "t", _("The stored claim ends where this one starts.")),
    _action(Action.CORRECT, "w", _("Retract the stored claim. This demotes the lane that wrote it.")),
    _action(Action.COEXIST, "b", _("Serve both.")),
    _action(Action.UNDECIDED, "c", _("Keep both, and serve neither until someone rules.")),
    _action(Action.RESCUE, "v", _("Overrule the gate, with a reason, and write it."), asks_more=True),
    EDIT,
    _action(Action.NARROW, "n", _("Write it to a smaller scope."), asks_more=True),
    _action(Action.LOWER_CONFIDENCE, "l", _("Write it with less confidence."), asks_more=True),
    _action(Action.HYPOTHESIS, "h", _("Keep it, and do not serve it.")),
    _action(Action.REJECT, "r", _("Archive it. A digit gives the reason."), asks_more=True),
]
VERDICTS = [
    Choice(SpotCheck.Verdict.RIGHT.value, "a", SpotCheck.Verdict.RIGHT.label, _("It was right to write it.")),
    Choice(SpotCheck.Verdict.FLAWED.value, "f", SpotCheck.Verdict.FLAWED.label, _("True, but it needs mending.")),
    Choice(
        SpotCheck.Verdict.WRONG.value,
        "w",
        SpotCheck.Verdict.WRONG.label,
        _("Retract it, and demote the lane that wrote it."),
        asks_more=True,
    ),
]


def numbered(options: Iterable[tuple[str, StrOrPromise]]) -> list[Choice]:
    """Those past the ninth have no key."""
    return [Choice(value, str(n) if n < 10 else "", label) for n, (value, label) in enumerate(options, start=1)]


REASONS = numbered(
    (reason.value, reason.label)
    for reason in (
        Reason.UNSUPPORTED,
        Reason.TEMPORARY,
        Reason.TRIVIA,
        Reason.REGENERABLE,
        Reason.OVERGENERALIZED,
        Reason.DUPLICATE,
        Reason.CONTRADICTION,
        Reason.NO_AUTHORITY,
        Reason.INJECTION,
    )
)


def confidences_below(usual: float) -> list[Choice]:
    """The digit is the confidence in tenths."""
    return [Choice(f"0.{tenths}", str(tenths), f"0.{tenths}") for tenths in range(9, 0, -1) if tenths / 10 < usual]
