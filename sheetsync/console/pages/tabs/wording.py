"""Rows in words. A tab, column or event that is not named here is still shown, more plainly."""

import re
from dataclasses import dataclass

from sheetsync.app import ShownRow
from sheetsync.league.words import squash


@dataclass(frozen=True)
class TabWords:
    title: str
    one: str  # As in "Add an event".
    lead: str = ""
    groups: tuple[tuple[str, str], ...] = ()  # A form's parts, each with its columns.
    stays: tuple[str, ...] = ("Basho",)  # Kept in the form for the next row.


TABS = {
    "Rikishi": TabWords(
        "Roster",
        "a rikishi",
        "Ready and Sync keep the roster up to date. Choose a name to correct something by hand.",
        (
            ("Who", "Shikona, Rank, Heya, Player, Status, Starting Build"),
            ("Attributes", "Power, Balance, Footwork, Technique, Spirit"),
            ("Condition", "Focus, Fatigue, Base Fatigue, Injuries, Recovery Die, Boosts"),
            ("Training and money", "Basho Completed, TP, TP Spent, Momentum, Kensho, Mochikyukin"),
        ),
        stays=(),
    ),
    "Events": TabWords(
        "Events",
        "an event",
        "An event is a prize, a withdrawal, a ruling, or anything that happens between basho.",
    ),
    "Spars": TabWords(
        "Spars", "a spar", "Spars earn Degeiko points, whoever won. Those with bots earn none."
    ),
    "Rolls": TabWords(
        "Rolls",
        "a roll",
        "Add a roll that was made on Discord, and it is used as it stands. sheetsync makes the "
        "others itself.",
        (("The roll", "Shikona, Roll, Dice, Result"),),
        ("Basho", "Roll"),
    ),
    "Slohyo": TabWords(
        "Slohyo",
        "a player's moves",
        "Players' moves for bouts that they cannot fight live.",
        (
            ("The bout", "Shikona, Opponent, Day"),
            ("Part 1", "Tachiai, Kimarite, Defense, Tachiai Die, Kimarite Die, Defense Die"),
            ("Part 2", "Later Kimarite, Later Defenses, Later Focus Dice, Later Fatigue Die"),
        ),
    ),
    "Mahjong": TabWords(
        "Mahjong",
        "a mahjong row",
        "Add a Start row for each match, and then each win, kan or draw in the order of play.",
        (
            ("What happened", "Event, Who, From, Han, Fu, Riichi"),
            ("Where", "Jungyo, Table, Mode"),
        ),
    ),
    "Perks": TabWords("Perks", "a perk", "What a prestige rikishi can buy, and at what price."),
    "Settings": TabWords("Settings", "a setting"),
    "Matches": TabWords("Bouts", "a bout"),
    "Sign-up": TabWords("Sign-ups", "an answer"),
    "Banzuke": TabWords("Banzuke", "a rank"),
}

# Words in [brackets] are left out if a column in them is empty. The first column is set in bold.
_SENTENCES = {
    "Rikishi": "{Shikona}[ of {Heya}][ ({Rank})]",
    "Events": "{Shikona} has the event {Event}[: {Value}]",
    "Spars": "{East} sparred with {West}[, with commentary by {Commentators}]",
    "Rolls": "{Shikona} rolled[ {Dice}] for {Roll}[, which gave {Result}]",
    "Slohyo": "{Shikona} against {Opponent}[, day {Day}]",
    "Mahjong": "{Event}[: {Who}]",
    "Perks": "{Code}[ costs {Price}][ (needs {Requires})]",
    "Settings": "{Setting}",
    "Matches": "{East} v {West}[, day {Day}]",
    "Sign-up": "{Shikona}'s sign-up",
    "Banzuke": "{Shikona} on the banzuke[, at {Rank}]",
    "History": "{Shikona}'s record[ in {Basho}]",
}
_EVENTS = {
    "Yusho": "wins the yusho",
    "Jun-yusho": "is runner-up",
    "Shukunsho": "wins the Shukunsho",
    "Kantosho": "wins the Kantosho",
    "Ginosho": "wins the Ginosho",
    "Shimpan's Recognition": "has the Shimpan's Recognition",
    "Commentator of the Basho": "is Commentator of the Basho",
    "Count basho": "has a ruling on whether the basho counts: {Value}",
    "Kyujo": "goes kyujo[ from day {Value}]",
    "Kosho": "takes kosho[ from day {Value}]",
    "Joined": "joined on day {Value}",
    "Training ruling": "gets {Value} TP in place of the training roll",
    "Opening value": "began the basho with {Value}",
    "Recovery Die": "uses a Recovery Die[ after day {Value}]",
    "Heya bonus": "has its heya bonus in {Value}",
    "Oyakata bonus": "gets the Oyakata bonus",
    "Spec": "buys the spec {Value}",
    "Shikona change": "changes shikona to {Value}",
    "Free shikona change": "changes shikona to {Value}, for free",
    "Heya transfer": "transfers to {Value}",
    "Free heya transfer": "transfers to {Value}, for free",
    "Reward": "gets a reward of {Value}",
    "Intai": "retires (intai)",
    "Maezumo": "won {Value} in maezumo",
    "Gauntlet": "won {Value} in the Rookie Gauntlet",
    "Moshi-ai": "had a moshi-ai streak of {Value}",
    "Moshi-ai recordkeeper": "kept the moshi-ai record",
    "King of the Hill": "is King of the Hill",
    "Prestige": "inherits the purse of {Value}",
    "Perk": "buys the perk {Value}",
}
_AT_THE_TABLE = {
    "Start": "{Who} start a match[ of {Mode}]",
    "Ron": "{Who} wins by ron[ from {From}]",
    "Also ron": "{Who} wins on the same discard",
    "Tsumo": "{Who} wins by tsumo",
    "Payment": "{Who} is paid {Points}[ by {From}]",
    "Prize": "{Who} is placed {Place}[, for {Prize}]",
}
_BY_EVENT = {
    **{("Events", squash(name)): "{Shikona} " + words for name, words in _EVENTS.items()},
    **{("Mahjong", squash(name)): words for name, words in _AT_THE_TABLE.items()},
}
_COLUMN = re.compile(r"\{(.+?)\}")
_GROUPED_BY = ("Basho", "Jungyo", "Table")


@dataclass(frozen=True)
class Told:
    who: str
    rest: str
    details: tuple[tuple[str, str], ...]  # The cells that the sentence leaves out.

    @property
    def title(self) -> str:
        return self.who + self.rest


def words_for(tab: str) -> TabWords:
    return TABS.get(tab) or TabWords(tab, "a row")


def told(row: ShownRow) -> Told:
    own = _BY_EVENT.get((row.tab, squash(row["Event"])))
    first = row.values[0][0] if row.values else "Nobody"
    wording = own or _SENTENCES.get(row.tab) or f"{{{first}}}"
    wording = re.sub(
        r"\[(.*?)\]", lambda part: part[1] * all(row[c] for c in _COLUMN.findall(part[1])), wording
    )
    said = {*_COLUMN.findall(wording), *_GROUPED_BY, "Event"}
    who, rest = (
        _COLUMN.sub(lambda column: row[column[1]] or f"(no {column[1]})", part)
        for part in re.split(r"(?<=\})", wording, maxsplit=1)
    )
    return Told(who, rest, tuple(each for each in row.values if each[0] not in said))
