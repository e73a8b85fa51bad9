"""How a file is to be read."""

from pydantic import Field

from approvals.imports.readers.columns import Columns, Use
from approvals.imports.readers.dates import DateOrder
from approvals.imports.readers.tables import Layout
from memory.core.inputs import Input, Key, Label, Name


class TableOptions(Input):
    columns: dict[Label, Use] = Field({}, max_length=200, description="What each named column or key holds.")
    header: bool = True
    date_order: DateOrder | None = None

    @property
    def layout(self) -> Layout:
        return Layout(Columns.from_labels(self.columns), self.header)


class Upload(TableOptions):
    scope: Key
    filename: Name
    encoding: Label | None = None


def parse_columns(choices: list[str]) -> dict[str, str]:
    """From choices such as "Owner=user", as a query string and the command line give them."""
    return {label: use for label, _equals, use in (choice.rpartition("=") for choice in choices)}
