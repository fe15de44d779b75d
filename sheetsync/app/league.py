"""`League`: the one way from a front end to a workbook. Any number of threads may share one."""

import getpass
import secrets
import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, TypeVar

from sheetsync.app.answers import Answer, Answers
from sheetsync.app.proposal import AppliedError, Proposal, StaleError
from sheetsync.app.snapshots import ANY_AGE, Snapshots
from sheetsync.app.visit import Basis, Visit
from sheetsync.jobs.core.preview import Preview, Replacement, Write
from sheetsync.jobs.core.request import Asked, Author, OnProgress, Query, Request, quietly
from sheetsync.jobs.entries.job import plan_entries
from sheetsync.jobs.entries.records import Entered, Entry
from sheetsync.jobs.queries.check import Check, CheckPreview
from sheetsync.jobs.setup.mirror import Mirror, copy_of, make_mirror
from sheetsync.league.advice import message_of
from sheetsync.league.problem import WorkbookError
from sheetsync.stores.base import BusyError, ChangedError, Receipt, Snapshot, Store, StoreError
from sheetsync.stores.opening import FilePath, Location, is_link, open_store
from sheetsync.stores.xlsx.store import XlsxStore
from sheetsync.workbook.reading.seen_rows import SeenRows

if TYPE_CHECKING:
    from sheetsync.jobs.backups.listing import Backup

GOOGLE_MAX_AGE = 15.0
"""How many seconds old a query's answer may be, as Google has no cheap way to tell a change."""

_OTHERS_KEPT = 16  # Other workbooks, such as sign-up sheets and files of results.
_IDS_KEPT = 1000  # An older proposal is refused all the same, as later runs have been made.
_TRIES = 5  # For a write that others keep getting in front of.
_PAUSE = 0.2  # Seconds, doubled at each try, for another process to finish its write.

A = TypeVar("A")
P = TypeVar("P", bound=Preview)


def this_user() -> Author:
    """For a front end that serves whoever is signed in to this computer."""
    try:
        name = getpass.getuser()
    except (OSError, KeyError, ImportError):
        name = ""
    return Author(name, datetime.now(UTC))


