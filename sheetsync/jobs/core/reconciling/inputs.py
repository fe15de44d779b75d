"""Are the rows that a step was played from still there? A replay would take back what they paid."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Weight
from sheetsync.jobs.core.reconciling.row_accidents import BashoCopy, first_of
from sheetsync.jobs.core.reconciling.row_changes import Texts, copied_columns, texts_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, counted
from sheetsync.replay.journal import Job, Step
from sheetsync.replay.seal import RowsRead, key_of_bout
from sheetsync.workbook import event_kinds
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.tabs import banzuke, events, matches, rolls, sign_up, spars
from sheetsync.workbook.tabs.common import SHIKONA
from sheetsync.workbook.tabs.spare import RowsOf
from sheetsync.workbook.writing.draft import is_writable

_PAIR = (matches.EAST.name, matches.WEST.name)
_KEYS: dict[Tab, tuple[Column[Any], ...]] = {
    matches.TAB: (matches.DAY, *_PAIR),
    events.TAB: (SHIKONA, events.EVENT),
    rolls.TAB: (SHIKONA, rolls.ROLL),
    sign_up.TAB: (SHIKONA,),
    banzuke.TAB: (SHIKONA,),
    spars.TAB: _PAIR,
}
_READ_BY = {
    Job.SYNC: (matches.TAB, events.TAB, rolls.TAB, sign_up.TAB),
    Job.READY: (events.TAB, rolls.TAB, sign_up.TAB, banzuke.TAB, spars.TAB),
}
_TAKEN_BACK = "A rerun takes back what was given for them."
_ROLLED_AGAIN = "Those dice will be rolled again."


def of_step(witnesses: Witnesses, place: int) -> Iterator[Finding]:
    """`place` is the step's in the journal."""
    step = witnesses.journal.steps[place]
    for tab in (each for each in _READ_BY[step.job] if witnesses.sheet[each].is_sound):
        if copies := _copies(witnesses, step, tab):
            yield from first_of(_kinds(witnesses, step, copies[0]))
        else:
            yield from _fewer(witnesses, step, tab)


def moved_on(witnesses: Witnesses, place: int) -> Iterator[Finding]:
    """Events and spars of a step that is not replayed, which a later one would count again."""
    step = witnesses.journal.steps[place]
    for tab in (each for each in (events.TAB, spars.TAB) if witnesses.sheet[each].is_sound):
        if not _copies(witnesses, step, tab):
            yield from _maybe_moved(witnesses, step, tab)
        for copy in _copies(witnesses, step, tab):
            # Old rows may be dropped, and the same be entered for the next basho: only a doubt.
            yield from filter(None, [copy.moved(partial(_unplayed, witnesses, tab), Weight.DOUBT)])


def shuffled(witnesses: Witnesses, place: int) -> Iterator[Finding]:
    """A settled basho's bouts may be dropped, but the report and the next `ready` go by them."""
    if witnesses.sheet[matches.TAB].is_sound:
        copies = _copies(witnesses, witnesses.journal.steps[place], matches.TAB)
        yield from filter(None, (copy.swapped() or copy.shuffled() for copy in copies))


def _copies(witnesses: Witnesses, step: Step, tab: Tab) -> list[BashoCopy]:
    """The latest, if there is one."""
    which = RowsOf.step(step, tab.name)
    if which not in witnesses.copies:
        latest = islice(witnesses.rows_read(which), 1)
        witnesses.copies[which] = [
            _copy(witnesses, step, tab, _texts(tab, each)) for each in latest
        ]
    return witnesses.copies[which]


def _texts(tab: Tab, read: RowsRead) -> list[Texts]:
    names = tuple(column.name for column in copied_columns(tab))
    if names == read.columns:
        return list(read.rows)
    named = (dict(zip(read.columns, row, strict=False)) for row in read.rows)
    return [tuple(row.get(name, "") for name in names) for row in named]


