"""Which basho players are signing up for."""

from sheetsync.jobs.banzuke.draft import coming_basho
from sheetsync.jobs.core.past import read_history
from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.which_basho import current_basho, is_settled
from sheetsync.league.calendar import basho_after


def sign_up_basho(reading: Reading) -> str:
    """The current one until it is settled, and then the next."""
    current = current_basho(reading, None)
    if not is_settled(reading, current):
        return current
    past = read_history(reading)
    return coming_basho(reading, past) if past else basho_after(current)


def following_basho(reading: Reading, basho: str) -> str:
    """What `sign_up_basho` will be once `basho`, which is still being fought, is settled."""
    return coming_basho(reading, read_history(reading) | {basho: ()})
