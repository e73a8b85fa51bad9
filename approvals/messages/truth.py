"""What the truth gate says."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

QUOTE_MISSING = MessageType(
    "truth.quote_missing", _("A quote was not found in its source, %(source)s. Quote the exact words.")
)
QUOTES_FOUND = MessageType("truth.quotes_found", _("Every quote was found in its source."))
NO_GROUND = MessageType("truth.no_ground", _("Not checked: no evidence is from the user or the agent."))
SUPPORTED = MessageType("truth.supported", _("The evidence says this."))
VERBATIM = MessageType("truth.verbatim", _("The evidence says this word for word."))
MAYBE_UNSUPPORTED = MessageType(
    "truth.maybe_unsupported", _("The evidence may not say this. Compare the candidate with its quote.")
)
MAYBE_OTHER_PERSON = MessageType(
    "truth.maybe_other_person", _("The evidence may be about someone else. Check who said it, and of whom.")
)
MAYBE_NOT_ASSERTED = MessageType(
    "truth.maybe_not_asserted", _("The evidence may be a question, a wish or a figure of speech, not a statement.")
)
MAYBE_PAST = MessageType("truth.maybe_past", _("The evidence may be about the past. Does this still hold?"))
MAYBE_ONE_OCCASION = MessageType(
    "truth.maybe_one_occasion",
    _("The evidence may be about one occasion, and the candidate makes a standing rule of it. Was that meant?"),
)
UNSUPPORTED = MessageType("truth.unsupported", _("The evidence does not say this. Quote the words that do."))
QUOTES_TOO_LONG = MessageType(
    "truth.quotes_too_long",
    _("The quotes are too long to check in full. Quote only the words that the candidate is based on."),
)
OTHER_SPEAKER = MessageType(
    "truth.other_speaker", _("The evidence is %(speaker)s speaking; the candidate is about %(name)s.")
)
NEGATION_DIFFERS = MessageType(
    "truth.negation_differs", _("The evidence says “%(theirs)s”; the candidate says “%(ours)s”.")
)
VALUE_DIFFERS = MessageType("truth.value_differs", _("The evidence says %(theirs)s; the candidate says %(ours)s."))
TOO_FEW_SOURCES = MessageType(
    "truth.too_few_sources", _("A habit needs %(needed)s separate sources, and this has %(seen)s. Cite another one.")
)
INFERRED = MessageType(
    "truth.inferred", _("This is an inference, so it is kept as a hypothesis, not in use, until better evidence comes.")
)
ONLY_ACTIVITY = MessageType(
    "truth.only_activity",
    _("The only evidence is what someone did. Doing something often does not show that they prefer it."),
)
ENOUGH_SOURCES = MessageType("truth.enough_sources", _("Seen in %(seen)s separate sources."))
STATED = MessageType("truth.stated", _("Stated outright, not inferred."))
NOT_HEDGED = MessageType("truth.not_hedged", _("Not worded as a guess."))
MAYBE_HEDGED = MessageType("truth.maybe_hedged", _("May be a guess. Is this known, or only suspected?"))
HEDGED = MessageType(
    "truth.hedged",
    _("This is worded as a guess, so it is kept as a hypothesis, not in use, until better evidence comes."),
)
NOT_EVERYWHERE = MessageType("truth.not_everywhere", _("Does not speak for other projects or domains."))
MAYBE_EVERYWHERE = MessageType("truth.maybe_everywhere", _("May speak for other projects or domains too."))
EVERYWHERE = MessageType("truth.everywhere", _("The candidate speaks for other projects or domains too."))
WITHIN_EVIDENCE = MessageType("truth.within_evidence", _("Goes no further than its evidence."))
MAYBE_OVERGENERALIZED = MessageType(
    "truth.maybe_overgeneralized", _("May go further than its evidence, which covers %(covered)s.")
)
OVERGENERALIZED = MessageType(
    "truth.overgeneralized", _("The candidate speaks for other projects too, but its evidence covers only %(covered)s.")
)
NO_UNEXPLAINED_CAUSE = MessageType("truth.no_unexplained_cause", _("No unexplained cause and effect."))
MAYBE_NO_MECHANISM = MessageType(
    "truth.maybe_no_mechanism", _("May say that one thing causes another without saying why.")
)
NO_MECHANISM = MessageType(
    "truth.no_mechanism", _("The candidate says that one thing causes another without saying why. Give the mechanism.")
)
