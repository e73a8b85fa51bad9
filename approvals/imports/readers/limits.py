from django.utils.translation import gettext as _

from memory.core.errors import TooLargeError

MAX_BYTES = 50 * 1024 * 1024
MAX_ENTRIES = 100_000
LONGEST_TEXT = 2000
# Empty lines are no entries, yet each takes time to read.
MAX_LINES = 2_000_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLargeError(_("The file is larger than 50 MB (for a workbook, once unpacked). Split it."))


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise TooLargeError(_("The file has more than 100,000 candidates. Split it."))


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise TooLargeError(_("The file has more than 2,000,000 lines or rows. Split it."))
