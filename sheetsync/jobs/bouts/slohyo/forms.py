"""Matches each answer on the slohyo form to the bout that it is for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import takewhile

from sheetsync.dohyo.filling_in import Picks
from sheetsync.dohyo.strategies import SlohyoForm
from sheetsync.jobs.bouts.current_basho import CurrentBasho
from sheetsync.jobs.bouts.slohyo.sealed import SealedPart
from sheetsync.jobs.core.request import Books
from sheetsync.jobs.core.which_basho import known_basho
from sheetsync.league.bout import Bout, day_name
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, listed, nearest
from sheetsync.stores.base import Snapshot, StoreError
from sheetsync.stores.opening import Location
from sheetsync.workbook.answers.moves import name_in
from sheetsync.workbook.reading import form_pages
from sheetsync.workbook.reading.tab_layout import TabLayout
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import ledger, slohyo
from sheetsync.workbook.values import cells, times

_NAMES = slohyo.SHIKONA, slohyo.OPPONENT


@dataclass(frozen=True)
class HandedIn:
    """What one rikishi has handed in for one bout."""

    form: SlohyoForm = field(default_factory=SlohyoForm)
    is_faulty: bool = False
    # The row of each part that is sealed. Its moves are in `form` only if the bot has given them.
    sealed: Mapping[int, Row] = field(default_factory=dict)


def within_reach(books: Books, forms: Iterable[Location]) -> list[Snapshot]:
    """For the players' sake, who cannot mend a missing sheet. A slohyo itself refuses to run."""
    found = []
    for each in forms:
        with suppress(StoreError):
            found.append(books.other(each))
    return list(filter(None, found))


