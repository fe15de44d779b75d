"""The latest snapshots of one workbook, so that it is read again only when it has to be."""

import math
import threading
import time

from sheetsync.stores.base import ChangedError, NoFileError, Snapshot, Store, Wanted
from sheetsync.workbook.master import for_a_job, with_the_ledger

ANY_AGE = math.inf
"""As a `max_age`: the last snapshot will do, even if the workbook has changed or gone."""


class Snapshots:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock = threading.Lock()  # So that many who ask at once share one read.
        self._kept: dict[Wanted | None, tuple[Snapshot, float]] = {}
        self._last: dict[Wanted | None, Snapshot] = {}

    def latest(self, wanted: Wanted | None, max_age: float) -> Snapshot:
        """Up to date, or at most `max_age` seconds old if the store has no revision to tell by."""
        if max_age == ANY_AGE and wanted in self._last:
            return self._last[wanted]
        with self._lock:
            now = time.monotonic()
            if self._kept:
                revision = self.store.revision()
                for key, (snapshot, read_at) in list(self._kept.items()):
                    if revision is not None and snapshot.revision != revision:
                        del self._kept[key]
                    elif key is wanted and (revision is not None or now - read_at < max_age):
                        return snapshot
                if revision is not None and wanted is for_a_job and with_the_ledger in self._kept:
                    return self._kept[with_the_ledger][0]  # It holds all that a job reads.
            snapshot = self._last[wanted] = self.store.read(wanted)
            self._kept[wanted] = snapshot, now
            return snapshot

    def at_revision(self, wanted: Wanted | None, revision: str) -> Snapshot:
        """The snapshot that a proposal was made from, or one that holds the same."""
        if not revision:
            return self.blank()
        with self._lock:
            snapshot, _ = self._kept.get(wanted, (None, 0))
        if snapshot is None or snapshot.revision != revision:
            snapshot = self.latest(wanted, max_age=0)
        if snapshot.revision != revision:
            raise ChangedError(snapshot.name)
        return snapshot

    def latest_or_blank(self, wanted: Wanted) -> Snapshot:
        try:
            return self.latest(wanted, max_age=0)
        except NoFileError:
            return self.blank()

    def blank(self) -> Snapshot:
        return Snapshot(self.store.name, "", {})

    def forget(self) -> None:
        with self._lock:
            self._kept.clear()
