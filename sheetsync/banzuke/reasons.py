"""One sentence on why a rikishi has the rank that the draft gives."""

from collections.abc import Collection, Sequence

from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.form import BashoRecord
from sheetsync.banzuke.habits import Habits, Liberty
from sheetsync.banzuke.ladder import is_above, places_down_to, skipped
from sheetsync.banzuke.roster import KYUJO_TO_COME_OFF
from sheetsync.banzuke.sanyaku import by_settings, custom_for, wins_at_the_door
from sheetsync.banzuke.standards import (
    Right,
    as_ozeki,
    losing_basho_as_ozeki,
    ozeki_run,
    title_by_right,
)
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.result import Participation
from sheetsync.league.words import counted, listed

_NOTABLE_LUCK = 5  # places between par and the rank given
_ALLOWED = ", as your team allows"
_NO_ROOM = "because the places above go to rikishi with a better claim"
_LUCK = {  # By whether the rikishi falls, and whether luck is with them.
    (
        True,
        True,
    ): "a short fall for that record, because few of those below did well enough to pass",
    (True, False): "a long fall for that record, because many others have earned a higher place",
    (False, True): "a big rise for that record, because few others have earned a higher place",
    (False, False): f"a small rise for that record, {_NO_ROOM}",
}


def showing(form: BashoRecord) -> str:
    """`11-4`, `a declared kyujo` and the like."""
    result = form.result
    match result.participation:
        case Participation.KYUJO:
            return "a declared kyujo"
        case Participation.KOSHO:
            return "a kosho"
        case Participation.MID_KOSHO:
            return f"{result.wins}-{result.losses} before a kosho"
        case Participation.AUTO_KYUJO:
            return f"{result.record} (auto-kyujo)"
    if not (result.wins or result.losses or result.absences):
        return "no result"
    honour = f" ({form.honour.lower()})" if form.honour else ""
    return f"{result.record}{honour}"


def tally(run: Sequence[BashoRecord]) -> str:
    """`33 wins in 3 basho (10, 11 and 12)`."""
    wins = [form.result.wins for form in reversed(run)]
    return f"{counted(sum(wins), 'win')} in {len(run)} basho ({listed(map(str, wins))})"


def named(title: Title) -> str:
    return str(Rank(title))


def for_pin(pin: Rank, rank: Rank, form: BashoRecord | None, unpinned: Rank) -> str:
    if is_above(pin, rank) or is_above(rank, pin):
        return f"Pinned at {pin}, which is taken, so given the nearest free rank."
    record = f", after {showing(form)} at {form.rank}" if form else ""
    return f"Pinned in the Banzuke tab{record}; with no pins, the draft gives {unpinned}."


def for_entrant(entrant: Arrival) -> str:
    if entrant.is_returner:
        return "Returns from banzukegai, so starts at the very bottom."
    if entrant.gauntlet is None:
        return "Has no result in the last basho or the gauntlet, so joins at the bottom."
    return f"New, so joins at the bottom, in order of gauntlet wins ({entrant.gauntlet})."


def for_banzukegai(form: BashoRecord, field: Candidates) -> str:
    if (streak := field.streaks.get(form.id, 0)) < KYUJO_TO_COME_OFF:
        source = "Banzuke tab" if form.id in field.left_off else "roster"
        return f"Comes off the banzuke from {form.rank}, as the {source} says Banzukegai."
    return f"Comes off the banzuke from {form.rank} after {streak} kyujo in a row."


def for_division(
    form: BashoRecord, rank: Rank, asked: Rank, in_use: Collection[Division], habits: Habits
) -> str:
    """For one who skips a division, or stops short of `asked` so as not to. Otherwise nothing."""
    start, may_skip = form.rank.division, Liberty.SKIP in habits.liberties
    if past := skipped(start, rank.division, in_use):
        why = _ALLOWED if may_skip else " only because the places cannot be filled otherwise"
        remark = f"past {listed(past)}{why}"
    elif not may_skip and rank.division in skipped(start, asked.division, in_use):
        remark = "and no further, as nobody skips a division"
    else:
        return ""
    return f"{_move(form, rank)} on {showing(form)}, {remark}."


