"""What the channel sees of a live bout. Nothing here reads the sealed move."""

import random
from collections.abc import Iterable

from sheetsync.dohyo import account
from sheetsync.dohyo.contest import contest_of
from sheetsync.dohyo.live import MINUTES_OF_PAUSE, MINUTES_TO_ANSWER, Commentator, LiveBout, Seat
from sheetsync.dohyo.state import MOVES
from sheetsync.league.words import counted, for_discord, listed
from sheetsync.reports.discord.bouts.colour import colour
from sheetsync.reports.discord.message import Button, Fact, Message, Panel, mention

Buttons = tuple[Button, ...]


def name(seat: Seat) -> str:
    return for_discord(seat.fighter.shikona)


def billing(bout: LiveBout) -> str:
    return " v ".join(map(name, bout.seats))


def challenge(bout: LiveBout, buttons: Buttons) -> Message:
    text = (
        f"**{for_discord(bout.title)}: {billing(bout)}**\n"
        f"{_mentions(bout.waits_for)}, will you step up? You have {MINUTES_TO_ANSWER} minutes to "
        "accept."
    )
    return Message(text, buttons=(buttons,), pings=bout.asked)


def answered(bout: LiveBout, seat: Seat, buttons: Buttons) -> Message:
    """In place of the challenge."""
    text = f"**{for_discord(bout.title)}: {billing(bout)}**\n{name(seat)} has "
    if bout.cancelled:
        return Message(f"{text}called it off.")
    if bout.has_begun:
        return Message(f"{text}accepted.")
    return Message(f"{text}accepted. {_mentions(bout.waits_for)}, will you?", buttons=(buttons,))


def opening(bout: LiveBout, buttons: Buttons) -> Message:
    lines = [f"**{billing(bout)}**"]
    if bout.commentators:
        lines.append(f"With commentary by {voices(bout.commentators)}.")
    if bout.state.exchanges:
        lines.append("They take up their bout where it stopped. The rounds so far stand.")
    lines.append(_what_is_next(bout) + " Whoever runs out of time loses." * bout.clock_decides)
    facts = tuple(map(_tale_of_the_tape, ("East", "West"), bout.seats))
    footer = "The league has set a Dice seed, so these dice can be foreseen." * bout.is_seeded
    panel = Panel(for_discord(bout.title), "\n".join(lines), facts, footer)
    return Message(_mentions(bout.waits_for), panel, buttons=(buttons,), pings=_users(bout.seats))


def last_round(bout: LiveBout, buttons: Buttons) -> Message:
    exchange = bout.state.exchanges[-1]
    heading, *told = account.one_round(exchange)
    line = colour(exchange, random.Random(f"{bout.id} {bout.exchange}"))
    lines = [f"{heading} · {billing(bout)}", *told, f"*{line}*"]
    if bout.winner:
        return Message("\n".join([*lines, f"**{outcome(bout)}**"]))
    return Message("\n".join([*lines, f"-# {_what_is_next(bout)}"]), buttons=(buttons,))


def outcome(bout: LiveBout) -> str:
    """A special variant's letter is left out, as that depends on the rest of the basho."""
    assert bout.winner
    row = contest_of(bout.state).bout
    how = account.kimarite_in_words(row.kimarite).partition(" (")[0]
    return f"{name(bout.winner)} wins in {counted(row.rounds, 'round')} by {how}."


def last_minute(bout: LiveBout, buttons: Buttons) -> Message:
    text = f"{_mentions(bout.waits_for)}, one minute is left in {billing(bout)}."
    return Message(text, buttons=(buttons,), pings=_users(bout.waits_for))


def out_of_time(bout: LiveBout) -> str:
    what = "move" if bout.has_begun else "accept"
    return f"{listed(map(name, bout.waits_for))} did not {what} within {MINUTES_TO_ANSWER} minutes."


def cancelled(bout: LiveBout) -> Message:
    if bout.victor:
        beaten = name(bout.opponent_of(bout.victor))
        return Message(f"**{name(bout.victor)} beats {beaten} on time.** {bout.cancelled}")
    return Message(f"**{billing(bout)} is cancelled.** {bout.cancelled}")


def paused(bout: LiveBout, user: int, buttons: Buttons) -> Message:
    text = (
        f"**{billing(bout)} is paused** while {mention(user)} has the microphone. The clock has "
        f"stopped, for up to {MINUTES_OF_PAUSE} minutes."
    )
    return Message(text, buttons=(buttons,))


def resumed(bout: LiveBout, buttons: Buttons) -> Message:
    text = f"**{billing(bout)} goes on.** {_mentions(bout.waits_for)}\n-# {_what_is_next(bout)}"
    return Message(text, buttons=(buttons,), pings=_users(bout.waits_for))


def offer(bout: LiveBout, who: Commentator, buttons: Buttons) -> Message:
    text = f"{voices([who])} offers to commentate {billing(bout)}. Either player may say yes."
    return Message(text, buttons=(buttons,))


def welcomed(bout: LiveBout) -> Message:
    return Message(f"{billing(bout)} has commentary by {voices(bout.commentators)}.")


def _what_is_next(bout: LiveBout) -> str:
    number, (attacker, _), _, _ = bout.state.next_round
    clock = f"Each has {MINUTES_TO_ANSWER} minutes to choose."
    if number == 1:
        return f"Hands down for the tachiai. {clock}"
    stances = MOVES[bout.state.exchanges[-1].throw_of(attacker.id).code].leads_to
    return f"In round {number}, {for_discord(attacker.shikona)} attacks from {stances}. {clock}"


def _tale_of_the_tape(side: str, seat: Seat) -> Fact:
    fighter = seat.fighter
    lines = (
        f"**{name(seat)}** {f'({seat.personality} bot)' if seat.personality else seat.rank}",
        f"{fighter.line.line} · b{fighter.base_die}",
        fighter.specs and f"Specs {' '.join(sorted(fighter.specs))}",
        fighter.threshold is not None
        and f"Fatigue {fighter.fatigue}, threshold {fighter.threshold}",
    )
    return Fact(side, "\n".join(each.strip() for each in lines if each))


def voices(commentators: Iterable[Commentator]) -> str:
    return listed(for_discord(each.shikona) for each in commentators)


def _users(seats: Iterable[Seat]) -> tuple[int, ...]:
    return tuple(each.user for each in seats if each.user)


def _mentions(seats: Iterable[Seat]) -> str:
    return listed(map(mention, _users(seats)))
