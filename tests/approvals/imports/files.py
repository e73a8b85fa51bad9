"""Files to import, and what comes of them."""

import io
from datetime import UTC

from openpyxl import Workbook

from approvals.imports.entries import Entry, FileContext
from approvals.imports.readers import open_source
from approvals.imports.readers.records import BadRow, FileRecord, LeftOut
from approvals.imports.survey import survey_file
from approvals.imports.uploads import TableOptions
from tests.cast import WEB


class Read:
    def __init__(self, filename, content, *, encoding="", zone=UTC, date_order="", **options):
        layout = TableOptions(**options).layout
        reading = FileContext("project:acme/web", filename, f"import:{filename}", zone, date_order, layout.columns)
        with open_source(as_file(content), filename, encoding, layout) as source:
            found = [reading.entry(each) if isinstance(each, FileRecord) else each for each in source.read()]
            self.questions = survey_file(source, layout.columns).questions if any(map(is_row, found)) else []
        self.entries = [each for each in found if isinstance(each, Entry)]
        self.proposals = [entry.proposal for entry in self.entries]
        self.users = [entry.user for entry in self.entries]
        self.texts = [proposal.text for proposal in self.proposals]
        self.problems = {each.place.number: str(each.problem) for each in found if isinstance(each, BadRow)}
        self.left_out = [each for each in found if isinstance(each, LeftOut)]


def is_row(found):
    return not isinstance(found, LeftOut)


def as_file(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def workbook(*sheets, adjust=None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    if adjust:
        adjust(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def listed(*texts):
    return "".join(f"- {text}\n" for text in texts).encode()


def send(member, content, filename="MEMORY.md", scope=WEB, **query):
    """The import as it stands once the jobs that are not held have run."""
    return member.post("/imports", as_file(content).getvalue(), scope=scope, filename=filename, **query)


def again(member, job):
    return member.get(f"/imports/{job['id']}")