class League:
    def __init__(
        self, book: Location, credentials: FilePath | None = None, max_age: float = GOOGLE_MAX_AGE
    ) -> None:
        self.book, self._credentials, self._max_age = book, credentials, max_age
        self._snapshots: dict[Location | None, Snapshots] = {}
        self._answers = Answers()
        self._applied: deque[str] = deque(maxlen=_IDS_KEPT)
        self._keeping = threading.Lock()  # Held only for a moment, around the snapshots.
        self._writing = threading.Lock()

    def ask(self, query: Query[A], on_progress: OnProgress = quietly) -> A:
        """An answer is worked out once for each revision of the workbooks that it reads."""
        return self._answer(query, self._visit(self._max_age, on_progress))

    def ask_last_read(self, query: Query[A]) -> A:
        """For when a workbook is out of reach. It is read only if it has never been."""
        return self._answer(query, self._visit(ANY_AGE))

    def _answer(self, query: Query[A], visit: Visit) -> A:
        kept = self._answers.find(query)
        if kept is None or not visit.finds_the_same(kept.bases):
            value = query.answer(visit)
            self._answers.keep(query, kept := Answer(visit.bases, value))
        found: A = kept.value
        return found

    def check(
        self, query: Check, read_only: bool = False, on_progress: OnProgress = quietly
    ) -> CheckPreview:
        """The query's problems and, unless `read_only`, whether a write would be refused now."""
        checked = self.ask(query, on_progress)
        try:
            if not read_only:
                self._store.check_access()
                self._store.check_writable(self._visit(self._max_age).master(), checked.trial)
        except StoreError as refusal:
            # A file is often open while it is checked. A sheet's sharing will not mend itself.
            return checked.with_refusal(refusal, is_lasting=is_link(self.book))
        return checked

    def propose(
        self,
        request: Request[P],
        by: Author,
        on_progress: OnProgress = quietly,
        dice: str = "",
        only: SeenRows | None = None,
    ) -> Proposal[P]:
        """Plan a job on the workbook as it is now. Nothing is written.

        Two plans that are given the same secret as their `dice` make the same rolls. Given
        an earlier plan's `write.seen` as `only`, it leaves out the rows that were entered since.
        """
        asked = Asked(by, dice or secrets.token_hex(16), only)
        return self._plan(request, asked, self._visit(0, on_progress))

    def is_current(self, proposal: Proposal[Preview]) -> bool:
        """Whether all that it was made from is unchanged, as far as a query can tell."""
        exists = bool(proposal.bases) and all(each.revision for each in proposal.bases)
        return exists and self._visit(self._max_age).finds_the_same(proposal.bases)

    def check_access(self) -> None:
        """Refuse if this user may not write to the workbook at all. It changes nothing."""
        self._store.check_access()

    def check_writable(self, proposal: Proposal[Preview]) -> None:
        """Refuse now what `apply` would refuse, before a gyoji is asked anything."""
        if write := proposal.preview.write:
            self._store.check_writable(self._snapshot(proposal.base), write.batch)

    def apply(
        self, proposal: Proposal[Preview], on_progress: OnProgress = quietly, strictly: bool = False
    ) -> Receipt:
        """Write what the proposal showed, once.

        If the workbook has changed, it is planned again with the same dice, and written if it
        still shows the same; if not, `StaleError` has the new one. `strictly` refuses instead.
        """
        preview = proposal.preview
        if preview.has_errors:
            raise WorkbookError(preview.problems)
        with self._writing:
            if preview.replacement:
                return self._replace(proposal, preview.replacement, on_progress)
            receipt = Receipt()
            if preview.write:
                if proposal.id in self._applied:
                    raise AppliedError(preview.book)
                write = self._write if strictly else self._write_what_was_shown
                receipt = write(proposal, on_progress)
                self._applied.append(proposal.id)
            return self._mirror(proposal, receipt) if preview.mirror else receipt

    def enter(
        self, entries: Iterable[Entry], on_progress: OnProgress = quietly, all_or_none: bool = False
    ) -> Entered:
        """Add, change and clear rows, and change settings, in one write that is no run.

        After a `StoreError`, send the same entries again: none is ever entered twice.
        """
        batch = tuple(entries)
        with self._writing:
            for tried in range(_TRIES - 1):
                try:
                    return self._enter(batch, all_or_none, on_progress)
                except BusyError:
                    time.sleep(_PAUSE * 2**tried)
                except ChangedError:
                    continue
            return self._enter(batch, all_or_none, on_progress)

    def copy(self, signup: Location | None = None, on_progress: OnProgress = quietly) -> bytes:
        """The league as the file that `mirror` would write."""
        on_progress(f"Copying {self._store.name}")
        return copy_of(self._store, self._visit(0).other(signup))[0]

    def backups(self, on_progress: OnProgress = quietly) -> list["Backup"]:
        """Latest first. It is no query, as it does not follow from a snapshot, and needs none."""
        from sheetsync.jobs.backups.listing import backups_of

        on_progress("Looking through the backups")
        return backups_of(self.book)

    def backup(self, name: str) -> tuple[datetime, bytes]:
        """When one of `backups` was made, and its file."""
        from sheetsync.jobs.backups.listing import backup_named

        found = backup_named(self.book, name)
        return found.at, XlsxStore(found.path).export()

    def _replace(
        self, proposal: Proposal[Preview], new: Replacement, on_progress: OnProgress
    ) -> Receipt:
        if proposal.id in self._applied:
            raise AppliedError(proposal.preview.book)
        try:
            receipt = XlsxStore(new.path).go_back(new.data, new.revision)
        except ChangedError:
            visit = self._visit(0, on_progress)
            raise StaleError(self._plan(proposal.request, proposal.asked, visit)) from None
        self._applied.append(proposal.id)
        return receipt

    def _enter(
        self, entries: tuple[Entry, ...], all_or_none: bool, on_progress: OnProgress
    ) -> Entered:
        if not entries:
            return Entered(())
        base = self._visit(0, on_progress).master()
        results, write = plan_entries(base, entries, all_or_none)
        if write is None:
            return Entered(results)
        on_progress(f"Writing {base.name}")
        try:
            return Entered(results, self._store.write_entries(base, write.batch, write.used))
        finally:
            self._snapshots_of(None).forget()

    def _write_what_was_shown(self, shown: Proposal[Preview], on_progress: OnProgress) -> Receipt:
        proposal = shown
        for _ in range(_TRIES - 1):
            try:
                return self._write(proposal, on_progress)
            except ChangedError:
                proposal = self._remake(shown, on_progress)
        return self._write(proposal, on_progress)

    def _remake(self, shown: Proposal[Preview], on_progress: OnProgress) -> Proposal[Preview]:
        was, visit = _write_of(shown), self._visit(0, on_progress)
        seen = shown.asked.only or was.seen
        remade = self._plan(shown.request, replace(shown.asked, only=seen), visit)
        # If another run has been made since, this plan may have been applied and undone. It would
        # then look just the same, so the run's number must match too.
        write = remade.preview.write
        if write and write.run == was.run and remade.preview == shown.preview:
            return remade
        whole = replace(shown.asked, only=None)
        raise StaleError(self._plan(shown.request, whole, visit) if seen else remade)

    def _write(self, proposal: Proposal[Preview], on_progress: OnProgress) -> Receipt:
        write, base = _write_of(proposal), self._snapshot(proposal.base)
        on_progress(f"Writing {base.name}")
        for each in proposal.bases:
            if each.other is not None and (used := write.others.get(each.revision)):
                self._snapshots_of(each.other).store.check_unchanged(self._snapshot(each), used)
        copy = write.copy_first and XlsxStore(write.copy_first)
        if copy:
            copy.put(self._store.export())
        try:
            receipt = self._store.write(base, write.batch, write.used)
        finally:  # Even a write that failed may have reached Google.
            self._snapshots_of(None).forget()
        return replace(receipt, backup=str(copy.path)) if copy else receipt

    def _mirror(self, proposal: Proposal[Preview], written: Receipt) -> Receipt:
        request, preview = proposal.request, proposal.preview
        assert isinstance(request, Mirror)
        assert preview.mirror
        try:
            receipt = make_mirror(self._store, preview.mirror, self._visit(0).other(request.signup))
        except (StoreError, WorkbookError) as fault:
            if preview.write is None:
                raise
            message = f"{preview.book} was written, but not its mirror: " + message_of(fault)
            raise StoreError(message) from fault
        return replace(written, notes=written.notes + receipt.notes) if preview.write else receipt

    @staticmethod
    def _plan(request: Request[P], asked: Asked, visit: Visit) -> Proposal[P]:
        preview = request.plan(visit, asked)
        return Proposal(secrets.token_hex(8), request, asked, visit.bases, preview)

    def _visit(self, max_age: float, on_progress: OnProgress = quietly) -> Visit:
        return Visit(self.book, self._snapshots_of, max_age, on_progress)

    def _snapshot(self, basis: Basis) -> Snapshot:
        return self._snapshots_of(basis.other).at_revision(basis.wanted, basis.revision)

    def _snapshots_of(self, other: Location | None) -> Snapshots:
        with self._keeping:
            # Taken out and put back, so that the one unused for longest comes first.
            found = self._snapshots.pop(other, None) or Snapshots(
                open_store(self.book if other is None else other, self._credentials)
            )
            self._snapshots[other] = found
            for old in [each for each in self._snapshots if each is not None][:-_OTHERS_KEPT]:
                del self._snapshots[old]
            return found

    @property
    def _store(self) -> Store:
        return self._snapshots_of(None).store


def _write_of(proposal: Proposal[Preview]) -> Write:
    assert proposal.preview.write
    return proposal.preview.write
