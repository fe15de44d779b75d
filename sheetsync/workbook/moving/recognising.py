"""Which of our tabs a set of the league's rows is."""

from collections.abc import Callable, Sequence
from typing import Any

from sheetsync.league.words import fold
from sheetsync.workbook.layouts import headings, kinds
from sheetsync.workbook.layouts.rows import Rows
from sheetsync.workbook.moving import bout_columns
from sheetsync.workbook.moving.matching import Matched, matched, mostly, names_in
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.study.proposal import Correction
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.tabs import common, events, history, matches, roster, sign_up
from sheetsync.workbook.values import cells

_OF_A_CAREER = {"Focus", "Fatigue", "Kensho", "Mochikyukin", "TP", "TP Spent", "Injuries"}
_OF_A_RECORD = (history.WINS, history.LOSSES, history.RECORD)
NO_DAYS = "it seems to hold bouts, but gives no day for them"


def as_a_roster(rows: Rows, corrections: Sequence[Correction]) -> Matched | None:
    """If the rows say who the rikishi are: they have the attributes, or are of the retired."""
    found = matched(rows, kinds.ROSTER, Names(), corrections)
    places = found.places
    if roster.SHIKONA not in places or any("Timestamp" in each.text for each in rows.labels):
        return None
    names = [fold(spot.text) for spot in rows.column(places[roster.SHIKONA])]
    is_a_log = len(set(names)) < 0.7 * len(names)
    are_gone = all(headings.STATUS in line.under for line in rows.lines)
    return found if not is_a_log and (found.has_attributes or are_gone) else None


def as_any_other(rows: Rows, names: Names, corrections: Sequence[Correction]) -> Matched:
    remark = ""
    for tab, suits in _SUITS.items():
        found = matched(rows, tab, names, corrections)
        if suits(found, names):
            return found
        if tab is kinds.BOUTS and bout_columns.has_a_pair(found.places):
            remark = NO_DAYS
            break
    return Matched(rows, Finding(rows.tabs[0], remark=remark))


def _says(found: Matched, what: str) -> bool:
    is_a_column = any(column.name == what for column in found.places)
    return is_a_column or any(what in line.under for line in found.rows.lines)


def _holds_names(found: Matched, column: Column[Any], names: Names) -> bool:
    spots = found.rows.column(found.places[column]) if column in found.places else []
    return bool(spots) and 3 * sum(spot.text in names for spot in spots) >= len(spots)


def _is_a_form(found: Matched, names: Names) -> bool:
    asks = {sign_up.TIMESTAMP, sign_up.TRAINING, sign_up.DEGEIKO} & found.places.keys()
    is_named = sign_up.TAB.is_named(found.finding.name)
    return {sign_up.SHIKONA, sign_up.PARTICIPATION} <= found.places.keys() and bool(
        asks or is_named
    )


def _is_of_bouts(found: Matched, names: Names) -> bool:
    return bout_columns.has_a_pair(found.places) and _says(found, matches.DAY.name)


def _is_of_events(found: Matched, names: Names) -> bool:
    if events.EVENT not in found.places or common.SHIKONA not in found.places:
        return False
    spots = found.rows.column(found.places[events.EVENT])
    return mostly([spot.text for spot in spots], _is_an_event)


def _is_an_event(text: str) -> bool:
    try:
        return bool(events.EVENT.parse(text))
    except cells.UnreadableError:
        return False


def _is_history(found: Matched, names: Names) -> bool:
    places = (at for each, at in found.places.items() if each in _OF_A_RECORD)
    # A banzuke has 0-0 for everyone until its basho begins.
    has_records = any(
        spot.text.strip("0- \u2013") for at in places for spot in found.rows.column(at)
    )
    has_records &= bool({history.WINS, history.RECORD} & found.places.keys())
    return has_records and _has_a_basho(found) and _holds_names(found, common.SHIKONA_THEN, names)


def _is_a_banzuke(found: Matched, names: Names) -> bool:
    """Ranks of a named basho, with nothing else of the roster's but heya and players."""
    own = {name for label in found.rows.labels for name in headings.meanings(label.text)}
    is_bare = own.isdisjoint(_OF_A_CAREER) and history.RANK in found.places
    is_bare &= headings.DAY not in own and not _says(found, headings.DAY)  # Y1 is a kimarite too.
    return is_bare and _has_a_basho(found) and _holds_names(found, common.SHIKONA_THEN, names)


def _has_a_basho(found: Matched) -> bool:
    """A column called Basho may be a count of them."""
    at = found.places.get(common.NAMED_BASHO)
    values = [] if at is None else [spot.value for spot in found.rows.column(at)]
    is_a_count = any(isinstance(each, int) and each < 1000 for each in values)
    return _says(found, "Basho") and not is_a_count


def _is_of_heya(found: Matched, names: Names) -> bool:
    if kinds.HEYA_NAME not in found.places:
        return False
    heya = [fold(spot.text) for spot in found.rows.column(found.places[kinds.HEYA_NAME])]
    bonuses = found.rows.column(found.places[kinds.BONUS]) if kinds.BONUS in found.places else []
    return any(isinstance(spot.value, str) for spot in bonuses) or (
        len(set(heya)) == len(heya)
        and any(len(names_in(line, names)) > 1 for line in found.rows.lines)
    )


def _is_more_of_the_roster(found: Matched, names: Names) -> bool:
    # A division whose attributes cannot be read is taken too, so that its rikishi are reported.
    own = {column.name for column in found.places}
    is_a_division = {"Shikona", "Rank"} <= own and bool(own & _OF_A_CAREER)
    if not (is_a_division or _holds_names(found, roster.SHIKONA, names)) or len(own) < 2:
        return False
    shikona = [fold(spot.text) for spot in found.rows.column(found.places[roster.SHIKONA])]
    is_dated = any(
        headings.meanings(each.text) & {"Fought", "Timestamp"} for each in found.rows.labels
    )
    return len(set(shikona)) >= 0.9 * len(shikona) and not is_dated


_SUITS: dict[Tab, Callable[[Matched, Names], bool]] = {
    sign_up.TAB: _is_a_form,
    kinds.HEYA: _is_of_heya,
    kinds.BOUTS: _is_of_bouts,
    events.TAB: _is_of_events,
    kinds.HISTORY: _is_history,
    kinds.BANZUKE: _is_a_banzuke,
    kinds.ROSTER: _is_more_of_the_roster,
}
