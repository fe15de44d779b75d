"""A rikishi's open bouts, each with the slohyo forms that they have sent and may still send."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sheetsync.dohyo import engine
from sheetsync.dohyo.fighter import Fighter, step_up
from sheetsync.dohyo.filling_in import Picks
from sheetsync.dohyo.strategies import Choice, Prompt
from sheetsync.jobs.bouts.current_basho import CurrentBasho, basho_in_play
from sheetsync.jobs.bouts.slohyo.forms import Forms, within_reach
from sheetsync.jobs.bouts.slohyo.order import Order
from sheetsync.jobs.bouts.slohyo.rolls import BoutDice, RollBook
from sheetsync.jobs.bouts.slohyo.sealed import Party, SealedPart
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.entries.records import NewRow
from sheetsync.league.moves import KIMARITE
from sheetsync.stores.opening import Location
from sheetsync.workbook.grid import Value
from sheetsync.workbook.tabs import matches, slohyo


@dataclass(frozen=True)
class FormBout:
    basho: str
    day: int
    who: Party
    against: Party
    fighter: Fighter
    opponent: str  # Their shikona.
    # By part: the key of the sealed form that stands, or "" if one in a sheet does.
    sent: Mapping[int, str]
    latest: datetime | None  # The time of their latest answer, which may be in any time zone.
    has_begun: bool
    round_3: Picks | None  # An empty part 2, if the bout has come to it.
    is_past_round_2: bool  # Or over, as when its run has been undone.

    def can_send(self, part: int) -> bool:
        if part == 1:
            return not self.has_begun
        return not self.is_past_round_2 and (self.has_begun or 1 in self.sent)

    def empty(self, part: int, part_1: Picks | None) -> Picks:
        """`part_1` is their own, if it is known."""
        dice = self.fighter.focus_dice, self.fighter.fatigue_dice
        if part == 1:
            return Picks(1, *dice)
        return self.round_3 or (part_1.for_part_2() if part_1 else Picks(2, *dice, tuple(KIMARITE)))

    def record_of(self, sealed: SealedPart, by: Author) -> NewRow:
        """The row that says that the form exists. Its time puts it after their other answers."""
        after = self.latest.replace(tzinfo=UTC) + timedelta(seconds=1) if self.latest else by.at
        values: dict[str, Value] = {
            slohyo.TIMESTAMP.name: max(by.at, after),
            slohyo.BASHO.name: self.basho,
            slohyo.SHIKONA.name: self.who.name,
            slohyo.OPPONENT.name: self.against.name,
            slohyo.DAY.name: matches.day_cell(self.day),
            slohyo.SEALED.name: str(slohyo.Seal(sealed.picks.part, sealed.key)),
        }
        return NewRow(f"slohyo-{sealed.key}", by, slohyo.TAB.name, values)


@dataclass(frozen=True)
class FormsOf(Query[tuple[FormBout, ...]]):
    """The earliest first. It holds no move, and nothing of the opponent's forms."""

    rikishi: str  # An ID.
    forms: tuple[Location, ...] = ()

    def answer(self, books: Books) -> tuple[FormBout, ...]:
        current = basho_in_play(Planner.trial(books.master()))
        forms = Forms(current, within_reach(books, self.forms))
        order = Order(current)
        found = (
            _form_bout(current, forms, order, dice, self.rikishi)
            for dice in RollBook(current).open_bouts(order)
            if self.rikishi in (dice.bout.east.id, dice.bout.west.id)
            and (dice.bout.is_playoff or not current.step.settled)
        )
        return tuple(sorted(found, key=lambda each: (not each.day, each.day)))


def _form_bout(
    current: CurrentBasho, forms: Forms, order: Order, dice: BoutDice, who: str
) -> FormBout:
    bout, directory, against = dice.bout, current.directory, dice.bout.opponent_of(who)
    east, west = (step_up(order.before(bout, side), current.settings) for side in bout.sides)
    own, asked = east if east.id == who else west, {}

    def as_rolled(prompt: Prompt) -> Choice | None:
        asked[prompt.own.fighter.id] = prompt
        return dice.on_record(prompt)

    contest = engine.fight(bout.day, (east, west), (as_rolled, as_rolled), dice, current.settings)
    is_past_round_2 = not contest.waits_for or any(each.round > 2 for each in contest.exchanges)
    used = contest.bout.side_of(who)
    round_3 = Picks(
        2,
        max(0, own.focus_dice - used.focus_dice),
        max(0, own.fatigue_dice - used.fatigue_dice),
        tuple(each.code for each in asked[who].own.moves if each.code in KIMARITE),
    )
    seals = {part: slohyo.seal_in(row) for part, row in forms.standing(bout, who).items()}
    return FormBout(
        current.basho.name,
        bout.day,
        Party(who, directory.name_to_write(who)),
        Party(against, directory.name_to_write(against)),
        own,
        directory.shikona(against),
        {part: seal.key if seal else "" for part, seal in seals.items()},
        forms.latest_time(bout, who),
        dice.has_begun,
        round_3 if asked[who].round == 3 else None,
        is_past_round_2,
    )
