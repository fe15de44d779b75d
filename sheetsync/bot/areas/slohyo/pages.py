"""One private message with three pages: a player's bouts, a bout's forms, and one to fill in."""

import secrets
from dataclasses import replace
from functools import partial

from discord.utils import utcnow

from sheetsync.app.discord import FormBout, FormsOf, SealedPart
from sheetsync.bot.areas.slohyo import safe
from sheetsync.bot.areas.slohyo.safe import DRAFTS, SEALED, Form
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.interactions.names import MOST_CHOICES
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.filling_in import Picks, Question
from sheetsync.league.words import for_discord
from sheetsync.reports.discord import slohyo as words
from sheetsync.reports.discord.message import Button, Look, Menu, MenuItem, Message
from sheetsync.reports.discord.slohyo import Unseen


@command("slohyo")
async def slohyo(call: Call) -> None:
    """Send your moves in private, for a bout that you cannot fight live."""
    bouts = await _open_bouts(call)
    await call.show(_forms(call, bouts[0]) if len(bouts) == 1 else _choice(call, bouts))


@Action("slohyo.bouts")
async def list_bouts(call: Call) -> None:
    await call.show(_choice(call, await _open_bouts(call)))


@Action("slohyo.choose")
async def choose_bout(call: Call) -> None:
    await look.handle(call, *Action.find(call.chosen[0])[1])


@Action("slohyo.look")
async def look(call: Call, who: str, against: str, day: str) -> None:
    await call.show(_forms(call, await _bout(call, who, against, int(day))))


@Action("slohyo.begin")
async def begin(call: Call, who: str, against: str, day: str, part: str) -> None:
    bout = await _bout(call, who, against, int(day))
    _check_open(call, bout, int(part))
    part_1 = safe.sent_for(call.bot, bout, call.user)[1]
    picks = bout.empty(int(part), part_1 if isinstance(part_1, Picks) else None)
    sealed = SealedPart(secrets.token_hex(6), bout.who, bout.against, picks)
    draft = Form(sealed, call.user, bout.basho, utcnow(), bout.day, bout.fighter, bout.opponent)
    await _go_on(call, draft, picks)


@Action("slohyo.move")
async def pick_move(call: Call, key: str, question: str, place: str) -> None:
    draft = _draft(call, key)
    picks = draft.part.picks.with_move(Question(question), int(place), call.chosen[0])
    await _go_on(call, draft, picks)


@Action("slohyo.die")
async def pick_die(call: Call, key: str) -> None:
    draft, (slot, die) = _draft(call, key), call.chosen[0].split(":")
    await _go_on(call, draft, draft.part.picks.with_die(slot, Die[die] if die else None))


@Action("slohyo.again")
async def start_again(call: Call, key: str) -> None:
    draft = _draft(call, key)
    await _go_on(call, draft, draft.part.picks.emptied())


@Action("slohyo.seal")
async def seal(call: Call, key: str, who: str, against: str, day: str) -> None:
    bot, bout = call.bot, await _bout(call, who, against, int(day))
    if key not in bot.cabinet[SEALED]:
        await _put_away(call, _draft(call, key), bout)
    bout, told = await _bout(call, who, against, int(day)), "Your form is sealed."
    if key not in bout.sent.values():
        told += " **But another answer of yours counts over it.** Ask a gyoji to remove that one."
    elif bot.outbox.trouble:
        told += " The Master Sheet will record that as soon as it can be written."
    await call.show(replace(_forms(call, bout), text=told))


async def _put_away(call: Call, draft: Form, bout: FormBout) -> None:
    bot, sealed = call.bot, draft.part
    _check_open(call, bout, sealed.picks.part)
    if not sealed.picks.is_complete:
        raise RefusalError("Choose all your moves first.")
    what = f"{for_discord(bout.fighter.shikona)}'s slohyo form"
    try:
        await call.enter(
            bout.record_of(sealed, call.author),
            what,
            "The Master Sheet would not record your form. Tell a gyoji.",
            *safe.outdated(bot),
            SEALED.put(sealed.key, replace(draft, basho=bout.basho, at=utcnow())),
            DRAFTS.drop(str(call.user)),
        )
    except RefusalError:
        await bot.keep(SEALED.drop(sealed.key), DRAFTS.put(str(call.user), draft))
        raise


