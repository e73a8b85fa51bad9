from dataclasses import dataclass, field

from django.utils.translation import gettext, gettext_noop

# The values that are our own words, and so are translated too. Any other is a name or a quotation, and stays as it is.
OUR_WORDS = ("role", "type", "why")

# A role or a type is stored by its code, which is also its English word.
CODES = (
    gettext_noop("reader"),
    gettext_noop("proposer"),
    gettext_noop("recorder"),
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
class Sentence:
    """A message marked with `gettext_noop`, stored apart from its values so that each reader gets their language."""

    template: str
    values: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        worded = {name: gettext(value) if name in OUR_WORDS else value for name, value in self.values.items()}
        return gettext(self.template) % worded
