"""Notices about lanes and the review queue."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

LANE_PROMOTED = MessageType(
    "review.lane_promoted",
    _("%(writer)s no longer needs review for each %(type)s in %(area)s, unless a check has a doubt."),
)
LANE_DEMOTED = MessageType("review.lane_demoted", _("%(writer)s needs review again for each %(type)s in %(area)s."))
DIGEST = MessageType(
    "review.digest",
    _("Candidates that have waited over 24 hours for you: %(count)s. The oldest has waited %(hours)s hours."),
)
SCOPE_DIGEST = MessageType(
    "review.scope_digest",
    _("Candidates that have waited over 24 hours in %(scope)s: %(count)s. The oldest has waited %(hours)s hours."),
)
CANDIDATES_STUCK = MessageType(
    "review.candidates_stuck", _("The checks keep failing on a candidate in %(scope)s. It waits, and is not lost.")
)
ERASURE_WANTED = MessageType(
    "review.erasure_wanted",
    _("%(actor)s agreed to remove a memory in %(scope)s. Its text is kept until an admin forgets it."),
)
