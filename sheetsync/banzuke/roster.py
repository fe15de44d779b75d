"""Who belongs on the next banzuke."""

from dataclasses import dataclass

from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.form import BashoRecord, last_forms

KYUJO_TO_COME_OFF = 2


@dataclass(frozen=True)
class Roster:
    last: list[BashoRecord]  # the whole of the last banzuke, retired or not
    staying: list[BashoRecord]
    entering: list[Arrival]  # in the order in which they join the bottom
    banzukegai: list[BashoRecord]

    @property
    def shikona(self) -> dict[str, str]:
        """Of everyone who is due a rank, by ID."""
        staying = {form.id: form.result.shikona for form in self.staying}
        return staying | {entrant.id: entrant.shikona for entrant in self.entering}


def call_roster(field: Candidates) -> Roster:
    last = last_forms(field)
    ranked = {form.id for form in last}
    entering = {
        entrant.id: entrant
        for entrant in field.entrants
        if entrant.id not in field.retired and (entrant.is_returner or entrant.id not in ranked)
        if entrant.id not in field.left_off
    }
    staying: list[BashoRecord] = []
    banzukegai: list[BashoRecord] = []
    for form in last:
        if form.id not in field.retired and form.id not in entering:
            streak = field.streaks.get(form.id, 0)
            is_out = form.id in field.banzukegai or streak >= KYUJO_TO_COME_OFF
            is_out = (is_out and form.id not in field.pinned) or form.id in field.left_off
            (banzukegai if is_out else staying).append(form)
    return Roster(last, staying, sorted(entering.values(), key=_seniority), banzukegai)


def _seniority(entrant: Arrival) -> tuple[bool, bool, int]:
    return entrant.is_returner, entrant.gauntlet is None, -(entrant.gauntlet or 0)
