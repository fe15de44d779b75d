"""The board of a moshi-ai, and what is said as it ends."""

from collections.abc import Iterable
from typing import NamedTuple

from sheetsync.league.words import counted, for_discord, sentence_for_discord, some
from sheetsync.reports.discord.message import Button, Fact, Look, Menu, MenuItem, Message, Panel
from sheetsync.rules.games.moshi_ai import MoshiAi, Prize
from sheetsync.rules.readying.rewards import MOSHI_AI_RIKISHI

MINUTES_TO_PICK = 10


class Actions(NamedTuple):
    pick: str
    join: str
    leave: str
    end: str


def board(game: MoshiAi, does: Actions, players: dict[str, int]) -> Message:
    items = tuple(
        MenuItem(each, str(players[each]), "{}-{}".format(*game.record_of(each)))
        for each in game.may_be_chosen
    )
    buttons = (
        Button("Join", does.join, Look.YES),
        Button("Leave", does.leave),
        Button("End", does.end, Look.NO),
    )
    footer = game.why_no_prizes or "It has enough bouts for prizes."
    panel = Panel("Moshi-ai", f"{_next(game)}\n\n{_standings(game)}", _facts(game), footer)
    menus = (Menu("Pick your opponent", does.pick, items),) if items else ()
    return Message(panel=panel, menus=menus, buttons=(buttons,))


def _next(game: MoshiAi) -> str:
    if not game.has_begun:
        return f"It begins when {MOSHI_AI_RIKISHI - len(game.present)} more have joined."
    if not game.holder:
        return "The ring is open. Whoever steps in picks an opponent."
    run = counted(len(game.streaks[-1].wins), "win")
    return f"**{for_discord(game.holder)}** holds the ring with {run}, and picks the next opponent."


def _standings(game: MoshiAi) -> str:
    shown = [each for each in game.trainees if not each.has_left or each in game.group]
    lines = []
    for each in sorted(shown, key=lambda each: -game.record_of(each.shikona)[0]):
        wins, losses = game.record_of(each.shikona)
        mark = "✅" if game.has_done_enough(each.shikona) else "▫️"
        lines.append(
            f"{mark} {for_discord(each.shikona)} {wins}-{losses}{' (left)' * each.has_left}"
        )
    return "\n".join(lines)


def _facts(game: MoshiAi) -> tuple[Fact, ...]:
    keeper = Fact("Recordkeeper", for_discord(game.recordkeeper))
    if not (streak := game.longest):
        return (keeper,)
    against = counted(streak.opponents, "opponent")
    text = f"{for_discord(streak.shikona)}: {counted(len(streak.wins), 'win')}, {against}"
    return Fact("Longest streak", text), keeper


def why_not_chosen(game: MoshiAi, shikona: str) -> str:
    if not game.has_begun:
        return _next(game)
    if shikona in game.present:
        return f"{for_discord(shikona)} was picked last time, and cannot be picked twice in a row."
    return "That rikishi is not in this moshi-ai now."


def not_your_pick(game: MoshiAi) -> str:
    return (
        f"It is for {for_discord(game.holder)} to pick. If they take over {MINUTES_TO_PICK} "
        "minutes, anyone may."
    )


def are_you_sure(game: MoshiAi, end: str) -> Message:
    short = [e.shikona for e in game.group if not game.has_done_enough(e.shikona)]
    waiting = f" Still short: {sentence_for_discord(some(short))}." if short else ""
    text = f"End the moshi-ai? {game.why_no_prizes}".strip() + waiting
    return Message(text, buttons=((Button("End it", end, Look.NO),),))


def ending(game: MoshiAi, prizes: Iterable[str], claims: Iterable[tuple[Prize, str]]) -> Message:
    facts = (*_facts(game), Fact("Prizes", game.why_no_prizes or "\n".join(prizes), is_wide=True))
    title = f"The moshi-ai is over, after {counted(len(game.meetings), 'bout')}"
    buttons = tuple(Button(f"Claim: {prize.event}", does, Look.MAIN) for prize, does in claims)
    rows = (buttons,) if buttons else ()
    return Message(panel=Panel(title, _standings(game), facts), buttons=rows)


def given(prize: Prize) -> str:
    return f"**{for_discord(prize.shikona)}** gets {prize.worth}, at the next `ready`."


def to_be_claimed(prize: Prize) -> str:
    return f"**{for_discord(prize.shikona)}** may claim {prize.worth}, for a gyoji to approve."


def not_for_makuuchi(prize: Prize) -> str:
    return (
        f"**{for_discord(prize.shikona)}** is in Makuuchi, so gets no Focus from a group with "
        "rikishi from below Juryo."
    )


def fully_paid(prize: Prize) -> str:
    return f"**{for_discord(prize.shikona)}** has had two prizes, the most between two basho."


def claim(prize: Prize, bouts: int) -> Panel:
    return Panel(
        f"Moshi-ai prize for {for_discord(prize.shikona)}",
        f"{prize.worth}, in a moshi-ai of {counted(bouts, 'bout')}.",
        (Fact("Why you are asked", sentence_for_discord(prize.doubt), is_wide=True),),
    )
