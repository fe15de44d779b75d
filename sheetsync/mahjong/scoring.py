"""One win in any mode: whether it can have happened, its value, and its payments."""

from collections.abc import Iterator

from sheetsync.mahjong import bloodshed, pond, riichi
from sheetsync.mahjong.faults import ImpossibleError, Part
from sheetsync.mahjong.modes import BLOODSHED, WALL_BREAK, Mode
from sheetsync.mahjong.tiles import WINNING_SIZE, Call, Hand, check_size
from sheetsync.mahjong.wins import BLESSINGS, IN_RIICHI, Flag, Payment, Round, Value, Win

_BY_TSUMO = {Flag.AFTER_KAN, *BLESSINGS}
_BY_RON = {Flag.KAN_DISCARD, Flag.ROBBED_KAN}
_NEVER_TOGETHER = (
    (Flag.ROBBED_KAN, Flag.KAN_DISCARD),
    (Flag.ROBBED_KAN, Flag.LAST_TILE),
    (Flag.AFTER_KAN, Flag.IPPATSU),
    (Flag.KAN_DISCARD, Flag.IPPATSU),
    *((blessing, flag) for blessing in BLESSINGS for flag in (Flag.LAST_TILE, *IN_RIICHI)),
)

Faults = Iterator[tuple[Part, str]]


def score(mode: Mode, win: Win, round_: Round) -> tuple[Value, list[Payment]]:
    """Check a win, and return its value and payments, apart from kans and riichi sticks."""
    round_.check_pair(win.winner, win.discarder)
    if win.hand:
        check_size(win.hand, WINNING_SIZE, Part.HAND)
    for part, message in _faults(mode, win, round_):
        raise ImpossibleError(part, message)
    if mode is BLOODSHED:
        value = bloodshed.value_of(win)
        payments = bloodshed.win_payments(win, value, round_)
    else:
        value = riichi.value_of(mode, win, round_)
        payments = riichi.win_payments(win, value, round_)
    if win.hand and win.stated:
        _check_agreement(pond.added_to(win.stated, win.pond), value, mode)
    return value, payments


def _faults(mode: Mode, win: Win, round_: Round) -> Faults:
    if not (win.hand or win.stated):
        yield Part.HAN, "A win needs its han, or else the tiles of its hand."
    yield from _foreign_to(mode, win, round_)
    yield from ((Part.FLAGS, message) for message in _flag_faults(mode, win, round_))
    if win.hand:
        yield from _hand_faults(win, win.hand)


def _foreign_to(mode: Mode, win: Win, round_: Round) -> Faults:
    is_bloodshed = mode is BLOODSHED
    things = (
        (Part.WAREME, "wareme", win.wareme is not None and mode is not WALL_BREAK),
        (Part.ROUND, "play after a win, so nobody is out", round_.out and not mode.plays_on),
        (Part.ROUND, "honba", round_.honba and mode.plays_on),
        (Part.HAND, "void suit", win.void and not is_bloodshed),
        (Part.FLAGS, "riichi", is_bloodshed and win.flags & {*IN_RIICHI, Flag.IPPATSU}),
        (Part.DORA, "dora", is_bloodshed and win.dora),
        (Part.URA_DORA, "dora", is_bloodshed and win.ura_dora),
        (Part.POND, "Azure or Crimson bonus", is_bloodshed and win.pond),
        (Part.FU, "fu", is_bloodshed and win.stated and win.stated.fu),
    )
    return ((part, f"{mode} has no {thing}.") for part, thing, is_there in things if is_there)


def _flag_faults(mode: Mode, win: Win, round_: Round) -> Iterator[str]:
    flags, dealer = win.flags, round_.players[round_.dealer]
    for flag in sorted(flags & (_BY_RON if win.is_tsumo else _BY_TSUMO)):
        yield f"{flag} goes only with a {'ron' if win.is_tsumo else 'tsumo'}."
    # Only in Bloodshed Skirmish can a kan's replacement be the wall's last tile.
    also = () if mode is BLOODSHED else ((Flag.AFTER_KAN, Flag.LAST_TILE),)
    for one, other in (*_NEVER_TOGETHER, *also):
        if {one, other} <= flags:
            yield f"No win is both {one} and {other}."
    if Flag.IPPATSU in flags and not flags & IN_RIICHI:
        yield "ippatsu goes only with riichi."
    if Flag.HEAVEN in flags and (win.winner != round_.dealer or round_.out):
        yield f"heaven is only for the dealer, {dealer}, on the round's very first draw."
    if Flag.EARTH in flags and win.winner == round_.dealer:
        yield f"earth is not for the dealer, {dealer}, whose blessing is heaven."


def _hand_faults(win: Win, hand: Hand) -> Faults:
    if win.tile and win.tile not in hand.concealed:
        yield Part.WIN_TILE, f"The winning tile, {win.tile}, is not among the concealed tiles."
    if (
        win.tile
        and win.tile.is_red
        and not any(each == win.tile and each.is_red for each in hand.concealed)
    ):
        yield Part.HAND, f"The winning tile is a red five, so put 0{win.tile.suit} in the hand too."
    if Flag.AFTER_KAN in win.flags and not any(meld.is_kan for meld in hand.melds):
        yield Part.FLAGS, "after-kan needs a kan in the hand."
    if Flag.ROBBED_KAN in win.flags and hand.tiles.count(win.tile) > 1:
        yield Part.FLAGS, f"A robbed kan has all four of {win.tile}, so the hand can hold no other."
    if win.flags & BLESSINGS and hand.melds:
        yield Part.FLAGS, "heaven and earth come before any call, so the hand can have no meld."
    if win.flags & IN_RIICHI and any(meld.call is not Call.ANKAN for meld in hand.melds):
        yield Part.HAND, "The winner is in riichi, so the hand can have no meld but an ankan."


def _check_agreement(stated: Value, value: Value, mode: Mode) -> None:
    if mode is BLOODSHED:
        same_han = bloodshed.score(stated.han) == bloodshed.score(value.han)
    else:
        # "Haneman" is as true of 7 han as of 6.
        same_limit = not stated.fu and riichi.base_points(stated) == riichi.base_points(value)
        same_han = stated.han == value.han or same_limit
    if not same_han or (stated.fu and value.fu and stated.fu != value.fu):
        raise ImpossibleError(
            Part.FU if same_han else Part.HAN,
            f"The tiles make {value}, not {stated}. Correct one, or clear Hand to use the han.",
        )
