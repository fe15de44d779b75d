"""`/record`: the latest basho, the career, and who has beaten whom."""

from collections import Counter
from collections.abc import Iterator

from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.league.bout import Bout, day_name
from sheetsync.league.event import Prize
from sheetsync.league.result import Participation, Result, record_of
from sheetsync.league.words import counted, fold, for_discord
from sheetsync.reports.discord.message import Message
from sheetsync.reports.discord.pages import pages_of
from sheetsync.reports.tables.bouts import Rivalry, kimarite_name, rivalries

_MEETINGS_SHOWN = 10
_AS_COUNTED = "With playoffs, and without forfeits."


def record(board: Scoreboard, key: str) -> list[Message]:
    career, name = _career(board, key), for_discord(board.shikona(key))
    lines = [*_summary(board, career)]
    if bouts := _bouts(board, board.basho, key):
        lines += ["", f"__{for_discord(board.basho)}__"]
        lines += (_bout(board, each, key) for each in bouts)
    if len(career) > 1:
        first, *others = (in_one_line(board, *each) for each in reversed(career.items()))
        lines += [f"\n__Every basho__\n{first}", *others]
    return pages_of(name, lines)


def head_to_head(board: Scoreboard, key: str, other: str) -> Message:
    """It is one page, so it has only the latest of their bouts."""
    met = [
        (basho, bout)
        for basho in board.past.bouts
        for bout in _bouts(board, basho, key)
        if bout.opponent_of(key) == other
    ]
    name, opponent = (for_discord(board.shikona(each)) for each in (key, other))
    found = _rivalries(board, key, [bout for _, bout in met])
    score = f"**{found[0].wins}-{found[0].losses}**" if found else "they have not fought"
    lines = [*_summary(board, _career(board, key)), "", f"Against {opponent}: {score}"]
    for basho, bout in met[::-1][:_MEETINGS_SHOWN]:
        lines.append(_bout(board, bout, key, when=f"{for_discord(basho)}, "))
    if earlier := len(met[_MEETINGS_SHOWN:]):
        lines.append(f"And {counted(earlier, 'earlier bout')}.")
    return pages_of(f"{name} v {opponent}", ["\n".join(lines)], _AS_COUNTED)[0]


def opponents(board: Scoreboard, key: str) -> list[Message]:
    bouts = [bout for basho in board.past.bouts for bout in _bouts(board, basho, key)]
    found = _rivalries(board, key, bouts)
    lines = [f"**{each.wins}-{each.losses}** v {for_discord(each.opponent)}" for each in found]
    title = f"{for_discord(board.shikona(key))}: {counted(len(found), 'opponent')}"
    return pages_of(title, lines or ["No bouts in Matches."], _AS_COUNTED)


def in_one_line(board: Scoreboard, basho: str, result: Result) -> str:
    """`Aki 2024: M3e, 11-4, Ginosho`."""
    so_far = " so far" if basho == board.basho and not board.settled else ""
    parts = [str(result.rank), f"**{result.record}**{so_far}", *remarks(result)]
    if fold(result.shikona) != fold(board.shikona(result.id)):
        parts.append(f"as {for_discord(result.shikona)}")
    return f"{for_discord(basho)}: {', '.join(parts)}"


def remarks(result: Result) -> list[str]:
    is_full = result.participation is Participation.FULL
    return [*result.prizes, *(() if is_full else [result.participation])]


def _career(board: Scoreboard, key: str) -> dict[str, Result]:
    fields = board.every_basho.items()
    return {basho: each for basho, field in fields for each in field if each.id == key}


def _summary(board: Scoreboard, career: dict[str, Result]) -> Iterator[str]:
    if not career:
        yield "Not on a banzuke yet."
        return
    *earlier, latest = results = list(career.values())
    yield in_one_line(board, list(career)[-1], latest)
    is_open = earlier and board.basho in career and not board.settled
    before = f" ({_total(earlier)} before this one)" if is_open else ""
    yield f"Career: **{_total(results)}** in {counted(len(results), 'basho', 'basho')}{before}"
    rikishi = board.roster.get(latest.id)
    ranks = filter(None, (rikishi and rikishi.best_rank, *(each.rank for each in results)))
    yield f"Highest rank: {min(ranks, key=lambda rank: rank.order)}"
    if won := Counter(prize for each in results for prize in each.prizes):
        yield "Prizes: " + ", ".join(f"{won[each]} {each}" for each in Prize if won[each])


def _total(results: list[Result]) -> str:
    wins, losses = sum(each.wins for each in results), sum(each.losses for each in results)
    return record_of(wins, losses, sum(each.absences for each in results))


def _bouts(board: Scoreboard, basho: str, key: str) -> list[Bout]:
    theirs = (e for e in board.past.bouts.get(basho, ()) if key in (e.east.id, e.west.id))
    return sorted(theirs, key=lambda bout: (bout.is_playoff, bout.day))


def _rivalries(board: Scoreboard, key: str, bouts: list[Bout]) -> list[Rivalry]:
    return [each for each in rivalries(board, bouts) if each.id == key]


def _bout(board: Scoreboard, bout: Bout, key: str, when: str = "") -> str:
    """A white star is a win and a black one a loss, as on a hoshitori."""
    when += day_name(bout.day)
    opponent = for_discord(board.shikona(bout.opponent_of(key)))
    if not bout.is_decided:
        return f"▫️ {when}: to meet {opponent}"
    how = f" by {for_discord(kimarite_name(bout.kimarite))}" if bout.kimarite else ""
    star, verb = ("⚪", "beat") if bout.winner == key else ("⚫", "lost to")
    return f"{star} {when}: {verb} {opponent}{how}"
