"""What each rikishi can be found by. report.js does the finding."""

from collections.abc import Iterable
from dataclasses import dataclass

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.result import Participation, Result
from sheetsync.league.words import fold
from sheetsync.reports.site.review import cases
from sheetsync.reports.tables import Tables
from sheetsync.reports.tables.health import DANGERS
from sheetsync.reports.tables.prizes import kinboshi_of
from sheetsync.reports.tables.records import has_kachikoshi, has_makekoshi

_SEKITORI, _SANYAKU = "Sekitori", "Sanyaku"
_RANKS = (_SEKITORI, Division.MAKUUCHI, _SANYAKU, *(title.name.title() for title in Title))


@dataclass(frozen=True)
class Filters:
    survey: Survey
    groups: dict[str, set[str]]  # Such as Kadoban, with the IDs of those in it.

    @classmethod
    def of_cases(cls, survey: Survey) -> "Filters":
        def who(results: Iterable[Result]) -> set[str]:
            return {each.id for each in results}

        field = survey.standings
        absent = [each for each in field if each.participation is not Participation.FULL]
        groups = {name: {each.id for each in found} for name, found in cases(survey).items()} | {
            "Kachikoshi": who(each for each in field if has_kachikoshi(each, survey)),
            "Makekoshi": who(each for each in field if has_makekoshi(each, survey)),
            "Kyujo": who(each for each in absent if not each.participation.is_kosho),
            "Kosho": who(each for each in absent if each.participation.is_kosho),
            "Yusho": who(each for each in field if Prize.YUSHO in each.prizes),
            "Special prizes": who(each for each in field if each.special_prizes),
            "Kinboshi": who(each for each in field if kinboshi_of(each, survey)),
        }
        return cls(survey, groups)

    @classmethod
    def of_health(cls, tables: Tables) -> "Filters":
        health, watch = tables["health"].rows, tables["watch"].rows
        groups = {
            "Injured": {row.id for row in health if row.injured},
            "Still hurt": {row.id for row in health if row.still_hurt},
        }
        for danger in DANGERS:
            groups[f"Near {danger.lower()}"] = {row.id for row in watch if row.near == danger}
        return cls(tables.survey, groups | cls.of_cases(tables.survey).groups)

    @property
    def choices(self) -> dict[str, dict[str, bool]]:
        """What each list offers, and whether anyone is that."""
        field = self.survey.standings
        held = {name for each in field for name in _ranks(each.rank)}
        named = [each.heya for each in field] + [each.heya for each in self.survey.people]
        heya = {fold(each): each for each in named if each}
        return {
            "rank": {name: name in held for name in _RANKS},
            "heya": {heya[key]: True for key in sorted(heya)},
            "group": {name: bool(members) for name, members in self.groups.items()},
        }

    def of(self, key: str, more: Iterable[str] = ()) -> dict[str, str]:
        """The attributes of a rikishi's row, with a line for each thing that they are."""
        survey = self.survey
        result = survey.results.get(key)
        found = {
            "name": [survey.shikona(key), *survey.former_shikona(key), key],
            "rank": _ranks(result.rank if result else None),
            "heya": [each.heya for each in (result, survey.roster.get(key)) if each],
            "group": [name for name, members in self.groups.items() if key in members],
            "more": [result.record, *result.prizes, *more] if result else list(more),
        }
        return {f"data-{kind}": "\n".join(dict.fromkeys(each)) for kind, each in found.items()}


def _ranks(rank: Rank | None) -> list[str]:
    """M3e is also Sekitori, Makuuchi, Maegashira, Maegashira 3, M3 and East."""
    if rank is None:
        return []
    title, number = rank.title.name.title(), rank.number or 1
    names = [rank.division, title, f"{title} {number}", f"{rank.title}{number}", str(rank)]
    sides = {"East": rank.side == "e", "West": rank.side == "w"}
    more = {_SEKITORI: rank.is_sekitori, _SANYAKU: rank.is_sanyaku} | sides
    return names + [name for name, is_so in more.items() if is_so]
