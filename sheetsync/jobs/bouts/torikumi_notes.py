"""What a torikumi says: to the gyoji, and to Discord."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby

from sheetsync.dohyo.bends import Bend, Bent
from sheetsync.dohyo.entrants import Entrant
from sheetsync.jobs.bouts.card import in_sections
from sheetsync.jobs.bouts.current_basho import CurrentBasho
from sheetsync.league.advice import Advice, Mention, NextStep
from sheetsync.league.bout import Bout, day_name
from sheetsync.league.dohyo_settings import MEET_TWICE
from sheetsync.league.event import Intention
from sheetsync.league.problem import NOWHERE
from sheetsync.league.rikishi import Status
from sheetsync.league.words import counted, day_spans, for_discord, listed, some


def note_changes(
    current: CurrentBasho,
    new: Sequence[Bout],
    dropped: Sequence[Bout],
    forfeits: Sequence[Bout],
    no_shows: set[str],
) -> None:
    planner = current.planner
    if dropped:
        planner.note(f"Clears {counted(len(dropped), 'bout')} of those who will not fight.")
    for key in sorted(no_shows):
        shikona = current.directory.shikona(key)
        if days := [bout.day for bout in forfeits if bout.east.id == key]:
            planner.note(f"{shikona} forfeits {day_spans(days)}, to a bot.")
        else:
            planner.note(f"{shikona} has no bout left to forfeit in this block.")
    planner.note(
        f"Adds {counted(len(new), 'bout')} to Matches."
        if new
        else "Everyone already has their bouts."
    )


def note_absences(current: CurrentBasho, entrants: Iterable[Entrant], block: range) -> None:
    names = defaultdict(list)
    for each in entrants:
        if each.days.stop < block.stop:
            since = f" from day {each.days.stop}" if each.days.stop > block.start else ""
            names[each.why_out].append(each.shikona + since)
    if names:
        groups = (f"{some(who, 12)} ({why})" for why, who in names.items())
        current.planner.note(f"Leaves out {'; '.join(groups)}.")


def warn_of_unranked(current: CurrentBasho, entrants: Container[str]) -> None:
    names = [
        current.directory.shikona(key)
        for key, sign_up in current.basho.sign_ups.items()
        if sign_up.entry is Intention.YES
        and key not in entrants
        and current.reading.roster.get(key, current.opening(key)).status is not Status.RETIRED
    ]
    if names:
        current.reading.problems.warn(
            NOWHERE,
            Advice(
                f"These have signed up, but get no bouts as they have no rank: {some(names, 12)}. ",
                Mention("Put them on the banzuke", "Banzuke"),
                ", run ",
                NextStep("ready"),
                ", and then pair the block again.",
            ),
        )


def warn_of_bends(current: CurrentBasho, bends: Sequence[Bend]) -> None:
    days: dict[Bent, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for bend in bends:
        days[bend.what][" v ".join(map(current.directory.shikona, bend.ids))].append(bend.day)
    for what, whose in days.items():
        who = listed(f"{names} ({day_spans(on)})" for names, on in whose.items())
        warning = f"{what}: {who}."
        if what is Bent.BOT and not current.settings[MEET_TWICE]:
            setting = Mention(f"set {MEET_TWICE.name} to Yes", "Settings")
            warning = Advice(warning, " To allow rematches, ", setting, " before you pair them.")
        current.reading.problems.warn(NOWHERE, warning)


def announcement(
    current: CurrentBasho, title: str, bouts: Sequence[Bout], entrants: Mapping[str, Entrant]
) -> tuple[str, ...]:
    def named(key: str) -> str:
        name, entrant = for_discord(current.directory.shikona(key)), entrants.get(key)
        if entrant is None:
            return f"{name} (bot)" if current.opening(key).is_bot else name
        record = f", {entrant.wins}-{entrant.losses}" if entrant.wins or entrant.losses else ""
        return f"{name} ({entrant.rank}{record})"

    days = [
        [f"__{day_name(day)}__", *(f"{named(b.east.id)} v {named(b.west.id)}" for b in theirs)]
        for day, theirs in groupby(sorted(bouts, key=lambda b: b.day), lambda bout: bout.day)
    ]
    for first in days[:1]:
        first.insert(0, f"**{for_discord(current.basho.name)} torikumi: {title}**")
    return in_sections(days)
