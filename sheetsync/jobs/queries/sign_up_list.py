"""Who has answered the sign-up, and what `ready` would make of each answer."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from sheetsync.jobs.careers.basho_rows import BashoRows
from sheetsync.jobs.careers.new_steps import with_ready_step
from sheetsync.jobs.careers.overview import ReadyOverview, overview_of
from sheetsync.jobs.careers.ready import ready
from sheetsync.jobs.core.planner import Planner
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling.verdict import reconciled
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.sign_ups import LatestAnswers, SignUps
from sheetsync.jobs.entries.records import SignUpEntry
from sheetsync.jobs.queries.sign_up_basho import sign_up_basho
from sheetsync.league.directory import Directory
from sheetsync.league.event import Intention
from sheetsync.league.problem import Level, Problem
from sheetsync.league.readying import Answer, Wishes
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import for_discord, in_messages, nearest, sentence_for_discord
from sheetsync.replay.journal import Job
from sheetsync.rules.attendance import why_no_kosho
from sheetsync.rules.readying.budget import budget_of
from sheetsync.rules.readying.planning import TrainingPlanner, Tried
from sheetsync.rules.readying.ready import Readiness
from sheetsync.rules.readying.writing_down import as_cells
from sheetsync.stores.base import Snapshot
from sheetsync.stores.opening import Location
from sheetsync.workbook.grid import Value
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import banzuke, events, sign_up, sign_up_answers, sign_up_mends
from sheetsync.workbook.values import cells


class Standing(StrEnum):
    FAULTY = "faulty"
    SILENT = "silent"
    RETIRING = "retiring"
    COMPETING = "competing"
    SITTING_OUT = "sitting-out"
    UNRANKED = "unranked"  # No answer has come, and none is expected.


@dataclass(frozen=True)
class Player:
    planner: TrainingPlanner
    standing: Standing
    answer: Answer | None
    words: dict[str, str]  # The answer's cells, by column.
    in_place_of: str  # The player's own words, if the answer was entered for them.
    sent_as: str  # If the answer is not used, as its name is only like theirs: that name.
    notes: tuple[str, ...]  # Other warnings about the answer.
    awaits_dice: bool  # What they have to spend is not known until `ready` has rolled.
    _asked: Answer | None  # With every part read, even of one who may not compete.
    _name: str  # As a row must give it.
    _last_time: datetime | None
    withdrawal: Intention | None  # By a row of Events, which stands whatever they answer.

    @property
    def rikishi(self) -> Rikishi:
        return self.planner.rikishi

    @cached_property
    def outcome(self) -> Tried:
        return self.planner.tried(None if self.sent_as else self.answer)

    @property
    def start(self) -> Wishes:
        """Where their planner starts."""
        return self.planner.start(self._asked)

    @property
    def budget(self) -> str:
        basho, key = self.planner.circumstances.basho, self.planner.id
        is_in = bool(self.answer and not self.sent_as) or key in basho.readied
        return budget_of(self.rikishi, basho.name, basho.settings, basho.edition, is_in).message

    @property
    def letters(self) -> tuple[str, ...]:
        """Messages for Discord, which tell them what to put right."""
        is_due = self.standing is not Standing.RETIRING and not self.awaits_dice
        return tuple(map(sentence_for_discord, self.outcome.warnings)) if is_due else ()

    @property
    def version(self) -> str:
        """It changes with their answer, so a front end can tell that it showed an older one."""
        said = self.planner.circumstances.basho.name, self._name, self.words
        return f"{zlib.crc32(ascii(said).encode()):08x}"

    def has_answered(self, wishes: Wishes) -> bool:
        """Whether their answer comes to just that, so that there is nothing to enter."""
        is_sound = self.standing in (Standing.COMPETING, Standing.SITTING_OUT)
        is_sound = is_sound and not (self.answer and self.answer.unread)
        return is_sound and as_cells(self.start) == as_cells(wishes)

    def entry(self, id: str, by: Author, wishes: Wishes) -> SignUpEntry:
        """An answer that counts over their present one, and under any that they send later."""
        values: dict[str, Value] = {
            sign_up.BASHO.name: self.planner.circumstances.basho.name,
            sign_up.SHIKONA.name: self._name,
            **as_cells(wishes),
            sign_up.IN_PLACE_OF.name: self.in_place_of or sign_up_mends.quotation(self.words),
        }
        if self._last_time:  # Not the time now: a form's clock may be hours from ours, either way.
            values[sign_up.TIMESTAMP.name] = self._last_time + timedelta(seconds=1)
        return SignUpEntry(id, by, values)


class Stray(NamedTuple):
    """An answer that is nobody's."""

    name: str
    words: dict[str, str]


@dataclass(frozen=True)
class SignUpList:
    basho: str
    players: dict[str, Player]  # By ID, in the order of the banzuke. Empty if there are errors.
    problems: tuple[Problem, ...]  # The errors, or else what concerns the sign-up as a whole.
    strays: tuple[Stray, ...] = ()
    notes: tuple[str, ...] = ()
    has_banzuke: bool = True
    is_applied: bool = False  # Whether `ready` has been run, and would now change nothing.

    def who(self, standing: Standing) -> list[Player]:
        return [each for each in self.players.values() if each.standing == standing]

    @cached_property
    def reminder(self) -> tuple[str, ...]:
        """Messages for Discord."""
        names = [
            f"- {for_discord(each.shikona)}" + f" ({for_discord(each.player)})" * bool(each.player)
            for each in (player.rikishi for player in self.who(Standing.SILENT))
        ]
        first = (
            f"**Please sign up for {for_discord(self.basho)}**, even to sit out. Still to answer:"
        )
        return in_messages([first, *names]) if names else ()


