"""The list of sign-ups and the training planner, apart so that no command waits for them."""

from sheetsync.jobs.queries.sign_up_list import Player, SignUpList, SignUpsFor, Standing
from sheetsync.rules.readying.writing_down import as_cells, packed, unpacked

__all__ = [
    "Player",
    "SignUpList",
    "SignUpsFor",
    "Standing",
    "as_cells",
    "packed",
    "unpacked",
]
