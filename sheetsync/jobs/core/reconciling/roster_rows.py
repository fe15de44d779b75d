"""Does each career still have one row of the roster, under its own ID?"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from sheetsync.jobs.core.reconciling.finding import Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.roster_mends import (
    NOBODY,
    TRUSTS,
    derived_cells,
    write_row,
)
from sheetsync.jobs.core.reconciling.row_changes import clear
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.change import shown
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import Field, Rikishi, Status
from sheetsync.league.words import counted, fold, some
from sheetsync.replay.identity import lost_ids, shuffled
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.tabs.roster_reading import RosterEntry
from sheetsync.workbook.values import cells
from sheetsync.workbook.writing.draft import Draft

_WITH_A_CAREER = (Status.ACTIVE, Status.BANZUKEGAI)


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    """Report only the first kind of accident that is found, as it would also set off the rest."""
    if witnesses.sheet[roster.TAB].is_sound:
        kinds = (_doubled, _names_slipped, _parted, _new_ids, _missing)
        yield from next(filter(None, (witnesses.ask(kind) for kind in kinds)), ())


def _doubled(witnesses: Witnesses) -> Iterator[Finding]:
    written = witnesses.journal.written
    twins: dict[str, list[RosterEntry]] = defaultdict(list)
    for entry in witnesses.entries.values():
        was = written.get(cells.text(entry.row.raw(roster.ID)))
        if was and fold(was.shikona) == fold(entry.rikishi.shikona):
            twins[was.id].append(entry)
    extra = [
        entry
        for key, each in twins.items()
        if each[1:]
        for entry in sorted(each, key=lambda one: len(written[key].differences(one.rikishi)))[1:]
    ]

    def clear_them(draft: Draft) -> None:
        for entry in extra:
            clear(draft, entry.row)

    if extra:
        names = some([entry.rikishi.shikona for entry in extra], 4)
        told = f"{TRUSTS}, keeps the row that agrees with them, and clears the other."
        what = f"The roster has a second row for {names}, with the same ID."
        at = extra[0].row.at(roster.ID)
        yield Finding(Weight.GRAVE, at, what, Mend(told, clear_them), "Delete the second row.")


def _names_slipped(witnesses: Witnesses) -> Iterator[Finding]:
    """A deleted or inserted cell leaves a row with no shikona, and others with a neighbour's."""
    written = witnesses.journal.written
    if written.keys() <= witnesses.entries.keys():
        return
    names, wrong = {fold(each.shikona) for each in written.values()}, {}
    for row in witnesses.sheet[roster.TAB]:
        key, name = (cells.text(row.raw(each)) for each in (roster.ID, roster.SHIKONA))
        is_anothers = not name or fold(name) in names
        if key in written and is_anothers and fold(name) != fold(written[key].shikona):
            wrong[row] = written[key].shikona

    def draft_it(draft: Draft) -> None:
        for row, shikona in wrong.items():
            draft.set(row, roster.SHIKONA, shikona)

    if {row.has(roster.SHIKONA) for row in wrong} == {True, False}:
        yield Finding(
            Weight.GRAVE,
            next(iter(wrong)).at(roster.SHIKONA),
            f"The shikona have slipped out of their rows, for {some(list(wrong.values()), 4)}.",
            Mend(f"{TRUSTS}, and puts each back beside its ID.", draft_it),
        )


