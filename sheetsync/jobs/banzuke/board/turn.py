"""One turn at the board: catch up with the workbook, make a move, and show the result.

Nothing is kept between turns. The browser sends its work each time, with what that began from.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from sheetsync.banzuke.board import moves
from sheetsync.banzuke.board.arrangement import Arrangement, PinnedError
from sheetsync.banzuke.board.board import Board, entries
from sheetsync.banzuke.board.combining import Difference, combined, differences, keeping_pins
from sheetsync.banzuke.board.moves import RefusedError
from sheetsync.banzuke.board.view import View, view
from sheetsync.jobs.banzuke.board.work import as_text, fingerprint, from_text
from sheetsync.league.directory import Directory
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.words import counted
from sheetsync.workbook.reading.row import quoted
from sheetsync.workbook.values import cells

_RESIZABLE: dict[str, Title | Division] = {
    each.name.title(): each for each in (Title.SEKIWAKE, Title.KOMUSUBI)
} | {each.name.title(): each for each in Division}


@dataclass(frozen=True)
class Turn:
    board: Board
    now: Arrangement
    began: Arrangement
    seen: str  # The fingerprint of the Banzuke tab, as it was when the work began.
    said: str = ""
    is_refused: bool = False
    has_caught_up: bool = False  # The board had no work on it, and now shows something else.

    @classmethod
    def of(cls, board: Board, directory: Directory, began: str = "", now: str = "") -> "Turn":
        """From the texts that an earlier turn gave, or else from the Banzuke tab."""
        fresh = cls(board, board.opening, board.opening, fingerprint(board))
        if not (began and now):
            return fresh
        try:
            start, seen = from_text(board, directory, began)
            mine, _ = from_text(board, directory, now)
        except RefusedError as refusal:
            return replace(fresh, said=str(refusal), is_refused=True)
        if entries(mine) == entries(board.opening):
            return replace(fresh, now=mine)
        if entries(mine) == entries(start):  # There is no work to lose.
            said = "The workbook has changed, and the board now shows what it has."
            theirs = keeping_pins(board.opening, mine)
            return replace(fresh, now=theirs, said=said, has_caught_up=True)
        return cls(board, mine, start, seen)

    @cached_property
    def view(self) -> View:
        return view(self.board, self.now)

    @cached_property
    def texts(self) -> dict[str, str]:
        began = as_text(self.board, self.began, self.seen)
        return {"began": began, "now": as_text(self.board, self.now)}

    @property
    def is_saved(self) -> bool:
        return self.board.is_saved(self.now)

    @property
    def is_behind(self) -> bool:
        """Whether the workbook has something that the team has not seen, so a save must wait."""
        return self.has_caught_up or bool(self.differences)

    @property
    def has_new_draft(self) -> bool:
        """Nobody has touched the tab, but a correction or the like has changed the draft."""
        return self.seen == fingerprint(self.board) and self.began.ranks != self.board.opening.ranks

    @cached_property
    def differences(self) -> list[Difference]:
        """If the tab or the draft has changed since the work began, all that a save overrules."""
        has_changed = self.seen != fingerprint(self.board) or self.has_new_draft
        return differences(self.board, self.began, self.now) if has_changed else []

    def then(self, move: str, who: str = "", to: str = "") -> "Turn":
        """`who` is a name as the tab has it. A move that is refused changes nothing."""
        try:
            return self._after(move, who, to) if move else self
        except PinnedError as pin:
            name, rank = self.board.members[pin.id].shikona, self.now.ranks[pin.id]
            said = f"{name} is pinned at {rank}, and would have to move. Unpin them first."
        except RefusedError as refusal:
            said = str(refusal)
        return replace(self, said=said, is_refused=True)

    def _after(self, move: str, who: str, to: str) -> "Turn":
        board, now = self.board, self.now
        if move in ("mine", "theirs", "both"):
            both = combined(self.began, board.opening, now)
            chosen = {"mine": now, "theirs": keeping_pins(board.opening, now), "both": both}[move]
            said = "Your changes are gone." if move == "theirs" else "Save when you are ready."
            return Turn(board, chosen, board.opening, fingerprint(board), said)
        if move == "redraft":
            after = moves.redraft(board, now)
            return self._with(after, f"Redrafted around {counted(len(now.pins), 'pin')}.")
        if move == "restart":
            return self._with(replace(board.drafted, notes=now.notes), "Back to the draft.")
        if move == "resize" and who in _RESIZABLE:
            what, step = _RESIZABLE[who], {"+1": 1, "-1": -1}.get(to)
            places = max(now.places(what) + step, 0) if step else _number(to)
            after = moves.resize(now, what, places)
            return self._with(after, f"{who} has {counted(places, 'place')}.")
        member = next((each for each in board.members.values() if each.name == who), None)
        if member is None:
            raise RefusedError(f"{quoted(who)} is no longer on the board.")
        after = _moved(now, move, member.id, to)
        rank, pinned = after.ranks.get(member.id), "pinned at " * (member.id in after.pins)
        said = f"{member.shikona} is {pinned}{rank or 'off the banzuke'}."
        return self._with(after, "" if move == "note" else said, member.id)

    def _with(self, after: Arrangement, said: str, who: str = "") -> "Turn":
        moved = [id for id, rank in after.ranks.items() if rank != self.now.ranks.get(id)]
        if others := len(set(moved) - {who}):
            said += f" {counted(others, 'rikishi', 'rikishi')} {'made way' if who else 'moved'}."
        return replace(self, now=after, said=f"{self.said} {said}".strip())


def _moved(now: Arrangement, move: str, who: str, to: str) -> Arrangement:
    match move:
        case "move":
            return moves.move(now, who, _rank(to))
        case "up" | "down":
            return moves.nudge(now, who, is_up=move == "up")
        case "pin" | "unpin":
            return moves.pin(now, who, is_pinned=move == "pin")
        case "on":
            return moves.bring_on(now, who)
        case "off":
            return moves.leave_off(now, who)
        case "note":
            return moves.note(now, who, to)
    raise RefusedError(f"{quoted(move)} is not a move that the board knows.")


def _rank(typed: str) -> Rank:
    try:
        return cells.rank(typed[:100])
    except cells.UnreadableError as fault:
        raise RefusedError(f"{quoted(typed)} should be {fault}") from None


def _number(typed: str) -> int:
    try:
        return cells.whole(0, 9999)(typed[:100])
    except cells.UnreadableError as fault:
        raise RefusedError(f"The number of places should be {fault}") from None
