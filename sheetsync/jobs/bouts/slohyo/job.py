"""`slohyo`: decide the bouts that were not fought live, from the players' forms."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace

from sheetsync.dohyo import engine
from sheetsync.dohyo.contest import Contest
from sheetsync.dohyo.fighter import step_up
from sheetsync.dohyo.strategies import SlohyoForm
from sheetsync.jobs.bouts.card import CardPreview
from sheetsync.jobs.bouts.current_basho import (
    Block,
    CurrentBasho,
    block_days,
    read_current_basho,
    result_cells,
)
from sheetsync.jobs.bouts.slohyo.forms import Forms, HandedIn
from sheetsync.jobs.bouts.slohyo.notes import (
    Account,
    Called,
    accounts,
    blind_card,
    card_of,
    send_to_the_bot,
    totals,
    warn_of_lost,
    warn_of_those_fighting,
)
from sheetsync.jobs.bouts.slohyo.order import Order, as_written, in_its_row
from sheetsync.jobs.bouts.slohyo.rolls import BoutDice, LiveRounds, RollBook
from sheetsync.jobs.bouts.slohyo.sealed import SealedPart
from sheetsync.jobs.bouts.slohyo.second import Second
from sheetsync.jobs.core import slohyo_results
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.row_edits import RowValues, edit_rows
from sheetsync.league.advice import Advice, NextStep, Option
from sheetsync.league.bout import PLAYOFF, Bout
from sheetsync.league.problem import NOWHERE
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import counted
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location
from sheetsync.workbook.tabs import matches


@dataclass(frozen=True)
class SlohyoPreview(CardPreview):
    job = "slohyo"

    accounts: tuple[Account, ...] = ()  # Of the bouts that this run moves on.
    # The same plan, with nothing in it that follows from new dice. A gyoji may be a player too.
    blind: "SlohyoPreview | None" = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class LiveBouts:
    """What the Discord bot knows of this basho's bouts, and the workbook does not."""

    fighting: frozenset[str] = frozenset()  # The IDs of those who are in one now.
    cancelled: tuple[LiveRounds, ...] = ()


_NONE_LIVE = LiveBouts()


@dataclass(frozen=True)
class Slohyo(Request[SlohyoPreview]):
    """The bouts that have their forms. Past a deadline, one that lacks a form is forfeited.

    A block's deadline leaves the bouts of later blocks alone, as those may yet be fought live.
    """

    forms: tuple[Location, ...] = ()
    deadline: Block | None = None
    part_2_deadline: bool = False
    sealed: tuple[SealedPart, ...] | None = field(default=None, repr=False)  # Only from the bot.
    live: LiveBouts = field(default=_NONE_LIVE, repr=False)

    def plan(self, books: Books, asked: Asked) -> SlohyoPreview:
        planner = Planner.of(books, asked)
        forms = list(filter(None, map(books.other, self.forms)))
        return slohyo(planner, forms, self.deadline, self.part_2_deadline, self.sealed, self.live)


def slohyo(
    planner: Planner,
    forms: Sequence[Snapshot] = (),
    deadline: Block | None = None,
    part_2_deadline: bool = False,
    sealed: Sequence[SealedPart] | None = None,
    live: LiveBouts = _NONE_LIVE,
) -> SlohyoPreview:
    reading = planner.reading
    current = read_current_basho(planner)
    if current is None:
        return planner.refusal(SlohyoPreview, reading.setup.basho)
    answers = Forms(current, forms, sealed or ())
    planner.progress("Running the bouts")
    bouts = _OpenBouts(current, answers, deadline, part_2_deadline, live)
    bouts.run_all()
    warn_of_those_fighting(current, bouts.put_off, live.fighting)
    if sealed is None:
        send_to_the_bot(planner, bouts.called, is_due=bool(deadline or part_2_deadline))
    else:
        warn_of_lost(current, bouts.called)

    if answers.is_empty and bouts.lines:
        how = Advice("with ", Option("forms")) if sealed is None else "in the console"
        reading.problems.warn(
            NOWHERE,
            Advice(
                f"There is no slohyo answer for {current.basho.name} at all. If they are in a "
                "sheet of their own, name it ",
                how,
                ".",
            ),
        )
    made = (*bouts.book.made, *(current.rows.keep_rolls() if bouts.lines else ()))
    read_as, notes = tuple(answers.read_as), tuple(planner.notes)
    planner.note(*totals(bouts.called, bouts.idle, bouts.later))
    preview = SlohyoPreview(
        reading.name,
        current.basho.name,
        rolls=made,
        card=replace(card_of(current, bouts.called), read_as=read_as),
        accounts=accounts(current, bouts.called),
    )
    waiting = len(bouts.called) - len(bouts.lines)
    note = f"{counted(len(bouts.lines), 'bout')} decided, {waiting} waiting"
    preview = edit_rows(planner, preview, bouts.lines, note)
    blind = replace(
        preview,
        rolls=(),
        notes=(*notes, *totals(bouts.called, bouts.idle, bouts.later, is_blind=True)),
        card=replace(blind_card(current, bouts.called), read_as=read_as),
        accounts=(),
    )
    return preview if preview.has_errors else replace(preview, blind=blind)


def _days_past(current: CurrentBasho, deadline: Block | None) -> Container[int]:
    if deadline is None:
        return ()
    return (PLAYOFF,) if deadline == "playoff" else range(1, block_days(current, deadline).stop)


