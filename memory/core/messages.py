"""Messages that are stored as a code with values, and put into words in each reader's language."""

from dataclasses import dataclass, field

from django.utils.translation import gettext, gettext_noop
from django_stubs_ext import StrOrPromise

MESSAGE_TYPES: dict[str, "MessageType"] = {}

# These values are translated too. Any other is a name or a quotation, and stays as it is.
TRANSLATED_VALUES = ("role", "type", "why")

# A role or a type is stored by its code, which is also its English word.
CODES = (
    gettext_noop("reader"),
    gettext_noop("proposer"),
    gettext_noop("recorder"),
    gettext_noop("delegate"),
    gettext_noop("designer"),
    gettext_noop("reviewer"),
    gettext_noop("auditor"),
    gettext_noop("admin"),
    gettext_noop("fact"),
    gettext_noop("preference"),
    gettext_noop("decision"),
    gettext_noop("commitment"),
)


@dataclass(frozen=True)
class Message:
    code: str
    values: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        values = {name: gettext(value) if name in TRANSLATED_VALUES else value for name, value in self.values.items()}
        return str(MESSAGE_TYPES[self.code].text) % values


@dataclass(frozen=True, eq=False)
class MessageType:
    """Declared in an app's `messages`. The text may be reworded; a released code must stay, and need no new value."""

    code: str
    text: StrOrPromise

    def __post_init__(self) -> None:
        if MESSAGE_TYPES.setdefault(self.code, self) is not self:
            raise ValueError(f"The message {self.code} is declared twice.")

    def __call__(self, **values: object) -> Message:
        return Message(self.code, {name: str(value) for name, value in values.items()})
