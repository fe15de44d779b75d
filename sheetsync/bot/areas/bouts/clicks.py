"""What the two players' buttons do."""

from dataclasses import replace

from sheetsync.bot.areas.bouts import buttons, corners, ring
from sheetsync.bot.areas.bouts.ring import LIVE, Occasion
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.live import LiveBout, Seat
from sheetsync.dohyo.referee import IllegalMoveError
from sheetsync.reports.discord.advice import said
from sheetsync.reports.discord.bouts import corner, ringside
from sheetsync.reports.discord.message import Message


def going(call: Call, bout_id: str) -> LiveBout:
    if bout := ring.going_on(call.bot, bout_id):
        return bout
    raise RefusalError("That bout is over.")


def still_plays(call: Call, rikishi: str, shikona: str) -> bool:
    """The name counts too: until a sheet's first run, sorting its roster changes the IDs."""
    own = call.membership.played_by(call.user)
    return any(each.id == rikishi or each.shikona == shikona for each in own)


def own_seat(call: Call, bout: LiveBout) -> Seat:
    seat = bout.seat_of(call.user)
    if seat is None or not still_plays(call, seat.rikishi, seat.name):
        raise RefusalError(f"That is for the players of {ringside.billing(bout)}.")
    return seat


@buttons.ACCEPT
async def _accept(call: Call, bout_id: str) -> None:
    bout, seat = _challenge(call, bout_id)
    begins = Occasion.named[bout.occasion].begins
    if begins and bout.asked == (call.user,):
        try:
            fresh = await begins(call.bot, bout)
        except RefusalError as refusal:
            await call.bot.keep(*ring.cancel(_challenge(call, bout_id)[0], str(refusal)))
            return
        bout, _ = _challenge(call, bout_id)  # It may have changed while the sheet was read.
        bout = replace(fresh, commentators=bout.commentators, asked=bout.asked, turn=bout.turn)
    bout = replace(bout, asked=tuple(each for each in bout.asked if each != call.user))
    corners.remember(call, bout)
    if bout.has_begun:
        await call.bot.keep(*ring.next_turn(bout, ringside.opening(bout, buttons.in_a_round(bout))))
    else:
        await call.bot.keep(LIVE.put(bout.id, bout))
    await call.show(ringside.answered(bout, seat, buttons.in_a_challenge(bout)))


def _challenge(call: Call, bout_id: str) -> tuple[LiveBout, Seat]:
    bout = going(call, bout_id)
    seat = own_seat(call, bout)
    if bout.has_begun:
        raise RefusalError("The bout has begun.")
    if call.user not in bout.asked:
        raise RefusalError(f"It is for {ringside.name(bout.opponent_of(seat))} to accept.")
    return bout, seat


@buttons.DECLINE
async def _decline(call: Call, bout_id: str) -> None:
    bout = going(call, bout_id)
    seat = own_seat(call, bout)
    if bout.has_begun:
        raise RefusalError("The bout has begun, so only a gyoji can call it off.")
    why = f"{ringside.name(seat)} {'declined' if call.user in bout.asked else 'withdrew'}."
    await call.bot.keep(*ring.cancel(bout, why, [seat]))
    await call.show(ringside.answered(replace(bout, cancelled=why), seat, ()))


@buttons.CHOOSE
async def _choose(call: Call, bout_id: str) -> None:
    await call.say(where_it_stands(call, going(call, bout_id)))


def where_it_stands(call: Call, bout: LiveBout, die: Die | None = None) -> Message:
    """For the user alone: their choices, or the move that they have sealed."""
    seat, sealed = own_seat(call, bout), bout.state.sealed
    if not bout.has_begun:
        return replace(ringside.challenge(bout, buttons.in_a_challenge(bout)), pings=())
    if sealed and sealed.id == seat.fighter.id:
        corners.remember(call, bout)
        return corner.chosen(bout, seat, sealed.code, sealed.die)
    return corners.choices(bout, seat, die)


@buttons.TAKE_DIE
async def _take_die(call: Call, bout_id: str, exchange: str, die: str) -> None:
    bout = going(call, bout_id)
    taken = Die.__members__.get(die) if int(exchange) == bout.exchange else None
    await call.show(where_it_stands(call, bout, taken))


@buttons.MOVE
async def _move(call: Call, bout_id: str, exchange: str, code: str, die: str) -> None:
    bout = going(call, bout_id)
    seat, taken = own_seat(call, bout), Die.__members__.get(die)
    if int(exchange) != bout.exchange or seat not in bout.waits_for:
        await call.show(where_it_stands(call, bout))
        return
    if bout.is_paused:
        raise RefusalError("The bout is paused for commentary. Choose when it goes on.")
    try:
        after = bout.after(seat, code, taken, int(exchange))
    except IllegalMoveError as foul:
        raise RefusalError(said(str(foul))) from None
    corners.remember(call, after)
    if after.exchange == bout.exchange:
        await call.bot.keep(LIVE.put(bout.id, after))
    else:
        told = ringside.last_round(after, buttons.in_a_round(after))
        await call.bot.keep(*ring.next_turn(after, told))
    await call.show(corner.chosen(after, seat, code, taken))
