"""One roster, from all the tabs that hold a part of it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sheetsync.league.advice import Advice, Pointer
from sheetsync.league.attributes import Stats
from sheetsync.league.change import shown
from sheetsync.league.problem import Cell, Problems
from sheetsync.league.rikishi import RULEBOOK_BOTS, Field, Status
from sheetsync.league.slips import Slips
from sheetsync.league.words import did_you_mean, fold, listed, some
from sheetsync.workbook.grid import Value
from sheetsync.workbook.layouts import headings, loose
from sheetsync.workbook.layouts.rows import NO_RESULT, Line, Spot
from sheetsync.workbook.layouts.titles import is_a_rank, shikona_in, title_of
from sheetsync.workbook.moving.matching import Matched, Values
from sheetsync.workbook.moving.plain import Ranks, plain
from sheetsync.workbook.reading.row import parsed, quoted
from sheetsync.workbook.schema import Column
from sheetsync.workbook.study.columns import standing_of
from sheetsync.workbook.tabs import roster, roster_reading
from sheetsync.workbook.tabs.mapping import IF_YOU_KEEP_ONE, correction
from sheetsync.workbook.values import cells

HEYA, PLAYER = roster.COLUMNS[Field.HEYA], roster.COLUMNS[Field.PLAYER]
_MISSED_MOST = (Field.BASHO_COMPLETED, Field.FOCUS, Field.FATIGUE, Field.KENSHO, Field.MOCHIKYUKIN)
_IS_A_SUM = re.compile(r"(?i) ((sub)?totals?|averages?|avg)\W*$")
_BOOSTS, _INJURIES = roster.COLUMNS[Field.BOOSTS], roster.COLUMNS[Field.INJURIES]


@dataclass(eq=False)
class Career:
    values: Values
    parts: list[Matched] = field(default_factory=list)
    # For each column, the heading that it was read from, after that heading's `standing_of`.
    headed: dict[Column[Any], tuple[int, str]] = field(default_factory=dict)
    below: Spot | None = None  # A heading that may be the name of the heya.

    @property
    def status(self) -> Value:
        return self.values[roster.STATUS].value if roster.STATUS in self.values else ""

    @property
    def is_retired(self) -> bool:
        return self.status == Status.RETIRED


class Roster:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self.careers: list[Career] = []
        self._by_name: dict[str, Career] = {}
        self._clashes: dict[tuple[Column[Any], str, str], list[tuple[Career, Spot]]] = defaultdict(
            list
        )
        self._strangers: list[Spot] = []
        self._alone: list[Spot] = []

    def add(self, part: Matched, may_enrol: bool) -> None:
        """Only a tab with the attributes, or of the retired, says who the rikishi are."""
        ranks = Ranks(roster.RANK)
        headed = {
            guess.column: (standing_of(guess) - 9 * guess.is_told, guess.heading)
            for guess in part.finding.guesses
            if guess.column
        }
        for line, typed in part:
            values = self._values(line, typed, ranks) if self._is_an_entry(line, typed) else {}
            career = self._career_of(values, part, may_enrol) if values else None
            if career is None:
                part.left.append(line)
                continue
            career.parts.append(part)
            career.below = career.below or line.under.get(headings.OTHER) or _tab_of(part)
            for column, spot in values.items():
                self._put(career, column, spot, headed.get(column, (0, column.name)))

    def fill(self, name: Spot, column: Column[Any], spot: Spot, is_of_today: bool = True) -> None:
        """A value from a banzuke or a tab of heya. The roster's own comes first."""
        career = self._by_name.get(fold(name.text))
        if career and (is_of_today or column not in career.values):
            self._put(career, column, spot, (9, column.name))

    def _is_an_entry(self, line: Line, typed: Values) -> bool:
        name = typed.get(roster.SHIKONA)
        if name and name.value == NO_RESULT:
            return True
        if name and _IS_A_SUM.search(name.text):
            return False
        if name and isinstance(name.value, str) and not name.text.startswith("#"):
            status = line.under.get(headings.STATUS)
            is_listed = status and status.value == Status.RETIRED and len(name.text.split()) < 3
            self._alone += [name] * (len(line.spots) == 1 and not is_listed)
            return len(line.spots) > 1 or bool(is_listed)
        if spots := [typed[c] for c in loose.ATTRIBUTES if c in typed and typed[c].value != 0]:
            self._problems.warn(spots[0].at, "This row has no shikona, so is not read.")
        return False

    def _values(self, line: Line, typed: Values, ranks: Ranks) -> Values:
        name = typed[roster.SHIKONA]
        title = title_of(name.text)
        said = {roster.RANK: title.rank, PLAYER: title.player, roster.STATUS: title.status}
        values = {
            column: name.saying(text) for column, text in said.items() if text and title.shikona
        }
        values |= {c: line.under[c.name] for c in (*said, HEYA) if c.name in line.under}
        if rank := ranks.of(typed, line.under):
            values[roster.RANK] = rank
        values |= plain({c: s for c, s in typed.items() if c is not roster.RANK})
        values[roster.SHIKONA] = name.saying(shikona_in(name.text))
        for column in (roster.RANK, *(c for c in typed if c.name == headings.DIVISION)):
            spot = values.get(column)
            if spot and not is_a_rank(spot.text) and (status := loose.status_in(spot.value)):
                values.setdefault(roster.STATUS, values.pop(column).saying(status))
        values = {**self._implied(typed), **values, **dict(self._joined(values))}
        return {c: _in_our_spelling(c, s) for c, s in values.items() if c in roster.TAB.columns}

    def _implied(self, typed: Values) -> Values:
        """What else a cell such as `35% (4)` or `9 (+1)` holds."""
        found: Values = {}
        fatigue = typed.get(loose.FATIGUE)
        if fatigue and (base := loose.base_fatigue_in(fatigue.value)) is not None:
            found[loose.BASE_FATIGUE] = fatigue.saying(base)
        changes = {c: loose.change_in(typed[c].value) for c in loose.ATTRIBUTES if c in typed}
        for column, sign in ((_BOOSTS, 1), (_INJURIES, -1)):
            if own := {c: sign * each for c, each in changes.items() if sign * each > 0}:
                spot = typed[next(iter(own))]
                stats = Stats.of((loose.ATTRIBUTES[c], each) for c, each in own.items())
                found[column] = spot.saying(str(stats))
                self._problems.warn(
                    Cell(spot.at.tab),
                    "In an attribute such as 9 (+1) or 9 (-2), 9 is taken for the trained value, "
                    "and the rest for a boost or an injury.",
                )
        return found

    def _joined(self, values: Values) -> Iterator[tuple[Column[Any], Spot]]:
        """Our columns, from a stat line in one cell or a list in five."""
        for form in roster.TAB.forms:
            spots = {part: values[part] for part in form.parts if part in values}
            if spots and form.column not in values:
                faulty = [spot for part, spot in spots.items() if _read(part, spot) is None]
                value = form.join([spots[c].value if c in spots else "" for c in form.parts])
                if faulty or value != "":
                    yield (
                        form.column,
                        faulty[0] if faulty else next(iter(spots.values())).saying(value),
                    )

    def _career_of(self, values: Values, part: Matched, may_enrol: bool) -> Career | None:
        name, new = values[roster.SHIKONA], Career({})
        known = self._by_name.get(fold(name.text))
        is_gone = Career(values).is_retired
        if known and part not in known.parts and not (may_enrol and is_gone != known.is_retired):
            return known
        if known and not part.has_attributes:
            if not may_enrol:
                self._problems.warn(
                    name.at, f"{name.text} is in this tab twice. The first is read."
                )
            return None
        if not may_enrol:
            self._strangers += [name] * (name.text not in RULEBOOK_BOTS)
            return None
        self.careers.append(new)
        if not known or known.is_retired:  # An heir may have taken the very same shikona.
            self._by_name[fold(name.text)] = new
        return new

    def _put(
        self, career: Career, column: Column[Any], spot: Spot, headed: tuple[int, str]
    ) -> None:
        old = career.values.get(column)
        if old is None or (headed[0] < career.headed[column][0] and column is not roster.SHIKONA):
            was, career.headed[column] = career.headed.get(column, headed), headed
            career.values[column], spot, headed = spot, old or spot, was
        kept = career.values[column]
        if fold(kept.text) != fold(spot.text) and not _is_less_exact(column, spot, kept):
            if _is_less_exact(column, kept, spot):
                career.values[column] = spot
            elif headed[0] > -5 and career.headed[column][0] > -5:
                self._clashes[column, headed[1], career.parts[-1].finding.name].append(
                    (career, spot)
                )

    def finish(self, heya: Iterable[str]) -> list[Values]:
        """`heya` has the names in a tab of heya."""
        self._take_headings_for_heya(set(map(fold, heya)))
        self._warn_of_lone_names()
        self._warn_of_clashes()
        self._warn_of_gaps()
        slips = Slips(each.values[roster.SHIKONA].text for each in self.careers)
        for name in self._strangers:
            hint = did_you_mean(name.text, filter(None, [slips.meant_by(name.text)]))
            self._problems.warn(
                name.at, f"{quoted(name.value)} has no attributes anywhere, so is not read.{hint}"
            )
        return [
            self._without_gaps(each) if each.is_retired else each.values for each in self.careers
        ]

    def _take_headings_for_heya(self, known: set[str]) -> None:
        """Where nothing else names a heya, and the roster is split up under several names."""
        below = {career: career.below for career in self.careers if career.below}
        names = {fold(spot.text) for spot in below.values()}
        is_likely = (
            not any(HEYA in career.values for career in self.careers)
            and 1 < len(names) <= len(below) / 2
            # The names are all those of tabs, or all headings within a tab.
            and len({spot.at.row is None for spot in below.values()}) == 1
            and all(map(_could_be_a_heya, names))
        )
        for career, spot in below.items():
            if is_likely or fold(spot.text) in known:
                name = spot.text.title() if spot.text.isupper() else spot.text
                career.values.setdefault(HEYA, spot.saying(name))
        if is_likely and not names <= known:
            spelt = list(dict.fromkeys(spot.text for spot in below.values()))
            first = next(iter(below.values()))
            self._problems.warn(first.at, f"{some(spelt, 4)} are taken for the names of heya.")

    def _warn_of_lone_names(self) -> None:
        heya = {each.values[HEYA].at for each in self.careers if HEYA in each.values}
        for name in self._alone:
            if name.at not in heya and fold(name.text) not in self._by_name:
                self._problems.warn(
                    name.at,
                    f"{quoted(name.value)} is alone in its row, so is taken for a heading. If it "
                    "is a rikishi, fill in the row. If the rikishi below it have retired, change "
                    "the heading to Retired.",
                )

    def _warn_of_clashes(self) -> None:
        for (column, heading, _), ((career, spot), *others) in self._clashes.items():
            kept, name = career.values[column], career.values[roster.SHIKONA].text
            more = f" They differ for {len(others)} more rikishi." if others else ""
            self._problems.warn(
                spot.at,
                Advice(
                    f"{column.name} of {name} is {spot.text} here, but {kept.text} ",
                    Pointer(f"at {kept.at}", f"in {kept.at.tab}"),
                    f", which is taken.{more} If it should be the other way, ",
                    correction(spot.at.tab, heading, column.name),
                    ".",
                ),
            )

    def _warn_of_gaps(self) -> None:
        lacking = defaultdict(list)
        active = [each for each in self.careers if each.status not in (Status.RETIRED, Status.BOT)]
        for career in active:
            held = {column for part in career.parts for column in part.places}
            if fields := tuple(each for each in _MISSED_MOST if roster.COLUMNS[each] not in held):
                lacking[fields].append(career.values[roster.SHIKONA])
        for fields, names in lacking.items():
            who = "anyone" if len(names) == len(active) else some([s.text for s in names], 4)
            self._problems.warn(
                Cell(names[0].at.tab),
                f"No column gives the {listed(fields, 'or')} of {who}, which will start from 0. "
                + IF_YOU_KEEP_ONE,
            )

    def _without_gaps(self, career: Career) -> Values:
        faulty = {c: spot for c, spot in career.values.items() if _read(c, spot) is None}
        for column, spot in faulty.items():
            self._problems.warn(
                spot.at, f"{column.name} is {quoted(spot.value)}. {roster_reading.RETIRED_GAP}"
            )
        return {column: spot for column, spot in career.values.items() if column not in faulty}


