"""From the stars of one day to its bouts, checking each side against the other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from sheetsync.league.advice import Advice
from sheetsync.league.moves import FUSENPAI, FUSENSHO
from sheetsync.league.rikishi import UNRECORDED
from sheetsync.league.words import fold
from sheetsync.workbook.hoshitori.stars import Mark, Star


@dataclass(frozen=True)
class GridEntry:
    shikona: str
    star: Star


@dataclass(frozen=True)
class GridBout:
    east: GridEntry
    west: GridEntry
    winner: str = ""
    kimarite: str = ""
    doubt: str = ""


def meetings(day: Mapping[str, GridEntry]) -> Iterator[GridBout]:
    """The bouts of one day. `day` has everyone in the hoshitori, by folded shikona."""
    met: set[str] = set()
    # Those who name an opponent first, as the opponent may not name them.
    for key, entry in sorted(day.items(), key=lambda pair: not pair[1].star.opponent):
        star, rival = entry.star, fold(entry.star.opponent)
        has_no_bout = not star.opponent and (star.mark is Mark.NONE or star.is_absence)
        if key in met or (has_no_bout and not star.doubt):
            continue
        other = day.get(rival) or GridEntry(star.opponent or UNRECORDED, Star(star.at))
        if fold(other.star.opponent) in ("", key):
            met.add(rival)
            yield _meeting(entry, other)
        else:
            doubt = Advice(
                f"{entry.shikona} meets {other.shikona} here, but ",
                other.star.at.pointer,
                f" {other.shikona} meets {other.star.opponent}. Correct one.",
            )
            yield GridBout(entry, other, doubt=doubt)


def _meeting(east: GridEntry, west: GridEntry) -> GridBout:
    meeting = GridBout(east, west, doubt=east.star.doubt or west.star.doubt)
    winners = [each for each in (east, west) if each.star.mark is Mark.WON]
    out = [each for each in (east, west) if each.star.mark not in (Mark.WON, Mark.NONE)]
    if len(out) == 2:
        return replace(meeting, kimarite=FUSENPAI)
    if len(winners) == 2:
        doubt = Advice(
            f"{east.shikona} has a win here, and so has their opponent {west.shikona} ",
            west.star.at.pointer,
            ". Put L for the loser: colours are not read.",
        )
        return replace(meeting, doubt=doubt)
    if not (winners or out):
        return meeting
    winner, loser = (east, west) if east in winners or west in out else (west, east)
    codes = {winner.star.kimarite, loser.star.kimarite} - {""}
    if loser.star.mark is Mark.FORFEITED or loser.star.is_absence:
        codes.add(FUSENSHO)
    if len(codes) > 1:
        doubt = Advice(
            f"The two sides of {east.shikona} against {west.shikona}, here and ",
            west.star.at.pointer,
            f", give {' and '.join(sorted(codes))}. Correct one.",
        )
        return replace(meeting, doubt=doubt)
    return replace(meeting, winner=winner.shikona, kimarite=next(iter(codes), ""))
