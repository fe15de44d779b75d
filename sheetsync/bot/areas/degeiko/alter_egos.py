"""`/alter-ego`: made-up rikishi to spar as. The workbook never hears of them."""

from dataclasses import dataclass, replace

from discord import app_commands

from sheetsync.app.degeiko import MOST_ALTER_EGOS, AlterEgo, AlterEgoFrom
from sheetsync.app.live import LiveBout, Seat
from sheetsync.bot.interactions.actions import Action
from sheetsync.bot.interactions.call import Call, Interaction, RefusalError
from sheetsync.bot.interactions.commands import command
from sheetsync.bot.keeping.cabinet import Drawer
from sheetsync.dohyo.fighter import disguised
from sheetsync.league.rikishi import Status
from sheetsync.league.words import did_you_mean, fold, for_discord, sentence_for_discord, squash
from sheetsync.reports.discord.games import alter_egos as words
from sheetsync.reports.discord.message import Message


@dataclass(frozen=True)
class Wardrobe:
    egos: tuple[AlterEgo, ...] = ()
    active: str = ""

    def named(self, shikona: str) -> AlterEgo | None:
        return next((each for each in self.egos if squash(each.shikona) == squash(shikona)), None)


WARDROBES = Drawer("degeiko.alter-egos", Wardrobe)  # By user.
GROUP = app_commands.Group(name="alter-ego", description="Made-up rikishi, for a jungyo.")


def _wardrobe(call: Call) -> Wardrobe:
    call.rikishi()
    return call.bot.cabinet[WARDROBES].get(str(call.user), Wardrobe())


def _ego(call: Call, shikona: str) -> AlterEgo:
    if found := _wardrobe(call).named(shikona):
        return found
    hint = did_you_mean(shikona, (each.shikona for each in _wardrobe(call).egos))
    raise RefusalError(sentence_for_discord(f'You have no alter-ego called "{shikona}".{hint}'))


def _listing(call: Call, news: str = "") -> Message:
    wardrobe = _wardrobe(call)
    return words.listing(call.rikishi().shikona, wardrobe.egos, wardrobe.active, _become.on, news)


async def _keep(call: Call, wardrobe: Wardrobe, news: str = "") -> None:
    key = str(call.user)
    await call.bot.keep(WARDROBES.put(key, wardrobe) if wardrobe.egos else WARDROBES.drop(key))
    await call.show(_listing(call, news))


async def _own_egos(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    wardrobe = interaction.client.cabinet[WARDROBES].get(str(interaction.user.id), Wardrobe())
    names = (each.shikona for each in wardrobe.egos if fold(typed) in fold(each.shikona))
    return [app_commands.Choice(name=each, value=each) for each in names]


@command("register", under=GROUP)
@app_commands.describe(
    shikona="A name that nobody in the league has.",
    statline="Power, Balance, Footwork, Technique and Spirit, such as 9 9 4 4 5.",
    basedie="Such as 24.",
    rank="Such as Ozeki or M3e.",
    specs="Up to three kimarite, such as Y1, O4.",
)
async def register(
    call: Call, shikona: str, statline: str, basedie: str, rank: str, specs: str = ""
) -> None:
    """Make up an alter-ego, or change one that you have."""
    call.rikishi()
    ego = await call.bot.reader.ask(AlterEgoFrom(shikona, statline, basedie, rank, specs))
    if not isinstance(ego, AlterEgo):
        raise RefusalError(words.not_registered(ego))
    wardrobe = _wardrobe(call)
    old = wardrobe.named(ego.shikona)
    egos = (*(each for each in wardrobe.egos if each is not old), ego)
    if len(egos) > MOST_ALTER_EGOS:
        raise RefusalError(
            f"A player has {MOST_ALTER_EGOS} alter-egos at most. `/alter-ego remove` makes room."
        )
    active = ego.shikona if old and wardrobe.active == old.shikona else wardrobe.active
    news = f"**{for_discord(ego.shikona)}** is {'changed' if old else 'registered'}."
    await _keep(call, Wardrobe(egos, active), news)


@command("activate", under=GROUP)
@app_commands.describe(shikona="An alter-ego. Leave it out to go back to your own rikishi.")
@app_commands.autocomplete(shikona=_own_egos)
async def activate(call: Call, shikona: str = "") -> None:
    """Spar as an alter-ego from now on, or as yourself again."""
    await _switch(call, shikona)


@Action("degeiko.become")
async def _become(call: Call, shikona: str) -> None:
    await _switch(call, shikona)


async def _switch(call: Call, shikona: str) -> None:
    is_own = fold(shikona) in ("", fold(call.rikishi().shikona))
    await _keep(
        call, replace(_wardrobe(call), active="" if is_own else _ego(call, shikona).shikona)
    )


@command("list", under=GROUP)
async def list_them(call: Call) -> None:
    """See your alter-egos, and switch between them."""
    await call.say(_listing(call))


@command("remove", under=GROUP)
@app_commands.describe(shikona="One of your alter-egos.")
@app_commands.autocomplete(shikona=_own_egos)
async def remove(call: Call, shikona: str) -> None:
    """Forget an alter-ego."""
    wardrobe, ego = _wardrobe(call), _ego(call, shikona)
    egos = tuple(each for each in wardrobe.egos if each is not ego)
    active = "" if wardrobe.active == ego.shikona else wardrobe.active
    await _keep(call, Wardrobe(egos, active), f"**{for_discord(ego.shikona)}** is removed.")


def _active(call: Call, user: int | None) -> AlterEgo | None:
    wardrobe = call.bot.cabinet[WARDROBES].get(str(user), Wardrobe())
    return wardrobe.named(wardrobe.active)


def unmasked(call: Call, typed: str) -> str:
    """The ID of the one rikishi who is sparring under that name, or else the name."""
    members = [each for each in call.membership.members if each.status is not Status.RETIRED]
    found = {
        each.user: each.id
        for each in reversed(members)  # So that a player's first rikishi stays.
        if (ego := _active(call, each.user)) and squash(ego.shikona) == squash(typed)
    }
    is_real = any(fold(each.shikona) == fold(typed) for each in members)
    return found.popitem()[1] if len(found) == 1 and not is_real else typed


def in_disguise(call: Call, spar: LiveBout) -> LiveBout:
    """Each seat keeps its own rikishi, who gets the row in Spars."""
    seats = (_as(ego, e) if (ego := _active(call, e.user)) else e for e in spar.seats)
    return LiveBout.between(
        seats, spar.settings, occasion=spar.occasion, title=spar.title, channel=spar.channel
    )


def _as(ego: AlterEgo, seat: Seat) -> Seat:
    return replace(seat, fighter=disguised(seat.fighter, ego), rank=str(ego.rank))
