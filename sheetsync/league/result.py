"""How a rikishi's basho ended: one row of History."""

from dataclasses import dataclass
from enum import StrEnum

from sheetsync.league.event import SPECIAL_PRIZES, Prize
from sheetsync.league.rank import Division, Rank


class Participation(StrEnum):
    FULL = "Full"
    MID_KYUJO = "Mid-basho kyujo"
    MID_KOSHO = "Mid-basho kosho"
    AUTO_KYUJO = "Auto-kyujo"
    KYUJO = "Kyujo"
    KOSHO = "Kosho"

    @property
    def is_kosho(self) -> bool:
        return self in (Participation.KOSHO, Participation.MID_KOSHO)

    @property
    def is_withdrawal(self) -> bool:
        return self in (Participation.MID_KYUJO, Participation.MID_KOSHO)


@dataclass(frozen=True)
class Result:
    id: str
    shikona: str  # The shikona, heya and rank are those held in that basho.
    heya: str
    rank: Rank | None
    wins: int
    losses: int
    absences: int
    participation: Participation
    prizes: tuple[Prize, ...] = ()

    @property
    def division(self) -> Division | None:
        return self.rank.division if self.rank else None

    @property
    def special_prizes(self) -> list[Prize]:
        return [prize for prize in self.prizes if prize in SPECIAL_PRIZES]

    @property
    def is_makuuchi_jun_yusho(self) -> bool:
        return Prize.JUN_YUSHO in self.prizes and self.division is Division.MAKUUCHI

    @property
    def record(self) -> str:
        return record_of(self.wins, self.losses, self.absences)


def record_of(wins: int, losses: int, absences: int) -> str:
    """`11-4`, or `4-4-7` with absences."""
    return f"{wins}-{losses}" + (f"-{absences}" if absences else "")
