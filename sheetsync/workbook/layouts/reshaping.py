"""Rows that hold more than one entry each, such as East and West, or only half of one."""

import re
from collections import Counter
from dataclasses import replace

from sheetsync.league.calendar import is_a_basho
from sheetsync.league.words import fold, squash
from sheetsync.workbook.layouts import halves, headings
from sheetsync.workbook.layouts.headings import meanings
from sheetsync.workbook.layouts.rows import Line, Rows, Spot
from sheetsync.workbook.layouts.tables import is_unheaded
from sheetsync.workbook.layouts.titles import title_of
from sheetsync.workbook.reading.header import Label

_SIDES = ("East", "West")
_NOBODY = {"vacant", "empty", "none", "nobody", "na", "tbd"}
_RECORD = re.compile(r"[0-9]{1,2} ?[-\u2013] ?[0-9]{1,2}( ?[-\u2013] ?[0-9]{1,2})?")


def reshaped(rows: Rows) -> Rows:
    rows = halves.joined(rows)
    sides = _sides(rows.labels)
    if not sides:
        return _by_basho(rows)
    names = {name for label in rows.labels for name in meanings(label.text)}
    is_of_bouts = names & {"Day", "Kimarite", "Rounds"} and "Power" not in names
    if is_of_bouts or any(headings.DAY in line.under for line in rows.lines):
        return replace(rows, labels=tuple(map(_of_a_bout, rows.labels, sides)))
    if "Rank" not in names and names & {"Winner", "Result"}:
        return rows
    return _by_side(rows, sides)


def _side_in(text: str) -> tuple[str, str]:
    """The side that a heading names, and the rest of it."""
    for side in _SIDES:
        if side in meanings(text):
            return side, "Shikona"
        words = text.split()
        if len(words) > 1 and squash(side) in map(squash, words):
            return side, " ".join(word for word in words if squash(word) != squash(side))
    return "", text


def _sides(labels: tuple[Label, ...]) -> list[tuple[str, str]]:
    """Each column's side, if it has one, and its heading without that. Empty if there are none."""
    found = [
        (_side_in(label.group)[0], label.text) if _side_in(label.group)[0] else _side_in(label.text)
        for label in labels
    ]
    # Of two columns with one heading, the first is East's.
    times, seen = Counter(fold(text) for side, text in found if not side), set()
    for at, (side, text) in enumerate(found):
        if not side and times[fold(text)] == 2:
            found[at] = _SIDES[fold(text) in seen], text
            seen.add(fold(text))
    named = [side for side, text in found if side and "Shikona" in meanings(text)]
    if named == ["West", "East"]:
        found = [
            (side if _side_in(str(label))[0] or not side else _SIDES[side == "East"], text)
            for (side, text), label in zip(found, labels, strict=True)
        ]
    return found if sorted(named) == list(_SIDES) else []


def _of_a_bout(label: Label, side: tuple[str, str]) -> Label:
    name, text = side
    if not name or _side_in(label.text)[0]:
        return label
    return Label(name) if "Shikona" in meanings(text) else Label(text, name)


def _by_side(rows: Rows, sides: list[tuple[str, str]]) -> Rows:
    places: dict[str, int] = {}
    labels: list[Label] = []
    for (side, text), label in zip(sides, rows.labels, strict=True):
        if places.setdefault(fold(text), len(labels)) == len(labels):
            labels.append(Label(text) if side else label)
    lines = []
    for line in rows.lines:
        for side in _SIDES:
            own = {at: spot for at, spot in line.spots.items() if sides[at][0] in (side, "")}
            own = {at: spot for at, spot in own.items() if squash(spot.text) not in _NOBODY}
            if first := next((spot for at, spot in own.items() if sides[at][0]), None):
                spots = {places[fold(sides[at][1])]: spot for at, spot in own.items()}
                lines.append(Line(spots, {**line.under, headings.SIDE: first.saying(side)}))
    return replace(rows, labels=tuple(labels), lines=lines, shape="East and West")


def _by_basho(rows: Rows) -> Rows:
    """A column for each basho, with cells such as `9-6` or `M3e 9-6`, or one for each of those."""
    basho = {
        at: name
        for at, label in enumerate(rows.labels)
        if is_a_basho(name := label.group or label.text) and not is_unheaded(label)
    }
    name_at = next(
        (n for n, each in enumerate(rows.labels) if "Shikona" in meanings(each.text)), -1
    )
    if not basho or name_at < 0 or any("Power" in meanings(each.text) for each in rows.labels):
        return rows
    fields = ["Shikona", "Rank", "Record", *(rows.labels[at].text for at in basho)]
    fields = [each for each in dict.fromkeys(fields) if not is_a_basho(each)]
    lines = []
    for line in (line for line in rows.lines if name_at in line.spots):
        own: dict[str, dict[int, Spot]] = {}
        for at in (at for at in basho if at in line.spots):
            spot, label = line.spots[at], rows.labels[at]
            found = {fields.index(label.text): spot} if label.group else _rank_and_record(spot)
            own.setdefault(basho[at], {}).update(found)
        for name, spots in own.items():
            under = {headings.BASHO: Spot(headings.basho_in(name) or name, line.spots[name_at].at)}
            lines += [Line({0: line.spots[name_at], **spots}, under)] * bool(spots)
    labels = tuple(map(Label, fields))
    return replace(rows, labels=labels, lines=lines, shape="a column for each basho")


def _rank_and_record(spot: Spot) -> dict[int, Spot]:
    record = _RECORD.search(spot.text) if isinstance(spot.value, str) else None
    rank = title_of(spot.text.replace(record[0], "") if record else spot.text).rank
    found = {1: rank, 2: record[0] if record else ""}
    return {at: spot.saying(text) for at, text in found.items() if text}
