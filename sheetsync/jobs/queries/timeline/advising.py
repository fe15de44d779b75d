"""The next step, and what else is waiting."""

from collections.abc import Iterator

from sheetsync.jobs.queries.timeline.facts import BlockFacts, Facts
from sheetsync.jobs.queries.timeline.records import Next, Todo, Waiting
from sheetsync.league.advice import NextStep, Option
from sheetsync.league.words import counted, day_spans, some
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import matches
from sheetsync.workbook.values import cells

SYNC = Todo("Sync the results", NextStep("sync"))
RESULTS = Todo("Enter the results", NextStep("bouts"))
SIGN_UPS = Todo("Go through the sign-ups", NextStep("sign-ups"))
EVENTS = Todo("Add events", NextStep("events"))
SLOHYO = Todo("Run the slohyo forms", NextStep("slohyo"))
ROSTER = Todo("Add rikishi", NextStep("roster"))
BANZUKE = Todo("Make the banzuke", NextStep("banzuke"))
_PLAYOFF = NextStep("torikumi", Option("block", "playoff"))
_NEXT_ROUND = Todo("Pair the next round", _PLAYOFF)
_FINAL = Todo("Settle it as it stands", NextStep("sync", Option("final")))


def readying(basho: str, again: bool = False) -> Todo:
    return Todo(f"Ready {basho}{' again' * again}", NextStep("ready", Option("basho", basho)))


def pairing(block: BlockFacts) -> Todo:
    words = f"Pair {'the rest of ' * bool(block.bouts)}{block.name}"
    return Todo(words, NextStep("torikumi", Option("block", block.block)))


def next_step(facts: Facts) -> Next:
    if facts.awaits_readying:
        return _before_the_basho(facts)
    if facts.needs_readying_again:
        why = "A sign-up, a rank or an event has changed since the basho was readied."
        return Next(why, (readying(facts.basho, again=True),))
    every = (*facts.blocks, facts.playoff)
    if not facts.settled and (block := next((each for each in every if each.withdrawn), None)):
        why = f"{some(block.withdrawn, 4)} cannot fight on, but {block.name} still has their bouts."
        return Next(why, (Todo(f"Pair {block.name} again", pairing(block).step), RESULTS))
    is_open = not facts.settled or (facts.playoff.unfought and facts.needs_sync)
    if is_open and (block := next((each for each in every if each.unfought), None)):
        why = f"{block.name.capitalize()} has {counted(len(block.unfought), 'bout')} left to fight."
        return Next(why, (RESULTS, *[SYNC] * facts.needs_sync, SLOHYO))
    if not facts.settled and (left := facts.still_in_the_playoff):
        return Next(f"{some(left, 4)} are still in the playoff.", (_NEXT_ROUND, SYNC))
    if facts.needs_sync:
        return _syncing(facts)
    if facts.outcome and facts.outcome.ties:
        why = " ".join(f"{each}." for each in facts.outcome.ties)
        return Next(why, (Todo("Pair the playoff", _PLAYOFF),))
    return _pairing(facts)


def after_a_correction(earlier: str) -> Next:
    again = Todo(f"Sync {earlier} again", NextStep("sync", Option("basho", earlier)))
    return Next(f"{earlier} has been corrected since its last sync.", (again,))


def after_new_settings(facts: Facts, coming: str) -> Next:
    """The advice after settings have changed.

    Only the gyoji knows which basho they are for, and a sync would pay the old one again.
    """
    why = (
        f"The settings have changed since {facts.basho} was settled "
        f"({some(facts.changed_settings, 3)}). If that is meant from {coming} on, do not sync. "
        f"Go on to make the banzuke, collect the sign-ups and ready {coming}."
    )
    anew = Todo(f"Sync {facts.basho} with the new settings", SYNC.step)
    return Next(why, (anew, BANZUKE, SIGN_UPS, readying(coming)))


def _before_the_basho(facts: Facts) -> Next:
    ready, answers = readying(facts.basho), facts.readiness
    if answers and (answers.silent or answers.held_up) and not facts.decided:
        lacking = len({*answers.silent, *answers.held_up})
        why = f"The sign-up is waiting for {counted(lacking, 'player')}."
        return Next(why, (SIGN_UPS, EVENTS, ready))
    return Next("Readying applies the banzuke, the events and the sign-ups.", (ready, EVENTS))


