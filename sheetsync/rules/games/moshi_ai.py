"""A group's training, in which the winner stays on. Rulebook: Moshi-ai."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheetsync.league import ready_events
from sheetsync.league.problem import NOWHERE
from sheetsync.league.rank import Division
from sheetsync.league.words import counted, listed
from sheetsync.rules.readying.rewards import MOSHI_AI_RIKISHI, has_momentum, moshi_ai_focus

BOUTS_WITHOUT_A_WIN = 5


@dataclass(frozen=True)
class Trainee:
    shikona: str
    division: Division | None
    has_left: bool = False


@dataclass(frozen=True)
class Meeting:
    chooser: str
    chosen: str
    winner: str
    is_by_the_clock: bool = False  # The loser ran out of time.

    @property
    def loser(self) -> str:
        return self.chosen if self.winner == self.chooser else self.chooser


@dataclass(frozen=True)
class Streak:
    shikona: str
    wins: tuple[Meeting, ...]

    @property
    def opponents(self) -> int:
        return len({each.loser for each in self.wins})


@dataclass(frozen=True)
class Prize:
    shikona: str
    event: str
    value: str
    worth: str
    doubt: str = ""  # What a gyoji has to judge before it is given.


@dataclass(frozen=True)
class MoshiAi:
    recordkeeper: str
    trainees: tuple[Trainee, ...] = ()
    meetings: tuple[Meeting, ...] = ()
    holder: str = ""  # The last winner, who picks next. With none, anyone may.
    streaks: tuple[Streak, ...] = ()  # The last is the holder's, if there is one.

    @property
    def present(self) -> list[str]:
        return [each.shikona for each in self.trainees if not each.has_left]

    @property
    def has_begun(self) -> bool:
        return bool(self.meetings) or len(self.present) >= MOSHI_AI_RIKISHI

    @property
    def may_be_chosen(self) -> list[str]:
        last = self.meetings[-1].chosen if self.meetings else ""
        return [each for each in self.present if self.has_begun and each not in (self.holder, last)]

    def joined_by(self, trainee: Trainee) -> "MoshiAi":
        others = (each for each in self.trainees if each.shikona != trainee.shikona)
        return replace(self, trainees=(*others, trainee))

    def left_by(self, shikona: str) -> "MoshiAi":
        trainees = (replace(e, has_left=True) if e.shikona == shikona else e for e in self.trainees)
        holder = "" if self.holder == shikona else self.holder
        return replace(self, trainees=tuple(trainees), holder=holder)

    def after(self, meeting: Meeting) -> "MoshiAi":
        winner, streaks = meeting.winner, self.streaks
        if winner == self.holder:
            streaks = (*streaks[:-1], Streak(winner, (*streaks[-1].wins, meeting)))
        else:
            streaks = (*streaks, Streak(winner, (meeting,)))
        holder = winner if winner in self.present else ""
        return replace(self, meetings=(*self.meetings, meeting), holder=holder, streaks=streaks)

    def record_of(self, shikona: str) -> tuple[int, int]:
        wins = sum(each.winner == shikona for each in self.meetings)
        return wins, sum(each.loser == shikona for each in self.meetings)

    def has_done_enough(self, shikona: str) -> bool:
        wins, losses = self.record_of(shikona)
        return wins > 0 or losses >= BOUTS_WITHOUT_A_WIN

    @property
    def group(self) -> list[Trainee]:
        """Someone who joined and never fought took no part."""
        return [each for each in self.trainees if any(self.record_of(each.shikona))]

    @property
    def longest(self) -> Streak | None:
        """Of equals, the one against more rikishi, and then the earlier."""
        return max(self.streaks, key=lambda each: (len(each.wins), each.opponents), default=None)

    @property
    def why_no_prizes(self) -> str:
        done = sum(self.has_done_enough(each.shikona) for each in self.group)
        if done >= MOSHI_AI_RIKISHI:
            return ""
        return (
            f"Prizes take {MOSHI_AI_RIKISHI} rikishi who have each won once or fought "
            f"{BOUTS_WITHOUT_A_WIN} times, and this moshi-ai has {done}."
        )

    @property
    def unpaid(self) -> list[str]:
        """Makuuchi rikishi, if the group has anyone from below Juryo."""
        sekitori = (Division.MAKUUCHI, Division.JURYO)
        is_mixed = any(each.division not in sekitori for each in self.group)
        return [e.shikona for e in self.group if is_mixed and e.division is Division.MAKUUCHI]

    def prizes(self) -> Iterator[Prize]:
        """With those of the `unpaid`, so that they can be told why they get none."""
        if self.why_no_prizes or not (streak := self.longest):
            return
        is_lower = all(each.division is not Division.MAKUUCHI for each in self.group)
        length, opponents, size = len(streak.wins), streak.opponents, len(self.group)
        event = ready_events.MoshiAi("", NOWHERE, length, opponents, size, is_lower)
        focus, cause = moshi_ai_focus(event)
        yield Prize(
            streak.shikona,
            "Moshi-ai",
            f"{length}, {opponents} opponents, {size} rikishi" + ", lower" * is_lower,
            f"{focus} Focus{' and 1 momentum' * has_momentum(event)} for {cause}",
            " ".join(self._doubts(streak)),
        )
        yield Prize(
            self.recordkeeper,
            "Moshi-ai recordkeeper",
            "",
            "1 Focus as recordkeeper",
            "The bot kept the count, so it is for a gyoji to say whether this was earned.",
        )

    def _doubts(self, streak: Streak) -> Iterator[str]:
        if short := [e.shikona for e in self.group if not self.has_done_enough(e.shikona)]:
            yield f"{listed(short)} neither won once nor fought {BOUTS_WITHOUT_A_WIN} times."
        if timed_out := sum(each.is_by_the_clock for each in streak.wins):
            yield f"In {counted(timed_out, 'bout')} of the streak, the loser ran out of time."