class Forms:
    def __init__(
        self, current: CurrentBasho, sources: Sequence[Snapshot], sealed: Iterable[SealedPart] = ()
    ) -> None:
        self._current, self._reading = current, current.reading
        self._sealed = {each.key: each for each in sealed}
        self._strays: list[tuple[Row, str]] = []  # Sealed for a bout that is no longer in Matches.
        self._times: dict[Row, datetime] = {}
        self._answers: dict[tuple[Bout, str], list[Row]] = defaultdict(list)
        # Bouts that a misaddressed answer may have been meant for.
        self._doubtful: set[tuple[Bout, str]] = set()
        # Answers with no Day that were taken for an earlier bout of the same pair.
        self._undated: dict[tuple[Bout, str], Row] = {}
        self.read_as: list[str] = []  # How questions and answers in ordinary words were read.
        self._elsewhere: set[TabLayout] = set()  # Forms that name another basho.
        tables = list(self._tables(sources))
        rows = self._oldest_first(tables)
        self.is_empty = not rows
        for row in rows:
            self._assign_to_bout(row)
        for table in tables:
            self._doubt_other_basho(table)
        self._doubt_undated()
        self._doubt_strays()

    def of(self, bout: Bout, rikishi_id: str) -> HandedIn:
        """The rikishi's latest answer to each part of the form, for this bout.

        If that answer is faulty, an earlier one is not used in its place.
        """
        form, is_faulty, standing = SlohyoForm(), False, self.standing(bout, rikishi_id)
        sealed = {part: row for part, row in standing.items() if slohyo.seal_in(row)}
        for row in dict.fromkeys(each for part, each in standing.items() if part not in sealed):
            parts = [part for part, each in standing.items() if each is row]
            if 1 in parts:
                form = replace(form, one=slohyo.part_one(row))
                is_faulty |= form.one is None
            if 2 in parts:
                form = replace(form, two=slohyo.part_two(row))
                is_faulty |= form.two is None
            told = [each for part in parts for each in slohyo.in_own_words(row, part)]
            if told and not is_faulty:
                who = self._current.directory.shikona(rikishi_id)
                self.read_as.append(f"{who}, {day_name(bout.day)}: {' '.join(told)}")
        for picks in filter(None, (self._opened(e, bout, rikishi_id) for e in sealed.values())):
            if picks.part == 1:
                form = replace(form, one=picks.as_part_one())
            else:
                form = replace(form, two=picks.as_part_two())
        return HandedIn(form, is_faulty or (bout, rikishi_id) in self._doubtful, sealed)

    def standing(self, bout: Bout, rikishi_id: str) -> dict[int, Row]:
        """The row of each part's latest answer, with the latest of those first."""
        found: dict[int, Row] = {}
        for row in reversed(self._answers[bout, rikishi_id]):
            for part in sorted(slohyo.parts_in(row)):
                found.setdefault(part, row)
        return found

    def latest_time(self, bout: Bout, rikishi_id: str) -> datetime | None:
        rows = self._answers[bout, rikishi_id]
        return max((self._times[row] for row in rows if row in self._times), default=None)

    def _opened(self, row: Row, bout: Bout, who: str) -> Picks | None:
        seal = slohyo.seal_in(row)
        found = seal and self._sealed.get(seal.key)
        if found and found.is_for(who, bout.opponent_of(who), self._current.directory):
            return found.picks
        return None

    def _tables(self, sources: Sequence[Snapshot]) -> Iterator[Table]:
        reading, naming = self._reading, self._reading.sheet.naming_of(slohyo.TAB)
        for other in sources:
            for table in slohyo.tables_in(other.book, other.name, reading.problems, naming):
                reading.rely_on(other, table)
                yield self._looked_over(table, other.name)
        yield self._looked_over(reading.sheet[slohyo.TAB], "")

    def _looked_over(self, table: Table, source: str) -> Table:
        basho = self._current.basho.name
        for page in table.pages:
            named = form_pages.other_basho(page, basho, source)
            if named and any(page.rows_of("")):
                self._elsewhere.add(page)
                page.problems.warn(
                    Cell(page.grid.name),
                    f"This form says that it is for {named}, so {basho} does not take its answers. "
                    f"If they are for {basho}, put that in its questions, title or file name.",
                )
                continue
            form_pages.warn_of_unread_moves(page)
            asked = page.header.questions.items()
            if told := [f"{quoted(question)} as {column.name}." for column, question in asked]:
                self.read_as.append(" ".join(told))
        return table

    def _oldest_first(self, tables: list[Table]) -> list[Row]:
        """This basho's answers, with each rikishi's in the order that they were sent.

        A row with no time was typed in by a gyoji, so it comes last and overrides the others.
        """
        reading, name = self._reading, self._current.basho.name
        rows = [row for table in tables for row in table.rows_of(name, with_unnamed=True)]
        rows = [row for row in rows if row.table not in self._elsewhere or row.has(slohyo.BASHO)]
        for row in rows:
            row.report = partial(self._warn, row)
        moments = self._times_of(rows)
        since = self._end_of_last_basho()

        def in_order(column: list[datetime]) -> list[Row]:
            when = dict.fromkeys(rows, datetime.max) | dict(zip(moments, column, strict=True))
            ours = (row for row in rows if row.has(slohyo.BASHO) or when[row] > since)
            return sorted(ours, key=lambda row: (cells.text(row.raw(slohyo.SHIKONA)), when[row]))

        located = [(moment, row.at(slohyo.TIMESTAMP)) for row, moment in moments.items()]
        ours, column = times.by_time(located, reading.setup.date_order, in_order, reading.problems)
        self._times = dict(zip(moments, column, strict=True))
        return sorted(ours, key=lambda row: self._times.get(row, datetime.max))

    def _times_of(self, rows: list[Row]) -> dict[Row, times.Moment]:
        """A form adds rows in order, so a time that cannot be read is no later than the next."""
        moments: dict[Row, times.Moment] = {}
        below: dict[TabLayout, times.Moment] = {}
        for row in reversed(rows):
            moment, fault = row.attempt(slohyo.TIMESTAMP)
            if fault:
                advice = "The answer is used, and counts as later than those above it."
                self._reading.problems.warn(row.at(slohyo.TIMESTAMP), f"{fault} {advice}")
                moment = below.get(row.table)
            if moment:
                moments[row] = below[row.table] = moment
        return dict(reversed(moments.items()))

    def _end_of_last_basho(self) -> datetime:
        """The time of the last run before this basho's first.

        An answer with no Basho that is older than this belongs to an earlier basho.
        """
        key = basho_key(self._current.basho.name)
        runs = self._reading.sheet[ledger.RUNS]
        earlier = takewhile(lambda row: basho_key(cells.text(row.raw(ledger.BASHO))) != key, runs)
        for row in list(earlier)[-1:]:
            with suppress(cells.UnreadableError):
                return min(times.moment(row.raw(ledger.TIME)).values())
        return datetime.min

    def _warn(self, row: Row, at: Cell, message: str) -> None:
        sender = self._exact_id(row, slohyo.SHIKONA)
        who = self._current.directory.shikona(sender) if sender else "the player"
        self._reading.problems.warn(at, f"{message} Correct it, or have {who} answer again.")

    def _assign_to_bout(self, row: Row) -> None:
        row.faulty = False
        who, opponent = (self._exact_id_or_warn(row, each) for each in _NAMES)
        day, theirs = row[slohyo.DAY], self._bouts_of(who, opponent)
        fitting = [bout for bout in theirs if day in (None, bout.day)]
        if who and opponent and not fitting and slohyo.seal_in(row):
            # The player chose the bout from a list, so it is the torikumi that has changed.
            fitting = theirs
            if not fitting:
                self._strays.append((row, who))
                return
        if who and fitting and not row.faulty:
            # An answer with no Day is for the pair's first bout. Playoff bouts share a day, so
            # among those an undecided one is preferred.
            first = [bout for bout in fitting if bout.day == fitting[0].day]
            self._answers[min(first, key=lambda bout: bout.is_decided), who].append(row)
            self._undated |= {(bout, who): row for bout in fitting[len(first) :]}
            return
        if who and opponent and not row.faulty:
            meet = listed(day_name(bout.day) for bout in theirs)
            names = listed(map(self._current.directory.shikona, (who, opponent)))
            fault = f"{names} meet on {meet}." if meet else f"Matches has no bout of {names}."
            row.fault(slohyo.DAY if meet else slohyo.OPPONENT, fault)
        self._doubt(row, day)

    def _exact_id(self, row: Row, column: Column[str]) -> str | None:
        """The ID of the rikishi whom this cell names, or None unless there is exactly one."""
        find, typed = self._current.directory.find, cells.text(row.raw(column))
        found = find(typed) or find(name_in(typed))
        return found[0] if len(found) == 1 else None

    def _exact_id_or_warn(self, row: Row, column: Column[str]) -> str | None:
        return self._exact_id(row, column) or row.rikishi(column, self._current.directory)

    def _nearest_id(self, row: Row, column: Column[str]) -> str | None:
        """The ID of the rikishi whom this cell names or, failing that, whose name is closest."""
        if meant := self._exact_id(row, column):
            return meant
        directory, typed = self._current.directory, cells.text(row.raw(column))
        name = nearest(typed, directory.near(typed).names)
        return directory.find(name)[0] if name else None

    def _bouts_of(self, who: str | None, opponent: str | None) -> list[Bout]:
        """The bouts between these two rikishi, the earliest first."""
        own = self._current.basho.bouts_of(who or "")
        theirs = (bout for bout in own if {bout.east.id, bout.west.id} == {who, opponent})
        return sorted(theirs, key=lambda bout: (bout.is_playoff, bout.day))

    def _lacks(self, bout: Bout, who: str) -> bool:
        return not (bout.is_decided or self._answers[bout, who])

    def _doubt(self, row: Row, day: int | None) -> None:
        """Marks each bout that a misaddressed answer may be for."""
        who, opponent = (self._nearest_id(row, each) for each in _NAMES)
        known = self._current.basho.bouts_of(who or opponent or "")
        for bout in self._bouts_of(who, opponent) or [b for b in known if day in (None, b.day)]:
            self._doubtful.add((bout, who or bout.opponent_of(opponent or "")))

    def _doubt_undated(self) -> None:
        for (bout, who), row in self._undated.items():
            if self._lacks(bout, who):
                meet = listed(day_name(b.day) for b in self._bouts_of(who, bout.opponent_of(who)))
                self._warn(row, row.at(slohyo.DAY), f"Day is empty, but these two meet on {meet}.")
                self._doubtful.add((bout, who))

    def _doubt_strays(self) -> None:
        """Whoever has a new opponent on that day is not forfeited for having answered early."""
        name = self._current.directory.shikona
        for row, who in self._strays:
            for bout in self._current.basho.bouts_of(who):
                if bout.day == row[slohyo.DAY] and self._lacks(bout, who):
                    self._doubtful.add((bout, who))
                    self._reading.problems.warn(
                        row.at(slohyo.OPPONENT),
                        f"{name(who)} sealed this form, and has since been paired with "
                        f"{name(bout.opponent_of(who))} instead. Have them send another with "
                        "/slohyo, or clear this row.",
                    )

    def _doubt_other_basho(self, table: Table) -> None:
        """Warn of answers for an open bout whose Basho is unknown, and so is probably mistyped."""
        basho = self._current.basho.name
        known = known_basho(self._reading, basho)
        for name in (each for each in table.basho_names if basho_key(each) not in known):
            for row in table.rows_of(name):
                who = self._exact_id(row, slohyo.SHIKONA)
                bouts = self._bouts_of(who, who and self._nearest_id(row, slohyo.OPPONENT))
                if who and (lacking := [bout for bout in bouts if self._lacks(bout, who)]):
                    fault = f"Basho is {quoted(name)}, but the current one is {basho}."
                    self._warn(row, row.at(slohyo.BASHO), fault)
                    self._doubtful.update((bout, who) for bout in lacking)
