"""The Settings tab."""

import re
from dataclasses import dataclass, field
from typing import Any

from sheetsync.league import settings as s
from sheetsync.league.advice import Advice
from sheetsync.league.banzuke_settings import BANZUKE_SETTINGS
from sheetsync.league.change import shown
from sheetsync.league.discord_setup import DiscordSetup
from sheetsync.league.dohyo_settings import DOHYO_SETTINGS
from sheetsync.league.words import basho_key, did_you_mean, squash
from sheetsync.rules import register
from sheetsync.workbook.grid import Value
from sheetsync.workbook.pasted import wording
from sheetsync.workbook.reading.table import Row, Table, quoted
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import discord_settings
from sheetsync.workbook.tabs.mahjong import PRIZE_TABLE
from sheetsync.workbook.values import cells
from sheetsync.workbook.values.times import DateOrder

FORMAT_VERSION = 2

SETTING = Column("Setting", cells.text, "", "The setting's name.", required=True, width=40)
VALUE = Column(
    "Value", cells.text, "", "Leave it empty to use the default.", required=True, width=18
)
NOTE = Column("Note", cells.text, "", "A note for people. sheetsync does not read it.", width=90)
TAB = Tab(
    "Settings",
    "The current basho, the league's rates, and its answers to what the rulebook leaves open.",
    (SETTING, VALUE, NOTE),
    aliases=("Setting",),
)

FORMAT = Column(
    "Format", cells.whole(1), FORMAT_VERSION, "The workbook's format. Leave it as it is."
)
LEAGUE = Column("League", cells.text, "", "The league's name.")
BASHO = Column("Basho", cells.text, "", "The current basho, such as Aki 2024.")
DICE_SEED = Column(
    "Dice seed",
    cells.text,
    "",
    "A seed makes the dice come out the same every time. Leave it empty for real play, because "
    "anyone who can read it can predict the rolls.",
)
RATES_CONFIRMED = Column(
    "Rates confirmed",
    cells.yes_or_no,
    False,
    "The rulebook gives no kensho or mochikyukin rates. Set your own below, and then change this "
    "to Yes.",
)
DATE_ORDER: Column[DateOrder | None] = Column(
    "Date order",
    cells.one_of(DateOrder),
    None,
    "Month first or Day first. You need it only if a date that is typed as text, such as "
    "9/8/2024, could be read both ways.",
    choices=tuple(DateOrder),
)


def _last_day(value: Value) -> int | None:
    if squash(cells.text(value)) == squash(SETTLED):
        return None
    try:
        return cells.whole(0, 99)(re.sub(r"(?i)^day ?", "", cells.text(value)))
    except cells.UnreadableError:
        raise cells.UnreadableError(f"a day's number, or {SETTLED}") from None


SETTLED = "Settled"
COUNTED_BASHO = Column(
    "Already counted: basho",
    cells.text,
    "",
    "The last basho that your totals already counted when you moved in. It is not paid again.",
)
COUNTED_DAY: Column[int | None] = Column(
    "Already counted: day",
    _last_day,
    None,
    f"The last day of that basho that they counted, or {SETTLED} if they also counted its prizes "
    "and training.",
)
MOVING_IN = (COUNTED_BASHO, COUNTED_DAY)
_BASHO_NAMES = (BASHO, COUNTED_BASHO)


def _template(value: Value) -> str:
    typed = cells.text(value)
    blanks = [name.lower() for name in register.BLANK.findall(typed)]
    is_sound = (
        "shikona" in blanks
        and len(set(blanks)) == len(blanks)
        and set(blanks) <= set(register.BLANKS)
    )
    if not is_sound or len(typed) > register.LONGEST_TEMPLATE:
        raise cells.UnreadableError(
            f"one short line, with {{shikona}} and any of these once: {_BLANKS}"
        )
    return typed


_BLANKS = ", ".join(f"{{{name}}}" for name in register.BLANKS[1:])
REGISTER_LINE = Column(
    "Register line",
    _template,
    register.TEMPLATE,
    f"The line that registers a rikishi with your bot. sheetsync fills in any of {{shikona}}, "
    f"{_BLANKS}.",
)
PARTICIPATED_LINE = Column(
    "Basho participated line",
    _template,
    register.PARTICIPATED_TEMPLATE,
    "The line that tells your bot how many basho a rikishi has completed. sheetsync fills in "
    "{shikona} and {completed}.",
)
READY_LINE = Column(
    "Ready line",
    _template,
    register.READY_TEMPLATE,
    "The line that readies a rikishi in your bot.",
)
MATCH_RECORD = Column(
    "Match record",
    wording.match_record,
    wording.USUAL,
    "How your bot words a result, so that pasted results can be read. You can use {day} or any "
    "other column of Matches, and {any} for words to skip. Put OR between two wordings.",
)
LINES_PER_MESSAGE = Column(
    "Bot lines per message",
    cells.whole(0, 999),
    0,
    "How many lines go in one Discord message. A new workbook has 1, as your bot may read only "
    "one. Empty or 0 means as many as fit.",
)
# What a new Settings tab holds, where that is not what an empty cell means.
_STARTS_AS: dict[Column[Any], Value] = {LINES_PER_MESSAGE: 1}


