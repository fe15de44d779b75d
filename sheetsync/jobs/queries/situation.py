"""The timeline in brief, for a front end that can offer only the jobs."""

from dataclasses import dataclass

from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.queries.timeline.job import TimelineOf
from sheetsync.jobs.queries.timeline.records import Timeline

_TYPING = ("roster", "sign-ups", "events", "bouts")


@dataclass(frozen=True)
class Situation:
    title: str
    state: str
    next_job: str = ""  # Empty while people have typing to do.
    basho: str = ""  # The one to ready.
    block: str = ""  # The first that is not paired.

    @classmethod
    def of(cls, found: Timeline) -> "Situation":
        jobs = (each.step.job for each in found.next.todos if each.step.job not in _TYPING)
        steps = (each.step for each in found.stages if each.step.job == "torikumi")
        blocks = (str(each.option.value) for each in steps if each.option)
        title = ", ".join(filter(None, (found.league, found.basho)))
        basho = found.coming or found.basho
        is_empty = found.next.todos[0].step.job == "roster"
        state = found.next.why + " Fill in the Rikishi tab." * is_empty
        return cls(title, state, next(jobs, ""), basho, next(blocks, ""))


@dataclass(frozen=True)
class WhatNext(Query[Situation]):
    def answer(self, books: Books) -> Situation:
        return Situation.of(TimelineOf().answer(books))
