"""The banzuke board, which only the console loads."""

from sheetsync.banzuke.board.moves import LONGEST_NOTE
from sheetsync.jobs.banzuke.board.opening import BoardOf, Opened
from sheetsync.jobs.banzuke.board.save import SaveBoard
from sheetsync.jobs.banzuke.board.turn import Turn

__all__ = ["LONGEST_NOTE", "BoardOf", "Opened", "SaveBoard", "Turn"]
