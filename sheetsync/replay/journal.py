"""The journal: what a replay needs to know of earlier runs.

These records are stored in the workbook, so they are part of its format. A field may be added with
a default, but none may be renamed or removed. A dict or set of rikishi is keyed by their IDs.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from sheetsync.league.change import Amount, HandEdit, Shown
from sheetsync.league.directory import Directory
from sheetsync.league.editions import LATEST, Edition
from sheetsync.league.event import Intention
from sheetsync.league.readying import Answer, PerkTerms, Readied
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Field, Rikishi, Roster
from sheetsync.league.settings import Settings
from sheetsync.league.words import basho_key
from sheetsync.replay.seal import Repaired

BASHO_KEPT = 3


class Job(StrEnum):
    READY = "ready"
    SYNC = "sync"


class Tally(NamedTuple):
    """How far one rule has moved one value in a step, as the Ledger has it."""

    field: Field
    rule: str  # The text of a `Rule`.
    amount: Amount  # The net change, after limits.


@dataclass(frozen=True)
class UsedUpTo:
    """A mark in one rikishi's sign-ups with no Basho. Those up to it belong to a basho already."""

    time: datetime | None = None  # The timestamp of the last answer that was used.
    untimed: tuple[str, ...] = ()  # A digest of each used answer that has no timestamp.


@dataclass(frozen=True)
class SignUpSources:
    """Where a basho's sign-ups came from, and which of those with no Basho belong to it."""

    # Rikishi whose answers came from a separate sign-up file.
    from_file: frozenset[str] = frozenset()
    # Answers up to this mark belong to earlier basho.
    after: dict[str, UsedUpTo] = field(default_factory=dict)
    # Answers between `after` and this mark belong to this basho.
    until: dict[str, UsedUpTo] = field(default_factory=dict)
    # Words that a row of the tab is in place of, where the file has had a newer answer since.
    outdated: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """One job for one basho, however many runs it took.

    Each step has its own opening values, so a run never needs the rows of an earlier basho.
    """

    job: Job
    basho: str
    opening: dict[str, Rikishi]  # The roster that the step starts from.
    # The settings that it last ran under. A past basho keeps them.
    settings: Settings = field(default_factory=Settings)
    final: bool = False  # Whether a gyoji asked to settle the basho with bouts missing.
    # Which sign-ups belong to this basho.
    answers: SignUpSources = field(default_factory=SignUpSources)
    # Each rikishi's Yes, Kyujo or Kosho, kept for runs that are not given the sign-up file.
    entries: dict[str, Intention] = field(default_factory=dict)
    edits: tuple[HandEdit, ...] = ()  # Hand edits to the roster made during the step, oldest first.
    # Rikishi in `opening` who take no part: they joined after it was settled, or their row is gone.
    bystanders: frozenset[str] = frozenset()
    # What the Ledger has for each rikishi in this step. This and the fields below record how the
    # step's last run ended.
    tallies: dict[str, tuple[Tally, ...]] = field(default_factory=dict)
    # The names of each rikishi's turns that were applied: bouts and Recovery Dice in a sync, events
    # and the sign-up in `ready`. They fix where a later hand edit belongs.
    applied: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # How many rows it used, by tab name. A new count alone is no reason to write.
    rows: dict[str, int] = field(default_factory=dict, compare=False)
    bouts: int = 0  # How many decided bouts it applied.
    fingerprint: str = ""  # A hash of those bouts, to recognise them under another basho's name.
    settled: bool = False  # Whether the basho is finished, with its prizes and training paid.
    results: tuple[Result, ...] = ()  # Its rows of History, once it is settled.
    commentators: frozenset[str] = frozenset()  # Who won Commentator of the Basho.
    # Every sign-up as last read, accepted or not. Only `ready` fills this and the fields below.
    answered: dict[str, Answer] = field(default_factory=dict)
    readied: dict[str, Readied] = field(default_factory=dict)  # The sign-ups that were accepted.
    # The price list that was used, by code.
    perks: dict[str, PerkTerms] = field(default_factory=dict)
    favoured: frozenset[str] = frozenset()  # Who got an oyakata bonus.
    # The rules that it was first applied under. The first edition's steps do not store this.
    edition: Edition = Edition.FIRST

    def is_for(self, basho: str) -> bool:
        return basho_key(self.basho) == basho_key(basho)

    @property
    def states(self) -> list[Rikishi]:
        """Everyone at the opening, and after each hand edit."""
        return [*self.opening.values(), *(edit.after for edit in self.edits)]

    def directory(self, today: Iterable[Rikishi]) -> Directory:
        """The directory for this basho's rows. A name held during it wins over one taken later."""
        during = (*self.opening.values(), *(edit.after for edit in self.edits if not edit.settled))
        held = [each for each in during if each.id not in self.bystanders]
        return Directory(held, [*self.states, *(each for each in today if each.id in self.opening)])


