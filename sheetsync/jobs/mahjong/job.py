"""`mahjong`: score a jungyo, and plan its prizes."""

import re
from dataclasses import dataclass, field, replace

from sheetsync.jobs.core.past import directory_today
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.row_edits import edit_rows
from sheetsync.jobs.mahjong.prizes import JungyoPrize, PrizeChange, Prizes
from sheetsync.jobs.mahjong.reading import Jungyo, Log, logs_in, play
from sheetsync.league.advice import Advice, NextStep, Option, Pointer
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Cell, NotFoundError, Problems
from sheetsync.league.words import basho_key, counted, did_you_mean, listed, nearest, some
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading.table import quoted
from sheetsync.workbook.tabs import mahjong as tab


@dataclass(frozen=True)
class MahjongPreview(Preview):
    job = "mahjong"
    # Left out of comparisons: a `Match` has no equality, and the other fields hold its outcome.
    jungyo: Jungyo | None = field(default=None, compare=False)
    prizes: dict[str, JungyoPrize] = field(default_factory=dict)  # By ID, once the jungyo is over.
    rewards: tuple[PrizeChange, ...] = ()  # What it adds to Events.


@dataclass(frozen=True)
class Mahjong(Request[MahjongPreview]):
    jungyo: str | None = None  # The one whose rows come last, unless given.

    def plan(self, books: Books, asked: Asked) -> MahjongPreview:
        return _score(Planner.of(books, asked), self.jungyo)


def _score(planner: Planner, jungyo: str | None) -> MahjongPreview:
    reading = planner.reading
    blank = MahjongPreview(reading.name, reading.setup.basho)
    logs, directory = logs_in(reading.sheet[tab.TAB]), directory_today(reading)
    log = _chosen(reading, logs, jungyo)
    if log is None:
        return planner.unwritten(blank)

    planner.progress("Scoring")
    played = play(log, directory)
    _look_over_the_others(reading, log, directory)
    if reading.problems.has_errors:
        return planner.unwritten(blank)
    if not played.is_over:
        planner.note(
            f"Prizes wait until every match is over. Still in play: {some(played.in_play)}. To "
            "close one, add an End row."
        )
        return planner.unwritten(replace(blank, jungyo=played))

    prizes = Prizes(reading, log, played, directory)
    if not log.prizes:
        _refuse_a_renamed_jungyo(log, logs)
    lines = list(prizes.lines())
    if reading.problems.has_errors:
        return planner.unwritten(blank)
    rewards = tuple(each for each in prizes.rewards if each.difference)
    _describe(planner, log, prizes, len(rewards))
    preview = replace(blank, jungyo=played, prizes=prizes.due, rewards=rewards)
    return edit_rows(planner, preview, lines, f"Prizes of {log.name}")


def _chosen(reading: Reading, logs: list[Log], name: str | None) -> Log | None:
    played, table = [log for log in logs if log.matches], reading.sheet[tab.TAB]
    if not played:
        advice = (
            "Begin with a Start row."
            if table.places
            else Advice("To add the Mahjong tab, run ", NextStep("init"), ".")
        )
        if not reading.problems.has_errors:
            reading.problems.warn(Cell(table.grid.name), "There is nothing to score yet. " + advice)
        return None
    if name is None:
        return max(played, key=lambda log: max(row.number for row in log.rows))
    for log in played:
        if basho_key(log.name) == basho_key(name):
            return log
    names = [log.name for log in played]
    hint = did_you_mean(name, names) or f" It has {listed(names)}."
    raise NotFoundError(f"The Mahjong tab has no jungyo called {quoted(name)}.{hint}")


def _look_over_the_others(reading: Reading, chosen: Log, directory: Directory) -> None:
    """Warn of any other jungyo that has faults or unwritten prizes, or a name like this one's."""
    aside = MasterSheet(reading.sheet.book, Problems())[tab.TAB]  # Their faults stop nothing.
    for log in (log for log in logs_in(aside) if log.matches and log.name != chosen.name):
        at = log.rows[0].at(tab.JUNGYO)
        choose = Advice(Pointer("add ", "choose "), Option("jungyo", log.name), ".")
        same_numbers = re.sub(r"\D", "", log.name) == re.sub(r"\D", "", chosen.name)
        if same_numbers and nearest(log.name, [chosen.name], cutoff=0.85):
            reading.problems.warn(
                at,
                f"{quoted(log.name)} is scored apart from {quoted(chosen.name)}. If they are one "
                "jungyo, spell them alike.",
            )
        elif not (other := play(log, directory)).is_sound:
            reading.problems.warn(at, Advice(f"{log.name} has mistakes. To list them, ", choose))
        elif other.is_over and Prizes(reading, log, other, directory).rewards:
            reading.problems.warn(
                at, Advice(f"{log.name} has prizes to write or correct. To do that, ", choose)
            )


def _refuse_a_renamed_jungyo(chosen: Log, logs: list[Log]) -> None:
    for log in (log for log in logs if log.prizes and not log.matches):
        log.prizes[0].fault(
            tab.JUNGYO,
            f"{quoted(log.name)} has Prize rows but no matches. If it is now called "
            f"{quoted(chosen.name)}, put that name in the Prize rows too, or it would be paid "
            "twice. If its matches were cleared away, delete the Prize rows.",
        )


def _describe(planner: Planner, log: Log, prizes: Prizes, events: int) -> None:
    if events:
        kind = "correcting Reward" if log.prizes else "Reward"
        planner.note(f"Adds {counted(events, kind)} to Events, for the next `ready` to pay.")
    if prizes.rewards:
        planner.note(
            f"Adds {counted(len(prizes.rewards), 'Prize row')} to Mahjong, as a record of that."
        )
    else:
        planner.note("Nothing to change: its prizes have been written.")
    if prizes.table != prizes.in_settings:
        planner.note(f"{log.name} has been paid, so it keeps its old prizes.")
    elif not log.prizes and not planner.reading.setup.rows.keys() & set(tab.PRIZE_TABLE):
        example = tab.PRIZE_TABLE[0].name
        planner.note(
            f'These are the default prizes. To choose your own, set "{example}" in Settings.'
        )
