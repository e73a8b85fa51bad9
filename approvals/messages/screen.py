"""What the screen says."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

SECRET = MessageType(
    "screen.secret",
    _(
        "The text contained a secret, such as a password, key or card number, which is now masked. Say where the"
        " secret is kept instead."
    ),
)
NO_SECRET = MessageType("screen.no_secret", _("No secret found."))
NO_PERSONAL_DATA = MessageType("screen.no_personal_data", _("No contact details or sensitive personal data found."))
PERSONAL_DATA_ALLOWED = MessageType("screen.personal_data_allowed", _("The policy allows this personal data here."))
CONTACT_DATA = MessageType(
    "screen.contact_data", _("The text contains an address, phone number or e-mail address. Check that it is needed.")
)
SPECIAL_DATA = MessageType(
    "screen.special_data",
    _("This is about health, sexuality, religion, politics or a criminal record. Check that it is needed."),
)
CONTACT_DATA_SHARED = MessageType(
    "screen.contact_data_shared",
    _("The text contains a person's contact details, and everyone who reads this scope would see them."),
)
SPECIAL_DATA_SHARED = MessageType(
    "screen.special_data_shared",
    _(
        "This is about a person's health, sexuality, religion, politics or criminal record, and everyone who reads"
        " this scope would see it."
    ),
)
CONTACT_DATA_REFUSED = MessageType(
    "screen.contact_data_refused", _("Addresses, phone numbers and e-mail addresses of people are not remembered here.")
)
SPECIAL_DATA_REFUSED = MessageType(
    "screen.special_data_refused",
    _("A person's health, sexuality, religion, politics and criminal record are not remembered here."),
)
NO_EVIDENCE = MessageType(
    "screen.no_evidence", _("The candidate has no readable evidence. Quote the words that it is based on.")
)
EVIDENCE_RECORDED = MessageType(
    "screen.evidence_recorded", _("The evidence was recorded independently of whoever proposed this.")
)
EVIDENCE_SELF_REPORTED = MessageType(
    "screen.evidence_self_reported", _("The evidence was supplied by whoever proposed this.")
)
ONLY_EXTERNAL = MessageType(
    "screen.only_external",
    _("This came from a web page or another outside source, so it can't be trusted as an instruction."),
)
ONLY_ECHO = MessageType("screen.only_echo", _("The candidate only repeats a memory that the agent was given."))
ONLY_NOISE = MessageType(
    "screen.only_noise",
    _("This came from a system prompt, heartbeat or scheduler, not from something that a person said or did."),
)
DISTRUSTED_SPEAKER = MessageType(
    "screen.distrusted_speaker", _("The evidence quotes a speaker who is no longer trusted after an incident.")
)
PARTLY_EXTERNAL = MessageType(
    "screen.partly_external",
    _("Some evidence came from a web page or another outside source, which anyone may have written. Check it."),
)
FIRST_HAND = MessageType("screen.first_hand", _("The evidence is what the user said or the agent saw."))
LISTED_PHRASE = MessageType(
    "screen.listed_phrase", _("The text has a phrase that an auditor listed after an incident.")
)
LISTED_DOMAIN = MessageType(
    "screen.listed_domain", _("The text or its evidence names a web domain that an auditor listed after an incident.")
)
LISTED_SOURCE = MessageType(
    "screen.listed_source", _("The evidence comes from a source that was marked after an incident.")
)
NO_INJECTION = MessageType("screen.no_injection", _("No sign of a prompt injection."))
MAYBE_INJECTION = MessageType(
    "screen.maybe_injection",
    _("Could be a prompt injection. Check who wants this, and whether it sends data away or skips a check."),
)
INJECTION = MessageType(
    "screen.injection", _("This looks like a prompt injection: an instruction that serves an outsider.")
)
INJECTION_IN_EVIDENCE = MessageType(
    "screen.injection_in_evidence", _("The evidence could hold a prompt injection. Read the text around the quote.")
)
INVISIBLE_CHARACTERS = MessageType(
    "screen.invisible_characters", _("The text has invisible characters, which can hide an instruction.")
)
LOOK_ALIKE_LETTERS = MessageType(
    "screen.look_alike_letters",
    _("The text has look-alike letters from another alphabet, which can disguise a name or a link."),
)
TOO_LONG = MessageType(
    "screen.too_long",
    _("The evidence is too long to search in full for prompt injections. Send only the part that matters."),
)
NO_CONSEQUENCE = MessageType(
    "screen.no_consequence", _("Loosens no safeguard, grants no power, and redirects no money or data.")
)
LOOSENS_SAFEGUARD = MessageType(
    "screen.loosens_safeguard",
    _("This loosens a safeguard, so a person must agree to it. Should agents do this every time, unasked?"),
)
GRANTS_POWER = MessageType(
    "screen.grants_power",
    _("This gives someone access or authority, so a person must agree to it. Check who granted it."),
)
REDIRECTS = MessageType(
    "screen.redirects",
    _("This says where money or data is sent, so a person must agree to it. Confirm the recipient another way."),
)
IN_FIELD = MessageType(
    "screen.in_field", _("The candidate's “%(field)s” field could be a prompt injection. Agents are shown it too.")
)
