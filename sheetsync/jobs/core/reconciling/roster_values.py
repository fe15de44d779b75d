"""Are the roster's changes hand edits, or the marks of a slip of the mouse?"""

from collections import defaultdict
from collections.abc import Iterator

from sheetsync.jobs.core.reconciling import older_roster, roster_moves
from sheetsync.jobs.core.reconciling.finding import (
    FEWEST_FOR_AN_ACCIDENT,
    Finding,
    Weight,
)
from sheetsync.jobs.core.reconciling.roster_mends import (
    MONEY,
    NOBODY,
    Edited,
    edited_cells,
    names_of,
    weight_in_a_column,
)
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.rikishi import Field
from sheetsync.league.words import some
from sheetsync.workbook.tabs import roster

_EARNED = (Field.KENSHO, Field.MOCHIKYUKIN, Field.TP, Field.TP_SPENT, Field.BASHO_COMPLETED)
_FEWEST_FOR_A_SWEEP = 5


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    written, edited = witnesses.journal.written, defaultdict(list)
    for key, entry in witnesses.entries.items():
        for field in written.get(key, entry.rikishi).differences(entry.rikishi):
            edited[field].append(key)
    if not edited:
        return
    doubts: list[Finding] = []
    kinds = (
        older_roster.findings,
        roster_moves.traded,
        roster_moves.exchanged,
        roster_moves.swapped,
        roster_moves.shifted,
        roster_moves.slipped_sideways,
        roster_moves.mostly_moved,
        _emptied,
        _swept,
    )
    for kind in kinds:
        found = [f for f in kind(witnesses, edited) if f.key not in witnesses.seal.accepted]
        if any(each.weight is Weight.GRAVE for each in found):
            yield from found
            return
        doubts = max(doubts, found, key=_cells_explained)
    yield from doubts


def _cells_explained(found: list[Finding]) -> int:
    return sum(len(each.mend.changes) for each in found if each.mend)


def _emptied(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    entries, written = witnesses.entries, witnesses.journal.written
    emptied = {
        field: [key for key in keys if not entries[key].row.has(roster.COLUMNS[field])]
        for field, keys in edited.items()
    }
    by_row: dict[str, list[Field]] = defaultdict(list)
    for field, keys in emptied.items():
        is_number = bool(keys) and type(written[keys[0]][field]) is int
        is_whole = bool(keys) and not any(
            e.row.has(roster.COLUMNS[field]) for e in entries.values()
        )
        if len(keys) >= FEWEST_FOR_AN_ACCIDENT or (is_whole and keys[1:]):
            weight = Weight.GRAVE if is_whole else weight_in_a_column(witnesses, len(keys))
            yield edited_cells(
                witnesses,
                Weight.GRAVE
                if roster.COLUMNS[field].required
                else weight
                if is_number
                else Weight.DOUBT,
                ((key, field) for key in keys),
                f"{field} has been emptied for {names_of(witnesses, keys)}.",
            )
        else:
            for key in keys:
                by_row[key].append(field)
    for key, fields in by_row.items():
        if len(fields) >= FEWEST_FOR_AN_ACCIDENT:
            is_grave = any(field in _EARNED for field in fields)
            yield edited_cells(
                witnesses,
                Weight.GRAVE if is_grave else Weight.DOUBT,
                ((key, field) for field in fields),
                f"{some(fields, 4)} of {names_of(witnesses, [key])} have been emptied.",
            )


def _swept(witnesses: Witnesses, edited: Edited) -> Iterator[Finding]:
    """Find a column that has been overwritten, as by filling down or pasting from elsewhere."""
    swept = [
        field
        for field, keys in edited.items()
        if type(NOBODY[field]) is int
        and len(keys)
        >= max(_FEWEST_FOR_A_SWEEP, len(witnesses.entries) / (5 if field in MONEY else 2))
    ]
    if swept:
        count = len({key for field in swept for key in edited[field]})
        yield edited_cells(
            witnesses,
            Weight.DOUBT,
            ((key, field) for field in swept for key in edited[field]),
            f"{some(swept)} changed for {count} rikishi since the last run, and that is filed as "
            "hand edits.",
        )
