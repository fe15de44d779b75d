"""The `Match record` setting: how the league's bot words a result."""

import re
from dataclasses import dataclass
from typing import Any

from sheetsync.league.words import did_you_mean, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.pasted.plain import Words, emoji_in, without_markup
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.values import cells, forfeits

USUAL = "{winner} defeats {loser} by {kimarite} in {rounds} rounds"
ANY = "any"  # Words that are of no use, such as a rikishi's record so far.
WHO = WINNER, LOSER, EAST, WEST = "winner", "loser", "east", "west"
KIMARITE = "kimarite"

# What a bout cost one rikishi: the column as East and as West.
COSTS = {
    east.name.lower().removeprefix("east "): (east, west)
    for east, west in zip(matches.EAST[1:], matches.WEST[1:], strict=True)
}
BLANKS: dict[str, Column[Any]] = {
    **{each.name.lower(): each for each in (*matches.TAB.columns, matches.LOSER)},
    **{f"{who} {cost}": both[0] for who in (WINNER, LOSER) for cost, both in COSTS.items()},
}
_SPELT = {
    "": ANY,
    ANY: ANY,
    **{squash(alias): name for name, each in BLANKS.items() for alias in each.aliases},
    **{squash(name): name for name in BLANKS},
} | {squash(alias): each.name.lower() for each in matches.TAB.columns for alias in each.aliases}
_MOST_BLANKS = 30
# These say nothing of who won.
SMALL_WORDS = frozenset(Words("by in a the on to of with v vs versus day round").stems)


@dataclass(frozen=True)
class Fixed:
    """What stands between two blanks. Its signs count only if it has no word."""

    stems: list[str]
    sign: str = ""
    emoji: tuple[str, ...] = ()  # Only where nothing else tells who won.


@dataclass(frozen=True)
class Wording:
    blanks: tuple[str, ...]
    fixed: tuple[Fixed, ...]  # Before each blank, and after the last.
    forfeit: str = ""  # Its code, if the fixed words speak of one.
    is_cut_short: bool = False  # It ends at the kimarite, as only a forfeit's record may.

    @property
    def stems(self) -> list[str]:
        return [stem for each in self.fixed for stem in each.stems]


def wordings(setting: str) -> list[Wording]:
    """A bot may have several, which the setting parts with OR."""
    whole = [_wording(each) for each in setting.split(" OR ")]
    return [*whole, *filter(None, map(_cut_short, whole))]


def match_record(value: Value) -> str:
    wordings(typed := cells.text(value))
    return typed


def _wording(typed: str) -> Wording:
    parts = re.split(r"\{+([^{}]*)\}+", typed)
    blanks = tuple(map(_blank, parts[1::2]))
    named = [each for each in blanks if each not in (ANY, *WHO)]
    if twice := next((each for each in named if named.count(each) > 1), None):
        raise cells.UnreadableError(
            f"a wording with {{{twice}}} only once",
            " Put {any} where the bot repeats it, and OR between two wordings.",
        )
    forfeit = forfeits.mentioned_in(" ".join(parts[::2]))
    if not _tells_a_result(blanks, forfeit) or len(blanks) > _MOST_BLANKS:
        raise cells.UnreadableError(f"a wording that names both rikishi and who won: {USUAL}")
    texts = [Words(without_markup(each)) for each in parts[::2]]
    first, second, *_ = (place for place, each in enumerate(blanks, 1) if each in WHO)
    needs_emoji = {WINNER, LOSER} == {blanks[first - 1], blanks[second - 1]} and all(
        SMALL_WORDS.issuperset(each.stems) for each in texts[first:second]
    )
    fixed = (
        Fixed(each.stems, "" if each else each.text[:1], emoji_in(each.text if needs_emoji else ""))
        for each in texts
    )
    return Wording(blanks, tuple(fixed), forfeit)


def _blank(typed: str) -> str:
    if (key := squash(typed.partition(":")[0])) not in _SPELT:
        raise cells.UnreadableError(
            f"a wording without {{{typed}}}, which is not a column of Matches",
            did_you_mean(typed, BLANKS) or " Put {any} for words that are to be passed over.",
        )
    return _SPELT[key]


def _tells_a_result(blanks: tuple[str, ...], forfeit: str) -> bool:
    has_sides = EAST in blanks and WEST in blanks
    has_both = WINNER in blanks and LOSER in blanks
    return has_both or (has_sides and bool(forfeit or {WINNER, LOSER, KIMARITE} & set(blanks)))


def _cut_short(wording: Wording) -> Wording | None:
    """A forfeit has no rounds, dice or injuries, so a bot may leave those out."""
    if KIMARITE not in wording.blanks[:-1]:
        return None
    count = wording.blanks.index(KIMARITE) + 1
    if not set(WHO).isdisjoint(wording.blanks[count:]):
        return None
    return Wording(wording.blanks[:count], (*wording.fixed[:count], Fixed([])), is_cut_short=True)
