"""Notices about changes of access."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

ADMIN_JOINED_GROUP = MessageType(
    "access.admin_joined_group",
    _("%(actor)s, an admin, now holds the role %(role)s on %(scope)s through the group %(group)s."),
)
OWNER_REMOVED = MessageType("access.owner_removed", _("%(actor)s left %(scope)s without an owner."))
OWNER_SET = MessageType("access.owner_set", _("%(actor)s made %(account)s the owner of %(scope)s."))
SELF_GRANTED = MessageType("access.self_granted", _("%(actor)s gave themselves the role %(role)s on %(scope)s."))
NOT_ADDED_TO_GROUP = MessageType(
    "access.not_added_to_group", _("%(account)s was not added to %(group)s: its credentials must be reset first.")
)
LAST_ADMIN_STAYS = MessageType(
    "access.last_admin_stays", _("The provider took %(account)s out of %(group)s, but the last admin stays.")
)
PASSWORD_LINK_MADE = MessageType(
    "access.password_link_made", _("%(actor)s made a link that sets the password of %(account)s.")
)
CREDENTIALS_RESET = MessageType("access.credentials_reset", _("%(actor)s reset the credentials of %(account)s."))
SERVER_LINK_MADE = MessageType(
    "access.server_link_made", _("A link that sets the password of %(account)s was made on the server.")
)
