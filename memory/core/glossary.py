"""The product's own terms. The glossary page lists them, and the `term` tag explains one in place."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Term(NamedTuple):
    name: StrOrPromise
    meaning: StrOrPromise


SECTIONS = {
    _("From candidate to memory"): {
        "agent": Term(_("Agent"), _("An AI program with its own account. It proposes memories and recalls them.")),
        "candidate": Term(
            _("Candidate"), _("Something proposed for remembering. No agent sees it until it is approved.")
        ),
        "memory": Term(_("Memory"), _("An approved candidate. While it is in use, agents can recall it.")),
        "evidence": Term(_("Evidence"), _("The original text that a candidate quotes, such as a chat message.")),
        "recorded": Term(
            _("Recorded evidence"),
            _("Evidence stored by your application, which the agent cannot change. Other evidence is self-reported."),
        ),
        "gate": Term(
            _("Gate"),
            _("An automatic check. The gates ask whether a candidate is safe, worth keeping, true, allowed and new."),
        ),
        "doubt": Term(_("Doubt"), _("A warning from a gate. A candidate with a doubt always goes to a person.")),
        "conflict": Term(_("Conflict"), _("A candidate contradicts a memory, so a reviewer decides which is right.")),
        "parked": Term(_("Parked"), _("A candidate set aside until more evidence arrives. A reviewer can rescue it.")),
        "hypothesis": Term(
            _("Hypothesis"), _("A guess that is kept, but not given to agents until evidence backs it.")
        ),
        "confidence": Term(
            _("Confidence"), _("How sure HaroCue is of a memory, from its evidence. Agents are told the figure.")
        ),
        "recall": Term(_("Recall"), _("An agent's search of the memories in use. HaroCue records who was shown what.")),
        "briefing": Term(_("Briefing"), _("The memories that an agent is given when it starts a task.")),
        "standing": Term(
            _("Standing memory"), _("A memory that a reviewer or its owner has put first in every briefing.")
        ),
        "preset": Term(_("Preset"), _("A memory that a designer writes by hand, for a project or an organization.")),
    },
    _("Where memories live"): {
        "scope": Term(
            _("Scope"),
            _("Where a memory belongs: an organization, a project or one person. Roles are given on scopes."),
        ),
        "publication": Term(
            _("Publication"), _("Sharing a memory with a whole organization. A second person must approve it.")
        ),
        "narrow": Term(_("Narrow"), _("To move a memory to a smaller scope, so that fewer agents get it.")),
        "policy": Term(_("Policy"), _("A scope's settings for checks and trust. The scopes inside it inherit them.")),
        "delegate": Term(
            _("Delegate"), _("An application that acts for one of its users at a time, as the owner of their memory.")
        ),
        "token": Term(_("Token"), _("The secret with which an agent or a script signs its requests.")),
    },
    _("Earning trust"): {
        "lane": Term(
            _("Lane"),
            _("One agent's candidates of one kind, such as its decisions in a project. Each lane earns its own trust."),
        ),
        "pipeline": Term(
            _("Pipeline"), _("A label for the prompt or code version that an agent used. A new one needs review once.")
        ),
        "ladder": Term(
            _("Trust ladder"), _("How lanes earn trust: slowly, by approvals in a row. One wrong memory ends it.")
        ),
        "streak": Term(_("Streak"), _("A lane's approvals in a row, with no edit or rejection between them.")),
        "allowlist": Term(
            _("Allowlist"),
            _("The lanes that have earned trust. Their candidates skip review unless a gate doubts them."),
        ),
        "pinned": Term(_("Pinned"), _("A lane that an admin keeps under review, however well it does.")),
        "spot_check": Term(
            _("Spot check"), _("A person's later look at a memory, picked at random, that skipped review.")
        ),
        "overturn": Term(
            _("Overturn"), _("A memory that was approved and later found wrong. Its lane loses its trust.")
        ),
        "error_bound": Term(
            _("Error bound"),
            _("The highest error rate that the checks so far cannot rule out, at 95 percent confidence."),
        ),
    },
    _("When something goes wrong"): {
        "suspect": Term(
            _("Suspect"), _("A memory that was reported or often corrected. It stays in use until someone acts.")
        ),
        "retract": Term(_("Retract"), _("To take a memory out of use. Its text stays in the history.")),
        "quarantine": Term(_("Quarantine"), _("Takes a memory out of use at once, while an auditor looks into it.")),
        "incident": Term(
            _("Incident"), _("The inquiry into quarantined memories: where they came from, and who saw them.")
        ),
        "purge": Term(
            _("Purge"), _("To retract a memory for good after an incident. Auditors can still read its text.")
        ),
        "descendant": Term(
            _("Descendant"), _("A memory proposed by a task after that task was shown a suspect memory.")
        ),
        "injection": Term(_("Prompt injection"), _("Text planted to make an agent follow someone else's orders.")),
        "safeguard": Term(
            _("Safeguard"), _("A rule learned from an incident, which doubts or rejects similar candidates.")
        ),
        "drill": Term(
            _("Drill"), _("A test of the gates on made-up attacks and harmless look-alikes. It changes no memory.")
        ),
        "forget": Term(_("Forget"), _("To erase a memory's text everywhere, for good.")),
        "ledger": Term(_("Ledger"), _("The tamper-evident log of who did what and when. It holds no memory text.")),
        "checkpoint": Term(
            _("Checkpoint"), _("A signed fingerprint of the ledger. Kept elsewhere, it shows if history was rewritten.")
        ),
    },
}
GLOSSARY = {key: term for terms in SECTIONS.values() for key, term in terms.items()}
