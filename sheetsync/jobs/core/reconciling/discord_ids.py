"""Is each Discord ID still beside its rikishi? A sort may leave that column out."""

from collections.abc import Iterator, Mapping

from sheetsync.jobs.core.reconciling.finding import FEWEST_FOR_AN_ACCIDENT, Finding, Mend, Weight
from sheetsync.jobs.core.reconciling.roster_mends import names_of
from sheetsync.jobs.core.reconciling.witnesses import Witnesses
from sheetsync.workbook.draft import Draft
from sheetsync.workbook.tabs import roster


def typed_in(entries: Mapping[str, roster.RosterEntry]) -> dict[str, str]:
    """By the rikishi's ID, for those who have one."""
    found = ((key, each.discord_id) for key, each in entries.items())
    return {key: user for key, user in found if user}


def strayed(witnesses: Witnesses) -> dict[str, str]:
    """If Discord IDs have changed places: what each rikishi who is concerned had, or ""."""
    was = witnesses.seal.players
    now = typed_in(witnesses.entries) if was else {}
    changed = [key for key in witnesses.entries if was.get(key) != now.get(key)]
    moved = {was[key] for key in changed if key in was}.intersection(map(now.get, changed))
    concerned = [key for key in changed if {was.get(key), now.get(key)} & moved]
    if len(moved) < FEWEST_FOR_AN_ACCIDENT:
        return {}
    return {key: was.get(key, "") for key in concerned}


def findings(witnesses: Witnesses) -> Iterator[Finding]:
    wanted = strayed(witnesses)

    def draft_it(draft: Draft) -> None:
        for key, user in wanted.items():
            draft.set(witnesses.entries[key].row, roster.DISCORD_ID, user)

    if wanted:
        yield Finding(
            Weight.DOUBT,
            witnesses.entries[next(iter(wanted))].row.at(roster.DISCORD_ID),
            f"The Discord IDs of {names_of(witnesses, wanted)} have changed places, as if a sort "
            "had left that column out. So the bot lets nobody play them.",
            Mend("Believes the record of the last run, and puts each ID back.", draft_it),
            may_be_meant=False,
        )
