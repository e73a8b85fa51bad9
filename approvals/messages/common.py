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
