"""What a cell's words are: the name of a column, or a heading that speaks for the rows below."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sheetsync.league.calendar import HONBASHO, dated_part, is_a_basho
from sheetsync.league.problem import Cell
from sheetsync.league.words import fold, squash, tidy
from sheetsync.workbook.hoshitori.layout import OLD_DAY_NAMES, in_figures
from sheetsync.workbook.layouts import kinds
from sheetsync.workbook.layouts.rows import Context, Spot
from sheetsync.workbook.reading import asides, tab_names
from sheetsync.workbook.reading.header import Label, key_of
from sheetsync.workbook.study import vocabulary
from sheetsync.workbook.tabs import events, roster, sign_up
from sheetsync.workbook.values import cells

BASHO, DAY, DIVISION, SIDE, STATUS, HEYA = "Basho", "Day", "Division", "Side", "Status", "Heya"
OTHER = "Other"
"""A heading that says nothing we know. It may be the name of a heya."""

LISTS = {"Boosts", "Injuries", "Injury Count"}
LONGEST = 300
_KINDS = (kinds.ROSTER, kinds.BOUTS, kinds.HISTORY, kinds.HEYA, events.TAB, sign_up.TAB)
_DAY = re.compile(
    r"\bday[ .:-]{0,3}#?([0-9]{1,2})\b(?! ?[-\u2013] ?[0-9]+$)|^d([0-9]{1,2})$|([0-9]+)日目"
)
_NTH_DAY = re.compile(r"\b([0-9]{1,2})(?:st|nd|rd|th) day\b")
_PLAYOFF = re.compile(r"^\W*(\w+ ){0,2}(play[ -]?offs?|ketteisen)\b")
_HEYA = re.compile(
    r"(?i)^\W*(?:(?:heya|stable) ?: ?(.+)|(\S+?(?: \w\S*?)?)(?:[ -](?:beya|heya|stable)|部屋))\W*$"
)
_PLAIN_WORDS = re.compile(r"\b(stats?|sheet|tab|list|table|banzuke|cards?|the|rty)\b")
_SECTIONS = {"幕内": "makuuchi", "sanyaku": "makuuchi", "san'yaku": "makuuchi"}


@lru_cache(maxsize=16384)
def meanings(text: str) -> frozenset[str]:
    """The names of the columns that `text` might head, in any kind of tab."""
    # F is Footwork, but `F (Aoi)` is a forfeit.
    if len(text) > LONGEST or (len(text) > 2 and len(squash(text.partition("(")[0])) == 1):
        return frozenset()
    found = (vocabulary.known(Label(text), tab) for tab in _KINDS)
    return frozenset(str(each[1].name) for each in found if each)


class Glossary:
    """Tells the names of columns from other text. `told` has those in a gyoji's corrections."""

    def __init__(self, told: Iterable[tuple[str, str]] = ()) -> None:
        self._told = {key_of(heading.rpartition(" / ")[2]): means for heading, means in told}

    def __call__(self, spot: Spot | None) -> frozenset[str]:
        if spot is None or not isinstance(spot.value, str):
            return frozenset()
        told = self._told.get(key_of(spot.text))
        return meanings(spot.text) | {told.title()} if told else meanings(spot.text)


def said_by(spot: Spot) -> dict[str, Spot]:
    """What a heading says: `Aki 2024, day 3` gives a Basho and a Day."""
    if not isinstance(spot.value, str) or asides.is_remark(spot.value, ()):
        return {}
    return {what: spot.saying(value) for what, value in _said(spot.text[:LONGEST]).items()}


def said_by_the_tab(name: str) -> dict[str, Spot]:
    said = said_by(Spot(name.replace("_", " "), Cell(name)))
    if is_a_basho(bare := tab_names.bare(name)):
        said[BASHO] = Spot(basho_in(bare) or bare, Cell(name))
    return said


@lru_cache(maxsize=16384)
def _said(text: str) -> dict[str, str]:
    said = {DAY: day_in(fold(text)), BASHO: basho_in(text)}
    section = section_of(text)
    if section in ("east", "west"):
        said[SIDE] = section.title()
    elif section in roster.STATUS_UNDER:
        said[STATUS] = roster.STATUS_UNDER[section]
    elif section:
        said[DIVISION] = section.title()
    elif (match := _HEYA.match(text)) and not meanings(text):
        name = match[1] or match[2]
        said[HEYA] = name.title() if name.isupper() else name
    return {what: value for what, value in said.items() if value}


def section_of(text: str) -> str:
    """The division, side or status that a heading names."""
    rest = tidy(_PLAIN_WORDS.sub("", fold(text.replace(dated_part(text), ""))))
    section = asides.section_in(text) or asides.section_in(rest)
    return _SECTIONS.get(section, section)


def day_in(text: str) -> str:
    text = in_figures(text)
    if match := _DAY.search(text) or _NTH_DAY.search(text):
        return next(filter(None, match.groups()))
    if _PLAYOFF.match(text):
        return "Playoff"
    return str(OLD_DAY_NAMES.get(squash(re.split(r"[(,:]| [-\u2013\u2014] ", text)[0]), ""))


def basho_in(text: str) -> str:
    """`Aki 2024` in `AKI BASHO 2024 results`, but nothing in `Day 1, Jan 14`, which is a date."""
    name = dated_part(text)
    if any(fold(each) in fold(name) for each in HONBASHO):
        return tidy(re.sub("(?i) basho", "", name)).title()
    is_a_date = re.search(r"[0-9](st|nd|rd|th)?[ ./-]*$", text.partition(name)[0]) if name else None
    is_named = re.search(r"(?i)basho|[a-z]\W*[0-9]{4}", name) or name == text
    return name.title() if is_named and not is_a_date else ""


def below(under: Context, said: Context) -> Context:
    """The context after one more heading. A division ends a status, and the other way round."""
    ended = {OTHER} | ({DIVISION, STATUS, HEYA} if {DIVISION, STATUS} & said.keys() else set())
    ended -= {HEYA} if HEYA in under and under[HEYA].at.row is None else set()
    return {**{what: each for what, each in under.items() if what not in ended}, **said}


def is_a_number(spot: Spot) -> bool:
    return not isinstance(spot.value, str) or isinstance(cells.as_shown(spot.value), int)
