"""How each line of a paste is read."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Problem
from sheetsync.stores.text import Paste
from sheetsync.workbook.pasted import wording
from sheetsync.workbook.values import cells

if TYPE_CHECKING:
    from sheetsync.workbook.pasted.reading import ReadLine


@dataclass(frozen=True)
class PastedLine:
    number: int
    unit: str
    text: str
    kind: str  # A `Kind` of the paste reader, such as result, unreadable or chatter.
    read_as: tuple[tuple[str, str], ...]  # Each blank and its value, for a result.
    remark: str
    outcome: str = ""  # What becomes of a result, such as "filled in".
    day: int | None = None  # Of the bout that it goes to.
    problems: tuple[Problem, ...] = ()

    @classmethod
    def of(cls, read: "ReadLine", directory: Directory) -> "PastedLine":
        line, day, parts = read.line, None, list[tuple[str, str]]()
        if result := read.result:
            pair = sorted(result.pair, key=lambda each: each != result.winner)
            roles = wording.WHO[:2] if result.winner else wording.WHO[2:]
            parts += zip(roles, map(directory.shikona, pair), strict=True)
            parts += ((blank, cells.text(value)) for blank, value in result.values.items())
            day = result.day
        return cls(line.number, line.unit, line.text, read.kind, tuple(parts), read.remark, day=day)


@dataclass(frozen=True)
class LinesOf(Query[tuple[PastedLine, ...]]):
    """Empty for a table, which is read by its headings, and for what cannot be read at all."""

    paste: Paste

    def answer(self, books: Books) -> tuple[PastedLine, ...]:
        from sheetsync.jobs.careers.pasting.job import take_in  # Slow to load.

        planner, file = Planner.trial(books.master()), self.paste.read(None)
        reading = planner.reading
        is_a_paste = imported_bouts.is_a_paste(reading, file)
        taken = is_a_paste and take_in(planner, file, current_basho(reading, ""), True)
        if not taken:
            return ()
        (lines, recorder), problems = taken, defaultdict(list)
        for problem in reading.problems:
            problems[reading.problems.place_of(problem)].append(problem)
        found = []
        for each in lines:
            outcome, bout = recorder.outcomes.get(each.at, ("", None))
            line = PastedLine.of(each.read, recorder.directory)
            more = tuple(problems.get(each.at, ()))
            found.append(
                replace(line, outcome=outcome, day=bout.day if bout else None, problems=more)
            )
        return tuple(found)
