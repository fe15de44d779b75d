"""Reads and writes columns that a league keeps in another shape, such as five stats in one cell."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.workbook.grid import Value
from sheetsync.workbook.schema import Column, ColumnShape
from sheetsync.workbook.values import cells


def bundled(bundle: Column[Any], columns: Sequence[Column[Any]]) -> tuple[ColumnShape, ...]:
    """The shapes of `columns` whose numbers share one cell, such as `9/9/3/3/5` or `9-6`."""

    def form(place: int) -> ColumnShape:
        def join(parts: Sequence[Value]) -> Value:
            with suppress(cells.UnreadableError):
                return int(bundle.parse(parts[0])[place])
            return parts[0]

        def split(value: Value, parts: Sequence[Value]) -> Sequence[Value]:
            numbers = re.findall("[0-9]+", cells.text(parts[0]))
            numbers += ["0"] * (len(columns) - len(numbers))
            numbers[place] = str(value)
            return [" ".join(numbers)]

        return ColumnShape(columns[place], (bundle,), join, split if bundle.spelling else None)

    return tuple(map(form, range(len(columns))))


def spread(column: Column[Any]) -> ColumnShape:
    """The shape of an attribute list that is kept as five columns of numbers."""
    parts = tuple(
        Column(f"{column.name}: {each}", cells.whole(0, 9999), 0, f"The {each} of {column.name}.")
        for each in Attribute
    )

    def join(values: Sequence[Value]) -> Value:
        with suppress(cells.UnreadableError):
            return str(Stats(*(0 if cells.is_blank(v) else parts[0].parse(v) for v in values)))
        return ""

    def split(value: Value, values: Sequence[Value]) -> Sequence[Value]:
        amounts = zip(cells.attribute_list(value), values, strict=True)
        return [new if new or not cells.is_blank(old) else old for new, old in amounts]

    return ColumnShape(column, parts, join, split)
