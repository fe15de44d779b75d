"""Telling an accident to one basho's rows from a correction, and putting the rows back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.row_changes import (
    Changed,
    RowChanges,
    Seen,
    Texts,
    clear,
    copied_columns,
    is_sorted,
    text_of,
    texts_of,
)
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell
from sheetsync.league.words import counted, fold, listed, some
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.reading.table import Table
from sheetsync.workbook.schema import Column
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

_TRUSTS = "Repair trusts the record of the last run"


@dataclass
class BashoCopy:
    """One tab's rows of one basho, as a run left them and as they are."""

    table: Table
    basho: str
    copy: Sequence[Texts]
    rows: Sequence[Row]
    keys: Sequence[Column[Any]]  # The columns that tell which row is which.
    directory: Directory
    weigh: Callable[[int], Weight] = Weight.of

    @cached_property
    def columns(self) -> list[Column[Any]]:
        return copied_columns(self.table.tab)

    @cached_property
    def changes(self) -> RowChanges:
        now = [Seen(texts_of(row, self.columns), row) for row in self.rows]
        return RowChanges(self.copy, now, self._key_of)

    def _key_of(self, texts: Texts) -> tuple[object, ...]:
        """A name counts as its ID, whichever side it is on, and under any shikona."""
        typed = [(column, texts[self.columns.index(column)]) for column in self.keys]
        names = sorted(self._who(each) for column, each in typed if column.names_a_rikishi)
        return (*names, *(fold(each) for column, each in typed if not column.names_a_rikishi))

    def _who(self, name: str) -> str:
        return " ".join(self.directory.find_all(name)) or fold(name)

    def moved(
        self, elsewhere: Callable[[], Iterable[Row]], weight: Weight | None
    ) -> Finding | None:
        """Rows that are gone from this basho, and stand under another or under none."""
        missing = [*self.changes.gone, *(each.was for each in self.changes.changed)]
        if not missing:
            return None
        others = [Seen(texts_of(row, self.columns), row) for row in elsewhere()]
        rows = [seen.row for seen in RowChanges(missing, others, self._key_of).same]
        if not rows:
            return None
        column = self.table.tab.basho_column
        names = dict.fromkeys(cells.text(row.raw(column)) or "no basho" for row in rows)

        def draft_it(draft: Draft) -> None:
            for row in rows:
                draft.set(row, column, self.basho)

        found = self._finding(
            weight or self.weigh(len(rows)),
            rows[0].at(column),
            f"{self._count(rows)} now under {some(list(names), 3)}, and would count a second "
            "time. To rename a basho, first take back its runs.",
            f"puts {self.basho} in their Basho again",
            draft_it,
        )
        return replace(found, may_be_meant=len(rows) < len(self.copy))

    def shuffled(self) -> Finding | None:
        found = self.changes.shuffled or self._mixed_with_other_basho()
        what = "only changed places. It looks as if a sort moved only some columns."
        return self._changed(found, self.weigh(len(found)), f"cells that have {what}")

    def swapped(self) -> Finding | None:
        """Two columns that hold each other's values in every row."""
        changed = self.changes.changed
        differing = {at for was, now, _ in changed for at in range(len(was)) if was[at] != now[at]}
        if len(differing) != 2 or len(changed) < FEWEST_FOR_AN_ACCIDENT:
            return None
        one, other = sorted(differing)
        pairs = [*(each[:2] for each in changed), *((s.texts, s.texts) for s in self.changes.same)]
        if any((was[one], was[other]) != (now[other], now[one]) for was, now in pairs):
            return None
        names = f"{self.columns[one].name} and {self.columns[other].name}"
        what = f"{names} the wrong way round, as if those headings were swapped."
        return self._changed(changed, self.weigh(len(changed)), what)

    def _mixed_with_other_basho(self) -> list[Changed]:
        """Many rows have changed, and a column that was in no order is now sorted throughout."""
        changes = self.changes
        if len(changes.gone) + len(changes.changed) < max(2, len(self.copy) / 5):
            return []
        places, grid = self.table.home.places, self.table.grid

        def is_newly_sorted(at: int, column: Column[Any]) -> bool:
            now = list(map(text_of, grid.column(places[column])[self.table.home.header_row + 1 :]))
            return (
                len(set(now)) > 1
                and is_sorted(now)
                and not is_sorted([texts[at] for texts in self.copy])
            )

        ours = ((at, column) for at, column in enumerate(self.columns) if column in places)
        return changes.as_if_shuffled() if any(is_newly_sorted(*each) for each in ours) else []

    def gone(self, result: str) -> Finding | None:
        lost = self.changes.gone

        def draft_it(draft: Draft) -> None:
            for texts in lost:
                values = dict(zip(self.columns, map(_value, self.columns, texts), strict=True))
                draft.append(self.table, {self.table.tab.basho_column: self.basho, **values})

        if not lost:
            return None
        which = f"{', such as' if lost[1:] else ':'} {self._told(lost[0])}"
        what = f"{self._count(lost)} gone{which}. {result}"
        at = Cell(self.table.grid.name)
        does = "puts them back" if lost[1:] else "puts it back"
        return self._finding(self.weigh(len(lost)), at, what, does, draft_it)

    def emptied(self, column: Column[Any], is_whole: bool, result: str = "") -> Finding | None:
        """With `is_whole`, only if no row has anything left in that column."""
        at = self.columns.index(column)
        found = [each for each in self.changes.changed if each.was[at] and not each.now[at]]
        if is_whole and (not found[1:] or any(row.has(column) for row in self.rows)):
            return None
        return self._changed(found, self.weigh(len(found)), f"lost their {column.name}.{result}")

    def taken_back(self, earlier: Sequence[Texts]) -> Finding | None:
        found = [each for each in self.changes.changed if each.now in earlier]
        return self._changed(found, Weight.DOUBT, "gone back to how an earlier run found them.")

    def swept(self) -> Finding | None:
        named = {at for at, column in enumerate(self.columns) if column.names_a_rikishi}
        found = [
            each
            for each in self.changes.changed
            if any(
                was and (self._who(was) != self._who(now) if at in named else was != now)
                for at, (was, now) in enumerate(zip(each.was, each.now, strict=True))
            )
        ]
        if len(found) < FEWEST_FOR_AN_ACCIDENT:
            return None
        columns = [
            str(column.name)
            for at, column in enumerate(self.columns)
            if any(each.was[at] != each.now[at] for each in found)
        ]
        # Where a column has slipped, its values also stand in cells that were empty.
        rest = [at for at, column in enumerate(self.columns) if column.name not in columns]
        found = [e for e in self.changes.changed if all(e.was[at] == e.now[at] for at in rest)]
        what = f"been changed since they were last read, in {some(columns, 3)}."
        return self._changed(found, Weight.DOUBT, what)

    def doubled(self) -> Finding | None:
        rows = [seen.row for seen in self.changes.doubled]

        def draft_it(draft: Draft) -> None:
            for row in rows:
                clear(draft, row)

        if not rows:
            return None
        what = f"{self._count(rows)} there twice, such as {self._told(self.changes.doubled[0][0])}."
        at = rows[0].at(self.keys[0])
        return self._finding(self.weigh(len(rows)), at, what, "clears the second of each", draft_it)

    def reordered(self) -> Finding | None:
        """For a tab whose rows apply from the top down. Only each rikishi's own order matters."""
        same = self.changes.same
        if [seen.texts for seen in same] == list(self.copy):
            return None
        places = {texts: place for place, texts in enumerate(self.copy)}
        turns: dict[str, list[int]] = defaultdict(list)
        for seen in same:
            typed = zip(self.columns, seen.texts, strict=True)
            for name in {
                each
                for column, each in typed
                if column in self.keys[-2:] and column.names_a_rikishi
            }:
                turns[name].append(places[seen.texts])
        names = [name for name, each in turns.items() if each != sorted(each)]

        def draft_it(draft: Draft) -> None:
            grid, wanted = self.table.grid, sorted(same, key=lambda seen: places[seen.texts])
            for target, source in zip(same, wanted, strict=True):
                for at in range(grid.width):
                    if (target.row.number, at) not in grid.formulas:
                        draft.put(grid, (target.row.number, at), grid.value(source.row.number, at))

        if not names or any(seen.row.table is not self.table.home for seen in same):
            return None
        what = (
            f"The rows of {self.basho} have been sorted. They apply from the top down, so the "
            f"numbers of {some(sorted(names), 3)} may change."
        )
        at = Cell(self.table.grid.name)
        return self._finding(Weight.DOUBT, at, what, "puts them back in order", draft_it)

    def _changed(self, found: Sequence[Changed], weight: Weight, what: str) -> Finding | None:
        def draft_it(draft: Draft) -> None:
            for was, now, row in found:
                for column, old, new in zip(self.columns, was, now, strict=True):
                    if old != new:
                        draft.set(row, column, _value(column, old))

        if not found:
            return None
        was, now, row = found[0]
        column = next(c for c, a, b in zip(self.columns, was, now, strict=True) if a != b)
        rows = f"{counted(len(found), 'row')} of {self.basho} {'have' if found[1:] else 'has'}"
        what = what if found[1:] else what.replace("their", "its").replace("them", "it")
        return self._finding(weight, row.at(column), f"{rows} {what}", "puts them back", draft_it)

    def _finding(
        self, weight: Weight, at: Cell, what: str, does: str, draft: Callable[[Draft], None]
    ) -> Finding:
        told = f"{_TRUSTS}, not {self.table.grid.name}, and {does}."
        mend = Mend(told, draft, is_a_first_step=True)  # Rows may still have to be put in order.
        return Finding(weight, at, what, mend, basho=self.basho)

    def _count(self, rows: Sequence[object]) -> str:
        return f"{counted(len(rows), 'row')} of {self.basho} {'are' if rows[1:] else 'is'}"

    def _told(self, texts: Texts) -> str:
        typed = ((column, texts[self.columns.index(column)]) for column in self.keys)
        return f"the one with {listed(f'{column.name} {each}' for column, each in typed if each)}"


def _value(column: Column[Any], text: str) -> Value:
    return text if column.is_text else cells.as_shown(text)


def first_of(kinds: Iterable[Callable[[], Finding | None]]) -> Iterator[Finding]:
    """The findings up to the first grave one, since one accident shows in several ways."""
    for found in filter(None, (kind() for kind in kinds)):
        yield found
        if found.weight is Weight.GRAVE:
            return
