"""What a wording that is taught by one example would make of a paste."""

from dataclasses import dataclass, replace

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.core.which_basho import current_basho
from sheetsync.jobs.queries.bouts.pastes import PastedLine
from sheetsync.stores.text import Paste
from sheetsync.workbook.pasted import wording
from sheetsync.workbook.tabs import settings
from sheetsync.workbook.values import cells

PARTS = (
    *(*wording.WHO[:2], wording.KIMARITE, "rounds", "day", wording.ANY, *wording.WHO[2:]),
    *(f"{who} {cost}" for who in wording.WHO for cost in wording.COSTS),
    *("commentators", "basho", "fought"),
)
"""What a piece of an example can be marked as, the commonest first."""


@dataclass(frozen=True)
class Lesson:
    text: str  # Of the example.
    pieces: tuple[tuple[str, str, str], ...]  # The signs before each, its text, and its mark.
    last_signs: str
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
    line: int = 0  # With no example, it is the result that this one of `LinesOf` is part of.

    def answer(self, books: Books) -> Lesson:
        from sheetsync.workbook.pasted import guessing, teaching  # Slow to load.
        from sheetsync.workbook.pasted.blanks import Blanks
        from sheetsync.workbook.pasted.reading import read_paste

        reading = Reading.of(books.master())
        directory = imported_bouts.directory_of(reading, current_basho(reading, ""), True)
        roster, row = reading.roster.values(), reading.setup.rows.get(settings.MATCH_RECORD)

        def read(text: str, setting: str) -> list[PastedLine]:
            lines = read_paste(text, setting, directory, roster)
            return [PastedLine.of(each, directory) for each in lines]

        text, known = self.paste.read(None).text, reading.setup.match_record
        blanks, taught = Blanks(directory, roster), self.example
        if not (taught or (row and row.faulty)):
            lines = read_paste(text, known, directory, roster)
            taught = guessing.example_at(lines, self.line, blanks)
        example, marks = teaching.Example(taught), list(self.marks)
        if len(marks) != len(example.pieces) or not {"", *PARTS}.issuperset(marks):
            marks = guessing.guess(example, blanks)
        pieces = tuple(zip(example.signs, example.pieces, marks, strict=False))
        was = cells.text(row.raw(settings.VALUE)) if row else ""
        for new in example.wordings(marks):
            setting = known if new in known.split(" OR ") else f"{known} OR {new}"
            lesson = Lesson(taught, pieces, example.signs[-1], new, _fault_in(new), was, setting)
            if lesson.fault:
                continue
            alone, together = (_first(read(taught, each)) for each in (new, setting))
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
