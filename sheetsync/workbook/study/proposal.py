"""The mapping to propose: what the workbook has, what can be made out, and what a gyoji says."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from sheetsync.league.words import did_you_mean
from sheetsync.workbook import master
from sheetsync.workbook.grid import Book, Grid
from sheetsync.workbook.reading.header import key_of
from sheetsync.workbook.schema import Column
from sheetsync.workbook.study.columns import Guess
from sheetsync.workbook.study.tabs import Finding, as_kind, study
from sheetsync.workbook.tabs import mapping, sign_up
from sheetsync.workbook.values import cells


class CorrectionError(ValueError):
    """A correction names no tab, heading or meaning."""


@dataclass(frozen=True)
class Correction:
    """`Roster:FP=Focus` for a column, `Log=Matches` for a tab, `Sep=Hoshitori:Aki 2024`."""

    text: str
    tab: str
    heading: str
    means: str
    basho: str

    @classmethod
    def of(cls, text: str) -> "Correction":
        theirs, _, ours = text.rpartition("=")
        tab, _, heading = theirs.partition(":")
        means, _, basho = (ours, "", "") if heading else ours.partition(":")
        if not tab.strip():
            raise CorrectionError(f'"{text}" should read like Roster:FP=Focus, or Log=Matches.')
        return cls(text, *map(cells.text, (tab, heading, means, basho)))

    def refusal(self, cause: str) -> CorrectionError:
        return CorrectionError(f'In "{self.text}", {cause}')


def propose(
    book: Book, form: Book | None, said: mapping.Mapping, corrections: Iterable[str]
) -> list[Finding]:
    wanted = list(map(Correction.of, corrections))
    kinds = {key: adopted.tab for key, adopted in said.items()}
    for each in (each for each in wanted if not each.heading):
        try:
            kinds[key_of(each.tab)] = mapping.tab_called(each.means, master.ADOPTABLE)
        except cells.UnreadableError as fault:
            raise each.refusal(f'"{each.means}" should be {fault}') from None
    found = {key_of(each.name): each for each in study(book, kinds)}
    if form:
        names = {shikona for each in found.values() for shikona in each.shikona}
        found[key_of(mapping.FORM)] = _answers(form.values(), names)
    for key in said.keys() & found.keys():
        found[key] = as_said(found[key], said[key])
    for each in wanted:
        if key_of(each.tab) not in found:
            hint = did_you_mean(each.tab, (finding.name for finding in found.values()))
            raise each.refusal(f'there is no tab "{each.tab}".{hint}')
        found[key_of(each.tab)] = corrected(found[key_of(each.tab)], each)
    return list(found.values())


def _answers(grids: Iterable[Grid], names: set[str]) -> Finding:
    findings = (as_kind(grid, sign_up.TAB, names, mapping.FORM) for grid in grids)
    return max(findings, key=lambda each: sum(bool(guess.column) for guess in each.guesses))


def as_said(finding: Finding, adopted: mapping.Adopted) -> Finding:
    if finding.tab is not adopted.tab:
        return finding
    for meaning in adopted.naming.meanings.values():
        finding = _with_meaning(finding, meaning.heading, meaning.column)
    # Jobs have been reading a column that has our own name, so no likelier heading displaces it.
    told = {guess.column for guess in finding.guesses if guess.is_told}
    for guess in finding.guesses:
        column = guess.rival_for
        if column and column not in told and key_of(guess.heading) in column.keys:
            finding = _with_meaning(finding, guess.heading, column)
    return replace(finding, basho=adopted.naming.basho)


def corrected(finding: Finding, correction: Correction) -> Finding:
    if not correction.heading:
        return replace(finding, basho=correction.basho or finding.basho, is_told=True)
    if finding.tab is None:
        raise correction.refusal(f"{finding.name} is left alone. Say first what the tab is.")
    if not any(key_of(correction.heading) in guess.label.keys for guess in finding.guesses):
        hint = did_you_mean(correction.heading, (guess.heading for guess in finding.guesses))
        raise correction.refusal(f'{finding.name} has no heading "{correction.heading}".{hint}')
    try:
        column = mapping.column_called(correction.means, finding.tab)
    except cells.UnreadableError as fault:
        raise correction.refusal(f'"{correction.means}" should be {fault}') from None
    return _with_meaning(finding, correction.heading, column)


def _with_meaning(finding: Finding, heading: str, column: Column[Any] | None) -> Finding:
    """A copy in which `heading` means `column`, and no other heading does."""

    def now(guess: Guess) -> Guess:
        if key_of(heading) in guess.label.keys:
            return Guess(guess.label, heading, column, is_told=True)
        if column and guess.rival_for is column:
            return Guess(guess.label, guess.heading, is_told=key_of(guess.heading) in column.keys)
        has_lost = column and guess.column is column
        return Guess(guess.label, guess.heading, is_told=True) if has_lost else guess

    return replace(finding, guesses=tuple(map(now, finding.guesses)))
