"""The columns of the Rikishi tab. `roster_reading.py` reads its rows."""

from dataclasses import replace
from typing import Any

from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.moves import KIMARITE_NAMES
from sheetsync.league.readying import BUILDS
from sheetsync.league.rikishi import MAX_FOCUS, Derived, Field, Perk, Status
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.values import cells, discord_ids, shapes, spelling


def _count(field: Field, note: str, high: int = cells.MAX_NUMBER) -> Column[int]:
    return Column(field, cells.whole(0, high), 0, note)


def _balance(field: Field, note: str) -> Column[int]:
    return Column(field, cells.whole(-cells.MAX_NUMBER), 0, note)


def _list(field: Field, note: str, width: int = 22) -> Column[Any]:
    note += " For example: Power 2, Spirit 1."
    parse = cells.injury_list if field is Field.INJURIES else cells.attribute_list
    return Column(field, parse, NO_STATS, note, width=width, spelling=spelling.ATTRIBUTES)


def _trained(attribute: Attribute) -> Column[int]:
    note = "The trained value, before temporary injuries and boosts."
    return Column(Field.trained(attribute), cells.whole(1, 999), 0, note, required=True)


def _derived(name: Derived, note: str, own: spelling.Spelling | None = None) -> Column[str]:
    note += " Every job works it out again."
    return Column(name, cells.text, "", note, by_tool=True, width=13, spelling=own)


