"""The Mahjong tab, and its prize table in Settings.

Every job loads this, so it knows nothing of the score keeper: tiles, flags and modes are text here.
"""

import re
from enum import StrEnum

from sheetsync.league.words import fold, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.values import cells


class TableEvent(StrEnum):
    START = "Start"
    RON = "Ron"
    TSUMO = "Tsumo"
    ALSO_RON = "Also ron"
    KAN = "Kan"
    ANKAN = "Ankan"
    ADDED_KAN = "Added kan"
    LATE_KAN = "Late kan"
    DRAW = "Draw"
    ABORT = "Abort"
    PAYMENT = "Payment"
    END = "End"
    PRIZE = "Prize"


_EVENT_ALIASES = {
    **dict.fromkeys(("Double ron", "Triple ron"), TableEvent.ALSO_RON),
    **dict.fromkeys(("Open kan", "Daiminkan"), TableEvent.KAN),
    **dict.fromkeys(("Concealed kan", "Closed kan"), TableEvent.ANKAN),
    **dict.fromkeys(("Exhaustive draw", "Ryuukyoku"), TableEvent.DRAW),
    "Shouminkan": TableEvent.ADDED_KAN,
    "Robbed kan": TableEvent.LATE_KAN,
    "Abortive draw": TableEvent.ABORT,
}
_LIMITS = {"mangan": 5, "haneman": 6, "baiman": 8, "sanbaiman": 11}
_MULTIPLES = {"": 1, "double": 2, "triple": 3, **{f"{n}x": n for n in range(1, 7)}}
_ROUND = re.compile(
    r"(?:round|([eswn])(?:ast|outh|est|orth)?)? ?([1-4])(?:[ ,-]+([0-9]{1,2})(?: ?honba)?)?"
)


def _han(value: Value) -> tuple[int, int]:
    """Read a Han cell as (han, yakuman), one of which is 0."""
    word = squash(cells.text(value))
    if word.endswith("yakuman") and (multiple := _MULTIPLES.get(word.removesuffix("yakuman"))):
        return 0, multiple
    try:
        return _LIMITS.get(word) or _number_of("han", 99)(value), 0
    except cells.UnreadableError:
        raise cells.UnreadableError("a number, or a limit such as Mangan or Yakuman") from None


def _number_of(unit: str, most: int) -> cells.Parser[int]:
    return lambda value: cells.whole(1, most)(fold(cells.text(value)).removesuffix(unit))


def _round(value: Value) -> tuple[int | None, int, int | None]:
    """Read a Round cell as (wind from 0, number, honba), with None for a part that is not given."""
    match = _ROUND.fullmatch(fold(cells.text(value)))
    if not match:
        raise cells.UnreadableError('a round such as "2", "East 2" or "East 2, 1 honba"')
    wind, number, honba = match.groups()
    return "eswn".index(wind) if wind else None, int(number), int(honba) if honba else None


def _text(name: str, note: str, width: int) -> Column[str]:
    return Column(name, cells.text, "", note, width=width, is_text=True)


def _list(name: str, note: str, width: int) -> Column[tuple[str, ...]]:
    def parse(value: Value) -> tuple[str, ...]:
        return tuple(each for each in cells.names(value) if fold(each) not in ("none", "nobody"))

    return Column(name, parse, (), note, width=width)


def _player(name: str, note: str) -> Column[str]:
    return Column(name, cells.text, "", note, width=15, names_a_rikishi=True)


