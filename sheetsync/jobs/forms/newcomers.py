"""The rows that bring in a newcomer."""

from collections.abc import Mapping

from sheetsync.jobs.core.request import Author
from sheetsync.jobs.entries.records import Entry, NewRow
from sheetsync.league.attributes import Attribute
from sheetsync.league.rikishi import Status


def newcomer_entries(
    id: str, by: Author, typed: Mapping[str, str], joins: str = ""
) -> list[tuple[str, Entry]]:
    """To be entered all or none. Each comes after the field that it was made from, if one alone.

    `typed` has the roster's columns, and the Value of each event by the event's name. For a late
    joiner, `joins` is the basho.
    """
    build = typed.get("Starting Build", "")
    own = (*map(str, Attribute),) if build == "Custom" else ()
    cells = {name: typed.get(name, "") for name in ("Shikona", "Player", "Heya", *own)}
    rows = [("", "Rikishi", cells | {"Status": str(Status.AMATEUR), "Starting Build": build})]
    who = {"Basho": joins, "Shikona": cells["Shikona"]}
    for event in ("Prestige", "Maezumo", "Joined" if joins else "Gauntlet"):
        if (value := typed.get(event, "").strip()) or event == "Joined":
            rows.append((event, "Events", who | {"Event": event, "Value": value}))
    if joins:
        rows.append(("Rank", "Banzuke", who | {"Rank": typed.get("Rank", "")}))
    return [
        (field, NewRow(f"{id}-{place}", by, tab, values))
        for place, (field, tab, values) in enumerate(rows)
    ]
