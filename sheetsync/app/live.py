"""The queries behind live bouts. Only the Discord bot imports this."""

from sheetsync.dohyo.live import Commentator, LiveBout, Seat
from sheetsync.jobs.bouts.slohyo.job import LiveBouts
from sheetsync.jobs.bouts.slohyo.rolls import LiveRounds
from sheetsync.jobs.queries.discord.live.matchup import MatchupOf, OpenPairings, Pairing
from sheetsync.jobs.queries.discord.live.result import Cells, ResultOf, row_of_spars
from sheetsync.jobs.queries.discord.live.seats import Sparring, SparringOf

__all__ = [
    "Cells",
    "Commentator",
    "LiveBout",
    "LiveBouts",
    "LiveRounds",
    "MatchupOf",
    "OpenPairings",
    "Pairing",
    "ResultOf",
    "Seat",
    "Sparring",
    "SparringOf",
    "row_of_spars",
]
