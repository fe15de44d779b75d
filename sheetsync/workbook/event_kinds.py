"""Each kind of event: its name, what its Value holds, and the record that it becomes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sheetsync.league import event as e
from sheetsync.league import ready_events
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.moves import KIMARITE
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import Field
from sheetsync.league.words import did_you_mean, fold, squash
from sheetsync.workbook.grid import Value
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class Kind:
    name: str
    note: str
    make: Callable[[str, Cell, Any], e.Event]
    value: str = ""  # What its Value cell holds, or "" if it takes none.
    parse: cells.Parser[Any] = cells.text
    may_be_empty: bool = False
    repeats: bool = False  # Whether a rikishi may have several, with different Values.
    choices: tuple[str, ...] = ()  # For a form to offer as its Value.

    def __str__(self) -> str:
        return self.name


def day_number(value: Value) -> int:
    day = cells.day(value)
    if day == PLAYOFF:
        raise cells.UnreadableError("a day's number")
    return day


def _opening_value(value: Value) -> tuple[Field, Any]:
    words = re.sub(r"[:=]", " ", cells.text(value), count=1).split()
    fields = {squash(field): field for field in Field if field is not Field.SHIKONA}
    for length in (3, 2, 1):
        if len(words) > length and (field := fields.get(squash("".join(words[:length])))):
            try:
                return field, roster.COLUMNS[field].parse(" ".join(words[length:]))
            except cells.UnreadableError as fault:
                raise cells.UnreadableError(f"{field} and then {str(fault).rstrip('.')}") from None
    hint = did_you_mean(" ".join(words[:-1] or words), fields.values())
    raise cells.UnreadableError('a roster column and its value, such as "Basho Completed 7"', hint)


_REWARDS = (
    Field.KENSHO,
    Field.MOCHIKYUKIN,
    Field.FOCUS,
    Field.TP,
    Field.MOMENTUM,
    Field.FATIGUE,
    Field.RECOVERY_DIE,
    Field.DEGEIKO,
    Field.INTAI_PURSE,
)
_reward_field = cells.one_of(
    _REWARDS,
    {
        "FP": Field.FOCUS,
        "Focus Points": Field.FOCUS,
        "Training Points": Field.TP,
        "Recovery Dice": Field.RECOVERY_DIE,
    },
)
_AMOUNT = r"[+\u2212-]? ?[0-9][0-9, ]*"


def _reward(value: Value) -> tuple[tuple[Field, int], ...]:
    wanted, amounts = 'a list such as "Kensho 500, Focus 4, TP -1"', []
    # A comma between a digit and three more is a thousands mark.
    for part in filter(
        None, map(str.strip, re.split(r";|(?<![0-9]),|,(?![0-9]{3}\b)", cells.text(value)))
    ):
        name_first = re.fullmatch(rf"([A-Za-z ]+?):? ?({_AMOUNT})?", part)
        amount_first = re.fullmatch(rf"({_AMOUNT})([A-Za-z ]+)", part)
        if name_first:
            name, amount = name_first.groups()
        elif amount_first:
            amount, name = amount_first.groups()
        else:
            raise cells.UnreadableError(wanted)
        try:
            field = _reward_field(name)
            amounts.append(
                (
                    field,
                    cells.whole(-cells.MAX_NUMBER)(
                        amount or ("1" if field is Field.RECOVERY_DIE else "")
                    ),
                )
            )
        except cells.UnreadableError:
            raise cells.UnreadableError(wanted, did_you_mean(name, _REWARDS)) from None
    return tuple(amounts)


def _spec(value: Value) -> str:
    code = cells.kimarite(value)
    if code not in KIMARITE:
        hint = did_you_mean(code, (each.name for each in KIMARITE.values()))
        raise cells.UnreadableError("a kimarite's code or name, such as Y1", hint)
    return code


def _wins(most: int) -> cells.Parser[int]:
    """A parser for a number of wins, typed as `2`, `2 wins` or `2-1`."""
    return lambda value: cells.whole(0, most)(
        re.sub(r" ?(wins?|- ?[0-9])$", "", fold(cells.text(value)))
    )


def _shikona(value: Value) -> str:
    if re.search("[,;]", name := cells.text(value)):
        raise cells.UnreadableError("a shikona with no comma or semicolon")
    return name


def _moshi_ai(value: Value) -> dict[str, Any]:
    found: dict[str, Any] = {}
    counts = {
        "": "streak",
        "streak": "streak",
        "wins": "streak",
        "opponents": "opponents",
        "unique": "opponents",
        "rikishi": "rikishi",
    }
    for part in map(fold, cells.names(value)):
        word, number = re.sub(r"[^a-z]", "", part), re.findall("[0-9]+", part)
        if word in ("lower", "mixed") and not number:
            found[f"is_{word}"] = True
        elif word in counts and len(number) == 1 and counts[word] not in found:
            found[counts[word]] = cells.whole(1, 999)(number[0])
        else:
            found.clear()
            break
    if "streak" not in found:
        raise cells.UnreadableError(
            'the streak, and anything else that holds: "12, 5 opponents, lower"'
        )
    return found


def _plain(name: str, note: str, record: Callable[[str, Cell], e.Event]) -> Kind:
    return Kind(name, note, lambda who, at, _: record(who, at))


def _prize(prize: e.Prize, note: str) -> Kind:
    return Kind(prize, note, lambda who, at, _: e.Award(who, at, prize))


def _withdrawal(name: str, note: str) -> Kind:
    return Kind(
        name,
        f"{note} With no Value, it starts on the day after the last bout fought.",
        lambda who, at, day: e.Withdrawal(who, at, name == "Kosho", day),
        "the first day missed",
        day_number,
        may_be_empty=True,
        repeats=True,
    )


def _change(name: str, note: str) -> Kind:
    is_free = name.startswith("Free")
    if "shikona" in name.lower():
        return Kind(
            name,
            note,
            lambda who, at, new: ready_events.ShikonaChange(who, at, new, is_free),
            "the new shikona",
            _shikona,
        )
    return Kind(
        name,
        note,
        lambda who, at, new: ready_events.HeyaTransfer(who, at, new, is_free),
        "the new heya",
    )


JOINED = Kind(
    "Joined",
    "The rikishi joins late, and the earlier days do not count as absences.",
    e.Joined,
    "the first day",
    day_number,
)
RECOVERY_DIE = Kind(
    "Recovery Die",
    "Uses a Recovery Die in mid-basho, which takes 4d10 ir4 off fatigue.",
    e.RecoveryDie,
    "the day after whose bout it was used",
    day_number,
    repeats=True,
)
WITHDRAWALS = (
    _withdrawal("Kyujo", "The rikishi withdraws from the basho."),
    _withdrawal(
        "Kosho", "A withdrawal that someone who has reached Makuuchi can take once in a career."
    ),
)
FOR_SYNC = (
    _prize(e.Prize.YUSHO, "Names a division's champion, whatever the records say."),
    _prize(e.Prize.JUN_YUSHO, "Names a runner-up, in place of those that the records give."),
    _prize(e.Prize.SHUKUNSHO, "The special prize for outstanding performance."),
    _prize(e.Prize.KANTOSHO, "The special prize for fighting spirit."),
    _prize(e.Prize.GINOSHO, "The special prize for technique."),
    _prize(e.Prize.SHIMPAN, "Gives 6 Focus."),
    _prize(e.Prize.COMMENTATOR, "Gives 1,000 kensho."),
    *WITHDRAWALS,
    JOINED,
    Kind(
        "Count basho",
        "Your ruling on whether the basho counts as completed.",
        e.CountBasho,
        "yes or no",
        cells.yes_or_no,
    ),
    Kind(
        "Training ruling",
        "Gives a number of TP in place of the training roll.",
        e.TrainingRuling,
        "a number of TP",
        cells.whole(0, 99),
    ),
    Kind(
        "Opening value",
        "Corrects a value that the rikishi began the basho with, as in Focus 12.",
        lambda who, at, pair: e.OpeningValue(who, at, *pair),
        "a roster column and its value",
        _opening_value,
    ),
    RECOVERY_DIE,
)

HEYA_BONUS = Kind(
    "Heya bonus",
    "Gives +1 in one attribute to everyone in a heya who competes. The heya goes under Shikona.",
    ready_events.HeyaBonus,
    "an attribute",
    cells.attribute,
)
OYAKATA_BONUS = _plain(
    "Oyakata bonus",
    "Gives Focus in Makuuchi, momentum in Juryo, or TP in Makushita.",
    ready_events.OyakataBonus,
)
SHIKONA_CHANGES = (
    _change("Shikona change", "Makes the change, and takes the rulebook's fee in kensho."),
    _change(
        "Free shikona change",
        "A rikishi earns one for a Makuuchi yusho, and one for reaching Ozeki.",
    ),
)
EARLY_RECOVERY_DIE = _plain(
    "Recovery Die", "With no Value, it is used before the basho.", ready_events.EarlyRecoveryDie
)
REWARD = Kind(
    "Reward",
    "Gives a jungyo's prize, or makes a correction. An amount may be negative.",
    ready_events.Reward,
    "such as Kensho 500, Focus 4, TP 1",
    _reward,
)
PRESTIGE = Kind(
    "Prestige",
    "A new rikishi inherits the Intai Purse of a retired one.",
    ready_events.Prestige,
    "the retired rikishi",
)
INTAI = _plain(
    "Intai", "Retires the rikishi, and moves their money into the Intai Purse.", ready_events.Intai
)
GAUNTLET = Kind(
    "Gauntlet",
    "Records the result for the banzuke team.",
    ready_events.Gauntlet,
    "wins, 0 to 9",
    _wins(9),
)
FOR_READY = (
    HEYA_BONUS,
    OYAKATA_BONUS,
    Kind(
        "Spec",
        "Buys the rikishi's next spec with kensho.",
        ready_events.SpecPurchase,
        "a kimarite",
        _spec,
        choices=tuple(f"{code} {move.name}" for code, move in KIMARITE.items()),
    ),
    *SHIKONA_CHANGES,
    _change("Heya transfer", "Makes the change, and takes the rulebook's fee in kensho."),
    _change(
        "Free heya transfer", "A rikishi may move once for free, to a heya that has just opened."
    ),
    EARLY_RECOVERY_DIE,
    REWARD,
    INTAI,
    Kind(
        "Maezumo",
        "Gives 4 Focus for each win, and the first training roll.",
        ready_events.Maezumo,
        "wins, 0 to 3",
        _wins(3),
    ),
    GAUNTLET,
    Kind(
        "Moshi-ai",
        "Rewards the longest streak. Add `lower` if only Juryo and Makushita took part, or "
        "`mixed` if Makuuchi and Makushita did. Add `6 rikishi`, say, to check that there were "
        "enough.",
        lambda who, at, found: ready_events.MoshiAi(who, at, **found),
        "the streak, such as 12, 5 opponents",
        _moshi_ai,
    ),
    _plain(
        "Moshi-ai recordkeeper", "Gives 1 Focus for keeping the record.", ready_events.Recordkeeper
    ),
    _plain(
        "King of the Hill", "Passes the Pink Mawashi to this rikishi.", ready_events.KingOfTheHill
    ),
    PRESTIGE,
    Kind(
        "Perk", "Buys a perk with the inherited Intai Purse.", ready_events.PerkPurchase, "its code"
    ),
)
