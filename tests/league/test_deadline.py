from datetime import UTC, datetime

import pytest

from sheetsync.league.deadline import time_meant
from sheetsync.league.problem import NotFoundError

NOW = datetime(2024, 9, 5, 8, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    [
        "2024-09-08 12:00 UTC",
        " 2024/9/8  21:00 utc+9",
        "2024-09-08T17:30+05:30",
        "2024-09-08 07:00 GMT-5",
        "2024-09-08 13:00 europe/london",
        "2024-09-08 08:00 America/New York",
        "<t:1725796800:F>",
        "in 3 days, 4 hours",
        "in 76h",
    ],
)
def test_one_moment_in_many_words(typed):
    assert time_meant(typed, NOW) == datetime(2024, 9, 8, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2024-09-08 21:00", "zone"),
        ("2024-09-08 21:00 CST", "zone"),
        ("2024-09-08 9:00 pm UTC", "zone"),
        ("2024-09-08 21:00 Tokyo", "Asia/Tokyo"),
        ("9/8/2024 21:00 UTC", "year first"),
        ("2024-02-31 21:00 UTC", "year first"),
        ("2024-10-27 01:30 Europe/London", "clocks change"),
        ("2024-09-01 21:00 UTC", "past"),
        ("2042-09-08 21:00 UTC", "a year away"),
    ],
)
def test_a_doubtful_time_is_refused(typed, reason):
    with pytest.raises(NotFoundError, match=reason):
        time_meant(typed, NOW)
