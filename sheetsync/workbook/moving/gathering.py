"""The rows of a new Master Sheet, each value with the league's cell that it came from."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from sheetsync.league.advice import Advice, Option
from sheetsync.league.calendar import HONBASHO, basho_after, date_of, distinct, in_order, is_a_basho
from sheetsync.league.problem import NOWHERE, Cell, Problems
from sheetsync.league.words import basho_key, counted, fold, tidy
from sheetsync.workbook.answers import questions
from sheetsync.workbook.grid import Value
from sheetsync.workbook.layouts import headings, kinds
from sheetsync.workbook.layouts.rows import Context, Spot
from sheetsync.workbook.moving import bouts, careers, heya
from sheetsync.workbook.moving.grids import with_hoshitori
from sheetsync.workbook.moving.matching import Matched, Values
from sheetsync.workbook.moving.plain import Ranks, plain
from sheetsync.workbook.moving.recognising import NO_DAYS
from sheetsync.workbook.moving.survey import Survey
from sheetsync.workbook.schema import Tab
from sheetsync.workbook.tabs import (
    banzuke,
    common,
    events,
    history,
    matches,
    roster,
    settings,
    sign_up,
)
from sheetsync.workbook.values.basho_cells import BashoCells


class Timeline(NamedTuple):
    """What a gyoji has said of the league's basho."""

    unnamed: str  # That of bouts which name none, if given.
    counted: str  # The last that the totals count at all.
    is_whole: bool  # They count all of that one.
    has_begun: bool  # They count any of its bouts.
    fallback: str  # A name for a basho that has none.