def _could_be_a_heya(name: str) -> bool:
    is_a_word = re.fullmatch(r"[^\W\d]+([ '-][^\W\d]+)?", name)
    return bool(is_a_word) and not any(map(headings.meanings, name.split()))


def _tab_of(part: Matched) -> Spot | None:
    [tab, *others] = part.rows.tabs
    return None if others or headings.said_by_the_tab(tab) else Spot(tab, Cell(tab))


def _is_less_exact(column: Column[Any], one: Spot, other: Spot) -> bool:
    """`Ozeki` and `M3` agree with `O1e` and `M3w`."""
    if column is not roster.RANK or not (is_a_rank(one.text) and is_a_rank(other.text)):
        return False
    a, b = cells.rank(one.text), cells.rank(other.text)
    return a.title is b.title and a.number in (0, b.number) and not a.side


def _read(column: Column[Any], spot: Spot) -> Any:
    with suppress(cells.UnreadableError):
        return None if spot.value == NO_RESULT else parsed(spot.value, column.parse)
    return None


def _in_our_spelling(column: Column[Any], spot: Spot) -> Spot:
    value = _read(column, spot)
    return (
        spot
        if value is None
        else spot.saying(
            cells.as_shown(value) if column in roster.DERIVED.values() else shown(value)
        )
    )
