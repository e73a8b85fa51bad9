"""The forms of the import pages."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from approvals.imports.previews import FilePreview
from approvals.imports.readers.columns import Use
from approvals.imports.readers.dates import DateOrder
from approvals.imports.survey import Column
from approvals.imports.uploads import TableOptions
from memory.models import Scope
from memory.views.forms import OpenChoiceField, PageForm, SuggestingInput, list_scope_choices

ENCODINGS = [
    ("gb18030", _("Simplified Chinese, as Excel saves it")),
    ("big5", _("Traditional Chinese")),
    ("cp1252", _("Western European, as Excel saves it")),
    ("shift_jis", _("Japanese")),
    ("utf-16", _("Excel's “Unicode text”")),
]


class UploadForm(PageForm):
    file = forms.FileField(
        label=_("File"),
        allow_empty_file=True,
        help_text=_(
            "CLAUDE.md, AGENTS.md, Cursor rules, mem0 JSON, MCP memory, Letta .af, CSV, xlsx or JSON Lines. "
            "Up to 50 MB and 100,000 candidates."
        ),
    )
    scope = OpenChoiceField(label=_("Into"))
    encoding = forms.CharField(
        label=_("Encoding"),
        required=False,
        max_length=40,
        widget=SuggestingInput(ENCODINGS),
        help_text=_("Leave it empty for UTF-8."),
    )

    def __init__(self, *args: Any, scopes: Iterable[Scope] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["scope"].widget.choices = list_scope_choices(scopes)


class ColumnsForm(PageForm):
    """One choice for each column. A column that may name people has no default."""

    no_header = forms.BooleanField(label=_("The first row is a memory, not a header"), required=False)
    date_order = forms.ChoiceField(
        label=_("Date order"), required=False, choices=[("", _("Report unclear dates")), *DateOrder.choices]
    )

    def __init__(self, *args: Any, preview: FilePreview, **kwargs: Any) -> None:
        upload = preview.upload
        super().__init__(*args, initial={"no_header": not upload.header, "date_order": upload.date_order}, **kwargs)
        self.preview = preview
        for number, column in enumerate(preview.columns.values()):
            self.fields[f"column{number}"] = forms.ChoiceField(
                label=column.name,
                required=False,
                choices=[*([("", _("Choose…"))] if column.may_name_people else []), *Use.choices],
                initial="" if column.may_name_people else column.use or Use.IGNORE,
            )

    @property
    def rows(self) -> list[tuple[Column, forms.BoundField]]:
        return [(column, self[f"column{number}"]) for number, column in enumerate(self.preview.columns.values())]

    def to_options(self) -> TableOptions:
        header = not self.cleaned_data["no_header"]
        uses = {name: self.cleaned_data[f"column{number}"] for number, name in enumerate(self.preview.columns)}
        # Only changes count as chosen, and with another header the columns have other names.
        changed = {name: use for name, use in uses.items() if use and use != _use_so_far(self.preview.columns[name])}
        columns = self.preview.upload.columns | changed if header == self.preview.upload.header else {}
        return TableOptions(columns=columns, header=header, date_order=self.cleaned_data["date_order"] or None)


def _use_so_far(column: Column) -> Use | None:
    return None if column.may_name_people else column.use or Use.IGNORE
