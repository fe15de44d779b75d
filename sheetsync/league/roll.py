"""One row of Rolls, and the names that rolls go by."""

from dataclasses import dataclass

from sheetsync.league.attributes import Attribute, Injury
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.problem import NOWHERE, Cell

TRAINING = "Training"
MAEZUMO_TRAINING = "Training Maezumo"


def recovery_roll(attribute: Attribute) -> str:
    return f"Recovery {attribute}"


def injury_roll(day: int, number: int) -> str:
    return f"Injury {'Playoff' if day == PLAYOFF else f'Day {day}'} #{number}"


def bout_roll(day: int, exchange: int, is_monoii: bool = False) -> str:
    return f"{'Monoii' if is_monoii else 'Bout'} {day_name(day)} #{exchange}"


def recovery_die_roll(number: int) -> str:
    return "Recovery Die" if number == 1 else f"Recovery Die #{number}"


@dataclass(frozen=True)
class Roll:
    id: str
    name: str  # Which of the rikishi's rolls in the basho this is.
    faces: tuple[int, ...] = ()
    result: int | Injury | None = None
    formula: str = ""  # The dice, in the bot's notation.
    faces_at: Cell = NOWHERE
    result_at: Cell = NOWHERE
