"""What the bot says of a deadline. Discord shows each reader its time by their own clock."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice

from sheetsync.jobs.queries.discord.channels.laggards import Lag
from sheetsync.jobs.queries.discord.membership import Membership
from sheetsync.league.bout import PLAYOFF
from sheetsync.league.deadline import SIGN_UP, Deadline
from sheetsync.league.words import counted, day_spans, for_discord, in_messages, listed, some
from sheetsync.reports.discord.message import Message, mention

_LINES_IN_A_MESSAGE = 100  # Each has one ping, and Discord allows no more.


def title(deadline: Deadline) -> str:
    return f"{for_discord(deadline.basho)}, {deadline.name}"


def when(at: datetime) -> str:
    return "<t:{0}:F> (<t:{0}:R>)".format(int(at.timestamp()))


def announced(deadline: Deadline) -> str:
    return f"**{title(deadline)}: the deadline is** {when(deadline.at)}"


def confirmed(deadline: Deadline, channel: int, now: datetime) -> str:
    hours = listed(map(str, deadline.reminders_after(now)))
    times = f"{hours} hours before it" if hours else "now"
    return f"{announced(deadline)}\nThose who are behind are reminded in <#{channel}> {times}."


def reminder(deadline: Deadline, lag: Lag, membership: Membership) -> Iterator[Message]:
    members = {each.id: each for each in membership.members}
    is_sign_up = deadline.what == SIGN_UP
    ask = (
        "Use `/signup`, even to sit out" if is_sign_up else "Fight your bouts, or send a `/slohyo`"
    )
    lines, users = [f"{announced(deadline)}. {ask}:"], list[int | None]([None])
    for each in lag.laggards:
        member = members[each.id]
        days = f": {day_spans(each.days)}" if each.days and PLAYOFF not in each.days else ""
        player = mention(member.user) if member.user else "(unclaimed)"
        lines.append(f"- {for_discord(member.shikona)} {player}{days}")
        users.append(member.user)
    whose = iter(users)
    for text in in_messages(lines, _LINES_IN_A_MESSAGE) if lag.laggards else ():
        pinged = filter(None, islice(whose, text.count("\n") + 1))
        yield Message(text, pings=tuple(dict.fromkeys(pinged)))


def passed(deadline: Deadline, lag: Lag, membership: Membership) -> str:
    shikona = {each.id: for_discord(each.shikona) for each in membership.members}
    behind = some([shikona[each.id] for each in lag.laggards], 10)
    if deadline.what == SIGN_UP:
        state = f"No answer has come from {behind}." if behind else "Everyone has answered."
        step = "Run `/gyoji ready`."
    elif lag.unfought:
        state = f"Still to be decided: {counted(lag.unfought, 'bout')}."
        state += f" No slohyo has come from {behind}." if behind else ""
        step = f"Run `/gyoji slohyo deadline:{deadline.what}`, and then `/gyoji sync`."
    elif lag.is_paired:
        state, step = "No bout of it is left to fight.", "Run `/gyoji sync`."
    else:
        state, step = "It was never paired.", "See `/gyoji next`, and set a new deadline."
    return f"**{title(deadline)}: the deadline has passed.** {state}\n{step}"


def held_up(deadline: Deadline, problems: Iterable[str]) -> str:
    first = f"**{title(deadline)}:** the bot cannot tell who is behind until this is mended."
    return "\n".join([first, *problems])
