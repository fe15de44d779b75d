"""King of the Hill: who stands where, and the news of each challenge."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from sheetsync.league.words import for_discord, some
from sheetsync.reports.discord.message import Button, Fact, Look, Message, Panel, mention
from sheetsync.rules.games.hill import Climb, Level

PLACES = {Level.START: "the start", Level.STEP: "the step", Level.TOP: "the top"}
OWN_HILL = "You are King of the Hill. It is for the others to come to you."
UNCLAIMED = "which nobody wore"
BASHO_BEGUN = "a basho has begun"
NEW_KING = "the mawashi has passed to another"
NOT_FOUGHT = "the King answered but the bout was not fought in time"
_NAMES_SHOWN = 9  # So that the longest names fit a fact.


def board(climb: Climb, king: str, challenges: Mapping[str, datetime], challenge: str) -> Message:
    holder = f"👑 **{for_discord(king)}** wears" if king else "Nobody wears"
    waiting = [f"{for_discord(who)}, until {_when(due)}" for who, due in challenges.items()]
    facts = (
        *([Fact("Challenges", "\n".join(waiting[:_NAMES_SHOWN]), True)] if waiting else ()),
        Fact("At the top", _names(climb.at(Level.TOP)), True),
        Fact("On the step", _names(climb.at(Level.STEP)), True),
    )
    text = (
        f"{holder} the Pink Mawashi.\nEveryone else begins at the start. To climb, beat someone "
        "on your own level with `/hill opponent`."
    )
    button = Button("Challenge the King" if king else "Take the mawashi", challenge, Look.MAIN)
    rows = ((button,),) if climb.at(Level.TOP) else ()
    return Message(panel=Panel("King of the Hill", text, facts), buttons=rows)


def _names(shikona: Iterable[str]) -> str:
    return some(list(map(for_discord, shikona)), _NAMES_SHOWN) or "Nobody yet"


def _when(time: datetime) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{int(time.timestamp())}:f>"


def _to(players: Iterable[int | None], text: str, *buttons: Button) -> Message:
    pings = tuple(filter(None, players))
    rows = (buttons,) if buttons else ()
    return Message(" ".join((*map(mention, pings), text)), buttons=rows, pings=pings)


def climbed(climb: Climb, winner: str, challenge: str) -> Message:
    level = climb.level_of(winner)
    text = f"**{for_discord(winner)}** climbs to {PLACES[level]}."
    if level is Level.TOP:
        return _to((), text, Button("Challenge the King", challenge, Look.MAIN))
    return _to((), f"{text} A win against another who is there leads to the top.")


def not_level(climb: Climb, *pair: str) -> str:
    first, second = (f"{for_discord(each)} is at {PLACES[climb.level_of(each)]}" for each in pair)
    return f"{first} and {second}. Climbers meet at the start or at the step, on the same level."


def not_at_the_top(climb: Climb, shikona: str) -> str:
    place = PLACES[climb.level_of(shikona)]
    return f"{for_discord(shikona)} is at {place}, and only those at the top may challenge."


def challenged(who: str, king: str, player: int | None, due: datetime, fight: str) -> Message:
    text = (
        f"**{for_discord(who)}** challenges **{for_discord(king)}** for the Pink Mawashi! Unless "
        f"the King answers by {_when(due)}, it passes to the challenger."
    )
    return _to([player], text, Button("Fight now", fight, Look.MAIN))


def still_waiting(king: str, due: datetime, fight: str) -> Message:
    text = f"Your challenge to {for_discord(king)} stands until {_when(due)}."
    return _to((), text, Button("Fight now", fight, Look.MAIN))


def crowned(who: str, how: str) -> str:
    return f"👑 **{for_discord(who)}** takes the Pink Mawashi, {how}, and is King of the Hill!"


def unanswered(king: str) -> str:
    return f"as {for_discord(king)} did not answer in time"


def beaten(king: str) -> str:
    return f"by beating {for_discord(king)}"


def defended(king: str, who: str) -> str:
    return (
        f"👑 **{for_discord(king)}** keeps the Pink Mawashi. {for_discord(who)} must climb again."
    )


def lapsed(who: str, why: str, player: int) -> Message:
    return _to([player], f"The challenge of **{for_discord(who)}** has lapsed, as {why}.")
