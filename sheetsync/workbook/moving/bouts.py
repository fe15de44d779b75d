"""The rows of Matches, from a league's lists of bouts."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from sheetsync.league import moves
from sheetsync.league.bout import PLAYOFF, day_name
from sheetsync.league.problem import Problems
from sheetsync.league.words import basho_key, counted, fold
from sheetsync.workbook.grid import Value
from sheetsync.workbook.layouts import headings, kinds
from sheetsync.workbook.layouts.rows import Line, Spot
from sheetsync.workbook.moving import bout_columns, outcomes
from sheetsync.workbook.moving.matching import Matched, Values
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.moving.outcomes import Outcome
from sheetsync.workbook.moving.plain import plain
from sheetsync.workbook.reading.row import quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import common, matches
from sheetsync.workbook.values import cells

_EAST, _WEST = matches.EAST.name, matches.WEST.name
_BY_A_LOSS = Column("Lost", cells.text, "", "")
"""Marks a row whose winner is known only from the other's L."""
_OWN = Column("Own", cells.text, "", "")
"""Marks a row from one rikishi's own list of opponents."""


def bouts_in(found: Matched, names: Names, problems: Problems) -> list[Values]:
    """One row for each bout, even in a list that has it once for each side."""
    bouts, reader = [], _Reader(found, names, problems)
    for line, values in _with_dittos(found):
        if bout := reader.bout(line, values):
            bouts.append(bout)
        else:
            found.left.append(line)
    if matches.LOSER in found.places:
        _settle_double_forfeits(bouts, problems)
    if bouts and not any(matches.WINNER in each for each in bouts):
        problems.warn(
            bouts[0][_EAST].at,
            "No winner is found for these bouts, so they are taken as not yet fought. Colours and "
            "bold type are not read: if those mark the winners, add a column that names them.",
        )
    return bouts


def _with_dittos(found: Matched) -> Iterator[tuple[Line, Values]]:
    """A Day or a Basho that is given only where it changes holds for the rows below."""
    every, above = list(found), dict[Column[Any], Spot]()
    repeated = {
        column
        for (_, one), (_, other) in pairwise(every)
        for column in (common.BASHO,)
        if column in one and column in other and one[column].value == other[column].value
    }
    for line, values in every:
        said = {matches.DAY: line.under.get(headings.DAY), common.BASHO: found.basho_of(line.under)}
        above |= {column: values[column] for column in said.keys() - repeated if column in values}
        yield line, {column: spot for column, spot in said.items() if spot} | above | values


class _Reader:
    def __init__(self, found: Matched, names: Names, problems: Problems) -> None:
        self._names, self._problems, places = names, problems, found.places
        self._pair = next((each for each in bout_columns.PAIRS if set(each) <= places.keys()), None)
        # Beside E, W is West and no win.
        self._by_side = {
            column
            for column in (kinds.RESULT, matches.WINNER)
            if column in places
            and (
                column is matches.WINNER
                or any(fold(spot.text) == "e" for spot in found.rows.column(places[column]))
            )
        }

    def bout(self, line: Line, values: Values) -> Values | None:
        sides = self._sides(values)
        if len(sides) < 2:
            if sides and len(line.spots) > 1 and sides[0].text in self._names:
                self._problems.warn(sides[0].at, "This row has only one rikishi, so is not read.")
            return None
        east, west = sides
        ours = {column: spot for column, spot in values.items() if column in matches.TAB.columns}
        bout = plain(ours) | {_EAST: east, _WEST: west}
        if self._pair and matches.WINNER in self._pair:
            return bout | {matches.WINNER: east}
        self._add_outcome(bout, values)
        return bout | ({_OWN: east} if kinds.OPPONENT in values else {})

    def _sides(self, values: Values) -> list[Spot]:
        if self._pair:
            spots = (values[column] for column in self._pair if column in values)
            return [spot.saying(self._names.find(spot.text) or spot.text) for spot in spots]
        spot = values.get(kinds.BOUT)
        found = dict.fromkeys(name for name, *_ in self._names.within(spot.text)) if spot else {}
        if spot and len(found) == 1:
            self._problems.warn(
                spot.at,
                f"{quoted(spot.value)} names only one rikishi of the roster, so is not read.",
            )
        return [spot.saying(name) for name in found][:2] if spot and len(found) > 1 else []

    def _add_outcome(self, bout: Values, values: Values) -> None:
        pair = bout[_EAST].text, bout[_WEST].text
        told = {
            values[column]: self._outcome(column, values[column], pair)
            for column in (kinds.BOUT, matches.WINNER, kinds.RESULT, *_OF_A_SIDE)
            if column in values
        }
        named = [values[column] for column in self._pair or ()]
        if (marked := outcomes.beside_a_name(named, self._names)) is not None:
            told[named[marked]] = Outcome(marked)
        winners = {each.winner: spot for spot, each in told.items() if each.winner is not None}
        losses = [spot for spot in told if outcomes.star_in(spot).is_loss]
        for spot, outcome in told.items():
            details: dict[Column[Any], Value] = {
                matches.KIMARITE: outcome.kimarite,
                matches.ROUNDS: outcome.rounds,
            }
            bout |= {c: spot.saying(each) for c, each in details.items() if each and c not in bout}
        if len(losses) == 2 and len(winners) == 2:
            bout.pop(matches.WINNER, None)
            bout[matches.KIMARITE] = losses[0].saying(moves.FUSENPAI)
        elif len(winners) == 1:
            [(side, spot)] = winners.items()
            bout[matches.WINNER] = spot.saying(pair[side])
            if len(told) == len(losses):
                bout[_BY_A_LOSS] = spot
        elif winners:
            bout[matches.WINNER] = winners[0].saying("?")
        else:
            self._keep_what_is_not_understood(bout, values)

    def _keep_what_is_not_understood(self, bout: Values, values: Values) -> None:
        """Keep a result that is not understood as it was typed.

        It is then reported, and is not taken for a bout that is still to come.
        """
        for spot in (values[each] for each in (kinds.RESULT, *_OF_A_SIDE) if each in values):
            if cells.kimarite(spot.value) == moves.FUSENPAI:
                bout.setdefault(matches.KIMARITE, spot.saying(moves.FUSENPAI))
            elif fold(spot.text).strip(".") not in ("vs", "v", "tbd", "tba", "pending"):
                bout.setdefault(matches.WINNER, spot)
        if (winner := bout.get(matches.WINNER)) and cells.kimarite(winner.value) == moves.FUSENPAI:
            bout[matches.KIMARITE] = bout.pop(matches.WINNER).saying(moves.FUSENPAI)

    def _outcome(self, column: Column[Any], spot: Spot, pair: tuple[str, str]) -> Outcome:
        if column in self._by_side and fold(spot.text) == "w":
            return Outcome(1)
        worded, marked = outcomes.in_words(spot, pair, self._names), outcomes.of_the_first(spot)
        if column in _OF_A_SIDE:
            is_turned = column is kinds.WEST_RESULT and marked.winner is not None
            return marked._replace(winner=int(not marked.winner)) if is_turned else marked
        # Between East and West, a kimarite alone does not say whose it was.
        is_own = self._pair and kinds.OPPONENT in self._pair
        is_a_mark = not worded.kimarite or outcomes.has_a_mark(spot)
        if worded.winner is None and column is kinds.RESULT and (is_own or is_a_mark):
            return marked
        return worded


