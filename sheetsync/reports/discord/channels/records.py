"""The bot's replies in the record channel."""

from collections.abc import Sequence

from sheetsync.league.words import counted, for_discord, in_messages, sentence_for_discord

NO_CONTENT = (
    "Messages in {channel} reach the bot with no text, so it cannot take results from them. In "
    "Discord's Developer Portal, switch on **Message Content Intent** on the Bot page. Then "
    "restart the bot, and give `/gyoji reread`."
)
NO_ACCESS = (
    "The bot cannot read {channel}, so it takes no results from there. Let it **View Channel** and "
    "**Read Message History** there, and it will catch up."
)
AN_ECHO = (
    "**Not taken:** a player's command may have made that bot say this. If the result is true, a "
    "gyoji can post it here."
)
NO_SENSE = "The bot takes no results from {channel} until this is mended. Then it will catch up."


def bullets(sentences: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"- {sentence_for_discord(each)}" for each in sentences)


def too_old(count: int, basho: str) -> str:
    return (
        f"**Not taken:** {counted(count, 'message')} with results, down to this one, came before "
        f"{for_discord(basho)} began. If the Master Sheet lacks any, paste them in the console."
    )


def reply(taken: int, faults: Sequence[str], notes: Sequence[str]) -> tuple[str, ...]:
    """`faults` and `notes` are bullets."""
    if not faults:
        return in_messages(["**Taken.**", *notes])
    title = f"**Taken: {counted(taken, 'result')}. Not taken:**" if taken else "**Not taken:**"
    return in_messages([title, *faults, *notes])
