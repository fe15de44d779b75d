"""Tries each layout on a tab, and keeps the one in which the most cells make sense."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sheetsync.workbook.layouts import cards, compound, diaries, kinds, loose
from sheetsync.workbook.layouts.headings import Glossary, meanings
from sheetsync.workbook.layouts.reshaping import reshaped
from sheetsync.workbook.layouts.rows import Area, Line, Rows, Spot, stacked
from sheetsync.workbook.layouts.tables import is_unheaded, tables_in, under_days
from sheetsync.workbook.study.columns import is_one
from sheetsync.workbook.tabs import roster

_ROSTER = {str(column.name): column for column in kinds.ROSTER.readable}
_LONGER_THAN_A_CARD = 60  # Rows.
_SAMPLE = 50  # Cells of a column.


def unfolded(areas: Iterable[Area], glossary: Glossary) -> list[Rows]:
    """The tabs that have a card each become one set of rows."""
    found: list[Rows] = []
    each_a_card: dict[object, list[Rows]] = defaultdict(list)
    for area in areas:
        every = _likeliest(area, glossary)
        if every and _is_one_card(every[0]):
            each_a_card[None].append(replace(every[0], shape="a tab for each rikishi"))
            for inner in every[1:]:
                each_a_card[inner.labels].append(inner)
            continue
        for rows in map(diaries.latest_in, every):
            is_of_one = rows.shape == diaries.ON_ITS_OWN_TAB
            (each_a_card[rows.shape] if is_of_one else found).append(rows)
    whole = (*map(reshaped, found), *map(stacked, each_a_card.values()))
    return [compound.parted(_without_empty_rivals(rows)) for rows in whole if rows.lines]


def _is_one_card(rows: Rows) -> bool:
    """Whether the tab is one rikishi's card.

    A tab of rates has Kensho and Focus in it too, but is nobody's.
    """
    if rows.shape != cards.SHAPE or len(rows.lines) > 1:
        return False
    filled = (rows.labels[at].text for at in rows.lines[0].spots)
    return any(meanings(each) & {"Power", "Stat Line", "Trained Line"} for each in filled)


def _without_empty_rivals(rows: Rows) -> Rows:
    """A heading with nothing under it, such as MONEY over a group, must not pass for Kensho."""
    filled = {at for line in rows.lines for at in line.spots}
    taken = {name for at in filled for name in meanings(rows.labels[at].text)}
    taken.add(roster.TRAINED_LINE.name)
    kept = [
        at
        for at, label in enumerate(rows.labels)
        if at in filled
        or (not is_unheaded(label) and (label.group or taken.isdisjoint(meanings(label.text))))
    ]
    if len(kept) == len(rows.labels):
        return rows
    places = {at: place for place, at in enumerate(kept)}
    lines = [
        Line({places[at]: spot for at, spot in line.spots.items()}, line.under)
        for line in rows.lines
    ]
    return replace(rows, labels=tuple(rows.labels[at] for at in kept), lines=lines)


def _likeliest(area: Area, glossary: Glossary) -> list[Rows]:
    plain = tables_in(area, glossary)
    best = _sense(plain, glossary)
    is_long = any(len(each.lines) > _LONGER_THAN_A_CARD for each in plain)
    if is_long and 2 * best > sum(map(len, area.rows.values())):
        return plain
    others = cards.cards_in(area, glossary), tables_in(area.flipped(), glossary, "in columns")
    scored = [(_sense(each, glossary), each) for each in others]
    # A row on its own could pass for a card, and a card for a column.
    score, likeliest = max((scored[0], (best + 0.5, plain), scored[1]), key=lambda each: each[0])
    if score < 1 or (likeliest is not plain and score < 3):
        return plain or under_days(area)
    return likeliest


def _sense(every: list[Rows], glossary: Glossary) -> float:
    """About how many cells lie under a heading that we know, and are what it would hold."""
    total = 0.0
    for rows in every:
        for place, label in enumerate(rows.labels):
            spots = rows.column(place)
            if spots and (names := glossary(spots[0].saying(label.text))):
                sample = spots[:_SAMPLE]
                sound = sum(_is_sound(spot, names, glossary) for spot in sample)
                total += len(spots) * sound / len(sample)
    return total


def _is_sound(spot: Spot, names: frozenset[str], glossary: Glossary) -> bool:
    if len(spot.text) > 2 and glossary(spot):
        return False
    column = next((_ROSTER[name] for name in names if name in _ROSTER), None)
    return len(names) > 1 or column is None or is_one(loose.plainly(spot.value, column), column)
