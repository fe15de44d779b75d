"""Is each Discord ID still beside its rikishi? The column may be lost, or left out of a sort."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.roster_mends import names_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.league.rikishi import Status
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.writing.draft import Draft


class _Accident(NamedTuple):
    concerned: list[str]  # Rikishi, by ID.
    what: str  # Has become of their Discord IDs.


def strayed(witnesses: Witnesses) -> dict[str, str]:
    """After an accident to the column: what each rikishi who is concerned had, or ""."""
    was = _on_record(witnesses)
    return {key: was.get(key, "") for each in _accidents(witnesses, was) for key in each.concerned}


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    was = _on_record(witnesses)
    for each in _accidents(witnesses, was):
        yield Finding(
            Weight.DOUBT,
            witnesses.entries[each.concerned[0]].row.at(roster.DISCORD_ID),
            f"The Discord IDs of {names_of(witnesses, each.concerned)} {each.what}. So the bot "
            "lets nobody play them.",
            _putting_back(witnesses, {key: was.get(key, "") for key in each.concerned}),
            may_be_meant=False,
            outlasts_a_run=True,
        )


def _on_record(witnesses: Witnesses) -> dict[str, str]:
    """A rikishi whom the journal does not have yet is on record by shikona."""
    players, known = witnesses.seal.players, witnesses.journal.written
    return {
        key: user
        for key, each in witnesses.entries.items()
        if (user := players.get(key if key in known else each.rikishi.shikona))
    }


def _accidents(witnesses: Witnesses, was: dict[str, str]) -> Iterator[_Accident]:
    entries = witnesses.entries
    now = {key: each.discord_id for key, each in entries.items()} if was else {}
    changed = [key for key in now if was.get(key, "") != now[key]]
    had_one = [key for key in changed if key in was]

    moved = {was[key] for key in had_one}.intersection(map(now.get, changed))
    shuffled = [key for key in changed if {was.get(key), now[key]} & moved]
    if len(moved) >= FEWEST_FOR_AN_ACCIDENT:
        yield _Accident(shuffled, "have changed places, as if a sort had left that column out")
        had_one = [key for key in had_one if key not in shuffled]

    for user, count in Counter(now[key] for key in had_one if now[key]).items():
        if count >= FEWEST_FOR_AN_ACCIDENT:
            filled = [key for key in changed if now[key] == user]
            yield _Accident(filled, "are all the same now, as if one had been filled down")

    playing = (key for key in had_one if entries[key].rikishi.status is not Status.RETIRED)
    lost = [key for key in playing if not now[key]]
    is_deleted = lost and roster.DISCORD_ID not in entries[lost[0]].row.table.places
    if is_deleted or len(lost) >= FEWEST_FOR_AN_ACCIDENT:
        gone = [key for key in had_one if not now[key]]
        yield _Accident(gone, "are gone, as if that column had been deleted or pasted over")


def _putting_back(witnesses: Witnesses, wanted: dict[str, str]) -> Mend:
    def draft_it(draft: Draft) -> None:
        for key, user in wanted.items():
            draft.set(witnesses.entries[key].row, roster.DISCORD_ID, user)

    return Mend("Repair trusts its own record of who plays whom, and puts each ID back.", draft_it)
