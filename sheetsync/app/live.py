"""Live bouts. They are apart, so that no command waits for them."""

from sheetsync.dohyo.live import Commentator, LiveBout, Seat
from sheetsync.jobs.queries.live.seats import Sparring, SparringOf

__all__ = [
    "Commentator",
    "LiveBout",
    "Seat",
    "Sparring",
    "SparringOf",
]
