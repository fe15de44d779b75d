"""Puts a slohyo or a live bout among the basho's, to find its fatigue, Focus and injuries.

It takes the place that `sync` will give it, and `sync`'s own rules work those values out.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, timedelta

from sheetsync.dohyo.entrants import AUTO_KYUJO, stint
from sheetsync.jobs.bouts.current_basho import CurrentBasho, injuries_among
from sheetsync.league.attributes import Injury
from sheetsync.league.bout import Bout, Side
from sheetsync.league.change import HandEdit
from sheetsync.league.event import Event
from sheetsync.league.moves import FUSENPAI
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.rules.basho import Basho
from sheetsync.rules.bouts import focus_die_price
from sheetsync.workbook.tabs import matches, matches_reading


@dataclass(frozen=True)
class _Turn:
    side: Side
    before: Rikishi
    injuries: tuple[Injury, ...]


class Order:
    def __init__(self, current: CurrentBasho, is_live: bool = False) -> None:
        """A bout that `is_live` gets a time, which can make its basho go by the times.

        It is fought with the fatigue and injuries of every decided bout, even one in a lower row
        that `sync` will put after it. Its own injuries go in by name, so `sync` changes none.
        """
        self._current, self._is_live = current, is_live
        rows = {current.place_of(bout): current.row_of(bout) for bout in current.basho.decided}
        moments = {place: moment for place, row in rows.items() if (moment := row[matches.FOUGHT])}
        now = current.planner.asked.by.at.astimezone(UTC).replace(tzinfo=None, microsecond=0)
        latest = max([now, *(max(moment.values()) for moment in moments.values())])
        decided = list(rows.values())
        will_go_by_time = is_live and moments and not matches_reading.times_are_overruled(decided)
        self._time = latest if will_go_by_time or matches_reading.goes_by_time(decided) else None
        self._last_timed = max(moments, default=0)  # The place of the lowest row that has a time.
        # All are kept by rikishi, so that a bout takes no longer in a larger league.
        self._held: dict[str, dict[Cell, int]] = defaultdict(dict)  # Focus Dice in waiting bouts.
        self._decided: dict[str, list[Bout]] = defaultdict(list)
        self._edits: dict[str, list[HandEdit]] = defaultdict(list)
        for bout in current.basho.decided:
            for side in bout.sides:
                self._decided[side.id].append(bout)
        for edit in current.basho.edits:
            self._edits[edit.after.id].append(edit)

    def decided(self, *rikishi_ids: str) -> Iterator[Bout]:
        """Their bouts that have a result, from Matches or from this run."""
        return (bout for key in rikishi_ids for bout in self._decided[key])

    def before(self, bout: Bout, side: Side) -> Rikishi:
        """The rikishi as `bout` begins, less any Focus that later or waiting bouts have spent."""
        # A forfeit costs nothing, so it marks the bout's place and leaves later ones as they are.
        # Any dice or injuries that were typed in its row are left out.
        marker = Bout(bout.day, Side(bout.east.id), Side(bout.west.id), kimarite=FUSENPAI)
        marker = in_its_row(marker, bout)
        turns = self._turns(side.id, marker)
        state = (self._turns(side.id, marker, is_last=True) if self._is_live else turns)[0].before
        price = focus_die_price(state.rank)
        spare = [each.before.focus - price * each.side.focus_dice for each in turns]
        held = (dice for at, dice in self._held[side.id].items() if at != bout.east.at)
        focus = min([state.focus, *spare]) - price * sum(held)
        return state.with_values({Field.FOCUS: max(0, focus)})

    def now(self, rikishi: Rikishi) -> Rikishi:
        """After all of their decided bouts, synced or not."""
        if rikishi.is_bot or not (bouts := self._decided[rikishi.id]):
            return rikishi
        progress = self._current.progress(rikishi.id, self._own_basho(rikishi.id, bouts))
        for each in bouts:
            progress.fight(each, each.side_of(rikishi.id), None)
        progress.close()
        return progress.career.now

    def why_out(self, rikishi: Rikishi, bout: Bout) -> str:
        """What keeps them out of it, if anything does. A bout is a return from an auto-kyujo."""
        if rikishi.is_bot or bout.is_playoff:
            return ""
        # Exhaustion goes by all of their decided bouts, as in the torikumi, and not only by those
        # in the rows above.
        own = self._own_basho(rikishi.id, self._decided[rikishi.id])
        is_exhausted = self._current.is_exhausted(rikishi.id, own)
        days, why = stint(rikishi.id, self._current.basho, is_exhausted)
        return "" if bout.day < days.stop or why == AUTO_KYUJO else why

    def hold(self, bout: Bout, rikishi_id: str, focus_dice: int) -> None:
        """Set aside the Focus that has gone on a bout that waits."""
        self._held[rikishi_id][bout.east.at] = focus_dice

    def decide(self, bout: Bout) -> tuple[Bout, str]:
        """The bout with its injury rolls made, and its Fought time if bouts go by those."""
        east, west = (
            replace(side, injuries=self._turns(side.id, bout, self._is_live)[0].injuries)
            for side in bout.sides
        )
        told = replace(bout, east=east, west=west)
        for side in bout.sides:
            self._decided[side.id] = self._in_order(side.id, as_written(told))
            self._held[side.id].pop(bout.east.at, None)
        if self._time:
            self._time += timedelta(seconds=1)
            self._last_timed = max(self._last_timed, self._current.place_of(bout))
        return told, f"{self._time:%Y-%m-%d %H:%M:%S}" if self._time else ""

    def _in_order(self, rikishi_id: str, bout: Bout) -> list[Bout]:
        """Their decided bouts, which are in the order that `sync` found, with `bout` among them."""
        place_of, decided = self._current.place_of, self._decided[rikishi_id]
        if not self._time:
            return sorted([*decided, bout], key=place_of)
        # Its time is the latest. So `order_fought` puts it after every bout but those
        # with no time that lie below both it and every row that has one.
        last = max(self._last_timed, place_of(bout))
        return sorted([*decided, bout], key=lambda each: max(place_of(each), last))

    def _own_basho(self, rikishi_id: str, bouts: list[Bout]) -> Basho:
        """Only what concerns one rikishi, with these as their bouts."""
        basho = self._current.basho
        return replace(
            basho,
            bouts=tuple(bouts),
            events=tuple(basho.events_of(rikishi_id, Event)),
            edits=tuple(self._edits[rikishi_id]),
        )

    def _turns(self, rikishi_id: str, bout: Bout, is_last: bool = False) -> list[_Turn]:
        """One rikishi's way through `bout`, and then through any that come after it."""
        bouts = [*self._decided[rikishi_id], bout] if is_last else self._in_order(rikishi_id, bout)
        basho = self._own_basho(rikishi_id, bouts)
        progress = self._current.progress(rikishi_id, basho)
        turns = []
        for each in basho.bouts:
            side = each.side_of(rikishi_id)
            before, done = progress.career.now, len(progress.career.effects)
            if not before.is_bot:
                progress.fight(each, side, None)
            turns.append(_Turn(side, before, injuries_among(progress.career.effects[done:])))
        return turns[basho.bouts.index(bout) :]


def in_its_row(fought: Bout, row: Bout) -> Bout:
    east, west = replace(fought.east, at=row.east.at), replace(fought.west, at=row.west.at)
    return replace(fought, east=east, west=west)


def as_written(bout: Bout) -> Bout:
    """Injuries go in by name, so that none changes once told. A playoff's go in as a number of
    rolls, as those are numbered on from one playoff bout to the next."""
    east, west = (
        replace(side, injuries=()) if bout.is_playoff else replace(side, injury_rolls=0)
        for side in bout.sides
    )
    return replace(bout, east=east, west=west)
