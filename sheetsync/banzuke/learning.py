"""Learning a team's habits from the banzuke in its History."""

from sheetsync.banzuke import lessons
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.habits import Habits, Liberty
from sheetsync.banzuke.liberties import borne_out, taken_steadily
from sheetsync.banzuke.openings import fit_custom
from sheetsync.banzuke.precedents import precedents
from sheetsync.banzuke.sanyaku import by_settings
from sheetsync.league.banzuke_settings import LEARN_HABITS, MAY_SKIP, SANYAKU_MINIMUM


def learn(field: Candidates) -> Habits:
    """From the field's History and settings alone, so one answer serves for any pins."""
    found = list(precedents(field)) if field.settings[LEARN_HABITS] else []
    past = [each for each in found if each.follows_from_results]
    doubts = []
    if odd := len(found) - len(past):
        doubts.append(
            f"Nothing is learnt from {odd} banzuke in History where many move against their "
            "record. A basho may be missing, or out of order."
        )
    if not past:
        return Habits(lessons=tuple(doubts))
    from sheetsync.banzuke.weighing import fit_weights  # Here, because numpy is slow to load.

    taken = taken_steadily(past)
    weights = fit_weights(past, taken)
    if (liberties := borne_out(taken, past, weights)) != taken:
        weights = fit_weights(past, liberties)
    # A skipped division in History may be an earlier draft's slip, so it is learnt as a habit only
    # if the settings allow skips.
    barred = liberties & {Liberty.SKIP} if not field.settings[MAY_SKIP] else frozenset()
    liberties -= barred
    customs, told = {}, [*lessons.of_weights(weights), *lessons.of_liberties(liberties, barred)]
    for title in SANYAKU_MINIMUM:
        custom = fit_custom(title, past, weights, field.settings)
        if custom != (usual := by_settings(title, field.settings)):
            customs[title] = custom
            told += lessons.of_custom(title, custom, usual)
    source = f"The draft has learnt from {len(past)} banzuke in History."
    return Habits(weights, customs, (source, *told, *doubts), liberties)
