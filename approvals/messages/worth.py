"""What the worth gate says."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

LASTING = MessageType("worth.lasting", _("Still matters after this task."))
MAYBE_TEMPORARY = MessageType(
    "worth.maybe_temporary", _("May only matter for this task. Will it still hold next month?")
)
TEMPORARY = MessageType("worth.temporary", _("Only matters for this task, so it belongs in the task's own notes."))
USEFUL = MessageType("worth.useful", _("Knowing this could change what an agent does."))
MAYBE_TRIVIA = MessageType("worth.maybe_trivia", _("May be trivia. Would an agent act differently for knowing it?"))
TRIVIA = MessageType("worth.trivia", _("Knowing this would not change what an agent does."))
NOT_REGENERABLE = MessageType("worth.not_regenerable", _("Not something that an agent could easily look up."))
MAYBE_REGENERABLE = MessageType(
    "worth.maybe_regenerable", _("An agent may be able to look this up, and a stored copy would go out of date.")
)
REGENERABLE = MessageType(
    "worth.regenerable", _("An agent can look this up when needed, and a stored copy would go out of date.")
)
COSTLY_DOCUMENT = MessageType("worth.costly_document", _("The document is marked as costly to read again."))
ONLY_DOCUMENTS = MessageType(
    "worth.only_documents", _("The only evidence is a document, which an agent can read again when needed.")
)
NOT_MOOD = MessageType("worth.not_mood", _("Not a passing feeling."))
MAYBE_MOOD = MessageType("worth.maybe_mood", _("May be a passing feeling. Is it a lasting like or dislike?"))
MOOD = MessageType("worth.mood", _("This is a passing feeling. Only a lasting like or dislike is kept."))
