"""The league's own bot on simcord, and a gyoji's choice of channels."""

from simcord.builders import to_discord_message

TAKEN = "\N{WHITE HEAVY CHECK MARK}"
USUAL = {
    "gyoji_channel": "gyoji",
    "torikumi_channel": "torikumi",
    "results_channel": "results",
    "banzuke_channel": "banzuke",
    "reminders_channel": "bout-deadlines",
}


async def choose_channels(server, **more):
    chosen = {option: server.channels[name] for option, name in USUAL.items()}
    return await server.slash(server.gyoji, "gyoji setup", **chosen, **more)


def own_bot(server, name="SumoBot"):
    return server.guild.add_member(server.env.create_user(name, bot=True))


async def record(server, author, text):
    return await author.send(server.channels["match-recording"], text)


async def while_away(server, author, *texts, channel="match-recording"):
    """Messages of which the bot is never told."""
    backend, id = server.env.backend, server.channels[channel].id
    listeners, backend.subscribers = backend.subscribers, []
    made = [backend.create_message(id, author.id, each) for each in texts]
    backend.subscribers = listeners
    return [to_discord_message(server.env, each) for each in made]


def is_taken(server, message):
    now = next(e for e in server.channels["match-recording"].history() if e.id == message.id)
    return TAKEN in [str(each.emoji) for each in now.reactions]


def replies_to(server, message):
    history = server.channels["match-recording"].history()
    return [e for e in history if e.reference and e.reference.message_id == message.id]
