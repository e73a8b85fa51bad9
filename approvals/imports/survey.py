"""A first pass over a file. It checks no entry, so a file that is damaged or too long is refused early and whole."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from approvals.imports.readers import Source
from approvals.imports.readers.columns import FIXED, Columns, Use, map_cells
from approvals.imports.readers.limits import check_entries
from approvals.imports.readers.records import FileRecord, LeftOut
from memory.core.errors import InvalidError
from memory.wording.secrets import MASK, find_secrets

MOST_COLUMNS = 100
LONGEST_LABEL = 200
LONGEST_EXAMPLE = 80
MOST_IGNORED_FIELDS = 20
LONGEST_FIELD_NAME = 30


@dataclass
class Column:
    name: str
    use: Use | None
    example: str = ""
    may_name_people: bool = False


@dataclass
class Survey:
    size: int = 0
    has_text: bool = False
    left_out: Counter[str] = field(default_factory=Counter)
    columns: dict[str, Column] = field(default_factory=dict)

    @property
    def questions(self) -> list[str]:
        """What must be answered before anything is imported."""
        questions = [] if self.has_text or not self.columns else [_("Which column holds the memory's text?")]
        about_people = _("The column “%(name)s” may name people. Does it say whose memory each row is?")
        return questions + [
            about_people % {"name": each.name} for each in self.columns.values() if each.may_name_people
        ]

    @property
    def ignored_fields(self) -> list[str]:
        """They are stored as they are, so only those that are short enough to be headers."""
        unread = (name for name, column in self.columns.items() if column.use in (None, Use.IGNORE))
        plain = (name for name in unread if len(name) <= LONGEST_FIELD_NAME and name.isprintable())
        return sorted(plain)[:MOST_IGNORED_FIELDS]

    def require_answers(self) -> None:
        if self.questions:
            how = _("Answer as in “%(name)s=%(use)s” or “%(name)s=ignore”. The columns are: %(names)s.")
            asked = next((each for each in self.columns.values() if each.may_name_people and self.has_text), None)
            names = [column.name for column in self.columns.values()]
            wordiest = max(self.columns.values(), key=lambda column: len(column.example))
            values = {"name": (asked or wordiest).name, "use": Use.USER if asked else Use.TEXT}
            raise InvalidError("column", " ".join([*self.questions, how % (values | {"names": ", ".join(names)})]))


def survey_file(source: Source, columns: Columns) -> Survey:
    survey = Survey()
    named: set[str] = set()
    for found in source.read():
        if isinstance(found, LeftOut):
            survey.left_out[found] += 1
            continue
        survey.size += 1
        check_entries(survey.size)
        if isinstance(found, FileRecord):
            named.update(columns.chosen.keys() & {*found.labels, *map_cells(found)})
            _note_columns(survey, found, columns)
    if not (survey.size or survey.left_out):
        raise InvalidError("file", _("The file holds nothing to import."))
    # A misspelt "Owner=user" would put people's memories in a shared scope.
    if missing := sorted(columns.chosen.keys() - named):
        raise InvalidError("column", _("The file has no column “%(name)s”.") % {"name": missing[0]})
    return survey


def _note_columns(survey: Survey, record: FileRecord, columns: Columns) -> None:
    if not record.labels:
        survey.has_text = True
        return
    cells = map_cells(record)
    uses = columns.uses([*record.labels, *cells])
    unexplained = set(columns.unexplained_people(record))
    survey.has_text |= Use.TEXT in uses.values()
    for name, value in cells.items():
        # What is in a dictionary that we read is listed only where it matters.
        is_listed = name not in FIXED and not isinstance(value, dict) and not name.startswith("metadata.")
        has_room = len(survey.columns) < MOST_COLUMNS and len(name) <= LONGEST_LABEL
        if name not in survey.columns and ((is_listed and has_room) or name in uses or name in unexplained):
            label = record.labels.get(name, name)[:LONGEST_LABEL]
            survey.columns[name] = Column(
                _mask_cell(label), uses.get(name), _mask_cell(str(value), name)[:LONGEST_EXAMPLE]
            )
        if name in unexplained:
            survey.columns[name].may_name_people = True


def _mask_cell(text: str, column: str = "") -> str:
    """In a column called "password", only the header says that a value is a secret."""
    return MASK if find_secrets(text[:2000]) or find_secrets(f'{column} = "{text[:200]}"') else text
