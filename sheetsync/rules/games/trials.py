"""A newcomer's bouts against the bots. Rulebook: Maezumo, and Rookie Gauntlet."""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import StrEnum

from sheetsync.league.rikishi import RULEBOOK_BOTS, Rikishi, Status
from sheetsync.rules.readying.newcomers import MAEZUMO_BOUTS, starting_line_fault


class Trial(StrEnum):
    """Each is named as its event is."""

    MAEZUMO = "Maezumo"
    GAUNTLET = "Gauntlet"

    @property
    def bots(self) -> tuple[str, ...]:
        if self is Trial.MAEZUMO:
            return RULEBOOK_BOTS[:MAEZUMO_BOUTS]
        return RULEBOOK_BOTS[MAEZUMO_BOUTS:]


@dataclass(frozen=True)
class Progress:
    trial: Trial
    shikona: str
    beat: tuple[str, ...] = ()
    lost_to: tuple[str, ...] = ()

    @property
    def to_come(self) -> tuple[str, ...]:
        return tuple(each for each in self.trial.bots if each not in (*self.beat, *self.lost_to))

    def after(self, bot: str, has_won: bool) -> "Progress":
        """Only the first bout with each bot counts."""
        if bot not in self.to_come:
            return self
        if has_won:
            return replace(self, beat=(*self.beat, bot))
        return replace(self, lost_to=(*self.lost_to, bot))


def why_barred(rikishi: Rikishi, trial: Trial, entered: Container[Trial]) -> str:
    """What follows the shikona in a refusal, or "". `entered` has events that wait for `ready`."""
    if rikishi.status is not Status.AMATEUR or rikishi.basho_completed:
        return "is not an Amateur, and only newcomers fight these bots"
    has_run_gauntlet = rikishi.gauntlet or Trial.GAUNTLET in entered
    # A league that has just moved in has no Maezumo column, but the first training roll shows.
    is_past_maezumo = rikishi.maezumo or Trial.MAEZUMO in entered or rikishi.tp or rikishi.tp_spent
    if trial is Trial.MAEZUMO:
        return "is past maezumo" if is_past_maezumo else starting_line_fault(rikishi)
    if has_run_gauntlet:
        return "is past the Rookie Gauntlet"
    return "" if is_past_maezumo else "has to finish maezumo first"
