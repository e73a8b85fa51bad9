"""What more than one gate says."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

OWNERS_WORDS = MessageType("check.owners_words", _("Not checked: these are the owner's own words."))
NEEDS_READER = MessageType("check.needs_reader", _("Not checked: trying this gate takes the reader role in the scope."))
NO_EVIDENCE = MessageType("check.no_evidence", _("Not checked: there is no evidence."))
UNMEASURED_LANGUAGE = MessageType(
    "check.unmeasured_language", _("The checks are only reliable in English and Chinese. Read this one yourself.")
)
ERASED = MessageType("check.erased", _("This explanation quoted text that has been forgotten, so it was erased."))
WITHHELD = MessageType("check.withheld", _("The details are only shown to readers of the scope."))
CALIBRATION_CLEARED = MessageType(
    "check.calibration_cleared",
    _("The check had a slight doubt, but this organization's reviewers consistently approve such candidates."),
)
CALIBRATION_DOUBTED = MessageType(
    "check.calibration_doubted",
    _("The check only just passed, and this organization's reviewers have often rejected such candidates."),
)
CALIBRATION_SPARED = MessageType(
    "check.calibration_spared",
    _("The check would have stopped this candidate, but this organization's reviewers often rescue such ones."),
)
SECOND_OPINION_CLEARED = MessageType(
    "check.second_opinion_cleared", _("The check had a doubt. An LLM gave a second opinion, and cleared it.")
)