async def _open_bouts(call: Call) -> list[FormBout]:
    call.rikishi()
    own = call.membership.played_by(call.user)
    return [bout for each in own for bout in await _bouts_of(call, each.id)]


async def _bouts_of(call: Call, who: str) -> tuple[FormBout, ...]:
    return await call.bot.reader.ask(FormsOf(who, await safe.form_sheets(call.bot)))


async def _bout(call: Call, who: str, against: str, day: int) -> FormBout:
    for bout in await _bouts_of(call, call.rikishi(who).id):
        if (bout.against.id, bout.day) == (against, day):
            return bout
    raise RefusalError("That bout has a result, or is off the torikumi. `/slohyo` lists the rest.")


def _draft(call: Call, key: str) -> Form:
    draft = call.bot.cabinet[DRAFTS].get(str(call.user))
    if not draft or draft.part.key != key:
        raise RefusalError("You have sealed that form, or begun another. Use `/slohyo` again.")
    call.rikishi(draft.part.who.id)
    return draft


def _is_open(call: Call, bout: FormBout, part: int) -> bool:
    """A rematch goes through part 1 again, so a lost one is needed even after its rounds."""
    return bout.can_send(part) or safe.sent_for(call.bot, bout, call.user)[part] is Unseen.LOST


def _check_open(call: Call, bout: FormBout, part: int) -> None:
    if not _is_open(call, bout, part):
        raise RefusalError(
            f"The rounds of part {part} have been run, so it cannot be changed."
            if bout.has_begun
            else "Send part 1 first."
        )


def _choice(call: Call, bouts: list[FormBout]) -> Message:
    if not bouts:
        return Message("You have no open bout on the torikumi.")
    items = tuple(
        MenuItem(
            words.billing(each),
            look.on(each.who.id, each.against.id, each.day),
            words.status(each, safe.sent_for(call.bot, each, call.user)),
        )
        for each in bouts[:MOST_CHOICES]
    )
    menu = Menu("Choose a bout", choose_bout.on(), tuple({e.value: e for e in items}.values()))
    return Message("Which bout is your slohyo for?", menus=(menu,))


def _forms(call: Call, bout: FormBout) -> Message:
    sent = safe.sent_for(call.bot, bout, call.user)
    lacking = [part for part, each in sent.items() if each in (Unseen.NOT_SENT, Unseen.LOST)]
    buttons = (
        Button(
            f"{'Send' if part in lacking else 'Replace'} part {part}",
            begin.on(bout.who.id, bout.against.id, bout.day, part),
            Look.MAIN if part in lacking[:1] else Look.PLAIN,
            _is_open(call, bout, part),
        )
        for part in sent
    )
    row = (*buttons, Button("My bouts", list_bouts.on()))
    return Message(panel=words.forms_of(bout, sent), buttons=(row,))


async def _go_on(call: Call, draft: Form, picks: Picks) -> None:
    sealed = replace(draft.part, picks=picks)
    await call.bot.keep(DRAFTS.put(str(call.user), replace(draft, part=sealed)))
    key, bout = sealed.key, (sealed.who.id, sealed.against.id, draft.day)
    menus = words.menus(draft.fighter, picks, partial(pick_move.on, key), pick_die.on(key))
    buttons = (
        Button("Seal", seal.on(key, *bout), Look.YES, picks.is_complete),
        Button("Start again", start_again.on(key)),
        Button("Back", look.on(*bout)),
    )
    panel = words.filling_in(draft.day, draft.fighter, draft.opponent, picks)
    await call.show(Message(panel=panel, menus=tuple(menus), buttons=(buttons,)))
