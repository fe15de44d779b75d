"""From a workbook and a batch to the bytes of a new file, which have been checked."""

from collections.abc import Iterator

from sheetsync.stores.base import StoreError
from sheetsync.stores.xlsx import checking, formulas, new_tabs, ranges, splicing, styles
from sheetsync.stores.xlsx.package import Package, as_a_workbook
from sheetsync.stores.xlsx.reading import Workbook
from sheetsync.stores.xlsx.zipping import zipped
from sheetsync.workbook.grid import Batch


def rewrite(old: Workbook, batch: Batch) -> tuple[bytes, tuple[str, ...]]:
    """The new file, and anything that a gyoji should be told about it. `old` is not changed."""
    _refuse_taken_names(old.package, batch)
    with as_a_workbook(old.name):
        free = {
            edit.name: splicing.first_free_row(None if edit.is_new else old[edit.name], edit)
            for edit in batch
        }
        written = {edit.name: splicing.lines_of(edit, free[edit.name]) for edit in batch}
        for package, notes in _versions(old, edited(old, batch, free), set(written)):
            data = zipped(package.members)
            new = Workbook(Package.of(data, f"The new copy of {old.name}"))
            if not (fault := next(checking.faults(old, new, written), "")):
                return data, notes
    raise StoreError(
        f"{new.name} failed its check: {fault}. Nothing was written. It may help to save "
        f"{old.name} afresh in Excel or LibreOffice."
    )


def _refuse_taken_names(package: Package, batch: Batch) -> None:
    """Excel allows no two tabs whose names differ only in their capitals."""
    names = {name.lower(): name for name in package.tab_names}
    for edit in batch:
        if edit.is_new and edit.name.lower() in names:
            name, cause = names[edit.name.lower()], f"would clash with a new tab, {edit.name}"
        elif not edit.is_new and edit.name not in package.sheets:
            name, cause = edit.name, "is a chart or a dialog, and sheetsync needs that name"
        else:
            continue
        raise StoreError(
            f"The tab {name} of {package.name} {cause}. Rename it. Nothing was written."
        )


def edited(book: Workbook, batch: Batch, free: dict[str, int]) -> Package:
    book, plain = styles.with_a_plain_style(new_tabs.laid_out(book, batch))
    texts = {}
    for edit in batch:
        book, texts[edit.name] = styles.with_text_styles(book, edit)
    package = book.package
    for edit in batch:
        sheet = book[edit.name].sheet
        parts = ranges.other_parts(package, sheet, edit, free[edit.name])
        parts[package.sheets[edit.name]] = splicing.spliced(
            sheet, edit, free[edit.name], plain, texts[edit.name]
        )
        package = package.with_parts(parts)
    return package


def _versions(
    old: Workbook, package: Package, written: set[str]
) -> Iterator[tuple[Package, tuple[str, ...]]]:
    """Copies to try in turn: one with fresh formula results, then one with the old results."""
    tabs = formulas.outdated(old, written)
    if tabs:
        package = formulas.recalculated_on_opening(package)
        if fresh := formulas.recalculated(package, tabs):
            yield fresh, ()
    yield package, (formulas.STALE,) if tabs else ()
