"""The answers to recent queries, each with the snapshots that it was made from."""

import threading
from collections import OrderedDict
from typing import Any, NamedTuple

from sheetsync.app.visit import Basis
from sheetsync.jobs.core.request import Query

_KEPT = 64


class Answer(NamedTuple):
    bases: tuple[Basis, ...]
    value: Any


class Answers:
    def __init__(self) -> None:
        self._kept: OrderedDict[Query[Any], Answer] = OrderedDict()
        self._lock = threading.Lock()

    def find(self, query: Query[Any]) -> Answer | None:
        with self._lock:
            if query in self._kept:
                self._kept.move_to_end(query)
            return self._kept.get(query)

    def keep(self, query: Query[Any], answer: Answer) -> None:
        """Keep this answer, and drop those of other revisions.

        Each may hold a whole workbook in memory.
        """
        latest = {(other, wanted): revision for other, wanted, revision in answer.bases}
        with self._lock:
            for asked, (bases, _) in list(self._kept.items()):
                if any(latest.get((other, wanted), was) != was for other, wanted, was in bases):
                    del self._kept[asked]
            self._kept[query] = answer
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