def for_record(form: BashoRecord, rank: Rank, luck: float, field: Candidates) -> str:
    """`luck` is how many places above par the record has landed."""
    if rank.is_sanyaku:
        return f"{_in_sanyaku(form, rank, field)}."
    return f"{_move(form, rank)} on {showing(form)}{_remark(form, rank, luck, field.habits)}."


def _in_sanyaku(form: BashoRecord, rank: Rank, field: Candidates) -> str:
    record, settings = showing(form), field.settings
    match title_by_right(form, settings):
        case Title.YOKOZUNA, Right.EARNS:
            return f"Promoted to Yokozuna on {record}, after {showing(as_ozeki(form)[1])} at Ozeki"
        case Title.OZEKI, Right.EARNS:
            return f"Promoted to Ozeki with {tally(ozeki_run(form, settings))}"
        case _, Right.RETURNS_TO_OZEKI:
            return f"Returns to Ozeki on {record}, straight after losing the rank"
        case _, Right.LOSES_OZEKI:
            return f"Demoted to Sekiwake on {record} while kadoban"
    if losing_basho_as_ozeki(form):
        return f"Stays Ozeki on {record}, and is kadoban"
    if rank.title is form.rank.title:
        lucky = form.is_losing and not rank.is_ozeki_or_yokozuna
        remark = ", as nobody else can fill the place" if lucky else ""
        return f"Stays {named(rank.title)} on {record}{remark}"
    if is_above(rank, form.rank):
        return _rise_in_sanyaku(form, rank, field)
    return f"Down from {form.rank} to {named(rank.title)} on {record}"


def _rise_in_sanyaku(form: BashoRecord, rank: Rank, field: Candidates) -> str:
    title, record = rank.title, showing(form)
    if title is Title.SEKIWAKE and wins_at_the_door(form, title) >= custom_for(title, field).wins:
        return f"Promoted to Sekiwake on {record} at Komusubi, which earns a place outright"
    place = f"an open {named(title)} place"
    is_by_habit = title in field.habits.customs and title not in field.sanyaku_places
    if is_by_habit and places_down_to(rank) > by_settings(title, field.settings).places:
        place = f"an extra {named(title)} place, as is your team's habit"
    return f"Up from {form.rank} on {record}, to fill {place}"


def _move(form: BashoRecord, rank: Rank) -> str:
    changes_division = rank.division is not form.rank.division
    if is_above(rank, form.rank):
        verb = f"Promoted to {rank.division}" if changes_division else "Up"
    elif is_above(form.rank, rank):
        verb = f"Demoted to {rank.division}" if changes_division else "Down"
    else:
        return f"Stays at {form.rank}"
    return f"{verb} from {form.rank}"


def _remark(form: BashoRecord, rank: Rank, luck: float, habits: Habits) -> str:
    falls = is_above(form.rank, rank)
    if is_above(rank, form.rank) and form.is_losing and Liberty.RISE in habits.liberties:
        return f"{_ALLOWED} when few others have earned a higher place"
    if falls and form.is_winning and Liberty.FALL in habits.liberties:
        return f"{_ALLOWED} when many others have earned a higher place"
    if is_above(rank, form.rank) and not form.may_rise:
        return ", only because the places above must be filled"
    if falls and (form.is_winning or form.is_kosho):
        return ", only because there are too few places above"
    if falls and form.result.participation is Participation.KYUJO:
        return ", which falls about half as far as a basho without a win"
    if form.is_kosho:
        return ", which protects the rank"
    if rank == form.rank and form.is_losing:
        return ", as nobody below has earned the place"
    if rank == form.rank and form.is_winning:
        return f", {_NO_ROOM}"
    if rank == form.rank or abs(luck) < _NOTABLE_LUCK:
        return ""
    return f", {_LUCK[falls, luck > 0]}"
