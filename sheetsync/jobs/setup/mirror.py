"""`mirror`: a complete offline copy."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sheetsync.jobs.core.preview import MirrorTarget, Preview
from sheetsync.jobs.core.request import Asked, Books, Request
from sheetsync.jobs.core.sign_ups import read_form
from sheetsync.league.problem import Problems, WorkbookError
from sheetsync.stores import paths
from sheetsync.stores.base import Receipt, Snapshot, Store, StoreError
from sheetsync.stores.look import LONG_TEXTS_TAB
from sheetsync.stores.opening import FilePath, Location, is_link
from sheetsync.stores.xlsx.package import Package
from sheetsync.stores.xlsx.reading import Workbook
from sheetsync.stores.xlsx.store import XlsxStore
from sheetsync.workbook import master
from sheetsync.workbook.grid import Book
from sheetsync.workbook.tabs import sign_up
from sheetsync.workbook.values import cells

_NAMED = 5


@dataclass(frozen=True)
class MirrorPreview(Preview):
    job = "mirror"


@dataclass(frozen=True)
class Mirror(Request[Preview]):
    file: FilePath
    signup: Location | None = None  # Its answers are added to the copy's Sign-up tab.
    after: Request[Preview] | None = None  # A job whose write the copy should hold.

    def plan(self, books: Books, asked: Asked) -> Preview:
        preview = (
            self.after.plan(books, asked) if self.after else MirrorPreview(Path(self.file).name)
        )
        if preview.has_errors:
            return preview
        path = _target(self.file, books.location, self.signup).path
        target = MirrorTarget(path, path.exists())
        note = f"{'Replaces' if target.exists else 'Makes'} the mirror {Path(self.file).name}."
        return replace(preview, notes=(*preview.notes, note), mirror=target)


def make_mirror(store: Store, mirror: MirrorTarget, signup: Snapshot | None) -> Receipt:
    data, notes = copy_of(store, signup)
    return replace(XlsxStore(mirror.path).put(data), notes=notes)


def copy_of(store: Store, signup: Snapshot | None) -> tuple[bytes, tuple[str, ...]]:
    """The file, and what a gyoji should know of it."""
    data = store.export()
    workbook = Workbook(Package.of(data, store.name))
    workbook.package.check_editable()
    grids = workbook.grids(master.for_a_job)
    if signup:
        data = _with_answers(workbook, grids, signup) or data
    return data, _notes_on_long_texts(workbook)


def _notes_on_long_texts(workbook: Workbook) -> tuple[str, ...]:
    if LONG_TEXTS_TAB not in workbook.package.sheets:
        return ()
    places = [" ".join(map(cells.text, row[:2])) for row in workbook[LONG_TEXTS_TAB][1:]]
    more = f" and {len(places) - _NAMED:,} more" if len(places) > _NAMED else ""
    return (
        f"Too long for a cell of a file: {', '.join(places[:_NAMED])}{more}. The mirror has the "
        f"start in its place, and the whole text on the tab {LONG_TEXTS_TAB}.",
    )


def _with_answers(workbook: Workbook, grids: Book, signup: Snapshot) -> bytes | None:
    """The file with the form's answers on its Sign-up tab, or None if there are none."""
    from sheetsync.stores.xlsx.rewriting import rewrite

    problems = Problems()
    sheet = master.MasterSheet(grids, problems)
    form = read_form(signup, sheet)
    draft, table = sheet.new_draft(), sheet[sign_up.TAB]
    if not (form.is_sound and table.is_sound and form.exists):
        raise WorkbookError(problems)
    for row in form:
        draft.append(table, {each: cells.text(row.raw(each)) for each in sign_up.TAB.columns})
    return rewrite(workbook, draft.batch)[0] if draft.batch else None


def _target(file: FilePath, *sources: Location | None) -> XlsxStore:
    if is_link(file):
        raise StoreError("A mirror is an .xlsx file on this computer, not a link.")
    target = XlsxStore(Path(file))
    paths.check_place(target.path)
    files = (each for each in sources if isinstance(each, str | os.PathLike) and not is_link(each))
    for source in (XlsxStore(Path(each)) for each in files if each):
        if _is_the_same(source.path, target.path):
            raise StoreError(
                f"The mirror would replace {source.name} itself. Give it another name."
            )
    target.check_access()
    return target


def _is_the_same(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):  # One of them does not exist, or never could.
        return one.samefile(other)
    return False