def _syncing(facts: Facts) -> Next:
    behind = f"You have synced {facts.synced:,} of {counted(facts.decided, 'result')}."
    if facts.syncing and facts.syncing.settled and not facts.settled:
        why = f"{behind} No day is missing, so this sync pays the prizes and the training too."
        return Next(why, (Todo(f"Settle {facts.basho}", SYNC.step), EVENTS))
    if facts.decided > facts.synced:
        why = f"{behind} A sync brings fatigue, injuries and kensho up to date."
        return Next(why, (SYNC, RESULTS))
    why = "A bout, an event or a setting has changed since the last sync."
    return Next(why, (Todo("Sync the correction", SYNC.step),))


def _pairing(facts: Facts) -> Next:
    """The block to pair is the latest that has begun, if it has gaps, and otherwise the next."""
    begun = max((n for n, each in enumerate(facts.blocks) if each.bouts), default=0)
    for block in (*facts.blocks[begun:], *facts.blocks[:begun]):
        days = day_spans(block.days)
        if not block.bouts:
            why = f"{block.name.capitalize()}, {days}, has no bouts yet."
            return _first_pairing(facts, block, why) or Next(why, (pairing(block), RESULTS))
        if block.unpaired:
            why = f"Bouts of {days} are missing for {some(block.unpaired, 4)}."
            is_last = all(each.bouts for each in facts.blocks)
            return Next(why, (pairing(block), RESULTS, *[_FINAL] * is_last))
    return Next("Sync to see what is still missing before the basho can be settled.", (SYNC,))


def _first_pairing(facts: Facts, block: BlockFacts, why: str) -> Next | None:
    """The advice before a basho's first block is paired, the last chance to let anybody in."""
    if any(each.bouts for each in facts.blocks):
        return None
    if not facts.is_readied:
        why += " Before you pair it, check that the roster is right for day 1."
        return Next(why, (pairing(block), ROSTER, BANZUKE, SIGN_UPS))
    if left_out := facts.without_a_sign_up:
        why += f" With no sign-up, {some(left_out, 4)} will be left out."
        return Next(why, (pairing(block), SIGN_UPS))
    return None


def waiting(facts: Facts) -> Iterator[Waiting]:
    if (answers := facts.readiness) and not facts.decided:
        for ids, what in (
            (answers.silent, "no sign-up yet"),
            (answers.held_up, "a sign-up that needs mending"),
        ):
            if ids:
                what = f"{counted(len(ids), 'rikishi has', 'rikishi have')} {what}"
                yield Waiting("Players", what, SIGN_UPS, facts.names(ids))
        if answers.retiring:
            names = facts.names(answers.retiring)
            yield Waiting(
                "Gyoji", "Add an Intai event for each player who is retiring", EVENTS, names
            )
    for block in () if facts.settled else (*facts.blocks, facts.playoff):
        if block.unfought:
            pairs = (" v ".join(_names(row)) for row in block.unfought)
            what = f"{counted(len(block.unfought), 'bout')} of {block.name} to fight"
            yield Waiting("Players", what, RESULTS, tuple(pairs))
        elif block.bouts and block.unpaired:
            yield Waiting("Gyoji", f"Missing bouts in {block.name}", pairing(block), block.unpaired)
    if facts.settled and (left := facts.still_in_the_playoff):
        yield Waiting("Gyoji", "The playoff was synced before its last round", _NEXT_ROUND, left)
    if facts.syncing and facts.decided > facts.synced:
        yield Waiting("Gyoji", f"{counted(facts.decided - facts.synced, 'result')} to sync", SYNC)
    if not facts.reading.setup.rates_confirmed:
        todo = Todo("Set the rates", NextStep("settings"))
        yield Waiting("Gyoji", "The kensho and mochikyukin rates are only starting values", todo)


def _names(row: Row) -> tuple[str, str]:
    return cells.text(row.raw(matches.EAST.name)), cells.text(row.raw(matches.WEST.name))