def _copy(witnesses: Witnesses, step: Step, tab: Tab, copy: list[Texts]) -> BashoCopy:
    directory = step.directory(entry.rikishi for entry in witnesses.entries.values())
    rows, weigh = _rows_now(witnesses, step, tab), _scales(witnesses, step, tab)
    return BashoCopy(witnesses.sheet[tab], step.basho, copy, rows, _KEYS[tab], directory, weigh)


def _is_over(witnesses: Witnesses, step: Step) -> bool:
    last = witnesses.journal.steps[-1]
    return last.settled or not last.is_for(step.basho)


def _scales(witnesses: Witnesses, step: Step, tab: Tab) -> Callable[[int], Weight]:
    """Give the function that weighs a number of changed rows.

    While a basho is open, its ranks may be redrafted and a slohyo be rolled again, so any number of
    those changes is only a doubt.
    """
    is_in_flux = tab in (banzuke.TAB, rolls.TAB) and not _is_over(witnesses, step)
    return (lambda _count: Weight.DOUBT) if is_in_flux else Weight.of


def _rows_now(witnesses: Witnesses, step: Step, tab: Tab) -> list[Row]:
    rows = witnesses.sheet[tab].rows_of(step.basho, with_unnamed=True)
    if tab is not sign_up.TAB and (step.settled or step.job is Job.READY):
        # This step wrote its basho's name in each row that it used, if the cell was writable.
        column = tab.basho_column
        rows = (row for row in rows if row.has(column) or not is_writable(row, column))
    if tab is events.TAB:
        kinds = event_kinds.FOR_SYNC if step.job is Job.SYNC else event_kinds.FOR_READY
        return [row for row in rows if events.kind_of(row) in (*kinds, None)]
    if tab is rolls.TAB:
        return [row for row in rows if row.has(rolls.DICE) or row.has(rolls.RESULT)]
    return list(rows)


def _elsewhere(witnesses: Witnesses, step: Step, tab: Tab) -> Iterator[Row]:
    """The rows of other basho that no run has counted."""
    yield from _unplayed(witnesses, tab)
    for other in (each for each in witnesses.journal.steps if not each.is_for(step.basho)):
        for copy in _copies(witnesses, other, tab):
            yield from (each.row for each in copy.changes.new)
            yield from (each.row for each in copy.changes.changed)


def _unplayed(witnesses: Witnesses, tab: Tab) -> Iterator[Row]:
    """The rows of no basho, or of one that has not been played."""
    seal, table = witnesses.seal, witnesses.sheet[tab]
    played = {*seal.paid, *seal.recorded, *(step.basho for step in witnesses.journal.steps)}
    for name in ("", *table.basho_names):
        if basho_key(name) not in map(basho_key, played):
            yield from table.rows_of(name)


def _kinds(
    witnesses: Witnesses, step: Step, copy: BashoCopy
) -> Iterator[Callable[[], Finding | None]]:
    tab = copy.table.tab
    if tab is sign_up.TAB and _is_over(witnesses, step) and not _has_any_left(copy):
        return  # It has been cleared for the next basho, and the journal has the answers.
    elsewhere = partial(_elsewhere, witnesses, step, tab)
    if tab is matches.TAB and not copy.changes.gone:  # A correction is not worth the long search.
        elsewhere = partial(_unplayed, witnesses, tab)
    if displaced := copy.swapped() or copy.shuffled() or copy.moved(elsewhere, None):
        yield lambda: displaced
        return
    yield partial(copy.gone, _ROLLED_AGAIN if tab is rolls.TAB else _TAKEN_BACK)
    if tab is matches.TAB:
        yield partial(_results_gone, witnesses, copy)
    for column in copy.columns if copy.changes.changed else ():
        if not (tab is matches.TAB and _has_lost_results(copy)):
            yield partial(copy.emptied, column, is_whole=not column.required)
    versions = witnesses.rows_read(RowsOf.step(step, tab.name)) if copy.changes.changed else ()
    for earlier in islice(versions, 1, None):
        yield partial(copy.taken_back, _texts(tab, earlier))
    if tab is not banzuke.TAB and not (tab is matches.TAB and _has_lost_results(copy)):
        yield copy.swept
    if tab in (matches.TAB, events.TAB, banzuke.TAB) or (
        tab is spars.TAB and copy.changes.doubled[2:]
    ):
        yield copy.doubled
    if tab is events.TAB or (tab is matches.TAB and not _goes_by_time(copy)):
        yield copy.reordered


