"""Joins the rows of a table that has several for each rikishi, or one for each side of a bout."""

from collections import Counter
from dataclasses import replace

from sheetsync.league.attributes import Attribute
from sheetsync.league.problem import NOWHERE
from sheetsync.workbook.hoshitori import stars
from sheetsync.workbook.layouts import headings
from sheetsync.workbook.layouts.headings import is_a_number, meanings
from sheetsync.workbook.layouts.rows import Line, Rows, stacked
from sheetsync.workbook.reading.header import Label

_OF_THE_BOUT = {"Basho", "Day", "Bout", "Kimarite", "Rounds", "Fought"}


def joined(rows: Rows) -> Rows:
    known = [meanings(label.text) for label in rows.labels]
    every = {name for each in known for name in each}
    named = [at for at, each in enumerate(known) if "Shikona" in each]
    if len(named) != 1 or every & {"Opponent", "Loser", "East"}:
        return rows
    if every >= set(map(str, Attribute)):
        return _by_rikishi(rows, named[0], [at for at, each in enumerate(known) if not each])
    results = [at for at, each in enumerate(known) if "Result" in each]
    has_days = "Day" in every or any(headings.DAY in line.under for line in rows.lines)
    return _by_bout(rows, named[0], results[0]) if results and has_days else rows


def _by_rikishi(rows: Rows, name: int, unknown: list[int]) -> Rows:
    """Each row is told apart by a word that recurs in one column, such as Base or Injuries."""
    groups: list[list[Line]] = []
    for line in rows.lines:
        own, last = line.spots.get(name), groups[-1][0].spots.get(name) if groups else None
        if last and (own is None or own.text == last.text):
            groups[-1].append(line)
        else:
            groups.append([line])
    for at in unknown if 2 * sum(len(each) > 1 for each in groups) > len(groups) else ():
        tags = Counter(spot.text for spot in rows.column(at) if not is_a_number(spot))
        if tags and 2 * min(tags.values()) > len(groups):
            whole = stacked(_as_one(rows, group, at) for group in groups)
            return replace(whole, headings=whole.headings | rows.headings)
    return rows


def _as_one(rows: Rows, group: list[Line], tag: int) -> Rows:
    labels, spots = [], []
    for line in group:
        word = line.spots[tag].text if tag in line.spots else ""
        for at, spot in line.spots.items():
            label, is_first = rows.labels[at], line is group[0]
            is_an_attribute = not meanings(label.text).isdisjoint(map(str, Attribute))
            above = None if is_first or is_an_attribute else group[0].spots.get(at)
            if at != tag and not (above and above.text == spot.text):
                is_tagged = word and (is_an_attribute or not is_first)
                labels.append(Label(f"{word} {label.text}") if is_tagged else label)
                spots.append(spot)
    tags = {line.spots[tag].at for line in group if tag in line.spots}
    line = Line(dict(enumerate(spots)), group[0].under)
    return Rows(rows.tabs, tuple(labels), [line], "several rows each", tags)


def _by_bout(rows: Rows, name: int, result: int) -> Rows:
    """Only if no two rows that would make a bout have both won."""

    def has_won(line: Line) -> bool:
        texts = [line.spots[result].text] if result in line.spots else []
        return stars.read(NOWHERE, texts, ()).mark is stars.Mark.WON

    lines = [line for line in rows.lines if name in line.spots and len(line.spots) > 1]
    pairs = list(zip(lines[::2], lines[1::2], strict=False))
    if len(lines) % 2 or any(has_won(one) and has_won(other) for one, other in pairs):
        return rows
    shared = [not _OF_THE_BOUT.isdisjoint(meanings(label.text)) for label in rows.labels]
    width = len(rows.labels)
    sided = [
        Label(side) if at == name else label if shared[at] else Label(label.text, side)
        for side in ("East", "West")
        for at, label in enumerate(rows.labels)
    ]
    bouts = [
        Line({at + width * (not shared[at]): s for at, s in b.spots.items()} | a.spots, a.under)
        for a, b in pairs
    ]
    return replace(rows, labels=tuple(sided), lines=bouts, shape="two rows for each bout")
