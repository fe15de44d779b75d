"""Where a basho's sign-ups come from: the tab, a second workbook, and the journal's memory."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import TypeVar

from sheetsync.jobs.core import form_questions, misreads
from sheetsync.jobs.core.reading import Reading
from sheetsync.league.directory import Directory
from sheetsync.league.editions import Correction
from sheetsync.league.event import Intention, SignUp
from sheetsync.league.problem import Cell, Problems
from sheetsync.league.readying import Answer
from sheetsync.league.words import counted, some
from sheetsync.replay.journal import Job, SignUpSources, Step, UsedUpTo
from sheetsync.stores.base import Snapshot
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.reading import form_pages
from sheetsync.workbook.reading.table import Row, Table
from sheetsync.workbook.tabs import sign_up, sign_up_answers, sign_up_mends

T = TypeVar("T")


def read_form(form: Snapshot, sheet: MasterSheet) -> Table:
    mapped = sheet.naming_of(sign_up.TAB)
    naming = form_questions.guessed(form, mapped) or mapped
    table = sign_up.table_in(form.book, form.name, sheet.problems, naming)
    for page in table.pages:
        form_pages.refuse_reversed_question(page, sign_up.PARTICIPATION)
    sheet.lend_basho_names(table)
    return table


@dataclass(frozen=True)
class LatestAnswers:
    rows: dict[str, Row]  # Each rikishi's latest answer, where it is at hand.
    remembered: frozenset[str]  # Those for whom the journal has to do.
    answers: SignUpSources
    notes: tuple[str, ...]  # For the preview.
    in_own_words: bool
    from_tab: frozenset[str]  # Those whose row is one of the Sign-up tab.
    last_times: dict[str, datetime]  # A row that is timed later becomes their latest.
    strangers: tuple[Row, ...]

    def in_the_tab(self, keys: Iterable[str]) -> list[Row]:
        """The answers of those rikishi, less any that came from a file of their own."""
        return [self.rows[key] for key in keys if key in self.from_tab]

    def intentions(self) -> dict[str, SignUp]:
        """Who competes and who sits out, by the answers at hand. Each unclear one is warned of."""
        return self._read_by(sign_up_answers.sign_up_in)

    def read_in_full(self) -> dict[str, Answer]:
        return self._read_by(sign_up_answers.answer_in)

    def _read_by(self, read: Callable[[Row, bool], T | None]) -> dict[str, T]:
        found = {key: read(row, self.in_own_words) for key, row in self.rows.items()}
        return {key: each for key, each in found.items() if each}

    def recalled(self, kept: Mapping[str, T]) -> dict[str, T]:
        return {key: each for key, each in kept.items() if key in self.remembered}


class SignUps:
    def __init__(self, reading: Reading, form: Snapshot | None) -> None:
        self._reading, self._form = reading, None
        self._form_name = form.name if form else ""
        if form:
            self._form = read_form(form, reading.sheet)
            reading.rely_on(form, self._form)

    def of(self, step: Step, directory: Directory, ended: datetime | None = None) -> LatestAnswers:
        """An answer in the form counts over one in the tab, and a mend over what it quotes."""
        reading, kept = self._reading, step.answers
        is_over = reading.is_over(step.basho)
        in_own_words = step.edition.has(Correction.SIGN_UPS_IN_OWN_WORDS)
        notes: list[str] = []

        def read(table: Table | None) -> sign_up.Answered:
            if table is None:
                return sign_up.Answered({}, {}, 0)
            window = self._window(step, ended, is_form=table is self._form)
            elsewhere = self._look_over(table, step, notes)
            order = reading.setup.date_order
            as_first_read = partial(misreads.rows_as_first_read, step)
            return sign_up.read(
                table, step.basho, window, directory, order, elsewhere, in_own_words, as_first_read
            )

        tab = read(self._tab())
        has_moved_on = bool(notes)  # The form has been renamed for the next basho.
        form = read(self._form)
        from_file = frozenset(form.rows) or kept.from_file
        rows = {key: row for key, row in tab.rows.items() if key not in from_file} | form.rows
        mends = form.mends | tab.mends
        outdated = sign_up_mends.outdated(mends, rows, kept.outdated)
        mended = mends.keys() - outdated.keys()
        rows |= {key: row for key, row in mends.items() if key in mended}
        from_tab = frozenset(tab.rows.keys() - from_file | mended & tab.mends.keys())
        remembered = from_file.difference(form.rows)
        if has_moved_on or (is_over and not tab.rows):  # Or the tab has been cleared for it.
            remembered |= step.entries.keys() - kept.from_file - form.rows.keys() - tab.rows.keys()
        marks = (
            tab.marks
            | form.marks
            | {key: kept.until[key] for key in remembered & kept.until.keys()}
        )
        remembered -= mended

        if self._form and form.rows:
            naming = self._form.pages[0].naming
            is_guessed = naming != reading.sheet.naming_of(sign_up.TAB)
            notes += form_questions.notes_on(naming) if naming and is_guessed else []
        if step.job is Job.READY:
            form_pages.warn_of_absence_questions(rows.values(), sign_up.PARTICIPATION)
        if unnamed := tab.unnamed + form.unnamed:
            notes.append(f"Takes {counted(unnamed, 'sign-up')} with no Basho for {step.basho}.")
        if step.job is Job.READY and not (rows or remembered or notes) and self._used_up(step):
            notes.append(
                "Any older sign-up with no Basho went to an earlier basho. If one is meant for "
                f"{step.basho}, put that under its Basho."
            )
        if remembered:
            notes.append(
                f"Uses {counted(len(remembered), 'sign-up')} for {step.basho} as last read."
            )
        if both := [directory.shikona(key) for key in tab.rows if key not in from_tab]:
            notes.append(f"For {some(both, 4)}, the form's answer counts over the Sign-up tab's.")
        if names := [directory.shikona(key) for key in mends if key in mended & from_file]:
            notes.append(f"For {some(names, 4)}, the mended answer counts over the form's.")
        times = tab.last_times | {
            key: max(time, tab.last_times.get(key, time)) for key, time in form.last_times.items()
        }
        return LatestAnswers(
            rows,
            remembered,
            SignUpSources(from_file, self._used_up(step), marks, outdated),
            tuple(notes),
            in_own_words,
            from_tab,
            times,
            tab.strangers + form.strangers,
        )

    def _look_over(self, table: Table, step: Step, notes: list[str]) -> frozenset[str]:
        """Tell what the questions show, and give the names of tabs that are for another basho."""
        source, elsewhere = self._form_name if table is self._form else "", set()
        for page in table.pages:
            named = form_pages.other_basho(page, step.basho, source, sign_up.PARTICIPATION)
            if named and any(page.rows_of("")):
                elsewhere.add(page.grid.name)
                where = source or page.grid.name
                notes.append(f"{where} is for {named}, so {step.basho} does not take its sign-ups.")
                if step.job is Job.READY and not step.entries:
                    page.problems.warn(
                        Cell(page.grid.name),
                        f"This form says that it is for {named}. If its answers are for "
                        f"{step.basho}, put that in its question, title or file name instead.",
                    )
            elif step.job is Job.READY and any(page.rows_of(step.basho, with_unnamed=True)):
                form_pages.warn_of_unread_questions(page, sign_up_mends.not_asked(page))
        return frozenset(elsewhere)

    def _tab(self) -> Table | None:
        """Beside a form, the tab may be no more than a note of where the answers are."""
        sheet = self._reading.sheet
        if self._form and not MasterSheet(sheet.book, Problems())[sign_up.TAB].places:
            return None
        return sheet[sign_up.TAB]

    def _used_up(self, step: Step) -> dict[str, UsedUpTo]:
        steps = self._reading.found.steps
        first = next((n for n, each in enumerate(steps) if each.is_for(step.basho)), len(steps))
        if not first:
            return step.answers.after
        return {**steps[first - 1].answers.after, **steps[first - 1].answers.until}

    def _window(self, step: Step, ended: datetime | None, is_form: bool) -> sign_up.Window:
        journal, after = self._reading.found, self._used_up(step)
        place, readying = journal.find(Job.SYNC, step.basho), journal.find(Job.READY, step.basho)
        is_over = self._reading.is_over(step.basho)
        place = readying if place is None and is_over else place  # It was never fought.
        # A form that has only now been given was never passed over, so nothing in it is locked.
        if place is None or (is_form and not journal.steps[place].answers.from_file):
            return sign_up.Window(after, ended=ended)
        synced = journal.steps[place]
        locked = set(synced.opening if is_over else synced.applied)
        if synced.bouts and not is_over:
            locked |= {key for key, entry in synced.entries.items() if entry is not Intention.YES}
            if readying is not None:  # Those who were asked to answer again still can.
                ready = journal.steps[readying]
                whole = {key for key, each in ready.readied.items() if not each.refused}
                locked -= {
                    key for key, entry in ready.entries.items() if entry is Intention.YES
                } - whole
        return sign_up.Window(after, synced.answers.until, frozenset(locked), ended)