@dataclass(frozen=True)
class Journal:
    steps: tuple[Step, ...] = ()  # The steps of the last `BASHO_KEPT` basho, oldest first.
    written: dict[str, Rikishi] = field(default_factory=dict)  # The roster as the last run left it.
    run: int = 0  # The number of the last run that the journal records.
    last_id: int = 0  # The number in the last ID that was given out.
    to_register: frozenset[str] = frozenset()  # Rikishi whose !register line the last run changed.

    def find(self, job: Job, basho: str) -> int | None:
        """The index in `steps` of this job's step for `basho`, or None."""
        places = (n for n, step in enumerate(self.steps) if step.job is job and step.is_for(basho))
        return next(places, None)

    def with_step(self, job: Job, basho: str, roster: Roster) -> "Journal":
        """A copy with a new step, placed next to its basho's other step or else at the end."""
        other = self.find(Job.SYNC if job is Job.READY else Job.READY, basho)
        if other is None:
            return replace(
                self, steps=(*self.steps, Step(job, basho, dict(roster), edition=LATEST))
            )
        place, twin = other + (job is Job.SYNC), self.steps[other]
        opening = self.steps[place].opening if place < len(self.steps) else roster
        step = Step(
            job,
            twin.basho,
            dict(opening),
            answers=twin.answers,
            entries=twin.entries,
            bystanders=frozenset(opening.keys() - roster.keys()),
            edition=LATEST,
        )
        return replace(self, steps=(*self.steps[:place], step, *self.steps[place:]))

    def with_last_step_for(self, basho: str) -> "Journal":
        """A copy whose last step, which has applied no bouts, is used again for `basho`."""
        step = replace(self.steps[-1], basho=basho, edition=LATEST)
        return replace(self, steps=(*self.steps[:-1], step))

    def trimmed(self) -> "Journal":
        """A copy without the basho that are too old to correct, or rikishi found only in them."""
        kept = list(dict.fromkeys(basho_key(step.basho) for step in self.steps))[-BASHO_KEPT:]
        steps = tuple(step for step in self.steps if basho_key(step.basho) in kept)
        known = {key for step in steps for key in step.opening}
        written = {key: each for key, each in self.written.items() if key in known or not steps}
        return replace(self, steps=steps, written=written)


class RowEdit(NamedTuple):
    """A row's filled cells by column, as a run found them and as it left them."""

    tab: str
    before: dict[str, Shown]  # Empty for a row that the run added.
    after: dict[str, Shown]


@dataclass(frozen=True)
class Checkpoint:
    """What `undo` goes back to: the roster as a run found it, and the rows that it entered."""

    run: int  # The number of the run that `undo` would take back.
    job: str  # The name of that run's job, such as "sync" or "adopt".
    basho: str
    roster: dict[str, Rikishi] | None = None  # None for a run that left the careers alone.
    current: str | None = None  # The current basho as it was, if the run changed it.
    rows: tuple[RowEdit, ...] = ()  # The rows that the run added or changed.
    has_journal: bool = False  # Whether the journal as the run found it is stored beside this.
    repaired: Repaired | None = None  # Given if the run was a repair.