@dataclass(frozen=True)
class SignUpsFor(Query[SignUpList]):
    """It tries `ready` once. After that, each player's planner works without the league."""

    basho: str | None = None
    signup: Location | None = None

    def answer(self, books: Books) -> SignUpList:
        reading, form = reconciled(Reading.of(books.master()), books), books.other(self.signup)
        basho = self.basho or sign_up_basho(reading)
        tried = ready(Planner.trial(reading), form, basho)
        overview = overview_of(tried)
        if tried.has_errors or not isinstance(overview, ReadyOverview):
            errors = tuple(each for each in tried.problems if each.level is Level.ERROR)
            return SignUpList(basho, {}, errors)
        latest, directory = _latest(reading, form, tried.basho)
        tabs = {page.grid.name for page in reading.sheet[sign_up.TAB].pages}
        tabs.update(form.book if form else ())
        lister = _Lister(
            overview.outcome, latest, directory, [p for p in tried.problems if p.tab in tabs]
        )
        withdrawn = events.withdrawn([*reading.sheet[events.TAB].rows_of(tried.basho)], directory)
        unrolled = {roll.id for roll in tried.rolls}
        players = {each.planner.id: each for each in lister.players(unrolled, withdrawn)}
        is_readied = reading.found.find(Job.READY, basho) is not None
        return SignUpList(
            tried.basho,
            players,
            tuple(lister.other_problems()),
            tuple(lister.strays()),
            latest.notes,
            is_readied or not reading.found.steps or any(reading.sheet[banzuke.TAB].rows_of(basho)),
            is_readied and tried.is_empty,
        )


def _latest(reading: Reading, form: Snapshot | None, basho: str) -> tuple[LatestAnswers, Directory]:
    journal = with_ready_step(reading, basho)
    assert journal
    step = next(each for each in journal.steps if each.job is Job.READY and each.is_for(basho))
    directory = BashoRows(Planner.trial(reading), step, journal.steps[-1].basho).directory
    return SignUps(reading, form).of(step, directory), directory


def _in_full(answer: Answer | None, row: Row | None) -> Answer | None:
    if row is None or (answer and answer.entry is Intention.YES):
        return answer
    entry = (answer and answer.entry) or Intention.YES
    return Answer(replace(sign_up_answers.wishes_if_competing(row), entry=entry))


def _place_of(row: Row) -> tuple[str, str]:
    return row.table.grid.name, str(row.number + 1)


class _Lister:
    """Shares out the warnings, and the answers under unknown names, among the players."""

    def __init__(
        self,
        outcome: Readiness,
        latest: LatestAnswers,
        directory: Directory,
        warnings: list[Problem],
    ) -> None:
        self._outcome, self._latest, self._directory = outcome, latest, directory
        self._warnings: dict[tuple[str, str], list[Problem]] = defaultdict(list)
        for each in warnings:
            self._warnings[each.tab, "".join(filter(str.isdecimal, each.cell))].append(each)
        self._strangers = {row: cells.text(row.raw(sign_up.SHIKONA)) for row in latest.strangers}
        self._misspelt: dict[str, list[Row]] = defaultdict(list)
        for row, name in self._strangers.items():
            self._warnings.pop(_place_of(row), None)
            meant = None if directory.find(name) else nearest(name, directory.near(name).names)
            for key in directory.find(meant) if meant else ():
                self._misspelt[key].append(row)

    def players(self, unrolled: set[str], withdrawn: dict[str, Intention]) -> Iterator[Player]:
        outcome, latest = self._outcome, self._latest
        for rikishi in sorted(outcome.before_sign_up.values(), key=lambda each: each.order):
            key, sent_as = rikishi.id, ""
            answer, row = outcome.answers.get(key), latest.rows.get(key)
            if not (answer or row) and self._misspelt[key]:
                row = self._misspelt[key][-1]
                answer, sent_as = (
                    sign_up_answers.answer_in(row, latest.in_own_words),
                    self._strangers[row],
                )
            player = Player(
                TrainingPlanner(key, outcome.circumstances),
                Standing.FAULTY if row and (sent_as or not answer) else self._standing(rikishi),
                answer,
                sign_up_mends.words_in(row) if row else dict(answer.typed if answer else {}),
                sign_up_mends.quotation_in(row) if row else "",
                sent_as,
                (),
                key in unrolled and key not in outcome.circumstances.basho.fought,
                _in_full(answer, row),
                self._directory.name_to_write(key),
                latest.last_times.get(key),
                withdrawn.get(key),
            )
            for each in self._misspelt[key]:
                if (
                    sent_as
                    or sign_up_mends.quotation(sign_up_mends.words_in(each)) == player.in_place_of
                ):
                    self._strangers.pop(each, None)
            warnings = self._warnings.pop(_place_of(row), []) if row else []
            notes = [
                each.message for each in warnings if each.message not in player.outcome.warnings
            ]
            if answer and answer.entry is Intention.KOSHO and (fault := why_no_kosho(rikishi)):
                notes.append(f"{fault} It will count as kyujo.")
            yield replace(player, notes=tuple(notes))

    def _standing(self, rikishi: Rikishi) -> Standing:
        outcome = self._outcome
        groups = {
            Standing.FAULTY: outcome.held_up,
            Standing.RETIRING: outcome.retiring,
            Standing.COMPETING: outcome.readied,
            Standing.SITTING_OUT: outcome.sitting_out,
            Standing.SILENT: outcome.silent,
        }
        return next(
            (name for name, keys in groups.items() if rikishi.id in keys), Standing.UNRANKED
        )

    def strays(self) -> Iterator[Stray]:
        return (Stray(name, sign_up_mends.words_in(row)) for row, name in self._strangers.items())

    def other_problems(self) -> Iterator[Problem]:
        return (each for problems in self._warnings.values() for each in problems)
