"""A shikona with more written around it, such as `M3e Aokaze (@ao)` at the top of a card."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sheetsync.league.words import fold, tidy
from sheetsync.workbook.layouts import headings
from sheetsync.workbook.tabs import roster
from sheetsync.workbook.values import cells

_BREAKS = re.compile(
    r"[()\[\]|,\u00b7\u2022\u2013\u2014]| [-/~] | (?:of|from) (?=.*(?:beya|heya|stable))"
)
_PREFIX = re.compile(r"(?i)^(rikishi|wrestler|character)( (card|sheet|profile))? ?: ?")


class Title(NamedTuple):
    shikona: str
    rank: str = ""
    player: str = ""
    status: str = ""
    rest: tuple[str, ...] = ()


def is_a_rank(text: str) -> bool:
    with suppress(cells.UnreadableError):
        return bool(cells.rank(text))
    return False


@lru_cache(maxsize=16384)
def title_of(text: str) -> Title:
    rank, player, status, parts = "", "", "", []
    plain = re.sub(r"\*+|^#+ |\b__|__\b", "", text[: headings.LONGEST])  # As pasted from Discord.
    for part in filter(None, map(tidy, _BREAKS.split(_PREFIX.sub("", plain)))):
        words = part.split()
        player = next((word for word in words if word.startswith("@")), player)
        words = [word for word in words if not word.startswith("@")]
        found, words = _rank_among(words)
        rank = rank or found
        if (part := " ".join(words)) and fold(part) in roster.STATUS_UNDER:
            status = roster.STATUS_UNDER[fold(part)]
        elif re.search(r"\w", part):
            parts.append(part)
    return Title(parts[0] if parts else "", rank, player, status, tuple(parts[1:]))


def shikona_in(text: str) -> str:
    """A name is left whole, brackets and all, unless a rank, a player or a status is with it."""
    title = title_of(text)
    return title.shikona if title.shikona and (title.rank or title.player or title.status) else text


def _rank_among(words: list[str]) -> tuple[str, list[str]]:
    """At either end. A bare letter or `Me` is more likely part of a name than a rank."""
    for size in range(min(3, len(words)), 0, -1):
        for rank, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            text = " ".join(rank)
            could_be = re.search(r"[0-9]|[a-z]{5}", fold(text)) or not rest
            if could_be and _RANK_LIKE.fullmatch(fold(text)) and is_a_rank(text):
                return text, rest
    return "", words


_RANK_LIKE = re.compile(rf"(east |west |[東西])?({'|'.join(cells.TITLES)})[ #0-9]*(e|w|east|west)?")
