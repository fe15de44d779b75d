"""Times in cells. As text, 9/1/2019 can be read two ways, and that is never guessed."""

import re
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import TypeVar

from sheetsync.league.problem import Cell, Problems
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values.cells import UnreadableError, text

T = TypeVar("T")

_SERIAL_ZERO = datetime(1899, 12, 30)
_LONGEST = 200
_SERIALS = (20_000, 80_000)  # 1954 to 2119: any other number is no date of ours.


class DateOrder(StrEnum):
    MONTH_FIRST = "Month first"
    DAY_FIRST = "Day first"


Moment = dict[DateOrder, datetime]
"""A time under each date order that makes sense of it."""


def from_serial(days: float) -> datetime:
    return _SERIAL_ZERO + timedelta(seconds=round(days * 86400))


def is_serial(number: float) -> bool:
    return _SERIALS[0] < number < _SERIALS[1]


def moment(value: Value) -> Moment:
    if isinstance(value, int | float) and is_serial(value):
        value = from_serial(value)
    if isinstance(value, date):
        exact = value if isinstance(value, datetime) else datetime.combine(value, time())
        return dict.fromkeys(DateOrder, exact)
    typed = re.sub(r"(GMT|UTC)(?=[+-])", "", text(value))  # dateutil takes GMT+9 for -9.
    readings = {order: _read(typed, order) for order in DateOrder} if isinstance(value, str) else {}
    found = {order: each for order, each in readings.items() if each}
    if not found:
        raise UnreadableError("a date and time, such as 2024-09-08 18:30")
    return found


def _read(typed: str, order: DateOrder) -> datetime | None:
    from dateutil import parser

    if len(typed) > _LONGEST:  # dateutil would take seconds to say no.
        return None
    leading = re.match(r"([0-9]{1,2})([/.-])[0-9]{1,2}\2", typed)
    day_first = bool(leading and (order is DateOrder.DAY_FIRST or leading[2] == "."))
    try:
        # Two defaults show up a date that lacks its year, month or day.
        one, other = (
            parser.parse(
                typed, default=default, dayfirst=day_first, tzinfos=lambda _, offset: offset
            )
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if one != other or (leading and int(leading[1]) != (one.day if day_first else one.month)):
            return None
        return one.astimezone(UTC).replace(tzinfo=None) if one.tzinfo else one
    except (ValueError, ArithmeticError):
        return None


def possible_orders(moments: Collection[Moment], order: DateOrder | None) -> list[DateOrder]:
    allowed = [order] if order else list(DateOrder)
    return [each for each in allowed if all(each in readings for readings in moments)]


def by_time(
    moments: Sequence[tuple[Moment, Cell]],
    order: DateOrder | None,
    decide: Callable[[list[datetime]], T],
    problems: Problems,
) -> tuple[T, list[datetime]]:
    """What `decide` makes of a column's times, provided that the date order does not sway it."""
    possible = possible_orders([readings for readings, _ in moments], order)
    if not possible:
        order = order or DateOrder.MONTH_FIRST
        at = next(at for readings, at in moments if order not in readings)
        problems.error(
            at,
            f"This date cannot be read {order.lower()}, as others here or the Date order "
            "setting require. Type it year first, as 2024-09-08 18:30.",
        )
    columns = [[readings[each] for readings, _ in moments] for each in possible]
    columns = columns or [[min(readings.values()) for readings, _ in moments]]
    first = decide(columns[0])
    if columns[-1] != columns[0] and decide(columns[-1]) != first:
        at = next(at for readings, at in moments if len(set(readings.values())) > 1)
        problems.error(
            at,
            "This date could be month first or day first, and it makes a difference. In "
            'Settings, set "Date order" to Month first or Day first.',
        )
    # Where nothing hangs on it, the earlier reading is the safer one to remember.
    return first, min(columns, key=lambda column: max(column, default=datetime.min))
