"""The previews of `sync` and `ready`, each with its basho at a glance."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar

from sheetsync.jobs.core.preview import Preview
from sheetsync.league.change import Rule
from sheetsync.league.rikishi import Field, Rikishi
from sheetsync.replay.journal import Job
from sheetsync.rules.career import Effect
from sheetsync.rules.play import Outcome
from sheetsync.rules.readying.ready import Readiness
from sheetsync.workbook.tabs.settings import Setup

_NOT_EARNED = (Rule.HAND_EDIT, Rule.OPENING_VALUE)


T = TypeVar("T", Outcome, Readiness)


@dataclass(frozen=True)
class _Careers(Generic[T]):
    outcome: T
    setup: Setup  # Without its rows, which would hold on to the whole workbook.

    @cached_property
    def closing(self) -> Mapping[str, Rikishi]:
        return {key: career.now for key, career in self.outcome.careers.items()}

    def effects(self, field: Field, rule: Rule | None = None) -> list[tuple[Rikishi, Effect]]:
        return [
            (career.now, effect)
            for career in self.outcome.careers.values()
            for effect in career.effects
            if effect.field is field
            and (effect.rule is rule if rule else effect.rule not in _NOT_EARNED)
        ]


@dataclass(frozen=True)
class ReadyOverview(_Careers[Readiness]):
    opening: Mapping[str, Rikishi]


@dataclass(frozen=True)
class Overview(_Careers[Outcome]):
    is_rerun: bool
    was_settled: bool  # By an earlier run.

    def total(self, field: Field) -> int:
        """The sum that the basho has paid into this field, over all of its runs."""
        amounts = (effect.amount for _, effect in self.effects(field))
        return sum(amount for amount in amounts if isinstance(amount, int))


@dataclass(frozen=True)
class SyncPreview(Preview):
    job = Job.SYNC
    overview: Overview | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class ReadyPreview(Preview):
    job = Job.READY
    overview: ReadyOverview | None = field(default=None, repr=False, compare=False)


def overview_of(preview: Preview) -> Overview | ReadyOverview | None:
    return preview.overview if isinstance(preview, SyncPreview | ReadyPreview) else None
