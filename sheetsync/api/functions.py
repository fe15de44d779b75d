"""The public functions. Each opens a `League`, and asks it one thing."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sheetsync import app
from sheetsync.api.plan import Plan
from sheetsync.app import FilePath, League, Location, OnProgress, quietly
from sheetsync.demo_league import job as demo_job
from sheetsync.league.problem import Level, Problem
from sheetsync.reports.publishing import Report, publish
from sheetsync.reports.text import adoption
from sheetsync.reports.text.command_lines import faults_with_command_lines, with_command_lines

if TYPE_CHECKING:
    import discord
    import pandas as pd

A = TypeVar("A")


@faults_with_command_lines()
def _plan(
    league: League, request: app.Request[app.Preview], on_progress: OnProgress = quietly
) -> Plan:
    proposal = league.propose(request, app.this_user(), on_progress)
    return Plan.of(proposal.preview, partial(league.apply, proposal, on_progress, strictly=True))


@faults_with_command_lines()
def _ask(league: League, query: app.Query[A], on_progress: OnProgress) -> A:
    return with_command_lines(league.ask(query, on_progress))


def plan_sync(
    book: Location,
    *,
    signup: Location | None = None,
    matches: Location | None = None,
    basho: str | None = None,
    final: bool = False,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan a sync of the current basho, or of `basho`. `final` settles it with days missing."""
    return _plan(League(book, credentials), app.Sync(basho, final, signup, matches), on_progress)


