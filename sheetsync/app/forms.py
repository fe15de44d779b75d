"""The queries from which the console makes its forms. Only the console imports this."""

from sheetsync.jobs.entries.rows import GONE
from sheetsync.jobs.forms.fields import (
    Form,
    FormField,
    form_of,
    kinds_of_event,
    tab_names,
)
from sheetsync.jobs.forms.listing import (
    EVERY_BASHO,
    Known,
    KnownNames,
    OneRow,
    RowsIn,
    key_of,
)
from sheetsync.jobs.forms.newcomers import newcomer_entries
from sheetsync.jobs.forms.pasting import MOST_LINES, PastedRows, Tried, read_rows
from sheetsync.jobs.forms.places import Place, Placed, by_row
from sheetsync.jobs.forms.settings import AllSettings, ShownSetting

__all__ = [
    "EVERY_BASHO",
    "GONE",
    "MOST_LINES",
    "AllSettings",
    "Form",
    "FormField",
    "Known",
    "KnownNames",
    "OneRow",
    "PastedRows",
    "Place",
    "Placed",
    "RowsIn",
    "ShownSetting",
    "Tried",
    "by_row",
    "form_of",
    "key_of",
    "kinds_of_event",
    "newcomer_entries",
    "read_rows",
    "tab_names",
]
