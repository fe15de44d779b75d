"""The lists on a rikishi's page that grow with the years: bouts, Ledger lines and opponents.

An old league has hundreds of thousands of these lines, and a template would escape the same few
texts over and over. So they are put together here, and whatever a league typed goes through
`_escaped` first.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from urllib.parse import quote

from markupsafe import Markup, escape

from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.bout import Bout
from sheetsync.league.change import Shown
from sheetsync.league.result import Result
from sheetsync.league.words import counted
from sheetsync.reports.site.links import Links, bout_anchor
from sheetsync.reports.site.stories import Line
from sheetsync.reports.tables.bouts import LOSS, PLAYOFF, TO_COME, WIN, Rivalry, kimarite_name
from sheetsync.reports.text.layout import value


@cache
def star(result: str, forfeit: bool = False) -> Markup:
    kind = {WIN: "win", LOSS: "loss"}.get(result, "coming") + (" forfeit" if forfeit else "")
    words = f"{result} by forfeit" if forfeit else result
    mark = '<span class="mat"><span class="star {}" role="img" aria-label="{}"></span></span>'
    return Markup(mark).format(kind, words)


class LongLists:
    def __init__(
        self, survey: Survey, links: Links, fields: Mapping[str, Mapping[str, Result]]
    ) -> None:
        """`fields` has everyone's result, by basho and then by ID."""
        self._survey, self._links, self._fields = survey, links, fields
        self._text, self._value = cache(_escaped), cache(_escaped_value)
        self._day, self._outcome = cache(_day), cache(_outcome)
        self._opponent, self._rival = cache(self._opponent_cells), cache(self._rival_cells)

    def story(self, lines: Iterable[Line]) -> Markup:
        text, shown = self._text, self._value
        items = [
            f"<li><b>{shown(line.old)} → {shown(line.new)}</b> {text(line.why)} "
            '<span class="quiet">'
            f"{f'{text(line.basho)}, run {run}' if run else 'since the last run'}</span></li>"
            for run, line in lines
        ]
        return Markup("".join(items))

    def bouts(self, key: str, basho: str, bouts: Iterable[Bout]) -> Markup:
        rows, day, count = [], None, 0
        for bout in bouts:
            day, count = bout.day, count + 1 if bout.day == day else 1
            result = WIN if bout.winner == key else LOSS if bout.is_decided else TO_COME
            rows.append(
                self._day(basho, PLAYOFF if bout.is_playoff else str(day), count)
                + self._opponent(basho, bout.opponent_of(key))
                + self._outcome(result, bout.is_forfeit, bout.kimarite)
            )
        return Markup("".join(rows))

    def rivals(self, rivalries: Iterable[Rivalry]) -> Markup:
        rows = [
            self._rival(key, shikona, bouts)
            + f'<td data-number="{wins}">{wins}<td data-number="{losses}">{losses}\n'
            for _, _, key, shikona, bouts, wins, losses in rivalries
        ]
        return Markup("".join(rows))

    def _opponent_cells(self, basho: str, key: str) -> str:
        then = self._fields.get(basho, {}).get(key)
        name = self._links.name(key, then.shikona if then else self._survey.shikona(key))
        return f'<td>{name} <span class="quiet">{then.rank if then else ""}</span>'

    def _rival_cells(self, key: str, shikona: str, bouts: int) -> str:
        link = f'<a href="?find={quote(shikona, safe="")}#bouts">{counted(bouts, "bout")}</a>'
        name = self._links.name(key, shikona)
        return f'<tr><th scope="row">{name}<td data-number="{bouts}">{link}'


def _day(basho: str, day: str, count: int) -> str:
    return f'<tr id="{bout_anchor(basho, day, count)}"><th scope="row">{day}'


def _outcome(result: str, forfeit: bool, kimarite: str) -> str:
    how = _escaped(kimarite_name(kimarite))
    return f"<td>{star(result, forfeit)} <span>{result}</span><td>{how}\n"


def _escaped(text: str) -> str:
    return str(escape(text))


def _escaped_value(shown: Shown) -> str:
    return _escaped(value(shown))