def _has_any_left(copy: BashoCopy) -> bool:
    return bool(copy.changes.same) or any(row.has(sign_up.BASHO) for row in copy.rows)


def _goes_by_time(copy: BashoCopy) -> bool:
    at = copy.columns.index(matches.FOUGHT)
    return all(texts[at] for texts in copy.copy)


def _has_lost_results(copy: BashoCopy) -> bool:
    return any(not matches.is_decided(each.row) for each in copy.changes.changed)


def _results_gone(witnesses: Witnesses, copy: BashoCopy) -> Finding | None:
    cleared = [each.row for each in copy.changes.changed if not matches.is_decided(each.row)]
    found = copy.emptied(matches.WINNER, False, f" {_TAKEN_BACK}") if cleared else None
    # A slohyo's result is cleared in order to play the bout anew.
    if found and all(bout_key(row, copy) in witnesses.seal.rolled for row in cleared):
        return Finding(Weight.DOUBT, found.at, found.what, found.mend, basho=found.basho)
    return found


def bout_key(row: Row, copy: BashoCopy) -> str:
    ids = (key for name in matches.pair_in(row) for key in copy.directory.find(name))
    return key_of_bout(copy.basho, matches.day_in(row) or 0, *ids)


def _cleared(witnesses: Witnesses, step: Step, tab: Tab) -> int:
    return witnesses.edited.cleared.get(f"{tab.name} {basho_key(step.basho)}", 0)


def _fewer(witnesses: Witnesses, step: Step, tab: Tab) -> Iterator[Finding]:
    """With no copy of the rows, as in format 1 or a hoshitori, only their number is known."""
    had = step.bouts if tab is matches.TAB else step.rows.get(tab.name, 0)
    had = max(had - _cleared(witnesses, step, tab), 0)
    rows = _rows_now(witnesses, step, tab) if had else []
    count = sum(map(matches.is_decided, rows)) if tab is matches.TAB else len(rows)
    if count < had:
        kind = "result" if tab is matches.TAB else "row"
        yield Finding(
            _scales(witnesses, step, tab)(had - count),
            Cell(witnesses.sheet[tab].grid.name),
            f"{step.basho} had {counted(had, kind)} here, and has {count or 'none'} now. "
            + (_ROLLED_AGAIN if tab is rolls.TAB else _TAKEN_BACK),
            by_hand="Copy them back from a backup.",
            basho=step.basho,
        )
    elif tab in (events.TAB, spars.TAB) and count >= had + FEWEST_FOR_AN_ACCIDENT:
        texts = [texts_of(row, copied_columns(tab)) for row in rows]
        if set(texts[had:]) <= set(texts[:had]):
            yield Finding(
                Weight.DOUBT,
                rows[had].at(_KEYS[tab][0]),
                f"The last {count - had} rows of {step.basho} only repeat those above them.",
                by_hand="Delete them.",
                basho=step.basho,
            )


def _maybe_moved(witnesses: Witnesses, step: Step, tab: Tab) -> Iterator[Finding]:
    """With no copy, it shows only in fewer rows under their basho, and as many under none."""
    had = step.rows.get(tab.name, 0) - _cleared(witnesses, step, tab)
    if not (had and (unnamed := list(witnesses.sheet[tab].rows_of("")))):
        return
    lost = had - len(_rows_now(witnesses, step, tab))
    if 0 < lost <= len(unnamed):
        yield Finding(
            Weight.DOUBT,
            unnamed[0].at(_KEYS[tab][0]),
            f"{step.basho} has {counted(lost, 'row')} fewer than it had, and there are rows with "
            "no Basho. If they are the same ones, they would count a second time.",
            by_hand=f"Put {step.basho} in their Basho again.",
            basho=step.basho,
        )
