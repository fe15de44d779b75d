"""A bout that is fought live, with those around it. Rulebook: How matches work, and Commentary."""

import random
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sheetsync.dohyo import engine
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.rolling import FreshDice
from sheetsync.dohyo.state import BoutState
from sheetsync.dohyo.strategies import Choice, Personality
from sheetsync.league.problem import NotFoundError
from sheetsync.league.rikishi import Status
from sheetsync.league.roll import bout_roll
from sheetsync.league.settings import Settings
from sheetsync.rules.dice import Formula, Rolled, chance_for

MINUTES_TO_ANSWER = 5  # For a challenge, and for each move.
MINUTES_OF_PAUSE = 10
MOST_COMMENTATORS = 3


@dataclass(frozen=True)
class Seat:
    """One of the two, and who chooses their moves."""

    fighter: Fighter
    rikishi: str  # The roster's ID for them. An alter-ego's fighter has another.
    name: str  # As it is written in the sheet.
    user: int | None = None
    personality: Personality | None = None  # A bot's.
    rank: str = ""


@dataclass(frozen=True)
class Commentator:
    rikishi: str
    shikona: str
    user: int | None


@dataclass(frozen=True)
class LiveBout:
    """It holds the seed and may hold a sealed move, so no player may see it whole."""

    id: str
    occasion: str
    key: str  # The occasion's own.
    title: str
    channel: int
    seats: tuple[Seat, Seat]  # East and west.
    settings: Settings
    state: BoutState
    seed: str  # Every roll follows from it, so a restart changes none.
    asked: tuple[int, ...] = ()  # The users who have yet to accept.
    commentators: tuple[Commentator, ...] = ()
    basho: str = ""  # Only a bout on the torikumi has one.
    rolls_before: int = 0  # A second meeting in a playoff numbers its rolls on from here.
    is_seeded: bool = False  # By the league's setting, which anyone may read.
    clock_decides: bool = False  # Whether one who runs out of time has lost.
    turn: int = 0  # Counts the times that the clock has been set.
    is_prompted: bool = False  # Whether Discord has taken the message that opens this turn.
    is_paused: bool = False
    paused_in: int = 0  # The latest exchange to have had its pause.
    cancelled: str = ""  # Why.
    late: tuple[Seat, ...] = ()  # Those who declined, or ran out of time.

    @classmethod
    def between(
        cls,
        seats: Iterable[Seat],
        settings: Settings,
        *,
        occasion: str,
        title: str,
        channel: int,
        key: str = "",
        asked: Iterable[int | None] = (),
        commentators: Iterable[Commentator] = (),
        day: int = 1,
    ) -> "LiveBout":
        east, west = seats
        return cls(
            secrets.token_hex(8),
            occasion,
            key,
            title,
            channel,
            (east, west),
            settings,
            engine.begin(day, (east.fighter, west.fighter), settings),
            secrets.token_hex(16),
            tuple(filter(None, asked)),
            tuple(commentators),
        )

    @property
    def has_begun(self) -> bool:
        return not self.asked

    @property
    def is_over(self) -> bool:
        return bool(self.cancelled or self.winner)

    @property
    def winner(self) -> Seat | None:
        return next((each for each in self.seats if each.fighter.id == self.state.winner), None)

    @property
    def victor(self) -> Seat | None:
        """By the dice or, where that counts, by the clock."""
        is_timed_out = self.clock_decides and self.has_begun and len(self.late) == 1
        return self.opponent_of(self.late[0]) if is_timed_out else self.winner

    @property
    def loser(self) -> Seat | None:
        return self.winner and self.opponent_of(self.winner)

    @property
    def exchange(self) -> int:
        """The number of the pair of rolls that comes next."""
        return len(self.state.exchanges) + 1

    @property
    def waits_for(self) -> tuple[Seat, ...]:
        """The players who have yet to accept, or to move."""
        if self.asked:
            return tuple(each for each in self.seats if each.user in self.asked)
        return tuple(e for e in self.seats if e.user and e.fighter.id in self.state.waits_for)

    def seat_of(self, user: int) -> Seat | None:
        return next((each for each in self.seats if each.user == user), None)

    def opponent_of(self, seat: Seat) -> Seat:
        east, west = self.seats
        return west if seat.fighter.id == east.fighter.id else east

    def joined_by(self, new: Commentator, status: Status) -> "LiveBout":
        if any(each.rikishi == new.rikishi for each in self.commentators):
            raise NotFoundError(f"{new.shikona} is commentating already.")
        if status in (Status.BOT, Status.RETIRED):
            raise NotFoundError(f"{new.shikona} cannot commentate, as nobody plays them.")
        if self.basho and new.user and self.seat_of(new.user):
            raise NotFoundError("Nobody may commentate their own bout in a basho.")
        if len(self.commentators) >= MOST_COMMENTATORS:
            raise NotFoundError(f"A bout has room for {MOST_COMMENTATORS} commentators.")
        return replace(self, commentators=(*self.commentators, new))

    def paused(self) -> "LiveBout":
        if not self.has_begun:
            raise NotFoundError("The bout has not begun.")
        if self.is_paused:
            raise NotFoundError("The bout is paused already.")
        if self.paused_in == self.exchange:
            raise NotFoundError("This round has had its pause. You can take another in the next.")
        return replace(self, is_paused=True, paused_in=self.exchange)

    def after(self, seat: Seat, code: str, die: Die | None, exchange: int) -> "LiveBout":
        """With that move made, and a bot's answer to it. It may raise `IllegalMoveError`."""
        dice, other = _SeededDice(self), self.opponent_of(seat)
        state = engine.play(self.state, seat.fighter.id, code, dice, die=die, exchange=exchange)
        if other.personality:
            key = other.fighter.id
            rng = dice.chance(key, f"Move for {dice.name(exchange)}")
            choice = other.personality.pick(state.prompts[key], self.settings, rng)
            state = engine.play(state, key, choice.move.code, dice)
        return replace(self, state=state)


@dataclass(frozen=True)
class _SeededDice:
    """Rolls are named as in a slohyo, so that one seed gives the same bout either way."""

    bout: LiveBout

    def name(self, exchange: int, is_monoii: bool = False) -> str:
        return bout_roll(self.bout.state.day, self.bout.rolls_before + exchange, is_monoii)

    def chance(self, who: str, name: str) -> random.Random:
        other = next(each.id for each in self.bout.state.fighters if each.id != who)
        return chance_for(self.bout.basho, self.bout.seed)(who, f"{name} against {other}")

    def throw(
        self, fighter: Fighter, exchange: int, formula: Formula, choice: Choice | None
    ) -> Rolled[int]:
        rng = self.chance(fighter.id, self.name(exchange, is_monoii=choice is None))
        return FreshDice(rng).throw(fighter, exchange, formula, choice)
