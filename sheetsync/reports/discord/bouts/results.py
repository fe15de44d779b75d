"""How a bout on the torikumi ended, and the gyoji's list of those that have not."""

from collections.abc import Sequence

from sheetsync.dohyo import account
from sheetsync.dohyo.contest import contest_of
from sheetsync.dohyo.live import LiveBout
from sheetsync.jobs.queries.discord.live.result import Result
from sheetsync.league.words import counted, for_discord, listed
from sheetsync.reports.discord.bouts.ringside import billing, name, voices
from sheetsync.reports.discord.message import Button, Message, Panel


def result(bout: LiveBout, found: Result) -> Message:
    lines = [f"**{in_a_line(bout, found)}.**"]
    for seat, side in zip(bout.seats, found.bout.sides, strict=True):
        costs = list(account.costs(side, found.bout.rounds, found.are_injuries_rolled))
        if costs and not seat.personality:
            lines.append(f"{name(seat)}: {'; '.join(costs)}.")
    if bout.commentators:
        lines.append(f"With commentary by {voices(bout.commentators)}.")
    return Message(panel=Panel(for_discord(bout.title), "\n".join(lines)))


def in_a_line(bout: LiveBout, found: Result) -> str:
    assert bout.winner
    assert bout.loser
    how, rounds = account.kimarite_in_words(found.bout.kimarite), found.bout.rounds
    return f"{name(bout.winner)} beats {name(bout.loser)} in {counted(rounds, 'round')} by {how}"


def rounds_stand(bout: LiveBout) -> Message:
    return Message(
        f"The rounds that have been rolled stand. `/fight` takes up {billing(bout)} where it "
        "stopped."
    )


def stopped(bout: LiveBout, reasons: Sequence[str]) -> str:
    """For the gyoji, who may want to know whether someone keeps walking away."""
    lines = [f"**{for_discord(bout.title)}: {billing(bout)}** was cancelled{_so_far(bout)}."]
    if bout.state.exchanges and (attack := bout.state.next_round).number > 1:
        lines.append(f"{for_discord(attack.first.fighter.shikona)} has the attack.")
    return "\n".join([" ".join(lines), *(f"- {each}" for each in reasons)])


def going(bout: LiveBout) -> str:
    waits = "is paused" if bout.is_paused else f"waits for {listed(map(name, bout.waits_for))}"
    title = f"**{for_discord(bout.title)}: {billing(bout)}**"
    return f"{title} {waits}{_so_far(bout)}, in <#{bout.channel}>."


def for_the_gyoji(items: Sequence[tuple[str, Button | None]], first: int) -> Message:
    """Each is numbered, from `first`, and so is its button."""
    numbered = list(enumerate(items, first))
    text = "\n\n".join(f"{number}\\. {told}" for number, (told, _) in numbered)
    row = tuple(
        Button(f"{number}. {button.label}", button.does, button.look)
        for number, (_, button) in numbered
        if button
    )
    panel = Panel("Live bouts", text or "None is going on, and none that was cancelled is open.")
    return Message(panel=panel, buttons=(row,) if row else ())


def _so_far(bout: LiveBout) -> str:
    rounds = contest_of(bout.state).bout.rounds
    return f" after {counted(rounds, 'round')}" if rounds else ""
