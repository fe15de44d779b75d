"""A bout's buttons. Their actions are declared here, and given their handlers in `clicks`."""

from sheetsync.bot.interactions.actions import Action, Answer
from sheetsync.dohyo.live import MOST_COMMENTATORS, LiveBout
from sheetsync.reports.discord.message import Button, Look

ACCEPT, DECLINE = Action("bouts.accept"), Action("bouts.decline")
CHOOSE = Action("bouts.choose", Answer.APART)
MOVE, TAKE_DIE = Action("bouts.move"), Action("bouts.die")
OFFER, WELCOME = Action("bouts.offer", Answer.APART), Action("bouts.welcome")
PAUSE, RESUME = Action("bouts.pause"), Action("bouts.resume")


def in_a_challenge(bout: LiveBout) -> tuple[Button, ...]:
    accept = Button("Accept", ACCEPT.on(bout.id), Look.YES)
    return accept, Button("Decline", DECLINE.on(bout.id), Look.NO), *_to_join(bout)


def in_a_round(bout: LiveBout) -> tuple[Button, ...]:
    pause = [to_pause(bout)] if bout.commentators else []
    join = () if bout.state.exchanges else _to_join(bout)
    return Button("Choose my move", CHOOSE.on(bout.id), Look.MAIN), *pause, *join


def in_a_pause(bout: LiveBout) -> tuple[Button, ...]:
    return (Button("Resume", RESUME.on(bout.id), Look.MAIN),)


def to_pause(bout: LiveBout) -> Button:
    return Button("Pause", PAUSE.on(bout.id))


def _to_join(bout: LiveBout) -> tuple[Button, ...]:
    has_room = len(bout.commentators) < MOST_COMMENTATORS
    return (Button("Commentate", OFFER.on(bout.id)),) if has_room else ()
