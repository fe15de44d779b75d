"""One day's torikumi, as messages to paste into Discord."""

from sheetsync.jobs.queries.bouts.schedule import Corner, ScheduledDay
from sheetsync.league.bout import day_name
from sheetsync.league.words import for_discord, in_messages


def day_torikumi(basho: str, day: ScheduledDay) -> tuple[str, ...]:
    if day.number is None or not day.bouts:
        return ()
    title = f"{for_discord(basho)} torikumi".strip()
    lines, division = [f"**{title}: {day_name(day.number)}**"], None
    for bout in day.bouts:
        heading = f"__{bout.division}__\n" if bout.division not in (division, None) else ""
        lines.append(f"{heading}{corner_named(bout.east)} v {corner_named(bout.west)}")
        division = bout.division
    return in_messages(lines)


def corner_named(corner: Corner) -> str:
    record = "{}-{}".format(*corner.before) if any(corner.before) else ""
    about = "bot" if corner.is_bot else ", ".join(filter(None, (str(corner.rank or ""), record)))
    return for_discord(corner.shikona) + (f" ({about})" if about else "")
