"""A tab of heya: who is in each, and each one's bonus."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sheetsync.workbook import event_kinds
from sheetsync.workbook.layouts import headings, kinds
from sheetsync.workbook.layouts.rows import Area, Line, Rows, Spot
from sheetsync.workbook.moving.matching import Matched, Values, names_in
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.moving.plain import plain
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.study.vocabulary import words_of
from sheetsync.workbook.tabs import common, events

_IS_NO_HEYA = re.compile(r"(?i)^@|oyakata|master")
_WORDS = {"heya", "heyas", "beya", "stable", "stables"}


def members_in(found: Matched, names: Names) -> Iterator[tuple[Spot, Spot]]:
    """Each shikona with its heya. They may be in one cell, or in several beside it."""
    first = found.places.get(kinds.MEMBERS)
    guesses = found.finding.guesses
    places = [
        at
        for at, guess in enumerate(guesses)
        if at >= (first or 0) and not _IS_NO_HEYA.search(guess.heading)
        if at == first or not (guess.column or guess.is_told)
    ]
    used = set()
    for line, values in found:
        for at in (at for at in places if at in line.spots and kinds.HEYA_NAME in values):
            for name in names_in(Line({at: line.spots[at]}, {}), names):
                used.add(at)
                yield name, values[kinds.HEYA_NAME]
    every = (
        replace(g, column=kinds.MEMBERS, remark="") if at in used else g
        for at, g in enumerate(guesses)
    )
    found.finding = replace(found.finding, guesses=tuple(every))


def bonuses_in(found: Matched) -> Iterator[Values]:
    """As rows of Events. They have a Basho only if the league names one."""
    at = found.places.get(kinds.BONUS)
    named = "" if at is None else headings.basho_in(found.rows.labels[at].text)
    for line, typed in found:
        values = plain(typed)
        if (heya := values.get(kinds.HEYA_NAME)) and (bonus := values.get(kinds.BONUS)):
            basho = bonus.saying(named) if named else found.basho_of(line.under)
            yield {
                **({events.BASHO: basho} if basho else {}),
                common.SHIKONA: heya,
                events.EVENT: bonus.saying(event_kinds.HEYA_BONUS.name),
                events.VALUE: bonus,
            }


def lists_in(area: Area, names: Names) -> list[Rows]:
    """A tab named for heya that has no header, but each heya's name over its members."""
    if _WORDS.isdisjoint(words_of(area.name).split()):
        return []
    lines = []
    for column, spots in area.flipped().rows.items():
        heya = None
        for row, spot in spots.items():
            beside = area.get(row, column + 1)
            if heya and spot.text in names:
                lines.append(Line({0: heya, 1: spot}, {}))
            elif heya and beside and kinds.BONUS.name in headings.meanings(spot.text):
                lines.append(Line({0: heya, 2: beside}, {}))
            elif not (headings.meanings(spot.text) or _IS_NO_HEYA.search(spot.text)):
                heya = headings.said_by(spot).get(headings.HEYA, spot)
    labels = tuple(Label(column.name) for column in (kinds.HEYA_NAME, kinds.MEMBERS, kinds.BONUS))
    return [Rows((area.name,), labels, lines, "a list for each heya")] if lines else []
