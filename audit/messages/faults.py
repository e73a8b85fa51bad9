"""What a verification of the ledger can find."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

HIDDEN = MessageType(
    "ledger.hidden",
    _("The ledger is damaged in a part that you cannot read. An operator can run harocue verify_ledger to see where."),
)
MONTH_CHANGED = MessageType(
    "ledger.month_changed", _("The closed scorecard of %(month)s is not as the ledger recorded it.")
)
CLAIM_ADDED = MessageType("ledger.claim_added", _("Memory %(claim)s was added directly in the database."))
CLAIM_CHANGED = MessageType("ledger.claim_changed", _("Memory %(claim)s was changed directly in the database."))
CLAIM_REMOVED = MessageType("ledger.claim_removed", _("Memory %(claim)s was removed directly from the database."))
CLAIM_WRONGLY_FORGOTTEN = MessageType(
    "ledger.claim_wrongly_forgotten", _("Memory %(claim)s is marked forgotten, but no event says so.")
)
CLAIM_NOT_FORGOTTEN = MessageType(
    "ledger.claim_not_forgotten", _("Memory %(claim)s was forgotten, but has been brought back in the database.")
)
CLAIM_MARKS_CHANGED = MessageType(
    "ledger.claim_marks_changed", _("The status of memory %(claim)s was changed directly in the database.")
)
CITATIONS_CHANGED = MessageType(
    "ledger.citations_changed", _("The quotes of memory %(claim)s were changed directly in the database.")
)
EVIDENCE_CHANGED = MessageType(
    "ledger.evidence_changed", _("Evidence %(evidence)s was added or changed directly in the database.")
)
INCIDENT_CHANGED = MessageType("ledger.incident_changed", _("Incident %(id)s is not as the ledger recorded it."))
RULE_CHANGED = MessageType("ledger.rule_changed", _("Learned rule %(id)s is not as the ledger recorded it."))
LANE_CHANGED = MessageType("ledger.lane_changed", _("Lane %(id)s is not as the ledger recorded it."))
SPOT_CHECK_CHANGED = MessageType("ledger.spot_check_changed", _("Spot check %(id)s is not as the ledger recorded it."))
CALIBRATION_CHANGED = MessageType(
    "ledger.calibration_changed", _("Calibration %(id)s is not as the ledger recorded it.")
)
SUSPENSION_CHANGED = MessageType(
    "ledger.suspension_changed", _("Account %(id)s was suspended or reinstated directly in the database.")
)
NOTE_REMOVED = MessageType("ledger.note_removed", _("The note of event %(event)s was removed, and not by forgetting."))
EVENT_EDITED = MessageType(
    "ledger.event_edited", _("Event %(event)s was edited or forged, or the digest key is not the one that wrote it.")
)
NOTE_EDITED = MessageType("ledger.note_edited", _("The note of event %(event)s was edited."))
EVENT_MOVED = MessageType(
    "ledger.event_moved", _("Event %(event)s does not match its seal: events were reordered, or the seal was changed.")
)
EVENT_REMOVED = MessageType("ledger.event_removed", _("A sealed event was removed."))
SEAL_REMOVED = MessageType("ledger.seal_removed", _("A seal was removed from the chain."))
EVENT_COPIED = MessageType("ledger.event_copied", _("Event %(event)s is in the ledger more than once."))
CUT = MessageType("ledger.cut", _("The ledger was cut short: the checkpoint of %(time)s holds %(size)s events."))
REWRITTEN = MessageType(
    "ledger.rewritten", _("The chain was rewritten here or earlier: it differs from the checkpoint of %(time)s.")
)
CUT_OR_REWRITTEN = MessageType(
    "ledger.cut_or_rewritten", _("The ledger was cut short or rewritten: it never reaches the checkpoint of %(time)s.")
)
OWNER_CHANGED = MessageType("ledger.owner_changed", _("The owner of %(scope)s was changed directly in the database."))
POLICY_CHANGED = MessageType(
    "ledger.policy_changed", _("The policy of %(scope)s was changed directly in the database.")
)
ROLE_ADDED = MessageType(
    "ledger.role_added", _("%(account)s holds the role %(role)s on %(scope)s, but no event gave it.")
)
ROLE_REMOVED = MessageType(
    "ledger.role_removed", _("%(account)s has lost the role %(role)s on %(scope)s, but no event took it.")
)
GROUP_ROLE_ADDED = MessageType(
    "ledger.group_role_added", _("The group %(group)s holds the role %(role)s on %(scope)s, but no event gave it.")
)
GROUP_ROLE_REMOVED = MessageType(
    "ledger.group_role_removed", _("The group %(group)s has lost the role %(role)s on %(scope)s, but no event took it.")
)
MEMBER_ADDED = MessageType("ledger.member_added", _("%(account)s is in the group %(group)s, but no event added them."))
MEMBER_REMOVED = MessageType(
    "ledger.member_removed", _("%(account)s is gone from the group %(group)s, but no event removed them.")
)