JUNGYO = _text(
    "Jungyo",
    "The event's name, such as Winter Cup 2025. An empty cell means the same as in the row above.",
    18,
)
TABLE = _text("Table", "Any name or number. An empty cell means the same as in the row above.", 8)
ROUND: Column[tuple[int | None, int, int | None] | None] = Column(
    "Round",
    _round,
    None,
    "Such as 2 or East 2. You can leave it out, but it lets sheetsync notice a missing row.",
    is_text=True,
)
EVENT: Column[TableEvent | None] = Column(
    "Event",
    cells.one_of(TableEvent, _EVENT_ALIASES),
    None,
    "Start: a new match\n"
    "Ron, Tsumo: a win\n"
    "Also ron: one more winner on the discard of the row above\n"
    "Kan (on a discard), Ankan, Added kan, Late kan (added with a tile held earlier, or robbed): "
    "only Bloodshed needs these\n"
    "Draw: the wall ran out\n"
    "Abort: an abortive draw\n"
    "Payment: a ruling, in Points\n"
    "End: the match is over",
    required=True,
    width=12,
    choices=tuple(event for event in TableEvent if event is not TableEvent.PRIZE),
)
MODE = Column(
    "Mode",
    cells.text,
    "",
    "On a Start row, the kind of game. An empty cell means the same as in this jungyo's previous "
    "match.",
    width=19,
    choices=("Bloodshed Skirmish", "Riichi", "DoraDorara", "Chaotic Wall Break", "Battle of Asura"),
)
WHO: Column[tuple[str, ...]] = Column(
    "Who",
    cells.names,
    (),
    "Who won, made the kan or is paid. On a Start row, all four in turn order from the first "
    "dealer, with commas. Put (guest) after a name that is not in the roster.",
    required=True,
    aliases=("Winner", "Player"),
    width=18,  # A Start row's names run on over its empty cells.
    names_a_rikishi=True,
)
FROM = _player("From", "Whose discard it was, for a Ron or a Kan. Who pays a Payment.")
HAN = Column(
    "Han",
    _han,
    (0, 0),
    "With dora: a number, or Mangan, Yakuman, Double yakuman and so on. Not needed with a Hand.",
)
FU = Column(
    "Fu",
    _number_of("fu", 170),
    0,
    "Needed only for a hand below 5 han. Bloodshed has no fu.",
    width=6,
)
RIICHI = _list("Riichi", "Everyone who put in a stick this round, with commas.", 18)
READY = _list(
    "Ready",
    "On a Draw row, who was ready, with commas. In Bloodshed, put after each name the han of the "
    "best wait, or the 13 tiles: Aoi 2, Beni 1123456m789p pon 555p",
    24,
)
PIED = _list("Pied", "On a Bloodshed Draw row, who held a void tile.", 15)
WAREME = _player("Wareme", "In Chaotic Wall Break, who held the marker at the win.")
HAND = _text(
    "Hand",
    "In place of Han: the concealed tiles, winning tile included, then any chi, pon, kan or "
    "ankan: 234567m55p pon 777z chi 123s. 1z to 7z are East, South, West, North, white, green "
    "and red; 0 is a red five.",
    36,
)
WIN_TILE = _text("Win Tile", "With a Hand, such as 5p. Bloodshed can do without.", 11)
FLAGS = _list(
    "Flags",
    "With a Hand, any of: double-riichi, ippatsu, after-kan, kan-discard, robbed-kan, last-tile, "
    "heaven, earth.",
    16,
)
DORA = _text("Dora", "With a Hand, the indicators, such as 1m8p4z.", 11)
URA_DORA = _text("Ura Dora", "With a Hand in riichi, the ura indicators.", 12)
POND = _text(
    "Pond",
    "Only in an Azure and Crimson event, where it adds to Han. The longest runs, such as Azure 6, "
    "Crimson 3. Or a letter for each discard: h from the hand, d as drawn, x called.",
    18,
)
POINTS = Column("Points", cells.whole(1, 999_999), 0, "On a Payment row, the points that are paid.")
NOTE = Column("Note", cells.text, "", "A note for people. sheetsync does not read it.", width=30)
PLACE = Column("Place", cells.whole(1), 0, "On a Prize row, the place in the jungyo.", by_tool=True)
PRIZE = Column(
    "Prize",
    cells.text,
    "",
    "On a Prize row, all that Events has been given for it. Leave these rows as they are: they "
    "keep a prize from being paid twice.",
    width=28,
    by_tool=True,
    is_text=True,
)
TAB = Tab(
    "Mahjong",
    "A mahjong jungyo: a Start row for each match, then one row per win, kan or draw.",
    (
        *(JUNGYO, TABLE, ROUND, EVENT, MODE, WHO, FROM, HAN, FU, RIICHI, READY, PIED, WAREME),
        *(HAND, WIN_TILE, FLAGS, DORA, URA_DORA, POND, POINTS, NOTE, PLACE, PRIZE),
    ),
    frozen_columns=4,
)

NO_PRIZE = "None"
# Prizes are read as text, so that a mistake in one stops only the `mahjong` job.
PRIZE_TABLE = tuple(
    Column(
        f"Mahjong prize: {place}",
        cells.text,
        prize,
        f"The prize for {whom}. Write it like a Reward, or put None.",
    )
    for place, prize, whom in (
        ("1st", "Kensho 1000, Focus 4, TP 1", "a mahjong jungyo's winner"),
        ("2nd", "Kensho 500, Focus 3", "second place"),
        ("3rd", "Kensho 250, Focus 2", "third place"),
        ("4th", "Focus 1", "fourth place"),
        ("the rest", "Focus 1", "everyone else who played"),
    )
)
