"""Memory as CSV, for a spreadsheet."""

from collections.abc import Iterator
from itertools import chain

from memory.core.spreadsheets import write_csv_lines
from memory.exports.contents import Contents

COLUMNS = ("text", "type", "subject", "valid_from", "valid_until", "scope", "confidence", "provider", "authority", "id")


def write_table(contents: Contents) -> Iterator[str]:
    rows = (
        [claim.shown_text if column == "text" else getattr(claim, column) for column in COLUMNS]
        for claim in contents.claims()
    )
    return write_csv_lines(chain([COLUMNS], rows))
