"""Columns whose heading names several things, such as `TP (spent)` over `3 (42)`."""

import re
from dataclasses import replace

from sheetsync.league.attributes import Attribute
from sheetsync.workbook.layouts.headings import LONGEST, meanings
from sheetsync.workbook.layouts.rows import Line, Rows
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.study.vocabulary import words_of

_TWO = re.compile(r"([^(/|]+)[(/|]([^(/|)]+)\)?")
_FIVE = re.compile(r"\W+".join(["([0-9]+)"] * 5))
_FATIGUE = "Fatigue"
_ATTRIBUTES = list(map(str, Attribute))


def parted(rows: Rows) -> Rows:
    """With a column for each of two things, and with stat lines in the rulebook's order."""
    for at, label in enumerate(rows.labels):
        rows = _in_order(rows, at)
        match = _TWO.fullmatch(label.text[:LONGEST])
        if not match:
            continue
        first, second = match[1].strip(), match[2].strip()
        both = f"{second} {first}"
        second = both if meanings(both) - meanings(first) else second
        if not (meanings(first) and meanings(second)) or meanings(first) & meanings(second):
            continue
        found = [_TWO.fullmatch(spot.text[:LONGEST]) for spot in rows.column(at)]
        if _FATIGUE in meanings(first):  # `35% (4)` is understood under any heading.
            rivals = sum(_FATIGUE in meanings(each.text) for each in rows.labels)
            if rivals > 1 and not any(found):
                rows = _labelled(rows, at, Label(second))
        elif 2 * sum(map(bool, found)) > len(found):
            rows = _in_two(_labelled(rows, at, Label(first, label.group)), at, Label(second))
    return rows


def other_order(heading: str) -> list[str]:
    """The attributes as in `Stats (P/T/B/F/S)`, if that is not the rulebook's order."""
    words = words_of(heading[:LONGEST]).split()
    order = [name for word in words for name in meanings(word) if name in _ATTRIBUTES]
    return order if order != _ATTRIBUTES and sorted(order) == sorted(_ATTRIBUTES) else []


def _in_order(rows: Rows, at: int) -> Rows:
    if not (order := other_order(rows.labels[at].text)):
        return rows
    lines = []
    for line in rows.lines:
        spots = dict(line.spots)
        if at in spots and (match := _FIVE.match(spots[at].text)):
            numbers = (match[order.index(name) + 1] for name in _ATTRIBUTES)
            spots[at] = spots[at].saying(" ".join(numbers) + match.string[match.end() :])
        lines.append(Line(spots, line.under))
    return replace(rows, lines=lines)


def _labelled(rows: Rows, at: int, label: Label) -> Rows:
    return replace(rows, labels=(*rows.labels[:at], label, *rows.labels[at + 1 :]))


def _in_two(rows: Rows, at: int, second: Label) -> Rows:
    lines = []
    for line in rows.lines:
        spots = dict(line.spots)
        if at in spots and (match := _TWO.fullmatch(spots[at].text[:LONGEST])):
            spots[len(rows.labels)] = spots[at].saying(match[2].strip())
            spots[at] = spots[at].saying(match[1].strip())
        lines.append(Line(spots, line.under))
    return replace(rows, labels=(*rows.labels, second), lines=lines)
