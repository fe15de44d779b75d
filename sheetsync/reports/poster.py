"""The banzuke as it is posted: east and west, line by line."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sheetsync.banzuke.draft import Place
from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Rikishi, Roster


class Name(NamedTuple):
    id: str
    shikona: str
    heya: str
    rank: Rank


@dataclass
class PosterLine:
    title: Title
    label: str
    east: Name | None = None
    west: Name | None = None


class Poster(NamedTuple):
    basho: str
    is_draft: bool
    divisions: dict[Division, list[PosterLine]]


def poster(survey: Survey) -> Poster:
    """The coming banzuke, or in mid-basho the present one."""
    drafted = survey.drafted
    divisions = seated(drafted.draft.places if drafted else survey.standings, survey.roster)
    if drafted:
        return Poster(drafted.basho, not drafted.is_published, divisions)
    return Poster(survey.basho, False, divisions)


def seated(
    ranked: Iterable[Place | Result | Rikishi], roster: Roster
) -> dict[Division, list[PosterLine]]:
    """`ranked` are in banzuke order."""
    divisions: dict[Division, list[PosterLine]] = defaultdict(list)
    for each in ranked:
        if each.rank:
            heya = roster[each.id].heya if each.id in roster else ""
            _seat(divisions[each.rank.division], Name(each.id, each.shikona, heya, each.rank))
    return dict(divisions)


def _seat(lines: list[PosterLine], name: Name) -> None:
    """A rank with no side, such as plain `Ozeki`, takes the next free one."""
    rank = name.rank
    label = rank.title.name.title() if rank.is_sanyaku else f"{rank.title}{rank.number or ''}"
    if lines and lines[-1].label == label and not lines[-1].west and rank.side != "e":
        lines[-1].west = name
    elif rank.side == "w":
        lines.append(PosterLine(rank.title, label, west=name))
    else:
        lines.append(PosterLine(rank.title, label, east=name))
