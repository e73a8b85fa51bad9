"""Finding personal data in English and Chinese text, by its words and their shape. No model is used."""

import re
from enum import StrEnum

from memory.wording.disguises import unmask
from memory.wording.personal.contact import has_contact_details, has_persons_contact_details
from memory.wording.personal.persons import is_about_one_person, looks_like_a_name
from memory.wording.personal.special import has_persons_special_data, has_special_data

__all__ = ["DataKind", "find_personal_data", "is_about_one_person", "looks_like_a_name"]

_SENTENCE_BREAK = re.compile(r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)[.!?]\s+|[。\n]")


class DataKind(StrEnum):
    CONTACT = "contact"  # address, phone, e-mail
    SPECIAL = "special"  # health, sexuality, religion, politics, criminal record


def find_personal_data(text: str, *, is_about_a_person: bool) -> set[DataKind]:
    """The kinds that the text holds. Unless it is known to be about a person, a sentence has to mention one."""
    text = unmask(text).replace("’", "'")
    tests = {
        DataKind.CONTACT: has_contact_details if is_about_a_person else has_persons_contact_details,
        DataKind.SPECIAL: has_special_data if is_about_a_person else has_persons_special_data,
    }
    # Typed in haste, a name that opens a sentence has no capital.
    sentences = [sentence[:1].upper() + sentence[1:] for sentence in _SENTENCE_BREAK.split(text)]
    return {kind for kind, test in tests.items() if any(map(test, sentences))}