ID = Column(
    "ID",
    cells.text,
    "",
    "The first run gives each rikishi an ID. Never change it.",
    by_tool=True,
    is_text=True,
)
SHIKONA = Column(Field.SHIKONA, cells.text, "", "The ring name.", required=True, width=20)
RANK = Column(
    Field.RANK,
    cells.rank,
    None,
    "Such as M3e, Ms12w or Ozeki. Every active rikishi needs one.",
    required=True,
    spelling=spelling.RANK,
)
STATUS = Column(
    Field.STATUS,
    cells.one_of(Status, {"Intai": Status.RETIRED}),
    Status.ACTIVE,
    "An empty cell means Active. The rulebook's twelve bots need no row.",
    width=12,
    choices=tuple(Status),
)
TRAINED = tuple(map(_trained, Attribute))
_KEPT: tuple[Column[Any], ...] = (
    SHIKONA,
    Column(Field.PLAYER, cells.text, "", "Who plays the rikishi.", width=16, is_text=True),
    Column(Field.HEYA, cells.text, "", "The stable.", width=15),
    Column(Field.FORMER_SHIKONA, cells.names, (), "Earlier names, with commas between."),
    RANK,
    Column(
        Field.HIGHEST_RANK,
        cells.rank,
        None,
        "The best rank so far. An empty cell means the present rank.",
        spelling=spelling.RANK,
    ),
    STATUS,
    *TRAINED,
    _count(
        Field.BASHO_COMPLETED,
        "The number of basho completed, which sets the base die and the training roll.",
    ),
    _balance(Field.TP, "Training Points not yet spent."),
    _count(Field.TP_SPENT, "Training Points spent on levels so far."),
    Column(
        Field.TOWARD,
        cells.attribute,
        None,
        "The attribute that leftover TP are being saved for.",
        width=12,
        choices=tuple(map(str, Attribute)),
        spelling=spelling.ATTRIBUTES,
    ),
    _count(Field.MOMENTUM, "Momentum that the player has not yet put on an attribute."),
    _list(Field.BOOSTS, "What momentum and the heya bonus add in this basho."),
    _count(Field.FOCUS, "Focus Points, 0 to 40.", MAX_FOCUS),
    Column(
        Field.FATIGUE,
        cells.percentage,
        0,
        "From 0 to 100. You can type 35 or 35%.",
        is_percentage=True,
    ),
    Column(
        Field.BASE_FATIGUE,
        cells.percentage,
        0,
        "The level that fatigue never goes below.",
        is_percentage=True,
    ),
    Column(
        Field.RECOVERY_DIE,
        cells.none_or_one("only one can be held"),
        0,
        "1 if the rikishi holds a Recovery Die.",
        spelling=spelling.ANSWER,
    ),
    _count(
        Field.DIE_DROPS,
        "How often base fatigue has reached 15. Each time takes 1 off the base die.",
    ),
    _list(Field.INJURIES, "The temporary injuries that have not healed, with their severity."),
    _list(
        Field.INJURY_COUNT, "How often each attribute has been hurt in the whole career.", width=48
    ),
    _balance(Field.KENSHO, "Money to spend."),
    _balance(Field.MOCHIKYUKIN, "Money that is saved until the rikishi retires."),
    _count(Field.KINBOSHI, "Wins over a Yokozuna as Maegashira."),
    Column(
        Field.SPECS, cells.codes(KIMARITE_NAMES), (), "Kimarite codes, such as: Y1, O4.", width=12
    ),
    Column(
        Field.PERKS,
        cells.codes({perk: perk for perk in Perk}),
        (),
        "Perk codes, such as: T1a, T2b.",
        width=12,
    ),
    _count(Field.KYUJO_STREAK, "The number of basho missed in a row."),
    Column(
        Field.KOSHO_USED,
        cells.yes_or_no,
        False,
        "Yes once the rikishi has taken the one kosho of their career.",
        choices=("Yes", "No"),
        spelling=spelling.ANSWER,
    ),
    _count(Field.SHIKONA_CHANGES, "How many changes of shikona the rikishi has paid for."),
    _count(Field.HEYA_TRANSFERS, "How many transfers the rikishi has paid for."),
    _count(Field.DEGEIKO, "Degeiko points that have not yet been turned into Focus."),
    _count(Field.FREE_SHIKONA_CHANGES, "How many free changes of shikona the rikishi has used."),
    _count(Field.FREE_HEYA_TRANSFERS, "How many free transfers the rikishi has used."),
    Column(Field.MAEZUMO, cells.text, "", "The result, once a Maezumo event has been applied."),
    Column(Field.GAUNTLET, cells.text, "", "The result of the Rookie Gauntlet."),
    Column(
        Field.HONOURS,
        cells.names,
        (),
        "Amateur Yokozuna or King of the Hill, if the rikishi is either.",
        width=20,
    ),
    _balance(
        Field.INTAI_PURSE,
        "The kensho and mochikyukin that the rikishi retired with. A successor can spend them on "
        "perks.",
    ),
    Column(
        Field.PRESTIGE_OF,
        cells.text,
        "",
        "The ID of the retired rikishi whose purse this one inherited.",
        is_text=True,
    ),
)
BUILD: Column[str | None] = Column(
    "Starting Build",
    cells.one_of((*BUILDS, "Custom"), {f"{name} Specialist": name for name in BUILDS}),
    None,
    "A newcomer's build. It fills in the five attributes, if they are empty.",
    choices=(*BUILDS, "Custom"),
)
DISCORD_ID = Column(
    "Discord ID",
    discord_ids.parse,
    "",
    "The player's ID on Discord, as text. The bot fills it in when a gyoji approves a claim.",
    aliases=("Discord IDs", "Discord User ID"),
    width=22,
    is_text=True,
    is_for_the_bot=True,
)
COLUMNS = {Field(column.name): column for column in _KEPT}
DERIVED = {
    Derived.STAT_LINE: _derived(
        Derived.STAT_LINE, "The trained values, minus injuries, plus boosts.", spelling.LINE
    ),
    Derived.BASE_DIE: _derived(
        Derived.BASE_DIE, "It depends on basho completed, injuries and division.", spelling.DIE
    ),
    Derived.INJURY_THRESHOLD: replace(
        _derived(Derived.INJURY_THRESHOLD, "It depends on rank, basho completed and fatigue."),
        width=0,
    ),
}
TRAINED_LINE: Column[Stats | None] = Column(
    "Trained Line", cells.stat_line, None, "The five trained values.", spelling=spelling.LINE
)
_LISTS = (Field.BOOSTS, Field.INJURIES, Field.INJURY_COUNT)
TAB = Tab(
    "Rikishi",
    "The roster, with a row for each rikishi. Jobs update it, and you may edit it by hand at any "
    "time.",
    (
        ID,
        *_KEPT[: _KEPT.index(STATUS) + 1],
        BUILD,
        *_KEPT[_KEPT.index(STATUS) + 1 :],
        *DERIVED.values(),
        DISCORD_ID,
    ),
    aliases=("Roster",),
    required=True,
    frozen_columns=2,
    forms=(
        *shapes.bundled(TRAINED_LINE, TRAINED),
        *(shapes.spread(COLUMNS[each]) for each in _LISTS),
    ),
    is_divided=True,
)
STATUS_UNDER = {
    **dict.fromkeys(("amateur", "amateurs", "newcomer", "newcomers", "maezumo"), Status.AMATEUR),
    **dict.fromkeys(("retired", "intai"), Status.RETIRED),
    **dict.fromkeys(("bot", "bots"), Status.BOT),
    "banzukegai": Status.BANZUKEGAI,
}
