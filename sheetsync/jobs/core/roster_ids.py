"""Matching the rows of the roster to the careers that the journal knows."""

from collections.abc import Iterable
from dataclasses import replace

from sheetsync.league.advice import Advice
from sheetsync.league.directory import Directory
from sheetsync.league.problem import NotFoundError
from sheetsync.league.rikishi import Rikishi, Status
from sheetsync.league.words import did_you_mean, fold, listed
from sheetsync.replay.identity import give_ids
from sheetsync.replay.journal import Journal
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.tabs import common, history, roster, roster_reading
from sheetsync.workbook.values import cells


def roster_by_id(
    sheet: MasterSheet, journal: Journal
) -> tuple[dict[str, roster_reading.RosterEntry], int]:
    """Every row by ID, with IDs given to those that lack one; and the last number given."""
    entries = roster_reading.read(sheet[roster.TAB])
    found = [entry.rikishi for entry in entries]
    taken = set() if all(rikishi.id for rikishi in found) else _ids_in_history(sheet)
    ids, last_id = give_ids(found, journal, taken)
    by_id = {
        key: entry if entry.rikishi.id else replace(entry, rikishi=replace(entry.rikishi, id=key))
        for key, entry in zip(ids, entries, strict=True)
    }
    _warn_of_namesakes(by_id)
    return by_id, last_id


def next_id(sheet: MasterSheet, journal: Journal, everyone: Iterable[Rikishi]) -> str:
    """For a newcomer. Writing it shifts no ID of those who have yet to have theirs written."""
    ids, _ = give_ids([*everyone, Rikishi("", "")], journal, _ids_in_history(sheet))
    return ids[-1]


def _ids_in_history(sheet: MasterSheet) -> set[str]:
    return {cells.text(row.raw(common.ID)) for row in sheet[history.TAB]}


def rikishi_named(name: str, everyone: dict[str, Rikishi], journal: Journal) -> Rikishi:
    earlier = (each for step in journal.steps for each in step.states)
    directory = Directory(everyone.values(), later=earlier)
    found = [key for key in directory.find(name) if key in everyone]
    if len(found) > 1:
        raise NotFoundError(f'"{name}" could mean {listed(found, "or")}. Give the ID.')
    if not found:
        hint = did_you_mean(name, (each.shikona for each in everyone.values()))
        raise NotFoundError(f'"{name}" is not a shikona or an ID in the roster.{hint}')
    return everyone[found[0]]


def _warn_of_namesakes(entries: dict[str, roster_reading.RosterEntry]) -> None:
    holders: dict[str, roster_reading.RosterEntry] = {}
    for entry in entries.values():
        if entry.rikishi.status is Status.RETIRED:
            continue
        first = holders.setdefault(fold(entry.rikishi.shikona), entry)
        if first is not entry:
            entry.row.table.problems.warn(
                entry.row.at(roster.SHIKONA),
                Advice(
                    f"{entry.rikishi.shikona} is in ",
                    first.row.seen_from(entry.row),
                    " too. Unless one is renamed or removed, other tabs must name each by ID.",
                ),
            )
