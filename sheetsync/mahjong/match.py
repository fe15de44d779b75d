"""One match, from the deal to the placings. It works out the dealer, the honba and the sticks."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace

from sheetsync.league.words import listed
from sheetsync.mahjong import bloodshed, riichi
from sheetsync.mahjong.bloodshed import Kan
from sheetsync.mahjong.faults import ImpossibleError, Part
from sheetsync.mahjong.modes import BLOODSHED, WALL_BREAK, Mode
from sheetsync.mahjong.scoring import score
from sheetsync.mahjong.tiles import Hand
from sheetsync.mahjong.wins import (
    BLESSINGS,
    SEATS,
    WINDS,
    Flag,
    Payment,
    Round,
    Seat,
    Value,
    Win,
    net,
)

_MOST_MELDS = 4


@dataclass(frozen=True)
class ScoreLine:
    """One line of the score sheet."""

    round: str
    what: str
    payments: tuple[Payment, ...]
    scores: tuple[int, ...]
    value: Value | None = None
    hand: Hand | None = None

    @property
    def changes(self) -> tuple[int, ...]:
        return net(self.payments)


class Match:
    """Keeps one match's score, from methods that are called in the order of play.

    A method raises `ImpossibleError` if what it is told cannot have happened.
    """

    def __init__(self, mode: Mode, players: Sequence[str]) -> None:
        self.mode, self.players = mode, tuple(players)
        self.round = Round(self.players)
        self.scores = tuple(mode.start for _ in SEATS)
        self.on_the_table = 0  # Riichi sticks, in points.
        self.lines: list[ScoreLine] = []
        self.ending = ""  # Why it is over.
        # The round's number, from 0. A dealer's repeat in riichi keeps the same number.
        self._number = 0
        # The rest are reset at each deal.
        self.in_riichi: set[Seat] = set()
        self.kans_by: list[Seat] = []
        self._kans: list[Payment] = []

    @property
    def round_name(self) -> str:
        if self.mode is BLOODSHED:
            return f"Round {self._number + 1}"
        honba = f", {self.round.honba} honba" if self.round.honba else ""
        return f"{WINDS[self.round.wind]} {self._number % len(SEATS) + 1}{honba}"

    @property
    def placings(self) -> list[Seat]:
        """The seats from first place to last. A tie goes by starting seat."""
        return sorted(SEATS, key=lambda seat: -self.scores[seat])

    def check_round(self, wind: int | None, number: int, honba: int | None) -> None:
        """Check the round that the game showed against ours, to catch a row that was left out."""
        self._check_in_play()
        worked_out = self.round.wind, self._number % len(SEATS) + 1, self.round.honba
        pairs = zip((wind, number, honba), worked_out, strict=True)
        if any(given not in (None, ours) for given, ours in pairs):
            raise ImpossibleError(
                Part.ROUND,
                f"By the rows above, this is {self.round_name}. One of them may be missing, or "
                "have the wrong winner.",
            )

    def declare_riichi(self, seats: Iterable[Seat]) -> None:
        """Take a riichi stick from each seat that has not paid one in this round."""
        new = sorted(set(seats) - self.in_riichi)
        if not new:
            return
        self._check_in_play()
        if self.mode is BLOODSHED:
            raise ImpossibleError(Part.RIICHI, f"{self.mode} has no riichi.")
        for seat in new:
            self.round.check_in(seat, Part.RIICHI)
        self.in_riichi.update(new)
        sticks = [Payment(seat, None, riichi.STICK) for seat in new]
        self._write(f"Riichi by {self._names(new)}", sticks)

    def kan(self, kan: Kan, who: Seat, discarder: Seat | None = None) -> None:
        self._check_in_play()
        self.round.check_pair(who, discarder)
        if self.kans_by.count(who) == _MOST_MELDS:
            raise ImpossibleError(
                Part.WHO, f"{self.players[who]} has four kans this round already."
            )
        is_paid = self.mode is BLOODSHED
        payments = bloodshed.kan_payments(kan, who, discarder, self.round) if is_paid else []
        self.kans_by.append(who)
        self._kans += payments
        self._write(f"{kan.capitalize()} by {self.players[who]}", payments)
        self._end_if_broke()

    def score(self, win: Win, with_honba: bool = True) -> tuple[Value, list[Payment]]:
        """The value and payments of `win`, without applying them."""
        self._check_in_play()
        if self.mode is WALL_BREAK and win.wareme is None:
            raise ImpossibleError(Part.WAREME, "Say who held the wareme marker at the win.")
        if win.flags & BLESSINGS and self.kans_by:
            raise ImpossibleError(Part.FLAGS, "A win after a kan cannot be heaven or earth.")
        if win.winner in self.in_riichi:
            win = replace(win, flags=win.flags | {Flag.RIICHI})
        return score(self.mode, win, self.round if with_honba else replace(self.round, honba=0))

    def win(self, *wins: Win) -> None:
        """Record a win, or several rons on one discard.

        The first winner in turn order takes the honba and the sticks.
        """
        discarder = wins[0].discarder
        if len(wins) > 1 and (discarder is None or any(w.discarder != discarder for w in wins)):
            raise ImpossibleError(Part.FROM, "Only rons on one discard can win together.")
        if len({win.tile for win in wins if win.tile}) > 1:
            raise ImpossibleError(
                Part.WIN_TILE, "Rons on the same discard must have the same winning tile."
            )
        if len({win.winner for win in wins}) < len(wins):
            raise ImpossibleError(Part.WHO, "Nobody wins twice on one discard.")
        in_turn = sorted(wins, key=lambda win: (win.winner - (discarder or 0)) % len(SEATS))
        scored = [self.score(win, with_honba=win is in_turn[0]) for win in in_turn]
        for win, (value, payments) in zip(in_turn, scored, strict=True):
            winner = self.players[win.winner]
            what = (
                f"Tsumo by {winner}"
                if discarder is None
                else f"Ron by {winner} off {self.players[discarder]}"
            )
            self._write(what, [*payments, *self._sticks_to(win.winner)], value, win.hand)
        self.round = replace(self.round, out=(*self.round.out, *(win.winner for win in in_turn)))
        if not self.mode.plays_on or len(self.round.still_in) == 1:
            repeats = self.round.dealer in self.round.out
            self._deal(repeats, honba=self.round.honba + 1 if repeats else 0)
        self._end_if_broke()

    def draw(self, ready: Mapping[Seat, int], pied: Set[Seat] = frozenset()) -> None:
        """Record an exhaustive draw. `ready` has each ready hand's han, used only in Bloodshed."""
        self._check_in_play()
        if pied and self.mode is not BLOODSHED:
            raise ImpossibleError(Part.PIED, f"{self.mode} has no void suit, so nobody is pied.")
        for part, seats in ((Part.READY, ready.keys()), (Part.PIED, pied)):
            for seat in seats:
                self.round.check_in(seat, part)
        if both := ready.keys() & pied:
            raise ImpossibleError(Part.PIED, f"{self._names(both)} cannot be both ready and pied.")
        waiting = sorted({*ready, *self.in_riichi}.difference(self.round.out))
        if self.mode is BLOODSHED:
            payments = bloodshed.draw_payments(ready, pied, self._kans, self.round)
            names = listed(f"{self.players[seat]} ({ready[seat]} han)" for seat in waiting)
        else:
            payments, names = riichi.draw_payments(waiting, self.round), self._names(waiting)
        self._write(f"Draw, with {names or 'nobody'} ready", payments)
        self._deal(self.round.dealer in waiting, self.round.honba + 1)
        self._end_if_broke()

    def abort(self) -> None:
        self._check_in_play()
        if self.mode is BLOODSHED:
            raise ImpossibleError(Part.EVENT, f"{self.mode} has no abortive draw.")
        self._write("Abortive draw", [])
        self._deal(repeats=True, honba=self.round.honba + 1)

    def pay(self, payer: Seat, payee: Seat, points: int) -> None:
        """Record a payment ruled by a gyoji, which is allowed even after the match has ended."""
        if payer == payee:
            raise ImpossibleError(Part.FROM, f"{self.players[payer]} cannot pay themselves.")
        self._write("Payment", [Payment(payer, payee, points)])
        self._end_if_broke()

    def end(self, why: str = "over") -> None:
        if not self.ending:
            self.ending = why
            if sticks := self._sticks_to(self.placings[0]):
                self._write("Sticks left on the table", sticks)

    def _deal(self, repeats: bool, honba: int) -> None:
        """Start the next round. `repeats` and `honba` are what ordinary riichi would give."""
        if self.mode.plays_on:
            repeats, honba = False, 0
        self._number += not repeats
        if self.mode is BLOODSHED:
            self.round = Round(self.players, next(iter(self.round.out), self.round.dealer))
            if self._number == bloodshed.ROUNDS:
                self.end("over after four rounds")
        else:
            wind, dealer = divmod(self._number, len(SEATS))
            self.round = Round(self.players, dealer, wind % len(WINDS), honba)
        self.in_riichi, self.kans_by, self._kans = set(), [], []

    def _end_if_broke(self) -> None:
        """End the match if a score is below zero, in the modes that play on after a win.

        Ordinary riichi is left alone, because a friendly room may switch this rule off.
        """
        broke = [seat for seat in SEATS if self.scores[seat] < 0]
        if broke and self.mode.plays_on:
            self.end(f"over with {self._names(broke)} below zero")

    def _check_in_play(self) -> None:
        if self.ending:
            raise ImpossibleError(Part.EVENT, f"By the rows above, this match is {self.ending}.")

    def _sticks_to(self, seat: Seat) -> list[Payment]:
        return [Payment(None, seat, self.on_the_table, "sticks")] if self.on_the_table else []

    def _names(self, seats: Iterable[Seat]) -> str:
        return listed(self.players[seat] for seat in sorted(seats))

    def _write(
        self,
        what: str,
        payments: Sequence[Payment],
        value: Value | None = None,
        hand: Hand | None = None,
    ) -> None:
        changes = net(payments)
        self.scores = tuple(map(sum, zip(self.scores, changes, strict=True)))
        self.on_the_table -= sum(changes)
        dealt = f"{self.round_name}, dealer {self.players[self.round.dealer]}"
        when = "After the match" if self.ending else dealt
        self.lines.append(ScoreLine(when, what, tuple(payments), self.scores, value, hand))
