"""What a channel has yet to hear: the difference between the workbook and what was posted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from sheetsync.banzuke.draft import Place
from sheetsync.dohyo.account import OTHER_WINS
from sheetsync.jobs.bouts.card import in_sections
from sheetsync.jobs.queries.bouts.schedule import Corner, Schedule, ScheduledBout, ScheduledDay
from sheetsync.jobs.queries.discord.channels.news import Synced
from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.league.moves import FUSENSHO, KIMARITE_NAMES
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import for_discord, in_messages
from sheetsync.reports.announcements import banzuke_lines, leader_lines, prize_lines
from sheetsync.reports.day_torikumi import corner_named, day_torikumi
from sheetsync.reports.poster import seated

_WAYS_TO_WIN = KIMARITE_NAMES | OTHER_WINS | {FUSENSHO: "forfeit"}


@dataclass(frozen=True)
class Told:
    """What a channel has been told of one basho's torikumi, results or banzuke."""

    lines: dict[str, str] = field(default_factory=dict)  # By bout or by rikishi.
    wins: dict[str, str] = field(default_factory=dict)  # A new shikona is no correction.
    sync: str = ""  # Tells the sync that it was told of from any other.
    bouts: int = 0  # How many that sync had applied.
    prizes: tuple[str, ...] | None = None  # None until the basho is settled.


Update = tuple[Told, Sequence[str]]
"""What the channel will then know, and the messages that tell it."""


def torikumi(schedule: Schedule, told: Told) -> Update:
    """A bout that came into Matches with its result was never a pairing, so has no line."""
    lines: dict[str, str] = {}
    messages: list[str] = []
    for block, of_block in groupby(_days(schedule), lambda day: day.block):
        days = list(of_block)
        was, new = _of_days(told, days), []
        for day in days:
            for key, bout in _keyed(day):
                lines[key] = was.get(key, "" if bout.is_decided else _pairing(day, bout))
                new += [lines[key]] if lines[key] and key not in was else []
        off = [line for key, line in was.items() if line and key not in lines]
        name = _titled(schedule.basho, f"block {block}" if block else "the playoff")
        if new and not any(was.values()):
            messages += whole_torikumi(schedule, days)
        elif off and not any(day.is_open for day in days) and len(off) == len(was):
            messages.append(f"**{name}: the torikumi is taken back.** Do not fight its bouts.")
        elif new or off:
            changes = [*_under("Called off", off), *_under("New", new)]
            messages += in_messages([f"**{name}: the torikumi has changed**", *changes])
    return Told(lines), messages


def with_days_told(schedule: Schedule, told: Told, days: Sequence[ScheduledDay]) -> Told:
    """After those days have been posted in full."""
    outdated = _of_days(told, days)
    others = {key: line for key, line in told.lines.items() if key not in outdated}
    return Told(others | _of_days(torikumi(schedule, told)[0], days))


def _of_days(told: Told, days: Sequence[ScheduledDay]) -> dict[str, str]:
    numbers = {str(day.number) for day in days}
    return {key: line for key, line in told.lines.items() if key.split()[0] in numbers}


def whole_torikumi(schedule: Schedule, days: Iterable[ScheduledDay]) -> tuple[str, ...]:
    return in_sections(day_torikumi(schedule.basho, day) for day in days)


def latest_block(schedule: Schedule, block: int | None) -> list[ScheduledDay]:
    """The days of that block, or else of the last one that has bouts."""
    paired = [day for day in _days(schedule) if day.bouts]
    wanted = block or (paired[-1].block if paired else None)
    return [day for day in paired if day.block == wanted]


def name_of(synced: Synced) -> str:
    prizes = [f"{each.id} {prize}" for each in synced.results for prize in each.prizes]
    return f"{synced.bouts} {synced.fingerprint} {bool(synced.results)} {prizes}"


