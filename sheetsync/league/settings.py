"""The league's rates, and its answer to each question that the rulebook leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from sheetsync.league.rank import Division

T = TypeVar("T", int, bool)


@dataclass(frozen=True)
class Setting(Generic[T]):
    name: str
    default: T
    note: str
    low: int = 0
    high: int = 1_000_000


@dataclass(frozen=True)
class Settings:
    """Holds only what differs from the defaults, by name."""

    changed: Mapping[str, int | bool] = field(default_factory=dict)

    def __getitem__(self, setting: Setting[T]) -> T:
        value: Any = self.changed.get(setting.name, setting.default)
        return type(setting.default)(value)

    def differences(self, other: "Settings") -> list[str]:
        """The names of those rates and rules for careers that differ."""
        return [each.name for each in (DAYS, *RATES, *OPEN_CHOICES) if self[each] != other[each]]


def _by_division(name: str, note: str, *defaults: int) -> dict[Division, Setting[int]]:
    return {
        division: Setting(f"{name}: {division}", default, note.format(division))
        for division, default in zip(Division, defaults, strict=True)
    }


DAYS = Setting("Days", 15, "The number of days in a basho.", low=1, high=99)

KENSHO_PER_WIN = _by_division(
    "Kensho per win",
    "Paid to a {} rikishi for each bout that they fight and win.",
    200,
    100,
    50,
    25,
)
KENSHO_FOR_YUSHO = _by_division(
    "Kensho for yusho", "Paid to the {} champion.", 3000, 1500, 800, 400
)
KENSHO_FOR_JUN_YUSHO = Setting("Kensho for jun-yusho", 1000, "Paid to each Makuuchi runner-up.")
KENSHO_PER_PRIZE = Setting(
    "Kensho per special prize", 500, "Paid for each Shukunsho, Kantosho and Ginosho."
)
KENSHO_PER_KINBOSHI = Setting("Kensho per kinboshi", 500, "Paid on top of the kensho for the win.")
MOCHIKYUKIN_YOKOZUNA = Setting(
    "Mochikyukin base: Yokozuna", 1500, "Paid for a full basho as Yokozuna."
)
MOCHIKYUKIN_OZEKI = Setting("Mochikyukin base: Ozeki", 1000, "Paid for a full basho as Ozeki.")
MOCHIKYUKIN_BASE = _by_division(
    "Mochikyukin base", "Paid for a full basho in {}.", 600, 400, 100, 50
)
MOCHIKYUKIN_PER_NET_WIN = Setting(
    "Mochikyukin per net win",
    5,
    "Paid for each win beyond losses and absences, so five times for a 10-5.",
)
MOCHIKYUKIN_PER_KINBOSHI = Setting(
    "Mochikyukin per kinboshi", 100, "Paid once, in the basho of the kinboshi."
)
MOCHIKYUKIN_FOR_YUSHO = Setting(
    "Mochikyukin for Makuuchi yusho", 300, "Paid once, in the basho of the yusho."
)

RATES: tuple[Setting[int], ...] = (
    *KENSHO_PER_WIN.values(),
    *KENSHO_FOR_YUSHO.values(),
    KENSHO_FOR_JUN_YUSHO,
    KENSHO_PER_PRIZE,
    KENSHO_PER_KINBOSHI,
    MOCHIKYUKIN_YOKOZUNA,
    MOCHIKYUKIN_OZEKI,
    *MOCHIKYUKIN_BASE.values(),
    MOCHIKYUKIN_PER_NET_WIN,
    MOCHIKYUKIN_PER_KINBOSHI,
    MOCHIKYUKIN_FOR_YUSHO,
)

# Each note gives the reason for the default.
ATTRIBUTE_FLOOR = Setting(
    "Attribute floor",
    2,
    "Injuries never take an attribute below this. The default is 2, because no starting stat "
    "line goes lower.",
    low=1,
    high=10,
)
BASE_DIE_FLOOR = Setting(
    "Base die floor",
    20,
    "Die Drops never take a base die below this. The rulebook's table starts at 20.",
    low=1,
    high=28,
)
SANDANME_DIE_CAP = Setting(
    "Base die cap: Sandanme",
    22,
    'The highest base die in Sandanme. The rulebook says "???", so the default is that of '
    "Makushita, the division above.",
    low=1,
    high=28,
)
SANDANME_THRESHOLD = Setting(
    "Injury threshold: Sandanme",
    99,
    "The rulebook gives no threshold for Sandanme, so the default is that of Juryo and Makushita.",
    low=1,
    high=999,
)
FORFEIT_FOCUS = Setting(
    "Focus for a forfeit win",
    True,
    "The rulebook gives 1 Focus for each win, and makes no exception for forfeits.",
)
FORFEIT_KENSHO = Setting(
    "Kensho for a forfeit win",
    False,
    "In professional sumo, no kensho is paid for a bout that is not fought.",
)
FORFEIT_KINBOSHI = Setting(
    "Kinboshi for a forfeit win",
    False,
    "In professional sumo, the Yokozuna has to be beaten in the ring.",
)
OWN_ATTRIBUTE = Setting(
    "Each injury roll picks its attribute",
    True,
    "With No, all of a rikishi's injury rolls in one bout hit the attribute that the first roll "
    "picks. The rulebook can be read either way.",
)
INJURY_PLUS_ONE_FROM = Setting(
    "Injury rolls +1 from fatigue",
    80,
    "From this fatigue on, each injury roll gets +1. The rulebook has no row for 60 to 80, so "
    "the milder row is used until 80.",
    low=40,
    high=100,
)
FLOOR_ADDS_SEVERITY = Setting(
    "Injury at the floor adds its severity",
    False,
    "An injury to an attribute that is at the floor adds extra base fatigue: 1 with No, or its "
    "severity with Yes. The rulebook says both, and the default is the milder.",
)
ABSENCES_AGAINST_KACHIKOSHI = Setting(
    "Absences count against kachikoshi",
    True,
    "The rulebook does not mention absences. With No, 2 wins, 1 loss and 12 absences would be a "
    "winning record.",
)
BOUTS_TO_COUNT = Setting(
    "Bouts for a kyujo basho to count",
    8,
    "Someone who goes kyujo after fighting this many bouts still completes the basho. The "
    "rulebook leaves it to the gyoji, and 8 is more than half of 15.",
    high=99,
)
WITHDRAWAL_CUTS_TRAINING = Setting(
    "Withdrawal cuts training",
    True,
    "With Yes, someone who fights 9 days of 15 gets 9/15 of their training roll. The rulebook "
    'says "based on days participated".',
)
WITHDRAWAL_KEEPS_MINIMUM = Setting(
    "Withdrawal keeps the training minimum",
    False,
    "With Yes, a newcomer who withdraws after one bout would still get 5 TP.",
)
WITHDRAWAL_RECOVERS = Setting(
    "Recovery after a withdrawal",
    True,
    "With Yes, someone who withdraws in mid-basho gets full recovery rolls, since healing is the "
    "point of withdrawing.",
)
TRAINING_BONUSES_ADD = Setting(
    "Training bonuses add up",
    True,
    "With Yes, a special prize's +1 is added to the bonus for a title, as in the rulebook's "
    "formula. With No, only the highest bonus counts.",
)
RECOVERY_ROLL_FROM = Setting(
    "Recovery roll from severity",
    2,
    "An injury this severe needs a recovery roll, and a milder one heals by itself. The rulebook "
    "says that 1 heals and more than 2 is rolled, but leaves out 2.",
    low=2,
    high=3,
)

OYAKATA_FOCUS = Setting(
    "Oyakata bonus: Focus",
    8,
    'The Focus that the bonus gives in Makuuchi. The rulebook says "2 Focus Dice", which cost 4 '
    "each.",
    high=40,
)
OYAKATA_STACKS = Setting(
    "Oyakata momentum stacks",
    False,
    "With Yes, the bonus is added to other momentum. The rulebook says that it does not stack.",
)
SPEC_EITHER_WAY = Setting(
    "A spec's 8 and 5 go either way round",
    True,
    "A spec needs 8 in one of its kimarite's two attributes, and 5 in the other. With No, the 8 "
    "has to be in the one that the rulebook names first.",
)
REST_IS_SPENT = Setting(
    "Rest counts as TP Spent",
    False,
    "With Yes, TP that are spent on rest make later levels dearer.",
)
VETERANS_GET_TP = Setting(
    "Veterans get 2 TP from Degeiko",
    False,
    "With Yes, anyone who has completed 20 basho gets 2 TP in place of the training roll, as in "
    "the league's older rules.",
)
PRICE_RISES = {
    price: Setting(
        f"A level costs {price} from TP Spent",
        start,
        f"Levels cost {price} TP once a rikishi has spent this many. The rulebook's row starts "
        f"at {start + 1}, which is taken to mean the next TP to be spent.",
    )
    for price, start in ((2, 12), (3, 36))
}
T2C_MINIMUM = Setting(
    "Training minimum: T2c",
    2,
    "With the perk T2c, a training roll gives at least this many TP until b25. The rulebook says "
    "2, but every roll gives 3 anyway.",
    high=99,
)
T2D_MINIMUM = Setting(
    "Training minimum: T2d",
    3,
    "With the perk T2d, a training roll gives at least this many TP until b22. The rulebook says "
    "3, but every roll gives 3 anyway.",
    high=99,
)
HEYA_CAP = Setting(
    "Heya cap",
    0,
    "Readying warns you of any heya with more rikishi than this. The rulebook gives no number, "
    "and 0 means no limit.",
    high=9999,
)

OPEN_CHOICES: tuple[Setting[Any], ...] = (
    ATTRIBUTE_FLOOR,
    BASE_DIE_FLOOR,
    SANDANME_DIE_CAP,
    SANDANME_THRESHOLD,
    FORFEIT_FOCUS,
    FORFEIT_KENSHO,
    FORFEIT_KINBOSHI,
    OWN_ATTRIBUTE,
    INJURY_PLUS_ONE_FROM,
    FLOOR_ADDS_SEVERITY,
    ABSENCES_AGAINST_KACHIKOSHI,
    BOUTS_TO_COUNT,
    WITHDRAWAL_CUTS_TRAINING,
    WITHDRAWAL_KEEPS_MINIMUM,
    WITHDRAWAL_RECOVERS,
    TRAINING_BONUSES_ADD,
    RECOVERY_ROLL_FROM,
    OYAKATA_FOCUS,
    OYAKATA_STACKS,
    SPEC_EITHER_WAY,
    REST_IS_SPENT,
    VETERANS_GET_TP,
    *PRICE_RISES.values(),
    T2C_MINIMUM,
    T2D_MINIMUM,
    HEYA_CAP,
)
