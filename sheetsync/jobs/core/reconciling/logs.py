"""Do Runs and the Ledger reach as far as the last run?"""

from collections.abc import Iterator

from sheetsync.jobs.core.reconciling.finding import Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.change import Change, Rule, Shown, shown
from sheetsync.league.problem import Cell
from sheetsync.league.rikishi import Field
from sheetsync.league.words import counted
from sheetsync.workbook.tabs import ledger
from sheetsync.workbook.writing.draft import Draft

_TRUSTS = "Repair trusts the Replay tab and the roster"


def runs(witnesses: Witnesses) -> Iterator[Finding]:
    table, last = witnesses.sheet[ledger.RUNS], witnesses.journal.run
    if not table.is_sound or (logged := ledger.last_run(table)) >= last:
        return
    lost = [row for row in witnesses.seal.runs if int(row[0]) > logged]
    lost = lost or [(last, "", "unknown", "", "", 0, "", "", "Stands for a row that was lost")]

    def draft_it(draft: Draft) -> None:
        for row in lost:
            draft.append(table, dict(zip(ledger.RUNS.columns, row, strict=False)))

    yield Finding(
        Weight.GRAVE,
        Cell(table.grid.name),
        f"This tab {_state(logged)}, but the last run was {last}. Its newest rows have been "
        "deleted, or it is an older copy.",
        Mend(f"{_TRUSTS}, not Runs, and puts back {counted(len(lost), 'row')}.", draft_it),
    )


def needs_the_whole_ledger(witnesses: Witnesses) -> bool:
    """A job reads only its last line. If that is not of the last run, it may just be sorted."""
    table = witnesses.sheet[ledger.TAB]
    return table.is_sound and ledger.run_of_last_line(table) < witnesses.seal.last_in_ledger


def lines(witnesses: Witnesses) -> Iterator[Finding]:
    """`witnesses` must have the whole Ledger, if that is needed."""
    table, last = witnesses.sheet[ledger.TAB], witnesses.seal.last_in_ledger
    if not needs_the_whole_ledger(witnesses):
        return
    found = ledger.lines_of(table)
    logged = max((run for run, _ in found), default=0)
    if logged >= last:
        return
    ends = _before_the_lost_runs(witnesses, logged)
    ends |= {(line.id, line.field): line.new for _, line in found}
    basho = witnesses.journal.steps[-1].basho if witnesses.journal.steps else ""
    why = f"Stands for the lines of {'runs up to' if last > logged + 1 else 'run'} {last}, now lost"
    bridges = [
        Change(key, each.shikona, field, old, new, Rule.REPAIR, why, basho)
        for key, each in witnesses.journal.written.items()
        for field in Field
        if (old := ends.get((key, field), new := shown(each[field]))) != new
    ]
    if bridges:
        yield Finding(
            Weight.GRAVE,
            Cell(table.grid.name),
            f"This tab {_state(logged)}, but run {last} wrote lines in it. They have been deleted, "
            "or it is an older copy.",
            Mend(
                f"{_TRUSTS}, not the Ledger, and adds {counted(len(bridges), 'line')} so that it "
                "leads to each value again. The reasons that the lost lines gave are gone.",
                lambda draft: ledger.add_lines(draft, table, last, "", bridges),
            ),
        )


def _before_the_lost_runs(witnesses: Witnesses, logged: int) -> dict[tuple[str, str], Shown]:
    spare = witnesses.sheet.spare
    values: dict[tuple[str, str], Shown] = {}
    lost = [run for run in spare.moving_runs if run > logged and witnesses.spare_seal]
    for moves in filter(None, map(spare.moves, reversed(lost))):
        for key, row in (*moves.by_run.items(), *moves.by_hand.items()):
            values |= {(key, str(field)): value for field, value in row.items()}
    for step in () if lost else witnesses.journal.steps[:1]:
        values = {
            (key, str(f)): shown(each[f]) for key, each in step.opening.items() for f in Field
        }
    return values


def _state(logged: int) -> str:
    return f"ends at run {logged}" if logged else "has no run at all"
