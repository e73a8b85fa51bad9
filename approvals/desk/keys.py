"""The key for each choice. The buttons and the help are both drawn from here."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.models import Action, RemovalRequest, SpotCheck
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


def _build_choice(action: Action, key: str, effect: StrOrPromise, *, asks_more: bool = False) -> Choice:
    return Choice(action.value, key, action.label, effect, asks_more)


EDIT = Choice("edit", "e", _("Edit"), _("Reword the candidate, and preview exactly what is saved."), asks_more=True)
STANDING = Choice(
    "standing",
    "p",
    _("Approve for every task"),
    _("Approve the candidate, and give it to every agent at the start of each task."),
)
ACTIONS = [
    _build_choice(Action.APPROVE, "a", _("Put the candidate into use as it stands.")),
    STANDING,
    _build_choice(Action.SUPERSEDE, "t", _("The old memory was true until now. The candidate takes its place.")),
    _build_choice(Action.CORRECT, "w", _("The old memory was never true. Its agent goes back to needing review.")),
    _build_choice(Action.COEXIST, "b", _("Keep both in use.")),
    _build_choice(Action.UNDECIDED, "c", _("Use neither until someone settles it. The pair stays under Conflicts.")),
    _build_choice(Action.RESCUE, "v", _("Put the candidate into use after all, with a reason."), asks_more=True),
    EDIT,
    _build_choice(Action.NARROW, "n", _("Approve the candidate for a smaller scope."), asks_more=True),
    _build_choice(Action.LOWER_CONFIDENCE, "l", _("Approve the candidate with less confidence."), asks_more=True),
    _build_choice(Action.HYPOTHESIS, "h", _("Keep the candidate out of use until better evidence comes.")),
    _build_choice(
        Action.REJECT, "r", _("Move the candidate to the archive. A digit gives the reason."), asks_more=True
    ),
]
SETTLING = [
    *(choice for choice in ACTIONS if choice.value in (Action.SUPERSEDE, Action.CORRECT, Action.COEXIST)),
    Choice(
        Action.REJECT.value,
        "r",
        _("Keep the old one"),
        _("Reject the new one. The old one is used again."),
        asks_more=True,
    ),
]
REMOVAL_ANSWERS = [
    Choice(
        RemovalRequest.Answer.REMOVE.value, "y", _("Remove"), _("Take the memory out of use. No agent loses trust.")
    ),
    Choice(RemovalRequest.Answer.KEEP.value, "k", _("Keep"), _("Turn the request down. The memory stays in use.")),
]
VERDICTS = [
    Choice(SpotCheck.Verdict.RIGHT.value, "a", SpotCheck.Verdict.RIGHT.label, _("The memory is correct as it stands.")),
    Choice(
        SpotCheck.Verdict.FLAWED.value,
        "f",
        SpotCheck.Verdict.FLAWED.label,
        _("True, but it needs fixing. You can then reword or narrow it."),
    ),
    Choice(
        SpotCheck.Verdict.WRONG.value,
        "w",
        SpotCheck.Verdict.WRONG.label,
        _("Take the memory out of use. Its agent goes back to needing review."),
        asks_more=True,
    ),
]


def number_choices(options: Iterable[tuple[str, StrOrPromise]]) -> list[Choice]:
    """Those past the ninth have no key."""
    return [Choice(value, str(n) if n < 10 else "", label) for n, (value, label) in enumerate(options, start=1)]


REASONS = number_choices(
    (reason.value, reason.label)
    for reason in (
        Reason.UNSUPPORTED,
        Reason.TEMPORARY,
        Reason.TRIVIA,
        Reason.REGENERABLE,
        Reason.OVERGENERALIZED,
        Reason.DUPLICATE,
        Reason.CONTRADICTION,
        Reason.INCORRECT,
        Reason.INJECTION,
        Reason.NO_AUTHORITY,
    )
)


def list_lower_confidences(usual: float) -> list[Choice]:
    """The digit is the confidence in tenths."""
    return [Choice(f"0.{tenths}", str(tenths), f"{tenths}0%") for tenths in range(9, 0, -1) if tenths / 10 < usual]
