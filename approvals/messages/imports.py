"""Why a row of a file is not imported. A message names the cause and repeats none of the row."""

from django.utils.translation import gettext_lazy as _

from memory.core.messages import MessageType

# Reading the file
NEVER_CLOSED = MessageType(
    "import.never_closed", _("A code fence or a comment opens here and never closes, so all below it is left out.")
)
OPEN_QUOTE = MessageType(
    "import.open_quote", _("The quotation marks in this row do not pair up, or a cell is far too long.")
)
TOO_MANY_CELLS = MessageType(
    "import.too_many_cells",
    _("This row has more cells than the header. Put quotation marks around a text that holds the separator."),
)
TWIN_COLUMNS = MessageType("import.twin_columns", _("Two columns or keys have the same name or use, and they differ."))
HIDDEN_ROW = MessageType(
    "import.hidden_row", _("This row is hidden or filtered out. Show it in the sheet to import it.")
)
FORMULA_ERROR = MessageType("import.formula_error", _("A cell shows a formula's error, such as #N/A."))
INVALID_JSON = MessageType("import.invalid_json", _("This line is not valid JSON, or has the same key twice."))
NOT_AN_OBJECT = MessageType("import.not_an_object", _("This is not a JSON object or a text."))
NOT_A_BLOCK = MessageType("import.not_a_block", _("This is not a memory block with a text in “value”."))
BAD_ENTITY = MessageType("import.bad_entity", _("An entity needs a name and a list of observations."))
BAD_RELATION = MessageType("import.bad_relation", _("A relation needs “from”, “to” and “relationType”."))

# Its fields
NO_TEXT = MessageType("import.no_text", _("This row has no text."))
TEXT_NOT_WORDS = MessageType("import.text_not_words", _("The text is a number, a date or a list, not words."))
TEXT_TOO_LONG = MessageType(
    "import.text_too_long", _("The text is longer than 2,000 characters. Split it into separate memories.")
)
UNKNOWN_TYPE = MessageType("import.unknown_type", _("The type is not fact, preference, decision or commitment."))
NOT_A_NAME = MessageType("import.not_a_name", _("%(field)s is not a name."))
BAD_EXPORT = MessageType("import.bad_export", _("The metadata or evidence is not in the form that an export has."))
INVALID_FIELD = MessageType("import.invalid_field", _("%(field)s cannot be used. %(why)s"))
NOT_A_DATE = MessageType(
    "import.not_a_date", _("%(field)s is not a whole date. Write it like 2026-03-04 or 2026-03-04T09:30:00+08:00.")
)
BARE_NUMBER = MessageType("import.bare_number", _("%(field)s is a bare number. Format the cell as a date."))
AMBIGUOUS_DATE = MessageType(
    "import.ambiguous_date",
    _("%(field)s: %(date)s can be read in more than one way. Name the date order, or use YYYY-MM-DD."),
)
WRONG_DATE_ORDER = MessageType(
    "import.wrong_date_order", _("%(field)s: %(date)s is no date in this order of day and month.")
)
ZONE_LETTERS = MessageType(
    "import.zone_letters", _("%(field)s names its time zone by letters, which several share. Use an offset: +08:00.")
)
ENDS_BEFORE_START = MessageType("import.ends_before_start", _("valid_until must be later than valid_from."))

# Where it would go
BAD_PERSON = MessageType("import.bad_person", _("The user or subject is not a printable name of up to 200 characters."))
NO_USER = MessageType("import.no_user", _("This row names no user. Import it into a project instead."))
UNNAMED_PERSON = MessageType(
    "import.unnamed_person",
    _("This is about the agent's user, whom the file does not identify. Import the file into that person's scope."),
)
NOT_ALLOWED_FOR_USER = MessageType(
    "import.not_allowed_for_user", _("This belongs in its user's own scope, where you may not propose.")
)
NO_LONGER_ALLOWED = MessageType(
    "import.no_longer_allowed", _("Whoever started the import may no longer propose where this belongs.")
)
SCOPE_CLEARED = MessageType("import.scope_cleared", _("The scope was cleared after the file was uploaded."))
