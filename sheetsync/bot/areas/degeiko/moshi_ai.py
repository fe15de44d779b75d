"""`/moshi-ai`: one to a channel, run from a board that is posted again after each bout."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from discord.utils import utcnow

from sheetsync.app.degeiko import Degeiko, DegeikoNow, Meeting, MoshiAi, Trainee
from sheetsync.app.live import LiveBout, SparringOf
from sheetsync.bot.areas.bouts import Occasion, recorded, start
from sheetsync.bot.areas.degeiko import prizes
from sheetsync.bot.areas.degeiko.shared import between_basho
from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.bot.interactions.call import Call, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.keeping.cabinet import Change, Drawer
from sheetsync.bot.keeping.errands import Errand
from sheetsync.bot.keeping.posts import post
from sheetsync.reports.discord.games import moshi_ai as words
from sheetsync.reports.discord.message import Message

if TYPE_CHECKING:
    from sheetsync.bot.client import Bot

MOST_TRAINEES = 25  # All that a menu holds.
LONGEST_LULL = timedelta(hours=3)


@dataclass(frozen=True)
class Session:
    id: str
    channel: int
    opener: int
    game: MoshiAi
    players: dict[str, int]
    quiet_since: datetime | None  # None during a bout.

    def shikona_of(self, user: int | None) -> str:
        """As it was when they joined."""
        return next((name for name, each in self.players.items() if each == user), "")


SESSIONS = Drawer("degeiko.moshi-ai", Session)


@command("moshi-ai", public=True)
async def moshi_ai(call: Call) -> None:
    """Open a moshi-ai in this channel, as its recordkeeper, or see the one that is open."""
    if not _open_in(call):
        game = MoshiAi(call.rikishi().shikona)
        await between_basho(call, "Moshi-ai")
        new = Session(secrets.token_hex(8), call.channel, call.user, game, {}, None)
        await call.bot.keep(*([] if _open_in(call) else _quiet(new)))
    await call.say(*map(_board, _open_in(call)))


def _open_in(call: Call) -> list[Session]:
    return [each for each in call.bot.cabinet[SESSIONS].values() if each.channel == call.channel]


def _session(call: Call, id: str) -> Session:
    if found := call.bot.cabinet[SESSIONS].get(id):
        return found
    raise RefusalError("That moshi-ai is over. `/moshi-ai` opens another.")


def _quiet(session: Session) -> list[Change]:
    quiet = replace(session, quiet_since=utcnow())
    return [SESSIONS.put(quiet.id, quiet), _abandon.at(utcnow() + LONGEST_LULL, quiet.id)]


def _board(session: Session) -> Message:
    does = words.Actions(*(each.on(session.id) for each in (_pick, _join, _leave, _ask_to_end)))
    return words.board(session.game, does, session.players)


async def _change(call: Call, session: Session, *also: Change) -> None:
    await call.bot.keep(SESSIONS.put(session.id, session), *also)
    await call.show(_board(session))


@Action("degeiko.join")
async def _join(call: Call, id: str) -> None:
    own, degeiko = call.rikishi().shikona, await call.bot.reader.ask(DegeikoNow())
    session = _session(call, id)
    name = session.shikona_of(call.user) or own
    if name not in session.players and len(session.players) >= MOST_TRAINEES:
        raise RefusalError(f"A moshi-ai takes {MOST_TRAINEES} rikishi at most.")
    game = session.game.joined_by(Trainee(name, degeiko.divisions.get(own)))
    await _change(call, replace(session, game=game, players={**session.players, name: call.user}))


def _trainee(call: Call, session: Session) -> str:
    if (name := session.shikona_of(call.user)) not in session.game.present:
        raise RefusalError("You are not in this moshi-ai. Press Join to take part.")
    return name


@Action("degeiko.leave")
async def _leave(call: Call, id: str) -> None:
    session = _session(call, id)
    await _change(call, replace(session, game=session.game.left_by(_trainee(call, session))))


@Action("degeiko.pick")
async def _pick(call: Call, id: str) -> None:
    _, *pair = _pairing(call, _session(call, id))
    own, other = (call.membership.named(each).id for each in pair)
    await between_basho(call, "Moshi-ai")
    found = await call.bot.reader.ask(SparringOf((call.rikishi(own).id, other)))
    session = _session(call, id)
    game, _, chosen = _pairing(call, session)  # Another click may have come first.
    if found.seats[1].user != session.players[chosen]:
        raise RefusalError(words.why_not_chosen(game, ""))
    bout = LiveBout.between(
        found.seats,
        found.settings,
        occasion=_bout_ended.name,
        key=id,
        title=f"Moshi-ai, bout {len(game.meetings) + 1}",
        channel=session.channel,
        asked=(session.players[chosen],),
    )
    busy = replace(session, game=game, quiet_since=None)
    await _change(call, busy, *start(call.bot, bout), _abandon.cancel(id))


def _pairing(call: Call, session: Session) -> tuple[MoshiAi, str, str]:
    """The game once the user has picked, with the two shikona."""
    game, own = session.game, _trainee(call, session)
    chosen = session.shikona_of(int(call.chosen[0]))
    is_overdue = _quiet_for(session) > timedelta(minutes=words.MINUTES_TO_PICK)
    if game.holder not in ("", own) and not is_overdue:
        raise RefusalError(words.not_your_pick(game))
    game = game if game.holder == own else replace(game, holder="")
    if chosen == own:
        raise RefusalError("Pick someone other than yourself.")
    if chosen not in game.may_be_chosen:
        raise RefusalError(words.why_not_chosen(game, chosen))
    return game, own, chosen


def _quiet_for(session: Session) -> timedelta:
    """The time since its last bout. It refuses while a bout is on."""
    if session.quiet_since is None:
        raise RefusalError("A bout of this moshi-ai is on. Wait for it to end.")
    return utcnow() - session.quiet_since


@Occasion("degeiko.moshi-ai", clock_decides=True)
async def _bout_ended(bot: "Bot", bout: LiveBout) -> list[Change]:
    session = bot.cabinet[SESSIONS][bout.key]
    if winner := bout.victor:
        east, west, won = (session.shikona_of(each.user) for each in (*bout.seats, winner))
        session = replace(
            session, game=session.game.after(Meeting(east, west, won, not bout.winner))
        )
    return [*_quiet(session), *recorded(bout), *post(session.channel, _board(session))]


def _to_end(call: Call, id: str) -> Session:
    session = _session(call, id)
    if call.user != session.opener and not call.is_gyoji:
        raise RefusalError("Only its recordkeeper or a gyoji can end a moshi-ai.")
    _quiet_for(session)
    return session


@Action("degeiko.end?", Answer.APART)
async def _ask_to_end(call: Call, id: str) -> None:
    await call.say(words.are_you_sure(_to_end(call, id).game, _end.on(id)))


@Action("degeiko.end")
async def _end(call: Call, id: str) -> None:
    degeiko = await call.bot.reader.ask(DegeikoNow())
    await call.bot.keep(*_ending(call.bot, _to_end(call, id), degeiko), _abandon.cancel(id))
    await call.show("The moshi-ai is over.")


@Errand("degeiko.abandon")
async def _abandon(bot: "Bot", id: str) -> None:
    degeiko = await bot.reader.ask(DegeikoNow())
    session = bot.cabinet[SESSIONS].get(id)
    if session and session.quiet_since:
        await bot.keep(*_ending(bot, session, degeiko))


def _ending(bot: "Bot", session: Session, degeiko: Degeiko) -> list[Change]:
    awards = prizes.award(bot, session.game, session.id, session.channel, degeiko)
    return [SESSIONS.drop(session.id), *awards]