class Gathering:
    def __init__(self, survey: Survey, timeline: Timeline, problems: Problems) -> None:
        self._survey, self._timeline, self._problems = survey, timeline, problems
        self.rows: dict[Tab, list[Values]] = defaultdict(list)
        self.cells_read: set[Cell] = set()  # Those of hoshitori.
        self._spelt = {_key(each): each for each in (timeline.counted, timeline.unnamed) if each}
        self._roster = careers.Roster(problems)
        self._placings: list[Values] = []
        for part in survey.rosters:
            self._roster.add(part, may_enrol=True)
        for part in self._of(kinds.ROSTER):
            self._roster.add(part, may_enrol=False)
        self._gather_bouts()
        self.fought = in_order(distinct(_basho_of(each) for each in self.rows[matches.TAB]))
        self._gather_the_past()
        self._gather_the_rest()
        self.rows[roster.TAB] = self._roster.finish(self._gather_heya())
        if timeline.is_whole and self.fought[-1:] == [timeline.counted]:
            self._rank_as_in_the_roster(timeline.counted)

    def _of(self, tab: Tab) -> list[Matched]:
        return [each for each in self._survey.others if each.tab is tab]

    def _named(self, spot: Spot) -> Spot:
        """One spelling for each basho, as `Hatsu 24` and `HATSU BASHO 2024` are the same."""
        name = _basho_named(spot.value)
        return spot.saying(self._spelt.setdefault(_key(name), name))

    def _gather_bouts(self) -> None:
        survey, problems = self._survey, self._problems
        dated = {each.finding.name for each in self._of(kinds.BOUTS)}
        undated = {each.finding.name for each in survey.others if each.finding.remark == NO_DAYS}
        for name in sorted(undated - dated):
            problems.warn(
                Cell(name),
                f"This is not read: {NO_DAYS}. Add a Day column, or a heading such as Day 1 over "
                "each day's bouts.",
            )
        found = [
            b
            for each in self._of(kinds.BOUTS)
            for b in bouts.bouts_in(each, survey.names, problems)
        ]
        given = [
            *(each.get(common.BASHO) for each in found),
            *(each.basho for each in survey.grids),
        ]
        named = {self._named(spot).text for spot in given if spot}
        unnamed = Spot("" if all(given) else self._name_for_the_rest(named, found), NOWHERE)
        for bout in found:
            at = bout[matches.EAST.name].at
            bout[common.BASHO] = self._named(bout.get(common.BASHO) or Spot(unnamed.value, at))
        found = bouts.once_each(found)
        read = {each: each.read(self._named(each.basho or unnamed).text) for each in survey.grids}
        if read:
            found, self.rows[events.TAB] = with_hoshitori(found, read, problems)
        for grid, hoshitori in read.items():
            self.cells_read.update(grid.cells_read(hoshitori))
            ranks = Ranks(history.RANK)
            self._placings += (self._placing(*each, ranks) for each in grid.ranks(hoshitori))
        order = {name: n for n, name in enumerate(in_order(distinct(map(_basho_of, found))))}
        self.rows[matches.TAB] = sorted(found, key=lambda each: order.get(_basho_of(each), 0))

    def _name_for_the_rest(self, named: set[str], found: list[Values]) -> str:
        timeline, survey = self._timeline, self._survey
        parts = (*survey.rosters, *self._of(kinds.BANZUKE))
        titles = (line.under.get(headings.BASHO) for each in parts for line in each.rows.lines[:1])
        elsewhere = {self._named(spot).text for spot in titles if spot} - named
        is_counted = timeline.has_begun and timeline.counted not in named
        if name := timeline.unnamed or self._current():
            return name
        name = elsewhere.pop() if len(elsewhere) == 1 else timeline.counted * is_counted
        name = self._told_again(found) or name
        self._problems.warn(
            NOWHERE,
            Advice(
                f"Bouts that name no basho are taken to be of {name or timeline.fallback}. For "
                "another, give ",
                Option("basho"),
                ".",
            ),
        )
        return name or timeline.fallback

    def _told_again(self, found: list[Values]) -> str:
        """The basho whose hoshitori has the very results of the bouts that name none."""
        unnamed = {_result_of(each) for each in found if common.BASHO not in each}
        for grid in self._survey.grids if unnamed else ():
            if grid.basho:
                name = self._named(grid.basho).text
                own, _ = with_hoshitori([], {grid: grid.read(name)}, Problems())
                if len(unnamed.intersection(map(_result_of, own))) > 0.8 * len(unnamed):
                    return name
        return ""

    def _current(self) -> str:
        """In a sheet that has our Settings, an empty Basho means the one that they name."""
        for _, values in (each for found in self._of(settings.TAB) for each in found):
            name, value = values.get(settings.SETTING), values.get(settings.VALUE)
            if name and value and fold(name.text) == fold(settings.BASHO.name):
                return self._named(value).text
        return ""

    def _placing(self, typed: Values, under: Context, ranks: Ranks) -> Values:
        values = plain(typed)
        name, basho = (
            values.get(common.SHIKONA_THEN),
            typed.get(common.NAMED_BASHO) or under.get(headings.BASHO),
        )
        if not (name and basho):
            return {}
        values[common.SHIKONA_THEN] = name.saying(self._survey.names.find(name.text) or name.text)
        values[common.NAMED_BASHO] = self._named(basho)
        if rank := ranks.of(typed, {**under, headings.BASHO: basho}):
            values[history.RANK] = rank
        return values

    def _placings_in(self, found: Matched) -> Iterator[Values]:
        ranks = Ranks(history.RANK)
        for line, typed in found:
            basho = found.basho_of(line.under)
            under = {**line.under, **({headings.BASHO: basho} if basho else {})}
            if len(line.spots) > 1 and (values := self._placing(typed, under, ranks)):
                yield values
            else:
                found.left.append(line)

    def _is_unpaid(self, basho: str) -> bool:
        last, is_whole = self._timeline.counted, self._timeline.is_whole
        order = in_order(distinct((*self.fought, *filter(None, [last]))))
        return (
            basho in self.fought
            and basho not in order[: order.index(last) + is_whole if last else 0]
        )

    def _gather_the_past(self) -> None:
        records = [each for found in self._of(kinds.HISTORY) for each in self._placings_in(found)]
        self._placings += (
            each for found in self._of(kinds.BANZUKE) for each in self._placings_in(found)
        )
        placed: dict[tuple[str, str], Values] = {}
        for each in filter(None, (*self._placings, *records)):
            key = each[common.NAMED_BASHO].text, fold(each[common.SHIKONA_THEN].text)
            placed[key] = each | placed.get(key, {})
        order = {name: n for n, name in enumerate(in_order(distinct(name for name, _ in placed)))}
        self.rows[history.TAB] = [
            _joined(history.TAB, each)
            for (basho, _), each in sorted(
                placed.items(), key=lambda pair: order.get(pair[0][0], 0)
            )
            if {history.WINS, history.RECORD} & each.keys() and not self._is_unpaid(basho)
        ]
        recorded = {each[common.NAMED_BASHO].text for each in self.rows[history.TAB]}
        # The roster has the ranks by which the next bouts are paid, or else the latest.
        today = next(filter(self._is_unpaid, self.fought), self.fought[-1] if self.fought else "")
        for (basho, _), each in sorted(
            placed.items(), key=lambda p: (p[0][0] != today, -order.get(p[0][0], 0))
        ):
            name = each[common.SHIKONA_THEN]
            for theirs, ours in ((history.RANK, roster.RANK), (history.HEYA, careers.HEYA)):
                if theirs in each:
                    self._roster.fill(name, ours, each[theirs], is_of_today=False)
            if history.RANK in each and basho not in recorded:
                values = each[common.NAMED_BASHO], each[history.RANK], name
                self.rows[banzuke.TAB].append(dict(zip(banzuke.PLACING, values, strict=True)))

    def _rank_as_in_the_roster(self, basho: str) -> None:
        """Without its ranks, the next banzuke could not be drafted from the basho just fought."""
        ranked = (*self.rows[banzuke.TAB], *self.rows[history.TAB])
        if any(each[common.NAMED_BASHO].text == basho for each in ranked):
            return
        own = (each for each in self.rows[matches.TAB] if _basho_of(each) == basho)
        fighters = {each[side.name].text for each in own for side in (matches.EAST, matches.WEST)}
        for each in self.rows[roster.TAB]:
            name, rank = each[roster.SHIKONA], each.get(roster.RANK)
            if rank and name.text in fighters and roster.STATUS_UNDER.get(_status_of(each)) is None:
                values = name.saying(basho), rank, name
                self.rows[banzuke.TAB].append(dict(zip(banzuke.PLACING, values, strict=True)))
        if any(each[common.NAMED_BASHO].text == basho for each in self.rows[banzuke.TAB]):
            self._problems.warn(
                NOWHERE,
                f"No banzuke of {basho} is found, so its History takes the roster's ranks. If "
                "those are the next basho's already, correct them in the new History tab.",
            )

    def _gather_the_rest(self) -> None:
        """Sign-ups, events and our other tabs, whose cells are copied as they were typed."""
        for found in self._survey.others:
            tab = found.tab
            if tab is None or tab in (
                kinds.ROSTER,
                kinds.BOUTS,
                kinds.HISTORY,
                kinds.BANZUKE,
                kinds.HEYA,
            ):
                continue
            column = next((each for each in tab.columns if each.name == "Basho"), None)
            asked = _basho_asked_about(found, self.fought[-1] if self.fought else "")
            for line, typed in found:
                values = _joined(tab, typed)
                basho = values.get(column) if column else None
                if column and (basho := basho or asked or found.basho_of(line.under)):
                    values[column] = self._named(basho)
                if typed and (common.SHIKONA in typed or tab not in (sign_up.TAB, events.TAB)):
                    self.rows[tab].append(values)
                else:
                    found.left.append(line)

    def _gather_heya(self) -> list[str]:
        names: list[str] = []
        bonuses: list[Values] = []
        for found in self._of(kinds.HEYA):
            if kinds.HEYA_NAME in found.places:
                names += (spot.text for spot in found.rows.column(found.places[kinds.HEYA_NAME]))
            for name, spot in heya.members_in(found, self._survey.names):
                self._roster.fill(name, careers.HEYA, spot)
            bonuses += heya.bonuses_in(found)
        if undated := [each for each in bonuses if events.BASHO not in each]:
            coming = self._coming()
            for each in undated if coming else ():
                each[events.BASHO] = each[events.VALUE].saying(coming)
            self._problems.warn(
                undated[0][events.VALUE].at,
                f"The {counted(len(undated), 'heya bonus', 'heya bonuses')} will be given when "
                f"{coming or 'the next basho'} is readied. If they are old ones, correct them in "
                "the new Events tab.",
            )
        self.rows[events.TAB] += bonuses
        return names

    def _coming(self) -> str:
        known = distinct(filter(None, (*self.fought, self._timeline.counted)))
        asked = (
            each[sign_up.BASHO].text for each in self.rows[sign_up.TAB] if sign_up.BASHO in each
        )
        return next(
            (
                name
                for name in asked
                if in_order(distinct((*known, name)))[-1:] == [name] and name not in known
            ),
            basho_after(in_order(known)[-1]) if known else "",
        )


