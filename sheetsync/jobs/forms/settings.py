"""The settings in their groups, each with what it holds and its default."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sheetsync.jobs.core.request import Books, Query
from sheetsync.jobs.entries.shown_rows import text_in
from sheetsync.jobs.forms.fields import FormField
from sheetsync.league import settings as s
from sheetsync.league.banzuke_settings import BANZUKE_SETTINGS
from sheetsync.league.change import shown
from sheetsync.league.dohyo_settings import DOHYO_SETTINGS
from sheetsync.league.problem import Problems
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import mahjong, settings

_GROUPS: dict[str, Sequence[Column[Any] | s.Setting[Any]]] = {
    "The league": (
        settings.LEAGUE,
        settings.BASHO,
        s.DAYS,
        settings.DICE_SEED,
        settings.DATE_ORDER,
    ),
    "Kensho and mochikyukin": (settings.RATES_CONFIRMED, *s.RATES),
    "Where the rulebook is silent": s.OPEN_CHOICES,
    "The banzuke": BANZUKE_SETTINGS,
    "The dohyo": DOHYO_SETTINGS,
    "The bot": (
        *(settings.REGISTER_LINE, settings.PARTICIPATED_LINE, settings.READY_LINE),
        *(settings.LINES_PER_MESSAGE, settings.MATCH_RECORD),
    ),
    "Mahjong prizes": mahjong.PRIZE_TABLE,
    "Moving in": settings.MOVING_IN,
}
_GROUP_OF = {line.name: title for title, lines in _GROUPS.items() for line in lines}


@dataclass(frozen=True)
class ShownSetting:
    field: FormField
    group: str
    text: str  # As the workbook has it. Empty means the default.
    default: str
    is_own: bool  # It differs from the default.
    fault: str = ""
    obstacle: str = ""  # Why it may not be written.


@dataclass(frozen=True)
class AllSettings(Query[tuple[ShownSetting, ...]]):
    def answer(self, books: Books) -> tuple[ShownSetting, ...]:
        setup = MasterSheet(books.master().book, Problems()).setup
        return tuple(
            _shown(line, setup)
            for line in settings.NAMED.values()
            if line is not settings.FORMAT
            and (line in setup.rows or line not in settings.MOVING_IN)
        )


def _shown(line: Column[Any], setup: settings.Setup) -> ShownSetting:
    group, default = _GROUP_OF.get(line.name, "Other settings"), str(shown(line.default))
    found = ShownSetting(FormField.of(line), group, "", default, is_own=False)
    if not (row := setup.rows.get(line)):
        return found
    faults: list[str] = []
    row.report = lambda _at, message: faults.append(message)
    value = row.read(settings.VALUE, line.parse, line.default, line.name)
    return replace(
        found,
        text=text_in(row, settings.VALUE),
        is_own=value != line.default,
        fault=" ".join(faults),
        obstacle=row.obstacle(settings.VALUE),
    )
