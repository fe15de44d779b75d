"""What can be told from the name of a league's tab."""

import re

from sheetsync.league.calendar import dated_part, is_a_basho
from sheetsync.league.words import fold, tidy

_CONTENTS = re.compile(
    r"[\s:_-]*\(?\b(hoshitori(hyo)?|results?|matches|bouts|grid|sign.?ups?|makuuchi|juryo|makushita"
    r"|sandanme|upper|lower|sekitori|divisions?)\b\)?[\s:_-]*",
    re.IGNORECASE,
)
_NO_RECORD = re.compile(
    r"\b(copy|backup|old|test|draft|template|example|sandbox|practice|predict\w*|guess\w*)\b"
    r"|\([0-9]\)$"
)


def bare(tab: str) -> str:
    """The tab's name without words such as "results".

    `Aki 2024 results` gives `Aki 2024`, but `Aki 2024 bets` stays as it is.
    """
    return tidy(_CONTENTS.sub(" ", tab))


def basho_in(tab: str) -> str:
    """The basho that the tab is named for, or "" if there is none."""
    return bare(tab) if is_a_basho(bare(tab)) else dated_part(tab)


def is_no_record(tab: str) -> bool:
    """Whether the name marks a tab that is not the league's real record.

    Examples are `Copy of Roster`, `Roster (2)` and `Aki 2024 predictions`.
    """
    return bool(_NO_RECORD.search(fold(tab).replace("_", " ")))
