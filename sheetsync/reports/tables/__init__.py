"""The tables behind the reports. Each rikishi's row has their ID."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sheetsync.jobs.queries.survey import Survey
from sheetsync.reports.tables import bouts, health, prizes, records, review, tabs
from sheetsync.reports.tables.table import ReportTable

if TYPE_CHECKING:
    import pandas as pd

_MAKERS: dict[str, Callable[[Survey], ReportTable[Any]]] = {
    "review": review.review,
    "draft": review.draft,
    "bouts": bouts.bouts,
    "health": health.health,
    "watch": health.watch,
    "candidates": prizes.candidates,
    "history": tabs.history,
    "rikishi": tabs.rikishi,
    "ledger": tabs.ledger,
    "head_to_head": bouts.head_to_head,
    "heya": records.heya,
    "records": records.records,
}


class Tables:
    """By name. Each is made when it is first asked for, so one page does not wait for all."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._made: dict[str, ReportTable[Any]] = {}

    def __getitem__(self, name: str) -> ReportTable[Any]:
        if name not in self._made:
            self._made[name] = _MAKERS[name](self.survey)
        return self._made[name]

    @property
    def names(self) -> list[str]:
        return list(_MAKERS)

    def all(self) -> "dict[str, pd.DataFrame]":
        """As data frames, by name."""
        return {name: self[name].as_frame() for name in self.names}
