"""The sign-up. The planner says what may be chosen, and it is asked afresh at every click."""

import asyncio
from dataclasses import replace
from functools import partial

from discord import app_commands

from sheetsync.app.discord import why_closed
from sheetsync.app.sign_ups import Player, SignUpsFor, unpacked
from sheetsync.bot.areas.players.options import WHICH, own, own_shikona
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.league.readying import Wishes
from sheetsync.league.words import for_discord, sentence_for_discord
from sheetsync.reports.discord import sign_up as words
from sheetsync.reports.discord.advice import problem_lines
from sheetsync.reports.discord.message import Message, version_of


@command("signup")
@app_commands.describe(rikishi=WHICH)
@app_commands.autocomplete(rikishi=own_shikona)
async def signup(call: Call, rikishi: str | None = None) -> None:
    """Sign up for the coming basho, and spend your TP."""
    player = await _player(call, own(call, rikishi).id)
    await call.say(await _planner(player, player.start))


async def _player(call: Call, key: str, basho: str = "") -> Player:
    """`basho` is the short code, from `_mark_of`, that the clicked button carries."""
    call.rikishi(key)
    found = await call.bot.reader.ask(SignUpsFor(None, call.bot.signup))
    if closed := why_closed(found, key):
        errors = () if found.players else problem_lines(found.problems)
        raise RefusalError("\n".join((f"{sentence_for_discord(closed)}.", *errors)))
    if basho and basho != _mark_of(found.players[key]):
        raise RefusalError("That was for another basho. Give `/signup` again.")
    return found.players[key]


def _mark_of(player: Player) -> str:
    return version_of(player.planner.circumstances.basho.name)


async def _planner(player: Player, wishes: Wishes, note: str = "") -> Message:
    about = player.planner.id, _mark_of(player)
    does = words.Doings(*(partial(e.on, *about) for e in (_step, _pick, _ask_degeiko, _send)))
    return await asyncio.to_thread(
        lambda: words.planner(player, player.planner.plan(wishes), does, note)
    )


@Action("signup.step")
async def _step(call: Call, key: str, basho: str, _button: str, answer: str) -> None:
    await call.show(await _planner(await _player(call, key, basho), unpacked(answer)))


@Action("signup.pick")
async def _pick(call: Call, key: str, basho: str, _menu: str) -> None:
    await call.show(await _planner(await _player(call, key, basho), unpacked(call.chosen[0])))


@Action("signup.degeiko", Answer.WITH_A_FORM)
async def _ask_degeiko(call: Call, key: str, basho: str, answer: str) -> None:
    call.rikishi(key)
    await call.ask(words.degeiko(unpacked(answer), _take_degeiko.on(key, basho, answer)))


@Action("signup.points")
async def _take_degeiko(call: Call, key: str, basho: str, answer: str) -> None:
    player, typed = await _player(call, key, basho), call.typed[words.POINTS].strip() or "0"
    if not typed.isdecimal():
        raise RefusalError("Give the Degeiko points as a whole number, such as 25.")
    wishes = replace(unpacked(answer), degeiko=int(typed))
    await call.show(await _planner(player, wishes, words.logged(player)))


@Action("signup.send")
async def _send(call: Call, key: str, basho: str, answer: str) -> None:
    player = await _player(call, key, basho)
    plan = await asyncio.to_thread(player.planner.plan, unpacked(answer))
    if plan.faults:
        await call.show(await _planner(player, plan.wishes, words.NOT_SENT))
        return
    is_in = not call.bot.outbox.trouble
    if not player.has_answered(plan.wishes):
        assert call.interaction.message
        # The same for both halves of a double click, and for no later answer.
        id = f"signup-{call.interaction.message.id}-{player.version}-{version_of(answer)}"
        entry = player.entry(id, call.author, plan.wishes)
        what = f"The sign-up of {for_discord(player.rikishi.shikona)}"
        refusal = "The Master Sheet refused your answer. Tell a gyoji why:"
        is_in = await call.enter(entry, what, refusal)
    await call.show(words.sent(player, plan, is_in))
