"""Where a memory stood in the Markdown file that it was imported from."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from memory.wording.words import has_han

METADATA_KEY = "outline"


class Outline(BaseModel):
    """Kept in the memory's metadata, so it is masked, carried to new versions and erased along with the text."""

    file: Annotated[str, StringConstraints(max_length=200)]
    line: int
    under: list[str] = Field([], max_length=50, description="The headings and lead-ins above it, with their marks.")
    mark: Annotated[str, StringConstraints(pattern=r"^([-*+>]|\d{1,9}[.)])?$")] = ""
    columns: list[str] = Field([], max_length=100, description="For a row of a table, the table's header.")

    @classmethod
    def from_metadata(cls, metadata: Mapping[str, Any]) -> "Outline | None":
        try:
            return cls.model_validate(metadata.get(METADATA_KEY))
        except ValidationError:
            return None

    def to_metadata(self) -> dict[str, Any]:
        return {METADATA_KEY: self.model_dump(exclude_defaults=True)}


def join_cells(columns: Sequence[str], cells: Sequence[str]) -> str:
    """A row as one text, such as "Command: `make test`; Purpose: Runs the tests"."""
    colon, separator = _choose_punctuation(columns)
    pairs = zip(columns, cells, strict=True)
    return separator.join(f"{column}{colon}{cell}" if column else cell for column, cell in pairs if cell)


def split_cells(columns: Sequence[str], text: str) -> list[str] | None:
    """The inverse of `join_cells`, or None if the text is no such row."""
    colon, separator = _choose_punctuation(columns)
    rest, cells = separator + text, []
    for column in reversed(columns):
        opening = f"{separator}{column}{colon}" if column else separator
        before, found, cell = rest.rpartition(opening) if column else rest.partition(opening)
        rest = before if found else rest
        cells.append(cell if found else "")
    cells.reverse()
    return cells if join_cells(columns, cells) == text else None


def _choose_punctuation(columns: Sequence[str]) -> tuple[str, str]:
    return ("：", "；") if has_han("".join(columns)) else (": ", "; ")
