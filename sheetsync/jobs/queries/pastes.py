"""How each line of a paste is read, and what a new wording would make of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Problem
from sheetsync.stores.text import Paste
from sheetsync.workbook import cells
from sheetsync.workbook.pasted import wording
from sheetsync.workbook.tabs import settings

if TYPE_CHECKING:
    from sheetsync.workbook.pasted.reading import ReadLine

PARTS = (
    *(*wording.WHO[:2], wording.KIMARITE, "rounds", "day", wording.ANY, *wording.WHO[2:]),
    *(f"{who} {cost}" for who in wording.WHO for cost in wording.COSTS),
    *("commentators", "basho", "fought"),
)
"""What a piece of an example can be marked as, the commonest first."""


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
            line = _line(each.read, recorder.directory)
            more = tuple(problems.get(each.at, ()))
            found.append(
                replace(line, outcome=outcome, day=bout.day if bout else None, problems=more)
            )
        return tuple(found)


def _line(read: "ReadLine", directory: Directory) -> PastedLine:
    def parts() -> Iterator[tuple[str, str]]:
        if result := read.result:
            pair = sorted(result.pair, key=lambda each: each != result.winner)
            roles = wording.WHO[:2] if result.winner else wording.WHO[2:]
            yield from zip(roles, map(directory.shikona, pair), strict=True)
            yield from ((blank, cells.text(value)) for blank, value in result.values.items())

    line, day = read.line, read.result.day if read.result else None
    return PastedLine(
        line.number, line.unit, line.text, read.kind, tuple(parts()), read.remark, day=day
    )


@dataclass(frozen=True)
class Lesson:
    pieces: tuple[tuple[str, str, str], ...]  # The signs before each, its text, and its mark.
    wording: str
    fault: str  # Why the wording cannot be added.
    was: str  # The setting as its cell has it.
    setting: str  # With the wording added.
    example: PastedLine | None = None
    changed: tuple[PastedLine, ...] = ()  # The results that are read anew, or in another way.
    misread: int = 0  # How many lines were results, and would be others or none.


@dataclass(frozen=True)
class Teaching(Query[Lesson]):
    paste: Paste
    example: str
    marks: tuple[str, ...] = ()  # One of `PARTS`, or "", for each piece. Otherwise it guesses.

    def answer(self, books: Books) -> Lesson:
        from sheetsync.workbook.pasted import teaching  # Slow to load.
        from sheetsync.workbook.pasted.blanks import Blanks
        from sheetsync.workbook.pasted.reading import read_paste

        reading = Reading.of(books.master())
        directory = imported_bouts.directory_of(reading, current_basho(reading, ""), True)
        roster, row = reading.roster.values(), reading.setup.rows.get(settings.MATCH_RECORD)

        def read(text: str, setting: str) -> list[PastedLine]:
            return [_line(each, directory) for each in read_paste(text, setting, directory, roster)]

        example, marks = teaching.Example(self.example), list(self.marks)
        if len(marks) != len(example.pieces) or not {"", *PARTS}.issuperset(marks):
            marks = teaching.guess(example, Blanks(directory, roster))
        pieces = tuple(zip(example.signs, example.pieces, marks, strict=False))
        was = cells.text(row.raw(settings.VALUE)) if row else ""
        known = reading.setup.match_record
        for new in example.wordings(marks):
            setting = known if new in known.split(" OR ") else f"{known} OR {new}"
            lesson = Lesson(pieces, new, _fault_in(new), was, setting)
            if lesson.fault:
                continue
            alone, together = (_first(read(self.example, each)) for each in (new, setting))
            if not (alone and alone.read_as):
                remark = alone.remark if alone else ""
                lesson = replace(lesson, fault=f"Marked like this, it cannot be read. {remark}")
            elif together != alone:
                lesson = replace(lesson, fault="A wording that you have reads it in another way.")
            else:
                lesson = replace(lesson, example=alone)
                break
        if row and row.faulty:
            return replace(lesson, fault="Match record has a fault. Mend it in Settings first.")
        if lesson.fault:
            return lesson
        text = self.paste.read(None).text
        before, after = (
            {replace(each, remark=""): each for each in read(text, setting) if each.read_as}
            for setting in (known, lesson.setting)
        )
        changed = tuple(each for key, each in after.items() if key not in before)
        return replace(lesson, changed=changed, misread=len(before.keys() - after.keys()))


def _first(lines: list[PastedLine]) -> PastedLine | None:
    return next((each for each in lines if each.read_as or each.remark), None)


def _fault_in(new: str) -> str:
    try:
        wording.wordings(new)
    except cells.UnreadableError:
        return "Mark the winner and the loser. Or mark East and West, and who won."
    return ""
