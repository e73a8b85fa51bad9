"""Replaces the English sentence of each bad row with its code. Sealed batches hold proposals, and no sentences."""

from itertools import islice
from typing import Any

from django.db import migrations

CODES = {
    "A code fence or a comment opens here and never closes, so all below it is left out.": "import.never_closed",
    "Its quotation marks do not pair up, or a cell is far too long.": "import.open_quote",
    "It has more cells than the header. Put quotes around a text that holds the separator.": "import.too_many_cells",
    "It has two columns or keys of the same name, which differ.": "import.twin_columns",
    "A cell shows a formula's error, such as #N/A.": "import.formula_error",
    "It is not valid JSON, or it has the same key twice.": "import.invalid_json",
    "It is not a JSON object.": "import.not_an_object",
    "It is not a memory block with a text in “value”.": "import.not_a_block",
    "An entity needs a name and a list of observations.": "import.bad_entity",
    "A relation needs “from”, “to” and “relationType”.": "import.bad_relation",
    "It has no text.": "import.no_text",
    "Its text is a number, a date or a list, not words.": "import.text_not_words",
    "Its text is longer than 2,000 characters. Split it into separate memories.": "import.text_too_long",
    "Its type is not fact, preference, decision or commitment.": "import.unknown_type",
    "%(field)s is not a name.": "import.not_a_name",
    "Its metadata or evidence is not in the form that an export has.": "import.bad_export",
    "%(field)s: %(why)s": "import.invalid_field",
    "%(field)s is not a whole date. Write it like 2026-03-04 or 2026-03-04T09:30:00+08:00.": "import.not_a_date",
    "%(field)s is a bare number. Format the cell as a date.": "import.bare_number",
    "%(field)s: %(date)s can be read in more than one way. Name the date order, or use YYYY-MM-DD.": "import.ambiguous_date",
    "%(field)s: %(date)s is no date in this order of day and month.": "import.wrong_date_order",
    "%(field)s names its time zone by letters, which several share. Use an offset: +08:00.": "import.zone_letters",
    "valid_until must be later than valid_from.": "import.ends_before_start",
    "Its user or subject is not a printable name of up to 200 characters.": "import.bad_person",
    "It names no user. Import it into a project instead.": "import.no_user",
    "It belongs in its user's own scope, where you may not propose.": "import.not_allowed_for_user",
    "Whoever started the import may no longer propose where it belongs.": "import.no_longer_allowed",
    "Its scope was cleared after the file was uploaded.": "import.scope_cleared",
}


def to_codes(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("approvals", "ImportEntry").objects
    ids = iter(list(entries.filter(candidate=None).values_list("pk", flat=True)))
    while some := list(islice(ids, 200)):
        batch = list(entries.filter(pk__in=some).only("problem"))
        for entry in batch:
            entry.problem = {"code": CODES[entry.problem["template"]], "values": entry.problem["values"]}
        entries.bulk_update(batch, ["problem"])


class Migration(migrations.Migration):
    dependencies = [("approvals", "0003_verdict_codes")]

    operations = [migrations.RunPython(to_codes)]