def plan_ready(
    book: Location,
    basho: str,
    *,
    signup: Location | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan readying everyone for `basho`. Run it again for a corrected answer or a late joiner."""
    return _plan(League(book, credentials), app.Ready(basho, signup), on_progress)


def plan_banzuke(
    book: Location,
    *,
    basho: str | None = None,
    signup: Location | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan adding to the Banzuke tab everyone whom the team has not placed there."""
    return _plan(League(book, credentials), app.Banzuke(basho, signup), on_progress)


def plan_torikumi(
    book: Location,
    block: app.Block,
    *,
    no_shows: Iterable[str] = (),
    signup: Location | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan the bouts that a block of the current basho lacks. `no_shows` forfeit theirs in it."""
    request = app.Torikumi(block, tuple(no_shows), signup)
    return _plan(League(book, credentials), request, on_progress)


def plan_slohyo(
    book: Location,
    *,
    forms: Iterable[Location] = (),
    deadline: app.Block | None = None,
    part_2_deadline: bool = False,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan the bouts that have their forms. Past a deadline, one that lacks a form is forfeited."""
    request = app.Slohyo(tuple(forms), deadline, part_2_deadline)
    return _plan(League(book, credentials), request, on_progress)


def plan_mahjong(
    book: Location,
    *,
    jungyo: str | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Score the jungyo of that name, or else the one whose rows come last, and plan its prizes."""
    from sheetsync.app.mahjong import Mahjong, MahjongPreview
    from sheetsync.reports.text.jungyo import places_in

    plan = _plan(League(book, credentials), Mahjong(jungyo), on_progress)
    assert isinstance(plan.preview, MahjongPreview)
    return replace(plan, standings=places_in(plan.preview))


def plan_adopt(
    book: Location,
    *,
    counted: str | None = None,
    day: int | None = None,
    basho: str = "",
    corrections: Iterable[str] = (),
    rates: Mapping[str, int] | None = None,
    signup: Location | None = None,
    into: Location | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan moving in. The totals already count `counted` up to `day`, or all of it, or "none".

    With `into`, `book` is only read, and a new Master Sheet is made there.
    """
    answers = app.AdoptAnswers(tuple(corrections), counted, day, basho, dict(rates or {}))
    request = app.Adopt(answers, signup) if into is None else app.AdoptInto(book, answers, signup)
    plan = _plan(League(book if into is None else into, credentials), request, on_progress)
    preview = plan.preview
    moving_in = preview.moving_in if isinstance(preview, app.AdoptPreview) else None
    if moving_in and moving_in.source:
        plan = replace(plan, notes=(*plan.notes, *adoption.not_read(moving_in)))
    if moving_in and moving_in.fought:
        unanswered = Problem(Level.ERROR, "", "", app.QUESTION)
        return Plan.of(replace(preview, problems=(unanswered, *preview.problems)))
    return plan


def plan_undo(
    book: Location, *, credentials: FilePath | None = None, on_progress: OnProgress = quietly
) -> Plan:
    """Plan taking back the last run. IDs, Rolls and hand edits stay."""
    return _plan(League(book, credentials), app.Undo(), on_progress)


def plan_repair(
    book: Location,
    *,
    accept: bool = False,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """Plan putting right an accident in the workbook or, with `accept`, taking it as meant."""
    return _plan(League(book, credentials), app.Repair(accept), on_progress)


def plan_init(
    book: Location,
    *,
    league: str = "",
    basho: str = "",
    signup: bool = False,
    slohyo: bool = False,
    credentials: FilePath | None = None,
) -> Plan:
    """Plan a new workbook, or the missing tabs of one. `signup` or `slohyo` makes only that tab."""
    return _plan(League(book, credentials), app.Init(league, basho, signup, slohyo))


def mirror(
    book: Location,
    file: FilePath,
    *,
    signup: Location | None = None,
    credentials: FilePath | None = None,
) -> app.Receipt:
    """Copy `book` to `file`, with the answers of `signup` added to its Sign-up tab."""
    return _plan(League(book, credentials), app.Mirror(file, signup)).write()


@faults_with_command_lines()
def check(
    book: Location,
    *,
    signup: Location | None = None,
    matches: Location | None = None,
    basho: str | None = None,
    final: bool = False,
    read_only: bool = False,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Plan:
    """All that any job would object to, and faults in History. It writes nothing."""
    query = app.Check(basho, final, signup, matches)
    return Plan.of(League(book, credentials).check(query, read_only, on_progress))


def why(
    book: Location,
    shikona: str,
    field: str | None = None,
    *,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> app.Story:
    """Every recorded change to one rikishi, or to one field of theirs."""
    return _ask(League(book, credentials), app.Why(shikona, field), on_progress)


def budgets(
    book: Location,
    shikona: str | None = None,
    *,
    basho: str | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> app.Budgets:
    """What each player, or that one, has to spend on the sign-up, with a message that says so."""
    return _ask(League(book, credentials), app.BudgetsFor(basho, shikona), on_progress)


def odds(
    book: Location,
    a: str,
    b: str,
    *,
    a_plays: str | None = None,
    b_plays: str | None = None,
    spar: bool = False,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> app.Odds:
    """The odds of `a` against `b`. Each plays as one of the bots' personalities."""
    return _ask(League(book, credentials), app.OddsOf(a, b, a_plays, b_plays, spar), on_progress)


def register(
    book: Location,
    *,
    everyone: bool = False,
    ready: bool = False,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> tuple[str, ...]:
    """Discord messages for those whom the last run changed, or for `everyone`.

    With `ready` they are for those who compete, and also ready each of them in the bot.
    """
    return _ask(League(book, credentials), app.RegisterLines(everyone, ready), on_progress)


@faults_with_command_lines()
def report(
    book: Location,
    out: FilePath,
    *,
    signup: Location | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> Report:
    """Write the banzuke team's pages and exports to the folder `out`."""
    survey = _ask(League(book, credentials), app.SurveyOf(signup), on_progress)
    return publish(survey, Path(out), on_progress)


def tables(
    book: Location,
    *,
    signup: Location | None = None,
    credentials: FilePath | None = None,
    on_progress: OnProgress = quietly,
) -> "dict[str, pd.DataFrame]":
    """The tables behind the report, by name."""
    from sheetsync.reports.tables import Tables

    return Tables(_ask(League(book, credentials), app.SurveyOf(signup), on_progress)).all()


@faults_with_command_lines()
def demo(folder: FilePath = demo_job.FOLDER, *, on_progress: OnProgress = quietly) -> Plan:
    """Write an invented league to `folder`, sync it and report on it. Returns the sync's plan."""
    _, synced = demo_job.demo(Path(folder), app.this_user(), on_progress)
    return Plan.of(synced.preview)  # It is in the file already, so `write` has nothing to do.


def discord_bot(
    book: Location, *, signup: Location | None = None, credentials: FilePath | None = None
) -> "discord.Client":
    """The bot, not yet connected. It needs the extra `[discord]`."""
    from sheetsync.bot.client import Bot

    return Bot(League(book, credentials), signup)
