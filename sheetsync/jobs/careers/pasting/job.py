"""Reading a paste, and saying what became of its lines."""

from collections import Counter

from sheetsync.jobs.careers import imported_bouts
from sheetsync.jobs.careers.pasting.bout import Pasted
from sheetsync.jobs.careers.pasting.last_basho import LastBasho
from sheetsync.jobs.careers.pasting.recorder import Recorder
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.problem import Cell, ExportedMessage, TextLine
from sheetsync.league.words import basho_key, counted, some
from sheetsync.stores.text import TextFile
from sheetsync.workbook.pasted.messages import BrokenExportError
from sheetsync.workbook.pasted.reading import DOES_NOT_FIT, Kind, ReadLine, read_paste
from sheetsync.workbook.tabs import settings

_ADDRESSES = {each.unit: each for each in (TextLine, ExportedMessage)}


def take_in(
    planner: Planner, file: TextFile, basho: str, is_current: bool
) -> tuple[list[Pasted], Recorder] | None:
    """Gives every line, and what knows where each result went."""
    reading, problems = planner.reading, planner.reading.problems
    reading.rely_on(file)
    setting = reading.setup.rows.get(settings.MATCH_RECORD)
    if setting and setting.faulty:  # It has been reported, and no line would be read as meant.
        return None
    directory = imported_bouts.directory_of(reading, basho, is_current)
    try:
        read = read_paste(file.text, reading.setup.match_record, directory, reading.roster.values())
    except BrokenExportError as fault:
        problems.error(Cell(file.name), f"It is cut short or damaged ({fault}). Export it again.")
        return None
    # Several results may share a line or a message, and each needs a place of its own.
    every = [
        Pasted(each, _ADDRESSES[each.line.unit](file.name, each.line.number - 1, place))
        for place, each in enumerate(read)
    ]
    lines = [
        each
        for each in every
        if each.read.kind in (Kind.RESULT, Kind.UNREADABLE)
        and (each.read.line.number, each.read.line.text) not in file.left_out
    ]
    recorder = Recorder(planner, directory, basho, is_current)
    lines = _of_this_basho(planner, lines, recorder, basho)
    results = [each for each in lines if each.read.result]
    for each in lines:
        if each.read.kind is Kind.UNREADABLE:
            problems.warn(each.at, f"{each.quoted} is not recorded. {each.read.remark}")
    for each in results:
        recorder.add(each)
    for each in recorder.recorded:
        if each.read.remark:
            problems.warn(each.at, f"{each.read.remark} Enter that by hand: {each.quoted}")
    _warn_of_other_authors(reading, results, recorder)
    recorder.warn_of_open_playoffs()
    recorder.write()
    if not any(each.result or each.remark not in ("", DOES_NOT_FIT) for each in read):
        by_hand = (
            'No line fits the wording in the setting "Match record", which is: '
            f"{reading.setup.match_record}. Change that setting to match what the bot writes."
        )
        plainly = "No line is in a wording that sheetsync has been taught."
        problems.warn(Cell(file.name), Advice(Pointer(by_hand, plainly)))
    if lines:
        planner.note(f"{file.name} has {recorder.summary(len(lines) - len(results))}.")
    return every, recorder


def _of_this_basho(
    planner: Planner, lines: list[Pasted], recorder: Recorder, basho: str
) -> list[Pasted]:
    def named(each: Pasted) -> str:
        name = str(each.read.result.values.get("basho", basho)) if each.read.result else basho
        return "" if basho_key(name) == basho_key(basho) else name

    if others := list(dict.fromkeys(filter(None, map(named, lines)))):
        planner.reading.problems.warn(
            Cell(lines[0].at.tab),
            f"The results of {some(others, 3)} are ignored, as this sync is for {basho}.",
        )
    lines = [each for each in lines if not named(each)]
    if last := LastBasho.before(basho, planner.reading, recorder):
        if count := last.reaches_down(lines):
            planner.reading.problems.warn(
                lines[count - 1].at,
                f"Down to this line, the paste repeats what Matches has for {last.name}, so "
                f"{counted(count, 'result is', 'results are')} ignored.",
            )
            return lines[count:]
        for each in last.repeated_at_the_top(lines):
            planner.reading.problems.warn(
                each.at,
                f"{each.quoted} is recorded for {basho}, though {last.name} had the same result. "
                "If it is that old bout, take it out of the paste.",
            )
    return lines


def _warn_of_other_authors(reading: Reading, results: list[Pasted], recorder: Recorder) -> None:
    """Anyone can type a line in the bot's words."""

    def author(each: ReadLine) -> str:
        return each.line.post.author

    posts = Counter(author(each.read) for each in results)
    usual = {author(each.read) for each in results if each.read.line.post.is_bot}
    usual = usual or {name for name, count in posts.items() if 2 * count > len(results)}
    for each in recorder.recorded if usual - {""} else ():
        if author(each.read) not in ("", *usual):
            reading.problems.warn(
                each.at,
                f"{each.quoted} is recorded, though {author(each.read)} posted it and not "
                f"{min(usual - {''})}. If it is not a real result, take it out of the paste.",
            )
