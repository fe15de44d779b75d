"""A basho's stages, from its sign-up to the next banzuke."""

from collections.abc import Iterator
from dataclasses import replace

from sheetsync.jobs.queries.timeline.advising import RESULTS, SIGN_UPS, SYNC, pairing, readying
from sheetsync.jobs.queries.timeline.facts import BlockFacts, Facts
from sheetsync.jobs.queries.timeline.records import Stage, State, Todo
from sheetsync.league.advice import NextStep
from sheetsync.league.words import counted, day_spans


def stages(facts: Facts, todo: Todo) -> tuple[Stage, ...]:
    """The stage that is under way is the first unfinished one that the next step belongs to."""
    found = list(_stages(facts))
    theirs = [n for n, each in enumerate(found) if each.step == todo.step]
    unfinished = [n for n in theirs if found[n].state is State.AHEAD]
    if todo.step == SYNC.step and not (facts.settled or (facts.syncing and facts.syncing.settled)):
        unfinished = [n for n, each in enumerate(found) if each.has_bouts][-1:]
    for now in (unfinished or theirs)[:1]:
        found[now] = replace(found[now], state=State.NOW)
    return tuple(found)


def _stages(facts: Facts) -> Iterator[Stage]:
    before = State.AHEAD if facts.awaits_readying else State.PASSED
    before = State.DONE if facts.is_readied else before
    has_begun = facts.settled or any(each.bouts for each in facts.blocks)
    by_hand = ("By hand" if has_begun else "Optional") * (before is State.PASSED)
    answers = facts.readiness
    answered = counted(len(answers.answers), "answer") if answers else by_hand
    is_all_in = answers and not (answers.silent or answers.held_up)
    yield Stage("Sign-up", State.DONE if is_all_in else before, answered, SIGN_UPS.step)
    yield Stage("Ready", before, by_hand, readying(facts.basho).step)
    for block in facts.blocks:
        yield _bouts(facts, block, block.name.capitalize(), day_spans(block.days).capitalize())
    outcome = facts.outcome
    playoff = _bouts(facts, facts.playoff, "Playoff", "If there is a tie")
    if (outcome and outcome.ties) or (facts.still_in_the_playoff and not facts.settled):
        yield replace(playoff, state=State.AHEAD, step=_step(facts.playoff), detail="A tie")
    elif not facts.playoff.bouts and (facts.settled or (outcome and outcome.settled)):
        yield replace(playoff, state=State.PASSED, detail="Not needed")
    else:
        yield playoff
    synced = f"{facts.decided - facts.synced:,} waiting" if facts.decided > facts.synced else ""
    if facts.settled:
        yield Stage("Sync", State.DONE, "Settled", SYNC.step)
    else:
        yield Stage("Sync", State.AHEAD, synced, SYNC.step)
    yield Stage("Banzuke", State.AHEAD, "", NextStep("banzuke"))


def _bouts(facts: Facts, block: BlockFacts, name: str, before_it_begins: str) -> Stage:
    if not block.bouts:
        state = State.PASSED if facts.settled else State.AHEAD
        return Stage(name, state, before_it_begins, _step(block))
    fought = block.bouts - len(block.unfought)
    is_done = facts.settled or not (block.unfought or block.unpaired)
    detail = f"{fought:,} of {block.bouts:,}" if block.unfought else counted(fought, "bout")
    state = State.DONE if is_done else State.AHEAD
    step = RESULTS.step if is_done else _step(block)
    return Stage(name, state, detail, step, has_bouts=True)


def _step(block: BlockFacts) -> NextStep:
    return RESULTS.step if block.unfought else pairing(block).step
