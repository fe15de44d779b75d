"""What each rikishi's own page shows."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from sheetsync.league.bout import Bout
from sheetsync.league.result import Result
from sheetsync.league.rikishi import Derived, Field
from sheetsync.reports.site.chart import Ladder, chart
from sheetsync.reports.site.grouping import grouped
from sheetsync.reports.site.links import Links
from sheetsync.reports.site.long_lists import LongLists
from sheetsync.reports.site.stories import Line, in_a_bout, up_to_date
from sheetsync.reports.tables import Tables
from sheetsync.reports.tables.tabs import values_of
from sheetsync.rules.derived import derive

_LINKED = (
    *(Field.POWER, Field.BALANCE, Field.FOOTWORK, Field.TECHNIQUE, Field.SPIRIT, Field.TP),
    *(Field.FOCUS, Field.FATIGUE, Field.BASE_FATIGUE, Field.INJURIES),
    *(Field.KENSHO, Field.MOCHIKYUKIN, Field.KINBOSHI, *Derived),
)
"""Other pages lead to these stories, so they are told even when nothing has happened."""


class Careers:
    """The league's rows are sorted out by rikishi once, for the first page that is asked for."""

    def __init__(self, tables: Tables, links: Links) -> None:
        self._tables, self._survey, self._links = tables, tables.survey, links

    def context(self, key: str) -> dict[str, object]:
        rikishi, settings = self._survey.roster[key], self._survey.settings
        values = values_of(rikishi, settings)
        career = {basho: field[key] for basho, field in self._fields.items() if key in field}
        bouts = {basho: theirs[key] for basho, theirs in self._bouts.items() if key in theirs}
        lines: dict[str, list[Line]] = {str(field): [] for field in (*Derived, *Field)}
        for line in self._lines.get(key, ()):
            lines.setdefault(line[1].field, []).append(line)
        return {
            "links": self._links,
            "long_lists": self._long_lists,
            "rikishi": rikishi,
            "values": values,
            "in_a_bout": in_a_bout(values),
            # Matches may have a basho that History lacks.
            "career": {basho: None for basho in bouts if basho not in career} | career,
            "bouts": bouts,
            "chart": chart(list(career.items()), self._ladder),
            "rivals": self._rivals.get(key, []),
            "workings": {str(name): each.why for name, each in derive(rikishi, settings).items()},
            "stories": {
                field: (up_to_date(theirs, values[field]) if field in values else theirs)[::-1]
                for field, theirs in lines.items()
                if theirs or field in _LINKED
            },
        }

    @cached_property
    def _long_lists(self) -> LongLists:
        return LongLists(self._survey, self._links, self._fields)

    @cached_property
    def _fields(self) -> dict[str, dict[str, Result]]:
        """By basho, and then by ID."""
        every = self._survey.every_basho
        return {basho: {each.id: each for each in field} for basho, field in every.items()}

    @cached_property
    def _ladder(self) -> Ladder:
        results = (each for field in self._fields.values() for each in field.values())
        return Ladder({each.rank for each in results if each.rank})

    @cached_property
    def _bouts(self) -> dict[str, dict[str, list[Bout]]]:
        """By basho, and then by ID, in the order of the days."""
        found: dict[str, dict[str, list[Bout]]] = {}
        for basho, bouts in self._survey.past.bouts.items():
            theirs = found[basho] = defaultdict(list)
            for bout in sorted(bouts, key=lambda bout: (bout.is_playoff, bout.day)):
                theirs[bout.east.id].append(bout)
                theirs[bout.west.id].append(bout)
        return found

    @cached_property
    def _rivals(self) -> dict[str, list[Any]]:
        return grouped(self._tables["head_to_head"].rows, "id")

    @cached_property
    def _lines(self) -> dict[str, list[Line]]:
        found = defaultdict(list)
        for line in (*self._survey.ledger, *((0, each) for each in self._survey.hand_edits)):
            found[line[1].id].append(line)
        return found
