"""A Master Sheet that is being made, which knows where each of its values came from."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from sheetsync.league.problem import NOWHERE, Cell, Problem, Problems, column_letters
from sheetsync.league.words import squash
from sheetsync.stores.base import Snapshot
from sheetsync.workbook import master
from sheetsync.workbook.grid import Batch
from sheetsync.workbook.layouts.rows import NO_RESULT
from sheetsync.workbook.moving.matching import Values
from sheetsync.workbook.reading.row import quoted
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import perks, settings
from sheetsync.workbook.writing.patching import Patch

_UNCALCULATED = (
    "This is a formula that was saved without its result, and sheetsync cannot work it out. Open "
    "the workbook in Excel or LibreOffice, and save it."
)


class NewSheet:
    def __init__(
        self, target: Snapshot, rows: Mapping[Tab, list[Values]], problems: Problems
    ) -> None:
        self._name, self._patch = target.name, Patch(target.book)
        self._rows = {tab.name: (tab, own) for tab, own in rows.items() if tab is not settings.TAB}
        sheet = master.MasterSheet(target.book, Problems())
        draft = sheet.new_draft()
        sheet.lay_out(draft, _settings_in(rows.get(settings.TAB, ()), problems))
        for tab, own in self._rows.values():
            if tab is perks.TAB and own:
                draft.lay_out(sheet[tab]).appended.clear()
            for row in own:
                for spot in (spot for spot in row.values() if spot.value == NO_RESULT):
                    problems.error(spot.at, _UNCALCULATED)
                draft.append(sheet[tab], {column: spot.value for column, spot in row.items()})
        self.apply(draft.batch)

    def apply(self, batch: Batch) -> None:
        self._patch.apply(batch)

    @property
    def batch(self) -> Batch:
        return self._patch.batch

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot(self._name, "", self._patch.book)

    def report(self, found: Iterable[Problem], problems: Problems) -> None:
        for each in (each for each in found if NO_RESULT not in each.message):
            problems.add(each.level, self._origin(each), each.message)

    def _origin(self, problem: Problem) -> Cell:
        """For a value that the league has not got, the cell of that row's rikishi."""
        letters = problem.cell.rstrip("0123456789")
        tab, rows = self._rows.get(problem.tab, (None, []))
        number = int(problem.cell[len(letters) :] or 0) - 2
        if tab is None or not 0 <= number < len(rows):
            return NOWHERE if problem.tab in self._rows else Cell(problem.tab)
        row = rows[number]
        own = (c for at, c in enumerate(tab.columns) if column_letters(at) == letters)
        names = (c for c in tab.columns if c.name == "Shikona" or c.names_a_rikishi)
        return next(row[column].at for column in (*own, *names, *row) if column in row)


def _settings_in(rows: Iterable[Values], problems: Problems) -> dict[Column[Any], Any]:
    lines = {squash(line.name): line for line in settings.LINES if line is not settings.FORMAT}
    ours = {squash(line.name) for line in (settings.FORMAT, *settings.MOVING_IN)}
    values = {}
    for row in (row for row in rows if {settings.SETTING, settings.VALUE} <= row.keys()):
        name = row[settings.SETTING]
        if line := lines.get(squash(name.text)):
            values[line] = row[settings.VALUE].value
        elif squash(name.text) not in ours:
            problems.warn(name.at, f"{quoted(name.value)} is not a setting, so it is not read.")
    return values
