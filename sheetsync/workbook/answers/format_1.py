"""The few wordings that the first release read. Each keeps its meaning, or else is refused.

A step that was first applied under that release is still read with these alone, so that replaying
it changes no career.
"""

import re

from sheetsync.league.event import Intention
from sheetsync.league.words import did_you_mean, fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

_FIRST_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "competing", "participating"), Intention.YES),
    **dict.fromkeys(("kyujo", "no", "n", "false"), Intention.KYUJO),
    "kosho": Intention.KOSHO,
}

rest = cells.whole(0, 99)
degeiko = cells.whole(0, 9999)


def by_first_word(value: Value) -> Intention | None:
    words = re.findall(r"\w+", fold(cells.text(value))) or [""]
    return Intention.KOSHO if words[0] == "no" and "kosho" in words else _FIRST_WORDS.get(words[0])


def participation(value: Value) -> Intention:
    if entry := by_first_word(value):
        return entry
    raise cells.UnreadableError("Yes, Kyujo or Kosho", did_you_mean(cells.text(value), Intention))
