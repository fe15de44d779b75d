"""Recognises rows of a league's tab that hold no entry: a division's heading, a total or a note."""

import re
from collections.abc import Sequence

from sheetsync.league.words import fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.values import cells

_TITLES = "|".join(title for title in cells.TITLES if len(title) > 2 or not title.isascii())
_SECTION = re.compile(
    rf"\W*({_TITLES}|makuuchi|幕内|san'?yaku|sekitori|jonidan|jonokuchi|maezumo|amateurs?|newcomers?"
    r"|banzukegai|retired|intai|bots?|active|east|west|(?:upper|lower)(?= div))"
    r"(?:divisions?|rikishi|roster|ranks?|[^a-z]){0,40}(?:(?<=[(\[]).{0,80})?"
)
_WHO = "(?:rikishi|wrestlers|players|members|characters|champions|yokozuna|greats)"
_GONE = r"hall of fame(?:rs)?|hof|alumni|legends|graveyard|retirees|retirements|(?:former|past|ex)"
_AWAY = r"inactive|(?:on )?hiatus|on (?:a )?break|dormant|unranked|off (?:the )?banzuke"
_STANDING = re.compile(
    rf"\W*(?:the |our )?(?:(?:(?P<retired>{_GONE}|retired|intai)|(?P<banzukegai>{_AWAY})"
    rf"|(?P<amateur>new(?= {_WHO})|recruits|rookies))\W*{_WHO}?\W*(?:and |or )?){{1,3}}"
    r"(?:(?<=[(\[]).{0,80})?"
)
_TOTAL = re.compile(
    rf"\W*(grand |sub|(?:league|division|makuuchi|{_TITLES}) )?(totals?|averages?|avg|sum)\W*"
)
_NOTE = re.compile(r"\* |(notes?|legend|key) ?:|(last )?updated\b")


def section_in(first: Value, others: Sequence[Value] = ()) -> str:
    """The division or status that a lone cell names. `Hall of Fame` gives `retired`."""
    if others or not isinstance(first, str):
        return ""
    if match := _SECTION.fullmatch(fold(first)):
        return match[1]
    match = _STANDING.fullmatch(fold(first)[:200])
    return str(match.lastgroup) if match else ""


def is_remark(first: Value, others: Sequence[Value]) -> bool:
    text = fold(first) if isinstance(first, str) else ""
    if _TOTAL.fullmatch(text):
        return not any(isinstance(each, str) for each in others)
    return not others and bool(_NOTE.match(text))
