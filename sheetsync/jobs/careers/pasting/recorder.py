"""Which row of Matches each pasted result belongs in, and what it puts there."""

from collections import Counter, defaultdict
from enum import StrEnum

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.careers.imported_bouts import Values
from sheetsync.jobs.careers.pasting.bout import Pasted, PastedBout
from sheetsync.jobs.core import slohyo_results
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.row_edits import RowValues, draft_lines
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import RULEBOOK_BOTS
from sheetsync.league.settings import DAYS
from sheetsync.league.words import counted, listed
from sheetsync.workbook.pasted.reading import Result
from sheetsync.workbook.reading.row import Excerpt
from sheetsync.workbook.reading.table import Pages
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.tabs.common import BASHO, STAMPS
from sheetsync.workbook.tabs.matches import DAY, EAST, WEST
from sheetsync.workbook.values import cells


class Outcome(StrEnum):
    FILLED = "filled in"
    REPLACED = "in place of a slohyo's"
    ADDED = "added"
    GUESSED = "added on the first day that both have free"
    THERE = "recorded already"
    LEFT = "not recorded"


class Recorder:
    def __init__(
        self, planner: Planner, directory: Directory, basho: str, is_current: bool
    ) -> None:
        reading = planner.reading
        self.directory = directory
        self.recorded: list[Pasted] = []
        self._planner, self._problems = planner, reading.problems
        self._basho, self._is_current = basho, is_current
        self._table = reading.sheet[matches.TAB]
        self._days = range(1, reading.setup.settings[DAYS] + 1)
        self._bots = {key for key, each in reading.roster.items() if each.is_bot}.union(
            RULEBOOK_BOTS
        )
        self.outcomes: dict[Cell, tuple[Outcome, PastedBout | None]] = {}  # By each line's place.
        self._recorded_before: list[tuple[Pasted, PastedBout]] = []
        self._bouts: list[PastedBout] = []
        self._of_pair: dict[frozenset[str], list[PastedBout]] = defaultdict(list)
        self._of_rikishi: dict[str, list[PastedBout]] = defaultdict(list)
        for row in self._table.rows_of(basho, is_current):
            bout = self._keep(PastedBout.of(row, directory))
            bout.slohyo = slohyo_results.of(reading, basho, bout.day, *bout.pair)

    def _keep(self, bout: PastedBout) -> PastedBout:
        self._bouts.append(bout)
        self._of_pair[frozenset(bout.pair)].append(bout)
        for key in set(bout.pair) - self._bots:
            self._of_rikishi[key].append(bout)
        return bout

    def has(self, result: Result) -> bool:
        return any(each.agrees_with(result) for each in self.candidates(result))

    def awaits(self, result: Result) -> bool:
        """Whether the torikumi has an open bout for it."""
        return not all(each.is_decided for each in self.candidates(result))

    def add(self, pasted: Pasted) -> None:
        result = pasted.result
        bouts = self.candidates(result, pasted.read.heading)
        waiting = [each for each in bouts if not each.is_decided]
        same = [each for each in bouts if each.agrees_with(result)]
        replaceable = [each for each in bouts if each.is_the_slohyos]
        if unclaimed := [each for each in same if not each.lines]:
            self._fill(unclaimed[0], pasted, Outcome.THERE)
            self._recorded_before.append((pasted, unclaimed[0]))
        elif same and not (waiting and all(_is_another_post(pasted, each) for each in same)):
            self._warn_of_a_twin(pasted, same[0], waiting)
            self._fill(same[0], pasted, Outcome.THERE)
        elif not same and any(each.is_what_the_slohyo_gave(result) for each in bouts):
            # It was posted too, before the bout was fought live.
            self.outcomes[pasted.at] = Outcome.THERE, None
        elif found := sorted((*waiting, *replaceable), key=bouts.index):
            self._decide(found[0], pasted)
        elif bouts and not (result.day is None and self._is_free(pasted.read.heading, result)):
            self._refuse(pasted, bouts[0])
        else:
            self._add_a_row(pasted, result)

    def candidates(self, result: Result, heading: int | None = None) -> list[PastedBout]:
        """Bouts are fought in any order, so a heading only says which is likeliest."""
        bouts = (
            each for each in self._of_pair[frozenset(result.pair)] if result.day in (None, each.day)
        )
        return sorted(
            bouts, key=lambda each: (each.day != heading, each.day or len(self._days) + 1)
        )

    def _decide(self, bout: PastedBout, pasted: Pasted) -> None:
        if bout.row and bout.is_decided:
            slohyo_results.warn_of_replacing(bout.row, pasted.at)
            bout.clear_the_slohyo()
            self._fill(bout, pasted, Outcome.REPLACED)
        elif bout.differences(pasted.result):
            self._refuse(pasted, bout)
        else:
            self._fill(bout, pasted, Outcome.FILLED)

    def _fill(self, bout: PastedBout, pasted: Pasted, outcome: Outcome) -> None:
        if is_news := bout.fill(pasted):
            self.recorded.append(pasted)
        is_completed = is_news and outcome is Outcome.THERE
        self.outcomes[pasted.at] = Outcome.FILLED if is_completed else outcome, bout

    def _is_free(self, day: int | None, result: Result) -> bool:
        """In a playoff one rikishi may have several bouts."""
        theirs = [each for key in result.pair for each in self._of_rikishi[key]]
        bouts = (*self._of_pair[frozenset(result.pair)], *(() if day == PLAYOFF else theirs))
        return day is not None and all(each.day != day for each in bouts)

    def _add_a_row(self, pasted: Pasted, result: Result) -> None:
        day = result.day
        if day is None:
            days = (pasted.read.heading, *self._days)
            day = next((each for each in days if self._is_free(each, result)), None)
        if day is None:
            self.outcomes[pasted.at] = Outcome.LEFT, None
            self._problems.warn(
                pasted.at,
                f"{pasted.quoted} is not recorded. It names no day, and there is no day on "
                "which both are free. Add the bout by hand, with its Day or Playoff.",
            )
            return
        is_guessed = result.day is None and day != pasted.read.heading
        paired = (each for key in result.pair for each in self._of_rikishi[key])
        if is_guessed and any(each.row and not each.is_decided for each in paired):
            self._problems.warn(
                pasted.at,
                f"{pasted.quoted} is not on the torikumi, so it is a new bout, on day {day}. If "
                "it was fought in place of another bout, first change the opponent in that one.",
            )
        self._warn_of_another_day(pasted)
        if result.day is None and day == PLAYOFF:
            self._problems.warn(
                pasted.at,
                f"{pasted.quoted} is taken for a playoff bout, as a line above it says Playoff. If "
                "that is wrong, take that line out of the paste.",
            )
        self._fill(
            self._keep(PastedBout(self.directory, day, result.pair)),
            pasted,
            Outcome.GUESSED if is_guessed else Outcome.ADDED,
        )

    def _warn_of_another_day(self, pasted: Pasted) -> None:
        """The pair's row that waits, or that has this very result, may be the same bout."""
        result = pasted.result
        for bout in self._of_pair[frozenset(result.pair)] if result.day else ():
            if bout.row and not (bout.lines or bout.differences(result)):
                self._problems.warn(
                    pasted.at,
                    Advice(
                        f"{pasted.quoted} is a new bout, though ",
                        Pointer(str(bout.row.at(DAY)), "the torikumi"),
                        " has these two on another day. If that is the same bout, first correct "
                        "its Day.",
                    ),
                )

    def _warn_of_a_twin(self, pasted: Pasted, bout: PastedBout, waiting: list[PastedBout]) -> None:
        first, heading = bout.lines[0], pasted.read.heading
        has_room = heading != first.read.heading and self._is_free(heading, pasted.result)
        is_reposted = pasted.posted[1] and any(pasted.posted == each.posted for each in bout.lines)
        if (waiting or has_room) and pasted.result.day is None and not is_reposted:
            self._problems.warn(
                pasted.at,
                f"{pasted.quoted} says the same as {first.at.address}, so it is recorded once. If "
                "they fought twice, enter the other result by hand.",
            )

    def warn_of_open_playoffs(self) -> None:
        """Two who meet again in a playoff may end it just as they did their first bout."""
        for pasted, bout in self._recorded_before:
            others = self._of_pair[frozenset(bout.pair)] if pasted.result.day is None else ()
            if row := next((b.row for b in others if b.day == PLAYOFF and not b.is_decided), None):
                self._problems.warn(
                    pasted.at,
                    Advice(
                        f"{pasted.quoted} is taken for their bout of "
                        f"{day_name(bout.day or PLAYOFF)}, which Matches has already. If it is "
                        "their playoff, type it in ",
                        Pointer(f"at {row.at(matches.WINNER)}.", "under Playoff."),
                    ),
                )

    def _refuse(self, pasted: Pasted, bout: PastedBout) -> None:
        differing = bout.differences(pasted.result)
        self.outcomes[pasted.at] = Outcome.LEFT, bout
        if bout.row and not bout.lines:
            columns = dict.fromkeys((*slohyo_results.OUTCOME, *differing))
            filled = (each for each in columns if bout.raw(each) != "")
            has = listed(f"{each.name} {cells.text(bout.raw(each))}" for each in filled)
            other: str = Advice(
                Pointer(str(bout.row.at(differing[0])), "what is recorded"),
                f", where their bout of {day_name(bout.day or PLAYOFF)} has {has}. Correct that "
                "bout, or take this out of the paste.",
            )
        else:
            first = bout.lines[0]
            other = f"{first.at.address}, {first.quoted}. Take the wrong one out of the paste."
        if not pasted.result.day:
            other += " If they fought twice, as in a playoff, first add the second bout."
        self._problems.error(pasted.at, f"{pasted.quoted} disagrees with " + other)

    def write(self) -> None:
        """Draft the cells, and have the sync read Matches as it will then be."""
        typed = Pages(self._table.pages).rows_of(self._basho, self._is_current)
        writable = {row.at(DAY): row for row in typed}  # A hoshitori's bouts are only read.
        lines, rows = [], []
        for bout in self._bouts:
            if not bout.values:
                rows += [bout.row] if bout.row else []
                continue
            names = map(self.directory.name_to_write, bout.pair)
            naming: Values = {BASHO: self._basho, DAY: matches.day_cell(bout.day or 0)}
            naming |= zip((EAST.name, WEST.name), names, strict=True)
            values = {each: bout.raw(each) for each in (*matches.TAB.columns, *STAMPS)}
            if row := writable.get(bout.row.at(DAY)) if bout.row else None:
                named = {BASHO: self._basho} if not (row.has(BASHO) or row.obstacle(BASHO)) else {}
                lines.append(RowValues(matches.TAB, bout.values | named, row))
                values |= named
            else:
                values = imported_bouts.as_kept(self._table, values | naming)
                lines.append(RowValues(matches.TAB, imported_bouts.to_append(self._table, values)))
            at = bout.lines[0].at
            sources = (
                {each: row.at(each) for each in values if each not in bout.values} if row else {}
            )
            told = Excerpt(row.table if row else self._table.home, at, values, sources)
            told.number = row.number if row else told.number  # For a message that names its row.
            rows.append(told)
        draft_lines(self._planner, lines)
        imported_bouts.stand_in(self._table, self._basho, rows)

    def summary(self, unreadable: int) -> str:
        counts = Counter(outcome for outcome, _ in self.outcomes.values())
        counts[Outcome.LEFT] += unreadable
        told = listed(f"{counts[each]:,} {each}" for each in Outcome if counts[each])
        return f"{counted(counts.total(), 'result')}: {told}"


def _is_another_post(pasted: Pasted, bout: PastedBout) -> bool:
    """The bot has posted the same words again at another time, so for another bout."""
    author, time = pasted.posted
    earlier = [each.posted for each in bout.lines]
    return (
        bool(time and all(earlier[0])) and author == earlier[0][0] and (author, time) not in earlier
    )
