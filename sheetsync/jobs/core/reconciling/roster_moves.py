"""Have the roster's values only moved, as a sort of one column or a deleted cell moves them?"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Weight
from sheetsync.jobs.core.reconciling.roster_mends import (
    MONEY,
    NOBODY,
    Edited,
    edited_cells,
    names_of,
)
from sheetsync.jobs.core.reconciling.row_changes import text_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.change import shown
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import some
from sheetsync.replay.identity import traded_values
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import roster

_RANKS = (Field.RANK, Field.HIGHEST_RANK)  # These do change hands, and all at once.
_FEWEST_FOR_A_SHIFT = 4
_MOSTLY = 0.7


def traded(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    everyone = (entry.rikishi for entry in witnesses.entries.values())
    if traded := traded_values(everyone, witnesses.journal):
        keys = [each.id for each in next(iter(traded.values()))]
        moved = {key for field in traded for key in edited[field]}
        ranks = [f for f in _RANKS if set(edited.get(f, ())) <= moved and edited.get(f, [])[1:]]
        yield edited_cells(
            witnesses,
            Weight.GRAVE,
            ((key, field) for field in (*traded, *ranks) for key in edited[field]),
            f"{some(list(traded), 4)} of {names_of(witnesses, keys)} have only changed places. It "
            "looks as if a sort moved only some columns.",
        )


def exchanged(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    """A sort of one column that was nearly in order moves only two cells."""
    written, entries = witnesses.journal.written, witnesses.entries
    for field, keys in edited.items():
        now = [entries[key].rikishi[field] for key in keys]
        were = [written[key][field] for key in keys]
        if field not in _RANKS and Counter(map(str, now)) == Counter(map(str, were)):
            what = f"{names_of(witnesses, keys)} have exchanged their {field}."
            yield edited_cells(witnesses, Weight.DOUBT, ((key, field) for key in keys), what)


def swapped(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    written, entries = witnesses.journal.written, witnesses.entries
    many = [field for field, keys in edited.items() if len(keys) >= FEWEST_FOR_AN_ACCIDENT]
    for one, other in combinations(many, 2):
        pairs = ((entries[key].rikishi, written[key]) for key in (*edited[one], *edited[other]))
        if all((now[one], now[other]) == (was[other], was[one]) for now, was in pairs):
            cells = ((key, field) for field in (one, other) for key in edited[field])
            what = f"{one} and {other} hold each other's values, as if their headings were swapped."
            yield edited_cells(witnesses, Weight.GRAVE, cells, what)


def shifted(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    """As when one cell is inserted or deleted, and the rest of its column makes way."""
    written, entries = witnesses.journal.written, witnesses.entries
    order = [key for key in entries if key in written]
    for field, keys in edited.items():
        values = {entries[key].rikishi[field] for key in keys}
        if field in _RANKS or len(values) < FEWEST_FOR_AN_ACCIDENT:
            continue
        for way, neighbours in (("down", [None, *order]), ("up", [*order[1:], None])):
            beside = dict(zip(order, neighbours, strict=False))
            sources = ((entries[key].rikishi, written.get(beside[key] or "")) for key in keys)
            if sum(was is None or now[field] != was[field] for now, was in sources) <= 1:
                what = f"The values of {field} have all slipped {way} by one row."
                weight = Weight.GRAVE if len(values) >= _FEWEST_FOR_A_SHIFT else Weight.DOUBT
                yield edited_cells(witnesses, weight, ((key, field) for key in keys), what)
                break


def mostly_moved(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    """As after a shift by several rows, or a sort of a column that had been edited too."""
    written, entries = witnesses.journal.written, witnesses.entries
    for field, keys in edited.items():
        if type(NOBODY[field]) is not int:
            continue
        pairs = [(written[key][field], entries[key].rikishi[field]) for key in keys]
        kept = Counter(was for was, _ in pairs) & Counter(now for _, now in pairs)
        fallen = sum(now < was for was, now in pairs)
        # Small numbers overlap by chance, as when everyone gains a level. Then none of them falls.
        goes_both_ways = field in MONEY or len(keys) / 5 <= fallen <= len(keys) * 4 / 5
        is_varied = len(kept) >= FEWEST_FOR_AN_ACCIDENT and kept.total() >= _FEWEST_FOR_A_SHIFT
        if goes_both_ways and is_varied and kept.total() >= _MOSTLY * len(keys):
            yield edited_cells(
                witnesses,
                Weight.GRAVE if field in MONEY else Weight.DOUBT,
                ((key, field) for key in keys),
                f"{field} has changed for {len(keys)} rikishi, and most now have a value that "
                "another had. It looks as if the column was sorted or has slipped.",
            )


def slipped_sideways(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    """As when one cell is inserted or deleted, and the rest of its row makes way."""
    fields: dict[str, list[Field]] = defaultdict(list)
    for field, keys in edited.items():
        for key in keys:
            fields[key].append(field)
    for key, changed in fields.items():
        row, was = witnesses.entries[key].row, witnesses.journal.written[key]
        if way := _way_it_slipped(row, was, changed):
            filled = (field for field, column in roster.COLUMNS.items() if row.has(column))
            cells = ((key, field) for field in (*changed, *filled))
            what = f"The cells in the row of {was.shikona} have slipped to the {way}."
            yield edited_cells(witnesses, Weight.GRAVE, cells, what)


def _way_it_slipped(row: Row, was: Rikishi, changed: Iterable[Field]) -> str:
    def stands(column: Column[Any], text: str, by: int) -> bool:
        at = row.table.places.get(column, -by - 1) + by
        return at >= 0 and text_of(row.table.grid.value(row.number, at)) == text

    old = {roster.COLUMNS[f]: text_of(shown(was[f])) for f in changed if was[f] != NOBODY[f]}
    for by in (-1, 1, -2, 2):
        beside = [text for column, text in old.items() if stands(column, text, by)]
        is_plain = len(set(beside)) >= FEWEST_FOR_AN_ACCIDENT and len(beside) >= _MOSTLY * len(old)
        if is_plain or (row.faulty and stands(roster.ID, was.id, by)):
            return "left" if by < 0 else "right"
    return ""