def results(schedule: Schedule, synced: Synced, board: Scoreboard | None, told: Told) -> Update:
    """`board` gives the leaders, if it is of this basho."""
    title = _titled(synced.basho, "results")
    now = {key: (day, b) for day in _days(schedule) for key, b in _keyed(day) if b.is_decided}
    if synced.bouts < told.bouts:  # After an undo, what is new waits for the next sync.
        now = {key: each for key, each in now.items() if key in told.lines}
    lines = {key: f"{day.name}: {_outcome(bout)}" for key, (day, bout) in now.items()}
    wins = {key: _win(bout) for key, (_, bout) in now.items()}
    body: list[str] = []
    new = (each for key, each in now.items() if key not in told.lines)
    for heading, bouts in groupby(new, lambda each: each[0].name):
        body += _under(heading, [_outcome(bout) for _, bout in bouts])
    body += _under("Corrected", [lines[k] for k, e in wins.items() if told.wins.get(k, e) != e])
    body += _under("Taken back", [e for key, e in told.lines.items() if key not in lines])
    prizes = tuple(prize_lines(synced.results, _as_then)) if synced.results else None
    if prizes is None and told.prizes is not None:
        body.append("The basho is open again, and its prizes are taken back for now.")
    elif prizes != told.prizes:
        body += _under("Prizes" if told.prizes is None else "Prizes, corrected", prizes or ())
    elif body and prizes is None and board and board.basho == synced.basho:
        body += _under("The race so far", list(leader_lines(board)))
    messages = in_messages([f"**{title}**", *body]) if body else ()
    return Told(lines, wins, name_of(synced), synced.bouts, prizes), messages


def banzuke(basho: str, ranked: Sequence[Rikishi | Place], told: Told) -> Update:
    ranks = {each.id: str(each.rank) for each in ranked}
    title = _titled(basho, "banzuke")
    if not told.lines:
        lines = list(banzuke_lines(seated(ranked, {})))
        return Told(ranks), in_messages([f"**{title}**", *lines]) if lines else ()
    moved = [
        f"{for_discord(each.shikona)} is {each.rank}"
        + (f", not {told.lines[each.id]}" if each.id in told.lines else "")
        for each in ranked
        if told.lines.get(each.id) != ranks[each.id]
    ]
    changes = in_messages([f"**{title}, corrected**", *moved]) if moved else ()
    return replace(told, lines=ranks), changes


def _as_then(result: Result) -> str:
    return f"{for_discord(result.shikona)} ({result.rank}) {result.record}"


def _titled(basho: str, what: str) -> str:
    return f"{for_discord(basho)}, {what}" if basho else what.capitalize()


def _days(schedule: Schedule) -> list[ScheduledDay]:
    return [day for day in schedule.days if day.number is not None]


def _keyed(day: ScheduledDay) -> Iterator[tuple[str, ScheduledBout]]:
    """By IDs, so that a new shikona makes no new bout. One with an unknown name is not told."""
    for bout in day.bouts:
        if bout.east.id and bout.west.id:
            meeting = bout.key.rpartition("-")[2]
            yield f"{day.number} {sorted((bout.east.id, bout.west.id))} {meeting}", bout


def _pairing(day: ScheduledDay, bout: ScheduledBout) -> str:
    return f"{day.name}: {corner_named(bout.east)} v {corner_named(bout.west)}"


def _winner_first(bout: ScheduledBout) -> tuple[Corner, Corner]:
    is_west = bout.cells["Winner"] == bout.cells["West"]
    return (bout.west, bout.east) if is_west else (bout.east, bout.west)


def _win(bout: ScheduledBout) -> str:
    return f"{_winner_first(bout)[0].id} {bout.cells['Kimarite']}"


def _outcome(bout: ScheduledBout) -> str:
    winner, loser = (for_discord(each.shikona) for each in _winner_first(bout))
    if not bout.cells["Winner"]:
        return f"{winner} and {loser} both forfeit"
    code = bout.cells["Kimarite"]
    how = for_discord(_WAYS_TO_WIN.get(code, code))
    return f"**{winner}** beat {loser}" + (f" by {how}" if how else "")


def _under(heading: str, lines: Sequence[str]) -> list[str]:
    """The heading is kept with its first line, in the same message."""
    return [f"__{heading}__\n{lines[0]}", *lines[1:]] if lines else []
