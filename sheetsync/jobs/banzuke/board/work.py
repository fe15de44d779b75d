"""Unsaved work, as text that a browser can keep.

It goes by names and not IDs, as a roster row has no lasting ID until a run gives it one.
"""

import hashlib
from dataclasses import replace

import msgspec

from sheetsync.banzuke.board.arrangement import Arrangement
from sheetsync.banzuke.board.board import Board
from sheetsync.banzuke.board.moves import RefusedError, bring_on, leave_off
from sheetsync.league.directory import Directory
from sheetsync.league.rank import Rank
from sheetsync.workbook.values import cells


class _Work(msgspec.Struct):
    ranks: dict[str, str]
    off: list[str]
    pins: list[str]
    notes: dict[str, str]
    seen: str  # The fingerprint of the Banzuke tab, in the text that says where the work began.


def fingerprint(board: Board) -> str:
    rows = sorted((id, str(each.rank), each.note) for id, each in board.saved.items())
    return hashlib.sha256(msgspec.json.encode([board.basho, rows])).hexdigest()[:16]


def as_text(board: Board, now: Arrangement, seen: str = "") -> str:
    name = {id: each.name for id, each in board.members.items()}
    work = _Work(
        {name[id]: str(rank) for id, rank in now.ranks.items()},
        sorted(name[id] for id in now.off),
        sorted(name[id] for id in now.pins),
        {name[id]: note for id, note in sorted(now.notes.items())},
        seen,
    )
    return msgspec.json.encode(work).decode()


def from_text(board: Board, directory: Directory, text: str) -> tuple[Arrangement, str]:
    """With its fingerprint. Whoever has retired since is gone, and whoever has come is last."""
    try:
        work = msgspec.json.decode(text, type=_Work)
        named = {name: cells.rank(rank) for name, rank in work.ranks.items()}
    except (msgspec.DecodeError, cells.UnreadableError):
        raise RefusedError("The work that this browser kept cannot be read.") from None
    if not all(rank.side for rank in named.values()) or len(set(named.values())) < len(named):
        raise RefusedError("The work that this browser kept is not a banzuke.")

    ids = {each.name: id for id, each in board.members.items()}
    for name in {*named, *work.off, *work.notes} - ids.keys():  # A shikona may have changed.
        found = directory.find(name)
        is_theirs = len(found) == 1 and found[0] in board.members
        if is_theirs and board.members[found[0]].name not in named:
            ids[name] = found[0]
    ranks: dict[str, Rank] = {
        ids.get(name, f"\0{name}"): rank
        for name, rank in sorted(named.items(), key=lambda each: each[1].order)
    }
    now = Arrangement(ranks, frozenset(ids[name] for name in work.off if name in ids))
    for id in [id for id in ranks if id not in board.members]:
        now = leave_off(now, id)
    for id in board.drafted.ranks:
        if id not in now.ranks and id not in now.off:
            now = bring_on(now, id)
    return replace(
        now,
        off=frozenset(id for id in now.off if id in board.members and id not in now.ranks),
        pins=frozenset(ids[name] for name in work.pins if ids.get(name) in now.ranks),
        notes={ids[name]: note for name, note in work.notes.items() if name in ids},
    ), work.seen
