"""The training planner, which builds one rikishi's sign-up a click at a time.

It tries each choice with the real `sign_up`, so it cannot disagree with `ready`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.event import Intention
from sheetsync.league.problem import Problems
from sheetsync.league.readying import Answer, Part, Readied, Wishes
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.league.words import counted
from sheetsync.rules.attendance import why_no_kosho
from sheetsync.rules.derived import stat_line
from sheetsync.rules.dice import Dice, chance_for
from sheetsync.rules.exhaustion import may_fight
from sheetsync.rules.readying import amounts, judging, legality, letters
from sheetsync.rules.readying.league import ReadyingLeague
from sheetsync.rules.readying.signing_up import Circumstances, sign_up
from sheetsync.rules.training import tp_on_readying

MOST = 9999  # Of anything in an answer: the sign-up reads no larger number.
LOCKED = "They have fought already, so this cannot be changed."


class Tried(NamedTuple):
    after: Rikishi
    readied: Readied | None
    warnings: tuple[str, ...]


class Choice(NamedTuple):
    """One of the planner's buttons."""

    wishes: Wishes  # What it leads to.
    barred: str = ""  # Why it may not be chosen.


class Dial(NamedTuple):
    """A number that goes up and down by one."""

    name: str
    value: int
    less: Choice
    more: Choice


@dataclass(frozen=True)
class TrainingPlan:
    wishes: Wishes
    entries: dict[Intention, Choice]
    levels: tuple[Dial, ...]  # By attribute.
    rest: Dial
    momentum: tuple[Dial, ...]
    toward: dict[Attribute, Choice]  # Empty unless some TP are too few for a level.
    price: int  # Of the next level.
    tp_left: int  # Below 0 if it costs too much.
    momentum_left: int
    trained: Stats  # With the levels chosen, whether or not they keep the rules.
    after: Rikishi  # As `ready` will leave them, once there are no faults.
    stat_line: str  # Theirs then, with injuries and boosts.
    working: str  # How that line follows from the trained values.
    faults: tuple[str, ...]  # It may be entered only if there are none.
    cautions: tuple[str, ...]

    @property
    def blank(self) -> Wishes:
        """With nothing spent or placed."""
        return Wishes(self.wishes.entry, degeiko=self.wishes.degeiko)


