"""Is a Reward entered twice? That is allowed, but is more often a row that was pasted twice."""

from collections.abc import Iterable, Iterator

from sheetsync.jobs.core.reconciling.finding import Finding, Weight
from sheetsync.jobs.core.reconciling.row_changes import text_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.advice import Advice
from sheetsync.league.words import basho_key, fold
from sheetsync.workbook import event_kinds
from sheetsync.workbook.reading.row import Row
from sheetsync.workbook.tabs import events
from sheetsync.workbook.tabs.common import SHIKONA


def doubled(witnesses: Witnesses) -> Iterator[Finding]:
    return doubled_among(witnesses.sheet[events.TAB])


def doubled_among(rows: Iterable[Row]) -> Iterator[Finding]:
    first: dict[tuple[str, ...], Row] = {}
    for _, row in events.of_kinds(rows, event_kinds.REWARD):
        basho, who, value, note = (
            text_of(row.raw(each)) for each in (events.BASHO, SHIKONA, events.VALUE, events.NOTE)
        )
        twin = first.setdefault((basho_key(basho), *map(fold, (who, value, note))), row)
        if twin is not row:
            yield Finding(
                Weight.SLIGHT,
                row.at(events.EVENT),
                Advice(
                    f'The Reward "{value}" for {who} is in ',
                    twin.seen_from(row),
                    " too, so it is paid twice.",
                ),
                by_hand="Delete one row. If both are meant, give each a Note of its own.",
                basho=basho,
            )
