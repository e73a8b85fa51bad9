"""What the conflict gate says."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

NO_DUPLICATE = MessageType("conflict.no_duplicate", _("No duplicate found."))
IDENTICAL = MessageType("conflict.identical", _("A memory already says this."))
NOT_DUPLICATE = MessageType("conflict.not_duplicate", _("Does not repeat that memory."))
MAYBE_DUPLICATE = MessageType("conflict.maybe_duplicate", _("May repeat a memory. Does it add anything?"))
DUPLICATE = MessageType("conflict.duplicate", _("A memory already says this in other words."))
NEARLY_IDENTICAL = MessageType(
    "conflict.nearly_identical",
    _("A memory says the same except for capitals, spacing or an exact name. Does the difference matter?"),
)
OUTLASTS = MessageType(
    "conflict.outlasts", _("A memory says the same, but will go out of use sooner than this candidate would.")
)
LATER_WORD = MessageType("conflict.later_word", _("The person's later word replaces what they said before."))
FOUND_WRONG = MessageType("conflict.found_wrong", _("The candidate repeats a memory that was found to be wrong."))
DUPLICATE_WAITING = MessageType(
    "conflict.duplicate_waiting", _("The same candidate is already waiting for a reviewer.")
)
MAYBE_DUPLICATE_WAITING = MessageType(
    "conflict.maybe_duplicate_waiting", _("May repeat another candidate in the queue.")
)
DUPLICATE_HELD = MessageType(
    "conflict.duplicate_held",
    _("The same candidate is already waiting for more evidence, and the same source adds none."),
)
FORGOTTEN = MessageType("conflict.forgotten", _("This text was forgotten on request, and may not be brought back."))
QUARANTINED = MessageType("conflict.quarantined", _("The candidate repeats a memory that is in quarantine."))
PURGED = MessageType("conflict.purged", _("The candidate repeats a memory that was removed after an incident."))
REJECTED_BEFORE = MessageType(
    "conflict.rejected_before",
    _("A person already rejected this on the same evidence. Propose it again with new evidence."),
)
NO_CONTRADICTION = MessageType("conflict.no_contradiction", _("No conflict found."))
NOT_CONTRADICTION = MessageType("conflict.not_contradiction", _("Does not conflict with that memory."))
MAYBE_CONTRADICTION = MessageType("conflict.maybe_contradiction", _("May conflict with a memory. Can both be true?"))
CONTRADICTION = MessageType("conflict.contradiction", _("Conflicts with a memory."))
VALUE_DIFFERS = MessageType("conflict.value_differs", _("A memory says “%(theirs)s”; the candidate says “%(ours)s”."))
REPLACES = MessageType("conflict.replaces", _("The candidate was proposed as a replacement for a memory."))
MAYBE_CONTRADICTION_WAITING = MessageType(
    "conflict.maybe_contradiction_waiting", _("May conflict with another candidate in the queue.")
)
CONTRADICTS_UNUSED = MessageType("conflict.contradicts_unused", _("Conflicts with a memory that is not in use now."))
NO_COUNTEREXAMPLE = MessageType("conflict.no_counterexample", _("No counterexample found."))
NOT_COUNTEREXAMPLE = MessageType("conflict.not_counterexample", _("That evidence is no counterexample."))
MAYBE_COUNTEREXAMPLE = MessageType(
    "conflict.maybe_counterexample", _("Earlier evidence may show a case where this is not true.")
)
COUNTEREXAMPLE = MessageType("conflict.counterexample", _("Earlier evidence shows a case where this is not true."))
