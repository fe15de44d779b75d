"""A deadline, the times at which players are reminded of it, and how a gyoji types one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import did_you_mean

SIGN_UP, PLAYOFF = "sign-up", "playoff"

_HOURS = (72, 24, 3)
_BREATH = timedelta(hours=1)  # The least time between two reminders.
_FURTHEST = timedelta(days=366)
_STAMP = re.compile(r"<t:([0-9]{9,10})(?::\w)?>")
_FROM_NOW = re.compile(r"in (?:([0-9]{1,3}) ?d(?:ays?)?)?,? ?(?:([0-9]{1,4}) ?h(?:ours?)?)?")
_DATED = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})[ t]([0-9]{1,2}):([0-9]{2})(.*)")
_OFFSET = re.compile(r"(?:utc|gmt|z)? ?(?:([+-])(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?)?")
_EXAMPLES = "as in 2024-09-08 21:00 UTC, 2024-09-08 21:00 Europe/London, or in 3 days"


@dataclass(frozen=True)
class Deadline:
    basho: str
    what: str  # The sign-up, the playoff, or a block's number.
    at: datetime

    @property
    def name(self) -> str:
        return f"block {self.what}" if self.what.isdecimal() else f"the {self.what}"

    def reminders_after(self, now: datetime) -> list[int]:
        """In hours before it. So those that were missed are never made up."""
        return [each for each in _HOURS if self.at - timedelta(hours=each) > now + _BREATH]

    def next_call(self, now: datetime) -> datetime:
        """The next reminder, or else the deadline."""
        return self.at - timedelta(hours=max(self.reminders_after(now), default=0))

    def first_call(self, now: datetime) -> datetime:
        """One that is set too late for any reminder has one at once."""
        return self.next_call(now) if self.reminders_after(now) else now


def time_meant(typed: str, now: datetime) -> datetime:
    at = _read(" ".join(typed.lower().split()), now)
    if not now < at < now + _FURTHEST:
        raise NotFoundError(f"That is {'past' if at <= now else 'over a year away'}.")
    return at


def _read(text: str, now: datetime) -> datetime:
    if stamp := _STAMP.fullmatch(text):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    if span := _FROM_NOW.fullmatch(text):
        return now + timedelta(days=int(span[1] or 0), hours=int(span[2] or 0))
    if dated := _DATED.fullmatch(text):
        year, month, day, hour, minute = map(int, dated.groups()[:5])
        with suppress(ValueError, OverflowError):
            clock = datetime(year, month, day, hour, minute)
            return _in_utc(clock, _zone(dated[6].strip()))
    raise NotFoundError(f"Give the date year first, a 24-hour time and a zone, {_EXAMPLES}.")


def _in_utc(clock: datetime, zone: tzinfo) -> datetime:
    one, other = (clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if one != other:
        raise NotFoundError("The clocks change at that hour there. Give it in UTC.")
    return one


def _zone(typed: str) -> tzinfo:
    """Never a short name: CST is in both Chicago and China, and EST is often said for EDT."""
    if typed and (offset := _OFFSET.fullmatch(typed)):
        ahead = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
        return timezone(-ahead if offset[1] == "-" else ahead)
    places = sorted(e for e in available_timezones() if "/" in e and not e.startswith("Etc/"))
    wanted = typed.replace(" ", "_")
    if found := next((each for each in places if each.lower() == wanted), None):
        return ZoneInfo(found)
    hint = did_you_mean(wanted, places) or "".join(
        f' Did you mean "{each}"?' for each in places if each.lower().endswith(f"/{wanted}")
    )
    raise NotFoundError(
        f"End the time with its zone: UTC, an offset such as UTC+9, or a place such as "
        f"America/Chicago.{hint}"
    )