def _parted(witnesses: Witnesses) -> Iterator[Finding]:
    entries, written = witnesses.entries, witnesses.journal.written
    parted = shuffled((entry.rikishi for entry in entries.values()), witnesses.journal)
    if not parted:
        return
    holders = {fold(was.shikona): was for was in (*written.values(), *(was for _, was in parted))}
    by_id = {row.id: written[row.id] for row, _ in parted}
    by_name = {row.id: holders[fold(row.shikona)] for row, _ in parted}

    def cells_to_change(owners: Mapping[str, Rikishi]) -> int:
        return sum(len(entries[key].rikishi.differences(was)) for key, was in owners.items())

    # Whichever column stayed with most of its row also stayed with the league's own columns.
    is_one_each = max(Counter(each.id for each in by_name.values()).values()) == 1
    owners = min((by_id, by_name) if is_one_each else (by_id,), key=cells_to_change)
    differences = {key: entries[key].rikishi.differences(was) for key, was in owners.items()}
    moved = Counter(field for fields in differences.values() for field in fields)

    def draft_it(draft: Draft) -> None:
        for key, was in owners.items():
            values = {field: was[field] for field in differences[key] if moved[field] > 1}
            draft.set(entries[key].row, roster.ID, was.id)
            write_row(witnesses, draft, entries[key].row, was.id, values)

    now, was = parted[0]
    yield Finding(
        Weight.GRAVE,
        entries[now.id].row.at(roster.ID),
        f"{now.id} was {was.shikona} and now stands beside {now.shikona}. In all, "
        f"{len(parted)} IDs have parted from their shikona. It looks as if a sort moved only some "
        "columns.",
        Mend(f"{TRUSTS}, and puts {counted(len(parted), 'row')} together again.", draft_it),
    )


def _new_ids(witnesses: Witnesses) -> Iterator[Finding]:
    journal, entries = witnesses.journal, witnesses.entries.values()
    lost = lost_ids((entry.rikishi for entry in entries), journal)
    for entry in entries:
        if entry.rikishi.id not in journal.written and (
            old := lost.pop(fold(entry.rikishi.shikona), "")
        ):
            what = f"{entry.rikishi.shikona} had the ID {old}, and IDs never change."
            mend = Mend(f"{TRUSTS}, and puts back the ID {old}.", _giving(entry.row, old))
            yield Finding(Weight.GRAVE, entry.row.at(roster.ID), what, mend, "Put it back.")


def _giving(row: Row, key: str) -> Callable[[Draft], None]:
    return lambda draft: draft.set(row, roster.ID, key)


def _missing(witnesses: Witnesses) -> Iterator[Finding]:
    table, written = witnesses.sheet[roster.TAB], witnesses.journal.written
    keys = sorted((witnesses.seal.present & written.keys()) - witnesses.entries.keys())
    gone = [written[key] for key in keys if written[key].status is not Status.RETIRED]
    nameless = {cells.text(row.raw(roster.ID)): row for row in table} if gone else {}

    def draft_it(draft: Draft) -> None:
        for rikishi in gone:
            values = {f: rikishi[f] for f in Field if rikishi[f] != NOBODY[f]}
            if row := nameless.get(rikishi.id):
                empty = {f: each for f, each in values.items() if not row.has(roster.COLUMNS[f])}
                write_row(witnesses, draft, row, rikishi.id, empty)
            else:
                line = {roster.COLUMNS[field]: shown(each) for field, each in values.items()}
                # In a league's own layout, the row may land under a heading such as "Retired".
                if witnesses.sheet.said or any(row.has(roster.STATUS) for row in table):
                    line[roster.STATUS] = shown(rikishi.status)
                line[roster.DISCORD_ID] = witnesses.seal.players.get(rikishi.id, "")
                derived = derived_cells(witnesses, rikishi.id)
                draft.append(table, {roster.ID: rikishi.id, **line, **derived})

    if gone:
        names = some([f"{each.shikona} ({each.id})" for each in gone], 4)
        rows, are = ("rows", "are") if gone[1:] else ("row", "is")
        what = f"The {rows} of {names} {are} gone."
        if all(each.id in nameless for each in gone):
            what = f"The {rows} of {names} {are} left with no shikona."
        yield Finding(
            Weight.GRAVE if any(each.status in _WITH_A_CAREER for each in gone) else Weight.DOUBT,
            Cell(table.grid.name),
            f"{what} To take someone out, keep the row and set Status to Retired.",
            Mend(f"{TRUSTS}, and puts back {counted(len(gone), 'row')}.", draft_it),
        )