@dataclass(frozen=True)
class TrainingPlanner:
    """Plans one rikishi's sign-up. It keeps nothing between calls, and reads no workbook."""

    id: str
    circumstances: Circumstances

    @cached_property
    def rikishi(self) -> Rikishi:
        """With all that they have to spend."""
        found, basho = self.circumstances.roster[self.id], self.circumstances.basho
        gift = tp_on_readying(found, basho.settings, basho.edition)
        return found.with_values({Field.TP: found.tp + gift})

    @property
    def logged(self) -> int:
        return self.circumstances.logged.get(self.id, 0)

    @cached_property
    def locked(self) -> frozenset[Part]:
        basho = self.circumstances.basho
        earlier = basho.readied.get(self.id) if self.id in basho.fought else None
        return frozenset(Part).difference(earlier.refused) if earlier else frozenset()

    @property
    def is_locked(self) -> bool:
        return len(self.locked) == len(Part)

    def tried(self, answer: Answer | None) -> Tried:
        given, problems = self.circumstances, Problems()
        basho = replace(given.basho, answers={self.id: answer} if answer else {})
        dice = Dice((), chance_for(basho.name, ""), problems)  # A sign-up rolls none.
        league = ReadyingLeague({self.id: given.roster[self.id]}, basho, dice, problems)
        league.heya_bonuses.update(given.heya_bonuses)
        career = league.careers[self.id]
        readied = sign_up(league, career, self.logged)
        for edit in given.later_edits.get(self.id, ()):
            career.keep(edit)
        return Tried(career.now, readied, tuple(each.message for each in problems))

    def start(self, answer: Answer | None) -> Wishes:
        """The answer in numbers. For a vague part, that is one of the things it may mean."""
        asked, rikishi = answer.wishes if answer else Wishes(), self.rikishi
        try:
            training = amounts.training(rikishi, asked, self.circumstances.basho.settings)
        except amounts.VagueError as vague:
            training = vague.nearest
        try:
            momentum = amounts.momentum(rikishi, asked)
        except amounts.VagueError as vague:
            momentum = vague.nearest
        wishes = asked.taking(Part.TRAINING, training).taking(Part.MOMENTUM, momentum)
        readied = self.tried(answer).readied
        if readied:
            for part in set(Part).difference(readied.refused):
                wishes = wishes.taking(part, _as_accepted(readied))
        return self._tidied(wishes)

    def suggestion(self, wishes: Wishes) -> Wishes:
        """As near to `wishes` as the rules allow, with everything spent."""
        basho, wishes = self.circumstances.basho, self._tidied(wishes)
        wishes = replace(wishes, rest=max(wishes.rest, int(not may_fight(self.rikishi))))
        return self._tidied(
            judging.alternative(self.rikishi, wishes, basho.settings, basho.edition)
        )

    def plan(self, wishes: Wishes) -> TrainingPlan:
        rikishi, settings = self.rikishi, self.circumstances.basho.settings
        wishes = self._tidied(wishes)
        after, readied, _ = self.tried(Answer(wishes))
        if readied and readied.refused:  # Show where it is heading, as if it had been accepted.
            basho = replace(
                self.circumstances.basho, readied={self.id: Readied(wishes, wishes.training)}
            )
            lenient = TrainingPlanner(self.id, replace(self.circumstances, basho=basho))
            after = lenient.tried(Answer(wishes)).after
        entries = {each: self._entry(replace(wishes, entry=each)) for each in Intention}
        refused = readied.refused.values() if readied else ()
        momentum_left = max(0, rikishi.momentum) - sum(wishes.momentum)
        return TrainingPlan(
            wishes,
            entries,
            tuple(self._level_dial(wishes, each) for each in Attribute),
            self._training_dial(
                "Rest", wishes.rest, *(replace(wishes, rest=wishes.rest + n) for n in (-1, 1))
            ),
            tuple(self._momentum_dial(wishes, each, momentum_left) for each in Attribute),
            self._toward(wishes),
            self._price(wishes),
            self._left(wishes),
            momentum_left,
            rikishi.trained.plus(wishes.training),
            after,
            *stat_line(after, settings),
            tuple(map(_sentence, filter(None, (entries[wishes.entry].barred, *refused)))),
            self._cautions(wishes, after, momentum_left),
        )

    def _tidied(self, wishes: Wishes) -> Wishes:
        """Only plain numbers, with whatever is locked as it was accepted."""
        for part in self.locked:
            wishes = wishes.taking(part, _as_accepted(self.circumstances.basho.readied[self.id]))
        tidy = Wishes(
            wishes.entry,
            Stats(*map(_within, judging.levels_of(self.rikishi, wishes))),
            rest=_within(wishes.rest),
            toward=wishes.toward,
            momentum=Stats(*map(_within, wishes.momentum)),
            degeiko=_within(wishes.degeiko),
        )
        if Part.TRAINING in self.locked:
            return tidy
        toward = judging.toward_after(self.rikishi, tidy, tidy.training)
        return replace(tidy, toward=toward if 0 < self._left(tidy) < self._price(tidy) else None)

    def _spent(self, wishes: Wishes) -> tuple[int, int]:
        """TP Spent before the levels, and what they cost."""
        settings = self.circumstances.basho.settings
        before = judging.spent_after_rest(self.rikishi, wishes.rest, settings)
        return before, sum(legality.prices(before, sum(wishes.training), settings))

    def _left(self, wishes: Wishes) -> int:
        return max(0, self.rikishi.tp) - wishes.rest - self._spent(wishes)[1]

    def _price(self, wishes: Wishes) -> int:
        return legality.level_price(sum(self._spent(wishes)), self.circumstances.basho.settings)

    def _choice(self, part: Part, wishes: Wishes, barred: str = "") -> Choice:
        return Choice(self._tidied(wishes), LOCKED if part in self.locked else barred)

    def _entry(self, wishes: Wishes) -> Choice:
        if wishes.entry is Intention.YES:
            return Choice(wishes)
        barred = why_no_kosho(self.rikishi) if wishes.entry is Intention.KOSHO else ""
        return self._choice(Part.PARTICIPATION, wishes, barred)

    def _level_dial(self, wishes: Wishes, attribute: Attribute) -> Dial:
        moved = (replace(wishes, training=_moved(wishes.training, attribute, n)) for n in (-1, 1))
        return self._training_dial(str(attribute), wishes.training[attribute], *moved)

    def _training_dial(self, name: str, value: int, less: Wishes, more: Wishes) -> Dial:
        down = self._choice(Part.TRAINING, less, "" if value else "There is none to take off.")
        return Dial(name, value, down, self._choice(Part.TRAINING, more, self._dead_end(more)))

    def _dead_end(self, wishes: Wishes) -> str:
        """Why no answer that keeps the rules includes this much. A later level may mend a line."""
        rikishi, basho, left = self.rikishi, self.circumstances.basho, self._left(wishes)
        if left < 0:
            return "Too few TP are left."
        spare = legality.levels_affordable(left, sum(self._spent(wishes)), basho.settings)
        ways = [(wishes.training, spare)]
        if spare and rikishi.toward is not None:
            ways.append((_moved(wishes.training, rikishi.toward, 1), spare - 1))
        for levels, count in ways:
            mended = _mended(rikishi.trained, levels, count)
            if not all(
                judging.line_faults(rikishi, each, basho.edition) for each in (levels, mended)
            ):
                return ""
        return _sentence(
            "; and ".join(judging.line_faults(rikishi, wishes.training, basho.edition))
        )

    def _momentum_dial(self, wishes: Wishes, attribute: Attribute, left: int) -> Dial:
        value = wishes.momentum[attribute]
        less, more = (
            replace(wishes, momentum=_moved(wishes.momentum, attribute, n)) for n in (-1, 1)
        )
        return Dial(
            str(attribute),
            value,
            self._choice(Part.MOMENTUM, less, "" if value else "There is none to take off."),
            self._choice(Part.MOMENTUM, more, "" if left > 0 else "No momentum is left to place."),
        )

    def _toward(self, wishes: Wishes) -> dict[Attribute, Choice]:
        if not 0 < self._left(wishes) < self._price(wishes):
            return {}
        kept = None if wishes.training else self.rikishi.toward
        stays = f"Leftover TP stay toward {kept} until that is trained."
        return {
            each: self._choice(
                Part.TRAINING, replace(wishes, toward=each), "" if kept in (None, each) else stays
            )
            for each in Attribute
        }

    def _cautions(self, wishes: Wishes, after: Rikishi, momentum_left: int) -> tuple[str, ...]:
        """What the rules allow, but is seldom meant."""
        if wishes.entry is not Intention.YES:
            return ()
        idle = wishes.rest - amounts.rest_needed(self.rikishi)
        found = {
            f"{momentum_left} momentum is not placed, and would lapse.": momentum_left > 0,
            f"{counted(idle, 'TP', 'TP')} of that rest takes no fatigue off.": idle > 0,
            "At fatigue 100 nobody may fight. Rest would bring it down.": not may_fight(after),
        }
        return tuple(text for text, applies in found.items() if applies)


def _as_accepted(readied: Readied) -> Wishes:
    return replace(readied.wishes, training=readied.levels, stat_line=None)


def _mended(trained: Stats, levels: Stats, most: int) -> Stats:
    """With up to `most` more levels, each of which brings the line nearer to being legal."""
    line = trained.plus(levels)
    for each in sorted(Attribute, key=line.__getitem__)[2:4]:
        given = min(most, max(0, max(line) - legality.WIDEST_GAP - line[each]))
        levels, most = _moved(levels, each, given), most - given
    return levels


def _moved(stats: Stats, attribute: Attribute, by: int) -> Stats:
    return stats.plus(Stats.of([(attribute, by)]))


def _within(number: int) -> int:
    return min(max(0, number), MOST)


def _sentence(text: str) -> str:
    return letters.sentence(text[0].upper() + text[1:])
