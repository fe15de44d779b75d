"""Rulebook: Creating a Rikishi, Maezumo, Rookie Gauntlet, and the heya cap."""

from collections import Counter
from collections.abc import Iterable

from sheetsync.league import settings as s
from sheetsync.league.advice import Advice, Mention
from sheetsync.league.change import Rule
from sheetsync.league.problem import NOWHERE
from sheetsync.league.ready_events import Gauntlet, Maezumo
from sheetsync.league.rikishi import RULEBOOK_BOTS, Field, Rikishi, Status
from sheetsync.league.words import counted, fold
from sheetsync.rules.career import Career
from sheetsync.rules.readying.league import ReadyingLeague, RefusedError
from sheetsync.rules.readying.legality import is_legal
from sheetsync.rules.training import first_training

STARTING_TOTAL, STARTING_MINIMUM = 15, 2
MAEZUMO_BOUTS, FOCUS_PER_WIN = 3, 4
AMATEUR_YOKOZUNA = "Amateur Yokozuna"


def starting_line_fault(rikishi: Rikishi) -> str:
    line = rikishi.trained
    if rikishi.tp_spent or (
        sum(line) == STARTING_TOTAL and min(line) >= STARTING_MINIMUM and is_legal(line)
    ):
        return ""
    return (
        f"starts at {line.line}, but a starting line adds up to {STARTING_TOTAL}, has nothing "
        f"below "
        f"{STARTING_MINIMUM}, and is legal"
    )


def finish_maezumo(league: ReadyingLeague, career: Career, event: Maezumo) -> None:
    if career.now.maezumo or career.now.basho_completed:
        raise RefusedError("is past maezumo")
    if fault := starting_line_fault(career.now):
        raise RefusedError(fault)
    wins = counted(event.wins, "win")
    career.set(Field.MAEZUMO, wins, Rule.MAEZUMO, f"{wins} in {MAEZUMO_BOUTS} bouts")
    reason = f"+{FOCUS_PER_WIN} a maezumo win: {wins}"
    career.add(Field.FOCUS, FOCUS_PER_WIN * event.wins, Rule.MAEZUMO, reason)
    tp, why = first_training(career.now, league.dice, league.settings)
    career.add(Field.TP, tp, Rule.MAEZUMO, f"The first training roll: {why}")
    if event.wins == MAEZUMO_BOUTS:
        honours = (*career.now.honours, AMATEUR_YOKOZUNA)
        career.set(Field.HONOURS, honours, Rule.MAEZUMO, "Won all three maezumo bouts")


def finish_gauntlet(league: ReadyingLeague, career: Career, event: Gauntlet) -> None:
    if career.now.gauntlet or career.now.basho_completed:
        raise RefusedError("is past the Rookie Gauntlet")
    wins = counted(event.wins, "win")
    career.set(Field.GAUNTLET, wins, Rule.GAUNTLET, f"{wins} against the nine Maku bots")


def look_over(league: ReadyingLeague) -> None:
    """Warn of what a gyoji checks in newcomers, such as a taken shikona or a bad starting line."""
    warn = league.problems.warn
    entering = {event.id for event in league.basho.events if isinstance(event, Maezumo)}
    for career in league:
        rikishi, opening = career.now, league.opening[career.now.id]
        is_amateur = opening.status is Status.AMATEUR
        if rikishi.id in entering or (is_amateur and not opening.maezumo):
            if holder := shikona_holder(rikishi, (e.now for e in league.careers.values())):
                who = Mention(f"The newcomer {rikishi.shikona}", "Rikishi")
                warn(NOWHERE, Advice(who, f" has a shikona that is taken: {holder}."))
            if rikishi.id not in entering and (fault := starting_line_fault(opening)):
                warn(
                    NOWHERE,
                    Advice(Mention(rikishi.shikona, "Rikishi", rikishi.shikona), f" {fault}."),
                )
        if (
            is_amateur
            and rikishi.rank
            and not (rikishi.gauntlet or rikishi.id in league.basho.joining)
        ):
            event = Mention("no Gauntlet event.", "Events", rikishi.shikona)
            warn(NOWHERE, Advice(f"{rikishi.shikona} is ranked, but has ", event))
    _warn_of_full_heya(league)


def shikona_holder(newcomer: Rikishi, everyone: Iterable[Rikishi]) -> str:
    """Who has or had that shikona, in words, or "" if nobody."""
    name = fold(newcomer.shikona)
    if name in map(fold, RULEBOOK_BOTS):
        return "it is a bot's"
    for other in (each for each in everyone if each.id != newcomer.id):
        if other.id == newcomer.prestige_of:
            continue
        if fold(other.shikona) == name:
            return f"it is that of {other.id}, who is {other.status}"
        if name in map(fold, other.former_shikona):
            return f"it is a former shikona of {other.shikona}"
    return ""


def _warn_of_full_heya(league: ReadyingLeague) -> None:
    cap = league.settings[s.HEYA_CAP]
    names = {fold(career.now.heya): career.now.heya for career in league}
    sizes = Counter(fold(career.now.heya) for career in league if career.now.heya)
    for heya, size in sizes.items():
        if size > cap > 0:
            setting = Mention(f"the Heya cap is {cap}.", "Settings")
            league.problems.warn(
                NOWHERE, Advice(f"{names[heya]} has {size} rikishi, and ", setting)
            )