_OF_A_SIDE = (kinds.EAST_RESULT, kinds.WEST_RESULT)


def _settle_double_forfeits(bouts: list[Values], problems: Problems) -> None:
    """A list of winners and losers has nowhere else to put the two who both forfeited."""

    def code(bout: Values) -> str:
        return cells.kimarite(bout[matches.KIMARITE].value) if matches.KIMARITE in bout else ""

    doubles = [bout for bout in bouts if code(bout) == moves.FUSENPAI]
    if doubles and any(code(bout) == moves.FUSENSHO for bout in bouts):
        for bout in doubles:
            del bout[matches.WINNER]
        problems.warn(
            doubles[0][matches.KIMARITE].at,
            f"L is taken for a double forfeit, with no winner, in {counted(len(doubles), 'row')}. "
            "If the one under Winner did win by forfeit, the code is F.",
        )


def once_each(bouts: list[Values]) -> list[Values]:
    """Joins the rows of one bout. Two that disagree both stay, so that they are reported."""
    kept: list[Values] = []
    first: dict[tuple[str, str, frozenset[str]], Values] = {}
    for bout in bouts:
        basho, day = (bout[c].text if c in bout else "" for c in (common.BASHO, matches.DAY))
        pair = frozenset(fold(bout[side].text) for side in (_EAST, _WEST))
        twin = first.setdefault(
            (basho_key(basho), fold(day).removeprefix("day").strip(), pair), bout
        )
        is_a_rematch = fold(day) == fold(day_name(PLAYOFF)) and _are_in_one_list(twin, bout)
        if twin is bout or is_a_rematch or not _join(twin, bout):
            kept.append(bout)
    return [{c: spot for c, spot in bout.items() if c not in (_BY_A_LOSS, _OWN)} for bout in kept]


def _are_in_one_list(one: Values, other: Values) -> bool:
    """Whether the two are in one list of bouts.

    If each rikishi has a list, the same bout is in two of them, the other way round.
    """
    return one[_EAST].at.tab == other[_EAST].at.tab and _OWN not in one | other


def _join(twin: Values, bout: Values) -> bool:
    winners = {fold(each[matches.WINNER].text) for each in (twin, bout) if matches.WINNER in each}
    if len(winners) > 1:
        if not (_BY_A_LOSS in twin and _BY_A_LOSS in bout):
            return False
        twin[matches.KIMARITE] = twin.pop(matches.WINNER).saying(moves.FUSENPAI)
        return True
    is_turned = fold(twin[_EAST].text) != fold(bout[_EAST].text)
    for column, spot in bout.items():
        twin.setdefault(matches.OTHER_SIDE.get(column, column) if is_turned else column, spot)
    return True
