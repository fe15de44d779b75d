"""A roster that gains a row for each basho. A rikishi's latest row is today's."""

from dataclasses import replace

from sheetsync.league.calendar import distinct, in_order, is_a_basho
from sheetsync.league.problem import Cell
from sheetsync.league.words import basho_key, fold
from sheetsync.workbook.layouts.headings import meanings
from sheetsync.workbook.layouts.rows import Line, Rows, Spot
from sheetsync.workbook.reading.header import Label

LATEST = "each one's latest row"
ON_ITS_OWN_TAB = "the latest row of a tab for each rikishi"


def latest_in(rows: Rows) -> Rows:
    known = [meanings(label.text) for label in rows.labels]
    dated = (at for at, each in enumerate(known) if "Basho" in each and _names_basho(rows, at))
    at = next(dated, None)
    if at is None or not any(each & {"Power", "Stat Line", "Trained Line"} for each in known):
        return rows
    basho = in_order(distinct(spot.text for spot in rows.column(at)))
    ages = {basho_key(each): age for age, each in enumerate(basho)}
    lines = [line for line in rows.lines if at in line.spots and len(line.spots) > 2]
    lines.sort(key=lambda line: ages[basho_key(line.spots[at].text)])
    name = next((place for place, each in enumerate(known) if "Shikona" in each), None)
    if name is None:
        own = Spot(rows.tabs[0], Cell(rows.tabs[0]))
        labels = (*rows.labels[:at], Label("Shikona"), *rows.labels[at + 1 :])
        last = [Line({**line.spots, at: own}, {}) for line in lines[-1:]]
        return replace(rows, labels=labels, lines=last, shape=ON_ITS_OWN_TAB)
    latest = {fold(line.spots[name].text): line for line in lines if name in line.spots}
    # With one row for each rikishi, the column is of some other basho, such as their first.
    if len(latest) == len(lines):
        return rows
    labels = (*rows.labels[:at], Label("As of"), *rows.labels[at + 1 :])
    return replace(rows, labels=labels, lines=[*latest.values()], shape=LATEST)


def _names_basho(rows: Rows, at: int) -> bool:
    spots = rows.column(at)
    return 2 * sum(isinstance(s.value, str) and is_a_basho(s.text) for s in spots) > len(spots)