def _declared(setting: s.Setting[Any]) -> Column[Any]:
    is_choice = isinstance(setting.default, bool)
    parse = cells.yes_or_no if is_choice else cells.whole(setting.low, setting.high)
    return Column(setting.name, parse, setting.default, setting.note)


_RULES = tuple(
    map(_declared, (s.DAYS, *s.RATES, *s.OPEN_CHOICES, *BANZUKE_SETTINGS, *DOHYO_SETTINGS))
)
LINES: tuple[Column[Any], ...] = (
    *(FORMAT, LEAGUE, BASHO, _RULES[0], DICE_SEED, DATE_ORDER, RATES_CONFIRMED),
    *_RULES[1:],
    *(REGISTER_LINE, PARTICIPATED_LINE, READY_LINE, LINES_PER_MESSAGE, MATCH_RECORD),
    *PRIZE_TABLE,
    *discord_settings.LINES.values(),
)
"""A setting is declared like a column, lying on its side."""
NAMED = {squash(line.name): line for line in (*LINES, *MOVING_IN)}


@dataclass(frozen=True)
class Setup:
    league: str = ""
    basho: str = ""
    dice_seed: str = ""
    rates_confirmed: bool = False
    date_order: DateOrder | None = None
    bot: register.BotWording = field(default_factory=register.BotWording)
    settings: s.Settings = field(default_factory=s.Settings)
    rows: dict[Column[Any], Row] = field(default_factory=dict)
    counted_basho: str = ""
    counted_day: int | None = None  # None: all of it, settling included.
    match_record: str = wording.USUAL
    discord: DiscordSetup = field(default=discord_settings.read(lambda line: line.default))

    def is_last_counted(self, basho: str) -> bool:
        """The one in which the league moved in, and which it had readied by hand."""
        return basho_key(basho) == basho_key(self.counted_basho)

    def days_counted(self, basho: str) -> int:
        return (self.counted_day or 0) if self.is_last_counted(basho) else 0


def read(table: Table) -> Setup:
    rows = _rows(table)
    values = {line: line.default for line in (*LINES, *MOVING_IN)}
    for line, row in rows.items():
        values[line] = row.read(VALUE, line.parse, line.default, line.name)
        if line in _BASHO_NAMES and values[line]:
            values[line] = cells.text(row.table.basho_cells.name_of(row.raw(VALUE)))
    if values[FORMAT] > FORMAT_VERSION:
        rows[FORMAT].fault(
            VALUE,
            f"This workbook is in format {values[FORMAT]}, and this sheetsync knows format "
            f"{FORMAT_VERSION}. Upgrade sheetsync.",
        )
    changed = {line.name: values[line] for line in _RULES if values[line] != line.default}
    return Setup(
        league=values[LEAGUE],
        basho=values[BASHO],
        dice_seed=values[DICE_SEED],
        rates_confirmed=values[RATES_CONFIRMED],
        date_order=values[DATE_ORDER],
        settings=s.Settings(changed),
        bot=register.BotWording(
            values[REGISTER_LINE],
            values[PARTICIPATED_LINE],
            values[READY_LINE],
            values[LINES_PER_MESSAGE],
        ),
        rows=rows,
        counted_basho=values[COUNTED_BASHO],
        counted_day=values[COUNTED_DAY],
        match_record=values[MATCH_RECORD],
        discord=discord_settings.read(values.__getitem__),
    )


def basho_as_typed(table: Table) -> list[Value]:
    rows = _rows(table)
    return [rows[line].raw(VALUE) for line in _BASHO_NAMES if line in rows]


def _rows(table: Table) -> dict[Column[Any], Row]:
    rows: dict[Column[Any], Row] = {}
    for row in table:
        name = row[SETTING]
        line = NAMED.get(squash(name))
        if line in rows:
            first = rows[line].seen_from(row)
            row.fault(SETTING, Advice(f"{name} is set twice, here and in ", first, ". Keep one."))
        elif line:
            rows[line] = row
        elif row.has(VALUE):
            hint = did_you_mean(name, (line.name for line in LINES))
            table.problems.warn(
                row.at(SETTING), f"{quoted(name)} is not a setting, so it is not used.{hint}"
            )
    return rows


def line_for(line: Column[Any], value: Value | None = None) -> dict[Column[Any], Value]:
    return {
        SETTING: line.name,
        VALUE: _STARTS_AS.get(line, shown(line.default)) if value is None else value,
        NOTE: line.note,
    }