def _status_of(career: Values) -> str:
    return fold(career[roster.STATUS].text) if roster.STATUS in career else ""


def _basho_of(bout: Values) -> str:
    return bout[common.BASHO].text


def _result_of(bout: Values) -> frozenset[str]:
    """The day, the two rikishi and the winner, whichever side each was on."""
    said = (bout[c].text for c in (matches.DAY, matches.EAST.name, matches.WEST.name) if c in bout)
    winner = bout[matches.WINNER].text if matches.WINNER in bout else ""
    return frozenset((*said, f"won by {winner}"))


def _basho_named(value: Value) -> str:
    text = tidy(BashoCells().name_of(value))
    return headings.basho_in(text) if is_a_basho(text) and headings.basho_in(text) else text


def _key(basho: str) -> object:
    return date_of(basho) if is_a_basho(basho) else basho_key(basho)


def _basho_asked_about(found: Matched, latest: str) -> Spot | None:
    """The basho that a form names. One with no year is the next of that name after `latest`."""
    at, labels = found.places.get(sign_up.PARTICIPATION), found.rows.labels
    if at is None:
        return None
    others = questions.asked_for(label.text for label in labels)
    like = latest if date_of(latest) else "Hatsu 2000"
    name = questions.basho_named((labels[at].text, found.finding.name, *others), like)
    if name and not date_of(name):
        coming = accumulate(HONBASHO, lambda basho, _: basho_after(basho), initial=like)
        same = (each for each in coming if questions.is_same_basho(name, each))
        name = next(same, "") if like == latest else ""
    return Spot(name, Cell(found.finding.name)) if name else None


def _joined(tab: Tab, typed: Values) -> Values:
    values = {
        column: spot if isinstance(spot.value, str | int | float) else spot.saying(spot.text)
        for column, spot in typed.items()
    }
    for form in (each for each in tab.forms if each.column not in values):
        if spots := [values[part] for part in form.parts if part in values]:
            parts = [values[part].value if part in values else "" for part in form.parts]
            values[form.column] = spots[0].saying(form.join(parts))
    return {column: spot for column, spot in values.items() if column in tab.columns}
