"""What the columns of a set of the league's rows mean, if it is taken for one of our tabs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from sheetsync.league.attributes import Attribute
from sheetsync.league.problem import Cell
from sheetsync.league.words import fold
from sheetsync.workbook.layouts import headings, kinds, loose
from sheetsync.workbook.layouts.rows import NO_RESULT, Context, Line, Rows, Spot
from sheetsync.workbook.layouts.titles import is_a_rank, title_of
from sheetsync.workbook.moving import bout_columns
from sheetsync.workbook.moving.names import Names
from sheetsync.workbook.reading.header import Label, key_of
from sheetsync.workbook.schema import Column, Tab
from sheetsync.workbook.study.columns import Guess, GuessedTab
from sheetsync.workbook.study.proposal import Correction, corrected
from sheetsync.workbook.study.tabs import Finding
from sheetsync.workbook.study.vocabulary import Likeness
from sheetsync.workbook.tabs import events, history, roster, sign_up

Values = dict[Column[Any], Spot]

KINDS = {
    tab.name: tab
    for tab in (
        kinds.ROSTER,
        kinds.BOUTS,
        kinds.HISTORY,
        kinds.BANZUKE,
        kinds.HEYA,
        sign_up.TAB,
        events.TAB,
    )
}


@dataclass(eq=False)
class Matched:
    """A set of rows with its meaning. `left` has those that turned out to hold no entry."""

    rows: Rows
    finding: Finding
    left: list[Line] = field(default_factory=list)

    @property
    def tab(self) -> Tab | None:
        return self.finding.tab

    @property
    def places(self) -> dict[Column[Any], int]:
        return {each.column: at for at, each in enumerate(self.finding.guesses) if each.column}

    @property
    def has_attributes(self) -> bool:
        places = self.places
        return roster.TRAINED_LINE in places or len(loose.ATTRIBUTES.keys() & places) > 2

    def __iter__(self) -> Iterator[tuple[Line, Values]]:
        places = self.places.items()
        for line in self.rows.lines:
            yield line, {column: line.spots[at] for column, at in places if at in line.spots}

    def basho_of(self, under: Context) -> Spot | None:
        said = under.get(headings.BASHO)
        if self.finding.is_told and self.finding.basho:
            return Spot(self.finding.basho, Cell(self.finding.name))
        return said

    def left_alone(self, remark: str) -> None:
        self.finding = Finding(self.finding.name, remark=remark)


def matched(rows: Rows, tab: Tab, names: Names, corrections: Sequence[Correction]) -> Matched:
    """`rows` read as `tab`, with those of the corrections that are about its headings."""
    labels = _told_apart(_with_a_purse(rows.labels))
    guessed = GuessedTab(rows.as_a_grid(), tab, names, labels, _plainly)
    guesses = list(guessed.guesses.values())
    if tab is kinds.BOUTS:
        guesses = bout_columns.settled(rows, guesses, names)
    elif tab in (kinds.ROSTER, kinds.HISTORY, kinds.BANZUKE):
        guesses = _with_names_and_ranks(rows, guesses, tab)
    finding = Finding(rows.tabs[0], tab, tuple(guesses), remark=rows.shape)
    for each in corrections:
        if any(key_of(each.heading) in label.keys for label in labels):
            finding = _corrected(finding, each)
    return Matched(rows, finding)


def _corrected(finding: Finding, correction: Correction) -> Finding:
    """A correction that does not suit this kind of tab may suit another."""
    assert finding.tab
    ours = {key_of(str(column.name)) for column in finding.tab.readable} | {"nothing"}
    return corrected(finding, correction) if key_of(correction.means) in ours else finding


def _plainly(value: Any, column: Column[Any]) -> Any:
    return "" if value == NO_RESULT else loose.plainly(value, column)


def _with_a_purse(labels: Sequence[Label]) -> Sequence[Label]:
    """Beside Kensho won, and with no other attribute, Balance is money."""
    names = {name for label in labels for name in headings.meanings(label.text)}
    if "Kensho" not in names or names & set(map(str, Attribute)) != {"Balance"}:
        return labels
    return [
        Label(each.text, each.group or "Kensho") if fold(each.text) == "balance" else each
        for each in labels
    ]


def _told_apart(labels: Sequence[Label]) -> list[Label]:
    """The second `POW` becomes `POW (2)`, so that a correction can name it."""
    times, apart = Counter[tuple[str, ...]](), []
    for label in labels:
        times[label.keys] += 1
        number = times[label.keys]
        apart.append(label if number == 1 else label._replace(text=f"{label.text} ({number})"))
    return apart


def _with_names_and_ranks(rows: Rows, guesses: list[Guess], tab: Tab) -> list[Guess]:
    """Find by their values the columns that the matcher cannot know before there is a roster."""
    is_roster = tab is kinds.ROSTER
    signs: dict[Column[Any], Callable[[list[str]], bool]] = {
        kinds.DIVISION: lambda texts: mostly(texts, _is_a_section),
        kinds.SIDE: lambda texts: mostly(texts, lambda each: fold(each) in ("east", "west")),
    }
    if not is_roster:
        signs = {history.RANK: lambda texts: mostly(texts, is_a_rank), **signs}
    elif len(loose.ATTRIBUTES.keys() & {each.column for each in guesses}) > 2:
        signs[roster.SHIKONA] = _are_names
    for column, sign in signs.items():
        free = [] if column in (each.column for each in guesses) else list(enumerate(guesses))
        for at, guess in free:
            texts = [spot.text for spot in rows.column(at)]
            if not guess.column and texts and sign(texts):
                guesses[at] = Guess(
                    guess.label, guess.heading, column, Likeness.CONTENTS, "by its values"
                )
                break
    return [_as_a_rank(rows, at, guess, guesses, tab) for at, guess in enumerate(guesses)]


def _as_a_rank(rows: Rows, at: int, guess: Guess, guesses: list[Guess], tab: Tab) -> Guess:
    """`3` or `3e` is a rank where a division is given. Elsewhere it is a place in a list."""
    rank = roster.RANK if tab is kinds.ROSTER else history.RANK
    texts = [spot.text for spot in rows.column(at)]
    if rank not in (guess.column, guess.misfit) or not mostly(texts, lambda t: t[0].isdigit()):
        return guess
    has_a_division = any(each.column is kinds.DIVISION for each in guesses) or any(
        headings.DIVISION in line.under for line in rows.lines
    )
    remark = "" if has_a_division else "its numbers have no division"
    return Guess(guess.label, guess.heading, rank if has_a_division else None, remark=remark)


def mostly(texts: list[str], sign: Callable[[str], bool]) -> bool:
    return sum(map(sign, texts)) >= 0.7 * len(texts)


def _is_a_section(text: str) -> bool:
    return bool(headings.section_of(text))


def _are_names(texts: list[str]) -> bool:
    def is_a_name(text: str) -> bool:
        is_a_word = any(map(str.isalpha, text)) and not is_a_rank(text)
        return is_a_word and bool(title_of(text).shikona)

    return mostly(texts, is_a_name) and len(set(texts)) >= 0.9 * len(texts)


def names_in(line: Line, names: Names) -> list[Spot]:
    return [
        spot.saying(name)
        for spot in line.spots.values()
        for name, *_ in names.within(spot.text, anywhere=True)
    ]