class _OpenBouts:
    """Plays each undecided bout as far as its forms and its kept rolls go, in row order."""

    def __init__(
        self,
        current: CurrentBasho,
        forms: Forms,
        deadline: Block | None,
        part_2_is_overdue: bool,
        live: LiveBouts,
    ) -> None:
        self._current, self._forms, self._order = current, forms, Order(current)
        self._overdue, self._part_2_is_overdue = _days_past(current, deadline), part_2_is_overdue
        self._closes_a_block = isinstance(deadline, int)
        self._live, self.book = live, RollBook(current)
        self.put_off: list[Bout] = []  # One of the two is in a live bout.
        self.called: list[Called] = []
        self.lines: list[RowValues] = []
        self.idle = 0  # Bouts with no form at all, which may yet be fought live.
        self.later = 0  # Bouts that have a form, but belong to a block after the deadline's.

    def run_all(self) -> None:
        for dice in self.book.open_bouts(self._order, self._live.cancelled):
            self._run(dice)

    def _run(self, dice: BoutDice) -> None:
        bout = dice.bout
        handed = {side.id: self._forms.of(bout, side.id) for side in bout.sides}
        is_overdue = self._part_2_is_overdue if dice.has_begun else bout.day in self._overdue
        if not (
            dice.has_begun or is_overdue or any(each != HandedIn() for each in handed.values())
        ):
            self.idle += 1
            return
        if self._closes_a_block and bout.day not in self._overdue:
            self.later += 1
            return
        # What that live bout will cost in Focus, fatigue and injuries is not known yet.
        if any(side.id in self._live.fighting for side in bout.sides):
            self.put_off.append(bout)
            return
        east, west = (self._order.before(bout, side) for side in bout.sides)
        if self._has_withdrawn(east, bout) or self._has_withdrawn(west, bout):
            return
        forms = [handed[each.id].form for each in (east, west)]
        can_begin = self._can_begin(forms, east, west)
        # A bout that began now would be overdue at once, before anyone had been asked for part 2.
        if self._part_2_is_overdue and not dice.has_begun and can_begin:
            self._current.planner.note(
                Advice(
                    "No new bout is started. To start one, run this again without ",
                    Option("part 2 deadline"),
                    ".",
                )
            )
            return
        if not can_begin:  # It may yet be taken up live, or be forfeited for want of part 1.
            dice = replace(dice, live=())
        elif dice.live:
            self._current.planner.note(
                f"{east.shikona} and {west.shikona} go on from the rounds that they fought live."
            )
        settings, rolled_before = self._current.settings, len(self.book.made)
        seconds = {each.id: Second(each, handed[each.id], dice) for each in (east, west)}
        contest = engine.fight(
            bout.day,
            (step_up(east, settings), step_up(west, settings)),
            (seconds[east.id].choose, seconds[west.id].choose),
            dice,
            settings,
            self._order.decided(east.id, west.id),
        )
        contest = replace(contest, bout=in_its_row(contest.bout, bout))
        is_new = bool(contest.exchanges) and not dice.has_begun
        if contest.exchanges:
            self._note_as_rolled(dice, is_new)
        sealed = {key: row for key in contest.waits_for if (row := seconds[key].lacks_sealed)}
        # Those whose moves are sealed have answered, so only the others can be late.
        late = tuple(key for key in contest.waits_for if key not in sealed)
        faulty = tuple(key for key in late if handed[key].is_faulty)
        contest = replace(contest, waits_for=late or contest.waits_for)
        if not contest.waits_for or (late and is_overdue and not (is_new or faulty)):
            contest, sealed = self._decide(contest.forfeited(), bout), {}
        elif contest.exchanges:
            for side in contest.bout.sides:
                self._order.hold(bout, side.id, side.focus_dice)
        unseals = any(each.has_unsealed(contest) for each in seconds.values())
        is_news = unseals or len(self.book.made) > rolled_before
        self.called.append(Called(contest, faulty, is_news, sealed))

    def _note_as_rolled(self, dice: BoutDice, is_new: bool) -> None:
        """Its rolls may be cleared in order to play it anew, but that should not go unnoticed."""
        current, bout, key = self._current, dice.bout, dice.key
        # Two may meet twice in a playoff, and a key does not tell those bouts apart.
        if is_new and not bout.is_playoff and key in current.reading.witnesses.seal.rolled:
            east, west = (current.directory.shikona(side.id) for side in bout.sides)
            current.reading.problems.warn(
                bout.east.at,
                f"{east} and {west} have rolled for this bout before, and those rolls are gone. "
                "It is played again, with new dice.",
            )
        current.planner.sealing.rolled.add(key)

    @staticmethod
    def _can_begin(forms: list[SlohyoForm], *pair: Rikishi) -> bool:
        return all(form.one or each.is_bot for form, each in zip(forms, pair, strict=True))

    def _has_withdrawn(self, rikishi: Rikishi, bout: Bout) -> bool:
        if not (why_out := self._order.why_out(rikishi, bout)):
            return False
        self._current.reading.problems.warn(
            bout.east.at,
            Advice(
                f"{rikishi.shikona} has withdrawn ({why_out}), so this bout is left alone. Run ",
                NextStep("torikumi"),
                " for its block to find another opponent, or enter the forfeit.",
            ),
        )
        return True

    def _decide(self, contest: Contest, unfought: Bout) -> Contest:
        bout, time = self._order.decide(contest.bout)
        slohyo_results.keep(self._current.planner, self._current.basho.name, bout)
        values = result_cells(as_written(bout), self._current.directory)
        values |= {matches.FOUGHT: time} if time else {}
        self.lines.append(RowValues(matches.TAB, values, self._current.row_of(unfought)))
        return replace(contest, bout=bout)
