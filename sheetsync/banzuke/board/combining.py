"""Two arrangements that began as one: what differs, and both sets of changes together."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from sheetsync.banzuke.board.arrangement import Arrangement, Shape, high_title
from sheetsync.banzuke.board.board import Board, Entry, Member, entries
from sheetsync.league.rank import Title

T = TypeVar("T")


class Difference(NamedTuple):
    member: Member
    began: Entry
    theirs: Entry
    mine: Entry


def differences(board: Board, began: Arrangement, mine: Arrangement) -> list[Difference]:
    """Wherever saving `mine` would change what the workbook has, with their changes first."""
    versions = entries(began), entries(board.opening), entries(mine)
    found = (
        Difference(board.members[id], *(each.get(id, Entry(None, "")) for each in versions))
        for id in versions[1] | versions[2]
    )
    differing = (each for each in found if each.theirs != each.mine)
    return sorted(differing, key=lambda each: each.theirs == each.began)


def combined(began: Arrangement, theirs: Arrangement, mine: Arrangement) -> Arrangement:
    """Their moves, made on my board. Where we have both moved someone, my move stands."""
    versions = began, theirs, mine
    by_them = _moved(list(began.ranks), list(theirs.ranks))
    by_me = _moved(list(began.ranks), list(mine.ranks))
    order = [id for id in mine.ranks if id in by_me or id not in by_them]
    above = None
    for id in theirs.ranks:
        if id in by_them - by_me:
            order.insert(order.index(above) + 1 if above else 0, id)
        above = above if id in by_me else id

    high = {id: _chosen(*(high_title(each.ranks.get(id)) for each in versions)) for id in order}
    order.sort(key=lambda id: (Title.YOKOZUNA, Title.OZEKI, None).index(high[id]))
    shapes = [each.shape for each in versions]
    shape = Shape({title: _chosen(*(each[title] for each in shapes)) for title in Title})
    for title in (Title.YOKOZUNA, Title.OZEKI):
        shape[title] = list(high.values()).count(title)

    notes = {id: _note(*(each.notes.get(id, "") for each in versions)) for id in mine.notes}
    notes |= {id: _note(*(each.notes.get(id, "") for each in versions)) for id in theirs.notes}
    both = Arrangement(
        mine.ranks, mine.off | theirs.off, notes={k: v for k, v in notes.items() if v}
    )
    return keeping_pins(both.laid_out(order, shape), mine)


def keeping_pins(now: Arrangement, old: Arrangement) -> Arrangement:
    """With those of the old pins whose rikishi have not moved."""
    kept = (id for id, rank in old.pinned.items() if now.ranks.get(id) == rank)
    return replace(now, pins=now.pins.union(kept))


def _moved(before: Sequence[str], after: Sequence[str]) -> set[str]:
    """Those who were moved, left off or brought on, as against those who made way."""
    runs = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    return {*before, *after} - {id for start, _, size in runs for id in before[start:][:size]}


def _chosen(began: T, theirs: T, mine: T) -> T:
    return theirs if mine == began else mine


def _note(began: str, theirs: str, mine: str) -> str:
    if len({began, theirs, mine}) == 3:
        return " / ".join(filter(None, (theirs, mine)))
    return _chosen(began, theirs, mine)
