"""Makes one rikishi's moves in a slohyo: as already rolled, or else by their form."""

from sheetsync.dohyo.contest import Contest
from sheetsync.dohyo.strategies import Choice, Personality, Prompt
from sheetsync.jobs.bouts.slohyo.forms import HandedIn
from sheetsync.jobs.bouts.slohyo.rolls import BoutDice, told
from sheetsync.league.rikishi import Rikishi
from sheetsync.workbook.reading.table import Row
from sheetsync.workbook.tabs import rolls


class Second:
    def __init__(self, rikishi: Rikishi, handed: HandedIn, dice: BoutDice) -> None:
        self._rikishi, self._handed, self._dice = rikishi, handed, dice
        self._unsealed: list[int] = []  # The exchanges for which it took a sealed move.
        self.lacks_sealed: Row | None = None  # The sealed form that it needs and was not given.
        if handed.sealed:
            dice.keep_secret()

    def choose(self, prompt: Prompt) -> Choice | None:
        rikishi, dice, current = self._rikishi, self._dice, self._dice.book.current
        recorded = dice.on_record(prompt)
        if rikishi.is_bot:
            rng = dice.chance(rikishi.id, f"Move for {dice.name(prompt.exchange)}")
            return recorded or Personality.of(rikishi).pick(prompt, current.settings, rng)
        wanted, row = self._handed.form.choose(prompt), dice.row(rikishi.id, prompt.exchange)
        if sealed := self._handed.sealed.get(1 if prompt.round <= 2 else 2):
            if not (recorded or wanted):
                self.lacks_sealed = sealed
            elif not recorded:
                self._unsealed.append(prompt.exchange)
        elif row and recorded and wanted and wanted.move != recorded.move:
            current.reading.problems.warn(
                row.at(rolls.MOVE),
                f"{rikishi.shikona} has rolled for {told(recorded)}, which stands, though the "
                f"form now gives {wanted.move.name}. To play the bout again, clear its Rolls.",
            )
        return recorded or wanted

    def has_unsealed(self, contest: Contest) -> bool:
        """A move for a round that the opponent has not answered is not played, so stays secret."""
        return any(each <= len(contest.exchanges) for each in self._unsealed)
