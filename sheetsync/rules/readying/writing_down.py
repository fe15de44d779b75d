"""A player's wishes as text: as the cells of a sign-up, or packed into a button."""

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.event import Intention
from sheetsync.league.readying import Wishes


def as_cells(wishes: Wishes) -> dict[str, str]:
    """The filled cells of a sign-up that says just that."""
    if wishes.entry is not Intention.YES:
        wishes = Wishes(wishes.entry, degeiko=wishes.degeiko)
    cells = {
        "Participation": str(wishes.entry),
        "Training": str(wishes.training),
        "Rest": str(wishes.rest or ""),
        "Toward": "" if wishes.toward is None else str(wishes.toward),
        "Momentum": str(wishes.momentum),
        "Degeiko": str(wishes.degeiko or ""),
    }
    return {name: text for name, text in cells.items() if text}


def packed(wishes: Wishes) -> str:
    """The planner's whole state, for a button to carry."""
    toward = -1 if wishes.toward is None else int(wishes.toward)
    numbers = wishes.rest, toward, wishes.degeiko, *wishes.training, *wishes.momentum
    return "_".join(map(str, (wishes.entry, *numbers)))


def unpacked(text: str) -> Wishes:
    """Raises ValueError or TypeError for what `packed` did not make."""
    entry, *numbers = text.split("_")
    rest, toward, degeiko, *stats = map(int, numbers)
    chosen = None if toward < 0 else Attribute(toward)
    levels, momentum = Stats._make(stats[:5]), Stats._make(stats[5:])
    return Wishes(Intention(entry), levels, None, rest, chosen, momentum, degeiko)
