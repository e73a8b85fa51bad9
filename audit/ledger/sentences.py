"""A ledger event as a sentence: who did what to which memory or account. Texts are looked up when it is shown."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from memory.events import EVENT_TYPES
from memory.models import Event

# By action, or by action and the detail that tells its cases apart. The placeholders are filled by `rows.py`.
SENTENCES: dict[str, StrOrPromise] = {
    "candidate.proposed": _("%(actor)s proposed %(memory)s."),
    "candidate.judged": _("The gates checked %(memory)s."),
    "candidate.judged:queued": _("The gates sent %(memory)s to review."),
    "candidate.judged:written": _("The gates let %(memory)s through without review."),
    "candidate.judged:rejected": _("The gates rejected %(memory)s."),
    "candidate.judged:duplicate": _("The gates found %(memory)s to be a duplicate."),
    "candidate.judged:conflict": _("The gates found that %(memory)s conflicts with a memory."),
    "candidate.judged:parked": _("The gates parked %(memory)s until more evidence arrives."),
    "candidate.judged:hypothesis": _("The gates kept %(memory)s as a hypothesis."),
    "candidate.changed": _("The gates checked %(memory)s again."),
    "candidate.joined": _("The evidence for %(memory)s was added to a newer candidate."),
    "candidate.decided": _("%(actor)s decided on %(memory)s."),
    "candidate.decided:approve": _("%(actor)s approved %(memory)s."),
    "candidate.decided:reject": _("%(actor)s rejected %(memory)s."),
    "candidate.decided:rescue": _("%(actor)s overruled a rejection, and approved %(memory)s."),
    "candidate.decided:narrow": _("%(actor)s approved %(memory)s for a smaller scope."),
    "candidate.decided:lower_confidence": _("%(actor)s approved %(memory)s with less confidence."),
    "candidate.decided:hypothesis": _("%(actor)s kept %(memory)s as a hypothesis."),
    "candidate.decided:supersede": _("%(actor)s approved %(memory)s in place of an outdated memory."),
    "candidate.decided:correct": _("%(actor)s approved %(memory)s in place of an incorrect memory."),
    "candidate.decided:coexist": _("%(actor)s ruled that %(memory)s and another memory are both true."),
    "candidate.decided:undecided": _("%(actor)s left the conflict over %(memory)s undecided."),
    "candidate.undone": _("%(actor)s undid their decision on %(memory)s."),
    "candidate.forgotten": _("%(actor)s erased the text of %(memory)s."),
    "claim.written": _("%(actor)s added %(memory)s to memory."),
    "claim.revised": _("%(actor)s made %(memory)s the new version of a memory."),
    "claim.revised:confirm": _("%(actor)s confirmed %(memory)s."),
    "claim.revised:correct": _("%(actor)s corrected a memory to %(memory)s."),
    "claim.revised:reword": _("%(actor)s reworded a memory to %(memory)s."),
    "claim.revised:lower": _("%(actor)s lowered the confidence in %(memory)s."),
    "claim.revised:narrow": _("%(actor)s moved %(memory)s to a smaller scope."),
    "claim.superseded": _("%(actor)s replaced %(memory)s with a newer memory."),
    "claim.retracted": _("%(actor)s retracted %(memory)s."),
    "claim.overturned": _("%(actor)s found %(memory)s to be wrong."),
    "claim.wrong_copy": _("%(actor)s found a copy of %(memory)s to be wrong."),
    "claim.expired": _("%(memory)s expired, because no agent had recalled it for too long."),
    "claim.conflict": _("%(actor)s took %(memory)s out of use until its conflict is settled."),
    "claim.hypothesis": _("%(actor)s marked %(memory)s as a hypothesis, which is not in use."),
    "claim.standing": _("%(actor)s put %(memory)s into every briefing."),
    "claim.reported": _("%(actor)s reported %(memory)s."),
    "claim.flagged": _("%(actor)s flagged %(memory)s as related to an incident."),
    "claim.quarantined": _("%(actor)s quarantined %(memory)s."),
    "claim.purged": _("%(actor)s purged %(memory)s after an incident."),
    "claim.mark_lifted": _("%(actor)s restored the earlier status of %(memory)s."),
    "claim.mark_lifted:quarantined": _("%(actor)s ended the quarantine of %(memory)s."),
    "claim.mark_lifted:flagged": _("%(actor)s removed the flag from %(memory)s."),
    "claim.mark_lifted:conflict": _("%(actor)s ended the conflict over %(memory)s."),
    "claim.mark_lifted:standing": _("%(actor)s stopped putting %(memory)s into every briefing."),
    "claim.support_lost": _("%(actor)s erased a quote that %(memory)s rests on."),
    "claim.forgotten": _("%(actor)s erased the text of %(memory)s."),
    "removal.requested": _("%(actor)s asked for %(memory)s to be removed."),
    "removal.answered:remove": _("%(actor)s agreed to remove %(memory)s."),
    "removal.answered:keep": _("%(actor)s chose to keep %(memory)s."),
    "link.created": _("%(actor)s made a link to their My memory page."),
    "link.revoked": _("%(actor)s revoked a link to a My memory page."),
    "recall.feedback:True": _("%(actor)s said that %(memory)s had to be corrected."),
    "recall.feedback:False": _("%(actor)s said that %(memory)s needed no correction."),
    "spot_check.opened": _("%(memory)s was picked for a spot check."),
    "spot_check.answered:right": _("%(actor)s spot-checked %(memory)s and found it right."),
    "spot_check.answered:flawed": _("%(actor)s spot-checked %(memory)s and found it flawed."),
    "spot_check.answered:wrong": _("%(actor)s spot-checked %(memory)s and found it wrong."),
    "suspect.dismissed": _("%(actor)s dismissed the suspicion of %(memory)s."),
    "incident.opened": _("%(actor)s opened %(incident)s about %(memory)s."),
    "incident.widened": _("%(actor)s quarantined more memories in %(incident)s."),
    "incident.released": _("%(actor)s released %(memory)s from %(incident)s."),
    "incident.exported": _("%(actor)s exported the report on %(incident)s."),
    "incident.spread": _("%(actor)s recorded how far %(incident)s had spread."),
    "incident.settled": _("%(actor)s settled %(incident)s about %(memory)s."),
    "lane.level_changed:allowlisted": _("%(actor)s let %(lane)s skip review."),
    "lane.level_changed:review": _("%(actor)s put %(lane)s back under review."),
    "lane.level_changed:pinned": _("%(actor)s pinned %(lane)s to full review."),
    "lane.paused": _("%(actor)s paused %(lane)s for one person."),
    "lane.resumed": _("%(actor)s resumed %(lane)s for one person."),
    "lane.restored": _("%(actor)s gave %(lane)s its earlier trust back."),
    "conversation.messages_stored": _("%(actor)s sent new messages of a chat."),
    "conversation.messages_read": _("%(actor)s read new messages of a chat for what is worth remembering."),
    "erasure.started": _("%(actor)s began to forget memory in %(scope)s."),
    "erasure.finished": _("The erasure that %(actor)s began is complete."),
    "evidence.recorded": _("%(actor)s recorded a piece of evidence."),
    "evidence.erased": _("%(actor)s erased a piece of evidence."),
    "account.created": _("%(actor)s created the account %(account)s."),
    "account.signed_in": _("%(account)s signed in."),
    "account.sign_in_failed": _("Someone failed to sign in as %(account)s."),
    "account.suspended": _("%(actor)s suspended %(account)s."),
    "account.reinstated": _("%(actor)s reinstated %(account)s."),
    "account.credentials_reset": _("%(actor)s reset the credentials of %(account)s."),
    "account.invited": _("%(actor)s made a password link for %(account)s."),
    "account.password_set": _("%(account)s set a password."),
    "token.issued": _("%(actor)s issued a token for %(account)s."),
    "token.rotated": _("%(actor)s rotated a token of %(account)s."),
    "token.revoked": _("%(actor)s revoked a token of %(account)s."),
    "grant.given": _("%(actor)s gave %(account)s the role %(role)s."),
    "grant.revoked": _("%(actor)s took the role %(role)s from %(account)s."),
    "scope.created": _("%(actor)s created %(scope)s."),
    "scope.cleared": _("%(actor)s erased all memory in %(scope)s."),
    "scope.exported": _("%(actor)s exported the memory of %(scope)s."),
    "policy.changed": _("%(actor)s changed the policy of %(scope)s."),
    "rule.added": _("%(actor)s put a safeguard in force."),
    "rule.lifted": _("%(actor)s lifted a safeguard."),
    "scorecard.signed_off": _("%(actor)s signed off a month's scorecard."),
}
CASE_DETAILS = ("decision", "outcome", "how", "verdict", "answer", "after", "corrected", "kind")

PLAIN = _("%(label)s, by %(actor)s.")
ABOUT_A_MEMORY = _("%(label)s: %(memory)s, by %(actor)s.")
ABOUT_AN_ACCOUNT = _("%(label)s: %(account)s, by %(actor)s.")


def find_sentence(event: Event, *, has_memory: bool, has_account: bool) -> StrOrPromise:
    """The event's own sentence, or one that is built on its type's label."""
    cases = [f"{event.action}:{event.details[name]}" for name in CASE_DETAILS if name in event.details]
    own = next((SENTENCES[key] for key in (*cases, event.action) if key in SENTENCES), None)
    return own or (ABOUT_A_MEMORY if has_memory else ABOUT_AN_ACCOUNT if has_account else PLAIN)


def get_event_label(event: Event) -> StrOrPromise:
    return EVENT_TYPES[event.action].label if event.action in EVENT_TYPES else event.action
