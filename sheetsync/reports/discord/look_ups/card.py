"""`/rikishi`: one rikishi as the roster has them."""

from collections.abc import Iterator

from sheetsync.dohyo.fighter import rulebook_bot, step_up
from sheetsync.jobs.queries.discord.overview import Overview
from sheetsync.league.attributes import Attribute
from sheetsync.league.problem import WorkbookError
from sheetsync.league.rikishi import MAX_FATIGUE, MAX_FOCUS, Derived, Field, Rikishi, Status
from sheetsync.league.settings import Settings
from sheetsync.league.words import for_discord, listed
from sheetsync.reports.discord.look_ups.record import in_one_line
from sheetsync.reports.discord.message import Fact, Message, Panel
from sheetsync.reports.tables.bouts import kimarite_name
from sheetsync.reports.text.layout import value
from sheetsync.rules import derived, specs

UNSYNCED = "These values wait for a sync: a new or corrected result is not in them yet."


def card(overview: Overview, key: str, is_unsynced: bool) -> Message:
    if key in overview.faults:
        raise WorkbookError(overview.faults[key])
    board = overview.board
    rikishi = board.roster.get(key) or rulebook_bot(key)
    about = [", ".join(map(for_discord, filter(None, (_standing(rikishi), rikishi.heya))))]
    if key in board.results:
        about.append(in_one_line(board, board.basho, board.results[key]))
    if former := board.former_shikona(key):
        about.append(f"Formerly {listed(map(for_discord, former))}")
    facts = [*_on_the_dohyo(rikishi, board.settings)]
    facts += () if rikishi.is_bot else _in_a_career(rikishi, board.settings)
    footer = UNSYNCED if is_unsynced and not rikishi.is_bot else ""
    title = for_discord(rikishi.shikona)
    return Message(panel=Panel(title, "\n".join(about), tuple(facts), footer))


def _standing(rikishi: Rikishi) -> str:
    is_active = rikishi.status is Status.ACTIVE
    return str(rikishi.rank if is_active and rikishi.rank else rikishi.status)


def _on_the_dohyo(rikishi: Rikishi, settings: Settings) -> Iterator[Fact]:
    fighter = step_up(rikishi, settings)
    lines = [
        f"**{fighter.line.line}**, base die **b{fighter.base_die}**",
        ", ".join(f"{each} {fighter.line[each]}" for each in Attribute),
    ]
    if rikishi.injuries or rikishi.boosts:
        lines.append(derived.stat_line(rikishi, settings)[1])
    yield Fact(Derived.STAT_LINE, "\n".join(lines), is_wide=True)


def _in_a_career(rikishi: Rikishi, settings: Settings) -> Iterator[Fact]:
    threshold, _ = derived.injury_threshold(rikishi, settings)
    base = f", base {rikishi.base_fatigue}" if rikishi.base_fatigue else ""
    yield Fact(Field.FOCUS, f"{rikishi.focus} of {MAX_FOCUS}")
    yield Fact(Field.FATIGUE, f"{rikishi.fatigue} of {MAX_FATIGUE}{base}")
    yield Fact(Field.INJURIES, value(str(rikishi.injuries)))
    yield Fact(Derived.INJURY_THRESHOLD, str(threshold))
    yield Fact(Field.KENSHO, value(rikishi.kensho))
    yield Fact(Field.TP, value(rikishi.tp))
    for field in (Field.MOCHIKYUKIN, Field.KINBOSHI, Field.MOMENTUM, Field.RECOVERY_DIE):
        if rikishi[field]:
            yield Fact(field, value(rikishi[field]))
    usable = specs.usable(rikishi, settings)
    named = [kimarite_name(e) + ("" if e in usable else " (out of use)") for e in rikishi.specs]
    lists = {Field.SPECS: named, Field.PERKS: rikishi.perks, Field.HONOURS: rikishi.honours}
    for field, items in lists.items():
        if items:
            yield Fact(field, ", ".join(map(for_discord, items)))
