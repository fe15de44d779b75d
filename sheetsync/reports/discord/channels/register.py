"""The lines for the league's own bot, in a form that it will not take for commands."""

from collections.abc import Iterator

from sheetsync.league.words import counted

_ROOM = 1990  # Characters in a message, less those of the fence. An emoji counts as two.


def offer(changed: int) -> str:
    whose = counted(changed, "rikishi", "rikishi")
    return f"The last run changed the stats of {whose}, so the league's own bot needs new lines."


def to_copy(messages: tuple[str, ...]) -> list[str]:
    if not messages:
        return ["The last run changed nobody's line. For all of them, ask for everyone's."]
    advice = "Copy each block below, and send it where the league's own bot takes commands."
    return [advice, *(f"```\n{block}\n```" for each in messages for block in _blocks(each))]


def _blocks(message: str) -> Iterator[str]:
    lines = message.split("\n")
    if len(message.encode("utf-16-le")) <= 2 * _ROOM or len(lines) == 1:
        yield message
    else:
        half = len(lines) // 2
        yield from _blocks("\n".join(lines[:half]))
        yield from _blocks("\n".join(lines[half:]))
