"""Finding the headers of a tab, which may have many: one below another, or side by side."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sheetsync.league.calendar import is_a_basho
from sheetsync.league.problem import Cell, column_letters
from sheetsync.league.words import fold
from sheetsync.workbook.layouts import headings
from sheetsync.workbook.layouts.headings import Glossary, is_a_number, said_by
from sheetsync.workbook.layouts.rows import Area, Spot, Spots
from sheetsync.workbook.reading.header import Label
from sheetsync.workbook.study.vocabulary import candidates, words_of
from sheetsync.workbook.tabs import sign_up

_SUBJECTS = {"Shikona", "East", "Winner", "Heya", "Opponent", "Bout"}
_OF_ONE_SIDE = {"Shikona", "Result", "Kimarite", "Rank", "Heya"}
_SIDES = {"east", "west"}
_ENOUGH_WITHOUT_A_SUBJECT = 4


class Head(NamedTuple):
    """The header of one table."""

    labels: dict[int, Label]  # By column.
    said: dict[str, Spot]  # By a heading in the header itself, such as Juryo over the names.
    cells: set[Cell]


def is_a_header(row: Spots, glossary: Glossary, is_first: bool) -> bool:
    """It takes more to be a later header, since an answer such as `Power` is a heading too."""
    if len(row) < 2:
        return False
    known = [each for spot in row.values() if (each := glossary(spot) or _asks(spot, is_first))]
    letters = sum(
        len(spot.text) == 1 and spot.text.isascii() for spot in row.values() if glossary(spot)
    )
    if (len(set(known)) < 2 and len(known) < 3) or (letters and len(known) < 4 and not is_first):
        return False
    numbers = [spot for spot in row.values() if is_a_number(spot)]
    are_days = [spot.text for spot in numbers[:3]] == ["1", "2", "3"]
    if numbers and not are_days and (4 * len(numbers) > len(known) or not is_first):
        return False
    if not is_first and 2 * len(known) < len(row) - len(numbers):
        return False
    return any(_SUBJECTS & each for each in known) or len(set(known)) >= _ENOUGH_WITHOUT_A_SUBJECT


def _asks(spot: Spot, may_be_a_form: bool) -> frozenset[str]:
    """The sign-up columns that this heading may be a question for.

    A basho's name is given back as it is, since it may head a column of past records.
    """
    text = spot.text[: headings.LONGEST] if may_be_a_form and isinstance(spot.value, str) else ""
    if " " not in text:
        return frozenset()
    if is_a_basho(text):
        return frozenset([text])
    return frozenset(str(column.name) for _, column in candidates(Label(text), sign_up.TAB))


def bands(area: Area, row: Spots) -> Iterator[Spots]:
    """The parts of a row that have an empty column between them."""
    band: Spots = {}
    for column, spot in row.items():
        if band and _gap_in(area, next(reversed(band)), column) is not None:
            yield band
            band = {}
        band[column] = spot
    yield band


def _gap_in(area: Area, left: int, right: int) -> int | None:
    return next((at for at in range(left + 1, right) if at not in area.filled_columns), None)


def is_a_lower_row(row: Spots, upper: Spots, glossary: Glossary) -> bool:
    """Whether `row` goes on with the header above it, as Current and Base do below Fatigue."""
    subjects = [column for column, spot in upper.items() if "Shikona" in glossary(spot)]
    return (
        len(row) > 1
        and bool(subjects)
        and not any(column in row for column in subjects)
        and not any(map(is_a_number, row.values()))
        and 2 * sum(column not in upper for column in row) >= len(row)
    )


def groups_in(above: Spots, header: Spots) -> Spots:
    """The cells of the row above a header that are part of it, and no title or entry."""
    if any(map(is_a_number, above.values())):
        return {}
    groups = {
        column: spot for column, spot in above.items() if said_by(spot).keys() <= {headings.SIDE}
    }
    is_a_title = len(above) == 1 and min(above) <= min(header)
    return {} if is_a_title or len(above) >= len(header) + len(above.keys() - header) else groups


def heads_in(area: Area, number: int, row: Spots, groups: Spots, glossary: Glossary) -> list[Head]:
    labels = _labels(area, number, row, groups)
    spots = {**groups, **row}
    known = {column: glossary(spots[column]) for column in labels}
    is_sided = {fold(label.group) for label in labels.values()} >= _SIDES
    names = (words_of(labels[at].text).split() for at in labels if "Shikona" in known[at])
    is_sided |= [_SIDES.intersection(each) for each in names] == [{"east"}, {"west"}]
    cuts = [] if is_sided else _repeats(area, labels, known) or _neighbours(area, row, known)
    heads = []
    for start, end in pairwise((0, *cuts, max(labels) + len(area.filled_columns) + 1)):
        own = {column: labels[column] for column in range(start, end) if column in labels}
        if not any(known[column] for column in own) and cuts:
            continue
        said = {}
        days = sum(headings.DAY in said_by(spots[column]) for column in own)
        for column in [each for each in own if not known[each] and days < 2][:1]:
            # A form's question may name a basho, and so may a column of past records.
            is_asked = headings.BASHO in said_by(spots[column]) and _asks(spots[column], True)
            if not (is_asked or is_a_basho(own[column].text)) and (said := said_by(spots[column])):
                del own[column]
        for column in _unheaded(area, own, range(start, end)):
            own[column] = Label(f"Column {column_letters(column)}", _group_of(own, column))
        cells = {each[at].at for each in (groups, row) for at in own if at in each}
        heads.append(Head(dict(sorted(own.items())), said, cells))
    return heads


def _labels(area: Area, number: int, row: Spots, groups: Spots) -> dict[int, Label]:
    """A group spans the cells merged with it or, unmerged, the headings up to a gap."""
    labels, group, is_merged = {}, "", False
    for column in range(min((*row, *groups)), max((*row, *groups)) + 1):
        if column in groups:
            group, is_merged = groups[column].text, (number - 1, column + 1) in area.merged
            if column not in row:
                labels[column], group = Label(group), group * is_merged
        elif (number - 1, column) not in area.merged and (is_merged or column not in row):
            group = ""
        if column in row:
            labels[column] = Label(row[column].text, group)
    return labels


def _group_of(labels: dict[int, Label], column: int) -> str:
    left, right = labels.get(column - 1, Label("")), labels.get(column + 1, Label(""))
    return left.group if left.group == right.group else ""


def _unheaded(area: Area, labels: dict[int, Label], room: range) -> list[int]:
    """The columns with no heading that are among the others, or touch them."""
    first, last = min(labels), max(labels)
    while first - 1 in room and first - 1 in area.filled_columns:
        first -= 1
    while last + 1 in room and last + 1 in area.filled_columns:
        last += 1
    return [at for at in range(first, last + 1) if at not in labels and at in area.filled_columns]


def _repeats(area: Area, labels: dict[int, Label], known: dict[int, frozenset[str]]) -> list[int]:
    """Where the same header starts again, as with a table for each division or day."""
    ours = [column for column in labels if known[column]]
    starts = [at for at, column in enumerate(ours) if known[column] == known[ours[0]]]
    parts = [ours[start:end] for start, end in pairwise((*starts, len(ours)))]
    sets = [{known[column] for column in part} for part in parts]
    is_one_bout = len(parts) == 2 and all(each & _OF_ONE_SIDE for each in sets[0])
    is_one_bout &= any(each & {"Result", "Kimarite"} for part in sets[:1] for each in part)
    is_one_bout |= any(("East" in each) != ("West" in each) for each in map(_names_in, sets))
    if is_one_bout or not all(2 * len(each & sets[0]) > len(sets[0]) > 1 for each in sets):
        return []
    return [_gap_in(area, left[-1], right[0]) or right[0] for left, right in pairwise(parts)]


def _names_in(known: set[frozenset[str]]) -> set[str]:
    return {name for each in known for name in each}


def _neighbours(area: Area, row: Spots, known: dict[int, frozenset[str]]) -> list[int]:
    """Where another table starts beyond an empty column: it has names of its own, or is a note."""
    cuts, seen = [], Counter[str]()
    for band in bands(area, row):
        names = Counter(name for column in band for name in known[column])
        is_apart = bool(seen["Heya"] and names["Heya"]) or all(map(_is_whole, (seen, names)))
        is_apart |= bool(names["Heya"] and (names["Heya Bonus"] or _has_an_oyakata(band)))
        is_a_half = names["West"] and not names["East"]
        if seen and not is_a_half and (is_apart or not names):
            cuts.append(min(band))
        elif cuts and not is_apart:  # An unknown column within one table, and no note beside it.
            cuts.pop()
        seen += names
    return cuts


def _is_whole(names: Counter[str]) -> bool:
    return bool(
        names["Shikona"] or names["Winner"] * names["Loser"] or names["East"] * names["West"]
    )


def _has_an_oyakata(band: Spots) -> bool:
    return any("oyakata" in fold(spot.text) for spot in band.values())
