"""What the authority gate says."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

MAY_PUBLISH = MessageType(
    "authority.may_publish", _("Whoever is responsible for a memory may ask to share it more widely.")
)
OWNER = MessageType("authority.owner", _("The owner decides what is remembered here."))
DESIGNER_NOT_PERSONAL = MessageType(
    "authority.designer_not_personal", _("A designer may add shared knowledge, but never a person's own memory.")
)
DESIGNER = MessageType("authority.designer", _("A designer may add shared knowledge."))
GLOBAL_NEEDS_DESIGNER = MessageType(
    "authority.global_needs_designer", _("Only a designer may propose to the global scope.")
)
MAY_PROPOSE = MessageType("authority.may_propose", _("This account may propose here."))
MAY_NOT_PROPOSE = MessageType(
    "authority.may_not_propose",
    _(
        "The candidate belongs in a scope where this account may not propose. An admin can grant it the proposer"
        " role there."
    ),
)
MOVED = MessageType("authority.moved", _("Moved from %(requested)s to %(scope)s, the smallest scope that fits."))
ABOUT_ONE_PERSON = MessageType(
    "authority.about_one_person",
    _("This seems to be about one person, but everyone who reads this scope would see it."),
)
SMALLEST_SCOPE = MessageType("authority.smallest_scope", _("No smaller scope fits."))
