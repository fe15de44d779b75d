"""Plays live bouts on simcord, by pressing what the players can see."""

from tests.support.discord import answer, labels_of

CHOOSE = "Choose my move"


def latest(server, label, member=None, channel=None):
    """The newest message with that button; given a member, for the bout that they are in."""
    bout = member and bout_of(server, member)
    for message in reversed((channel or server.general).history()):
        is_theirs = not bout or bout.id in str([each.to_dict() for each in message.components])
        if not message.flags.ephemeral and label in labels_of(message) and is_theirs:
            return message
    raise AssertionError(f"No message has the button {label}.")


def bout_of(server, member):
    from sheetsync.bot.areas import bouts

    return bouts.bout_of(server.bot, member.id)


async def press(server, member, label, channel=None):
    return await member.click(latest(server, label, member, channel), label=label)


async def choices(server, member, channel=None):
    """Their private buttons, by way of the channel's."""
    return answer(await press(server, member, CHOOSE, channel))


async def move(server, member, name="", die=None, channel=None):
    """The first move on offer whose name starts so."""
    panel = await choices(server, member, channel)
    if die:
        panel = answer(await member.click(panel, label=die))
    label = next(each for each in labels_of(panel) if each.startswith(name))
    return await member.click(panel, label=label)


async def accept(server, *members, channel=None):
    for member in members:
        if member.id in bout_of(server, member).asked:
            await press(server, member, "Accept", channel)


async def play_out(server, *members, channel=None):
    """Accepts the bout that these members are in, and plays it to its end."""
    playing = bout_of(server, members[0]).id
    await accept(server, *members, channel=channel)
    while (bout := bout_of(server, members[0])) and bout.id == playing:
        waiting = bout.waits_for[0].user
        await move(server, next(each for each in members if each.id == waiting), channel=channel)


async def spar(server, member, opponent, *others, **options):
    """`others` is the opponent's player, unless it is a bot."""
    await server.slash(member, "spar", opponent=opponent, **options)
    await play_out(server, member, *others)


async def fight(server, member, opponent, *others, **options):
    await server.slash(member, "fight", opponent=opponent, **options)
    await play_out(server, member, *others)
