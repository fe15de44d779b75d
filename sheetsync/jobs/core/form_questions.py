"""What the questions mean on a sign-up form that has neither our headings nor a mapping."""

from sheetsync.league.problem import NOWHERE, Problems
from sheetsync.league.words import listed
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.reading.header import Meaning, Naming, key_of
from sheetsync.workbook.reading.row import quoted
from sheetsync.workbook.study.columns import GuessedTab
from sheetsync.workbook.tabs import sign_up


def guessed(form: Snapshot, mapped: Naming | None) -> Naming | None:
    """As `adopt` would propose it, or None if no guess is needed or none can be made."""
    is_adopted = mapped and any(each.at != NOWHERE for each in mapped.meanings.values())
    sign_up.table_in(form.book, form.name, faults := Problems(), mapped)
    if is_adopted or not faults.has_errors:
        return None
    tabs = (GuessedTab(grid, sign_up.TAB) for grid in form.book.values())
    likely = [each for each in tabs if not each.lacking]
    if len(likely) != 1:
        return None
    found = [each for each in likely[0].guesses.values() if each.column]
    return Naming({key_of(each.heading): Meaning(each.heading, each.column) for each in found})


def notes_on(naming: Naming) -> list[str]:
    told = [
        f"{quoted(each.heading)} as {each.column.name}"
        for key, each in naming.meanings.items()
        if each.column and key not in each.column.keys
    ]
    return [f"Reads the form's {listed(told)}."] if told else []
