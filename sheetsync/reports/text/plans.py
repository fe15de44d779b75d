"""A preview in words: the summary, and every line of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from sheetsync.jobs.banzuke.job import BanzukePreview
from sheetsync.jobs.bouts.card import card_of
from sheetsync.jobs.careers.overview import (
    Overview,
    ReadyOverview,
    ReadyPreview,
    SyncPreview,
    overview_of,
)
from sheetsync.jobs.careers.repair import RepairPreview
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.setup.adopt.moving_in import AdoptPreview
from sheetsync.league.change import Change, Rule
from sheetsync.league.problem import Level, Problem
from sheetsync.league.words import counted, listed
from sheetsync.reports.text import adoption, basho, dohyo, readying
from sheetsync.reports.text.command_lines import ready_to_type
from sheetsync.reports.text.layout import BLANK, Paragraph, heading, problem_rows, row, value

WARNINGS_SHOWN = 5
CELLS_SHOWN = 20
CHANGES_SHOWN = 12
BOT_LINES_SHOWN = 10


def verdict(preview: Preview) -> Iterator[Paragraph]:
    """List every problem, and then the number of errors and warnings."""
    yield from problem_rows(preview.problems)
    errors = sum(problem.level is Level.ERROR for problem in preview.problems)
    counts = ((errors, "error"), (len(preview.problems) - errors, "warning"))
    found = listed(counted(number, what) for number, what in counts if number) or "no problems"
    if preview.problems:
        yield BLANK
    advice = " Nothing can be written until the errors are mended." if errors else ""
    yield heading(f"{_source_of(preview) or preview.book} has {found}.{advice}")


def summary(
    preview: Preview, in_full: bool = False, provisional: bool = False
) -> Iterator[Paragraph]:
    if in_full:
        yield from details(preview, provisional)
    is_small = 0 < len(preview.changes) <= CHANGES_SHOWN
    yield from _overview(preview, is_small)
    if isinstance(preview, BanzukePreview):
        yield from _draft(preview, in_full)
    if isinstance(preview, AdoptPreview) and not is_small:
        yield from adoption.filled_in(preview)
    if isinstance(preview, RepairPreview) and not preview.is_empty:
        yield from (row("Found", note) for note in preview.notes)
        preview = replace(preview, notes=())
    if card := card_of(preview):
        yield from dohyo.preview(card, preview.basho)
    if is_small and not in_full:
        yield from _changes(preview.changes)
    if text := _extent(preview, provisional):
        yield row("This run", text)
    # Only a sync's warnings are cut short. Those of `ready` are letters to players, and each has to
    # be passed on.
    is_cut = not in_full and isinstance(preview, SyncPreview)
    shown = _foremost(preview.problems) if is_cut else preview.problems
    yield from problem_rows(shown)
    if rest := len(preview.problems) - len(shown):
        yield row("", f"And {counted(rest, 'more warning')}: see --all.")
    if card and (preview.is_empty or (in_full and provisional)):
        yield from dohyo.for_discord(card, provisional=not preview.is_empty)


def _foremost(problems: Sequence[Problem]) -> list[Problem]:
    """Warnings of a general kind must not crowd out those of a cell that may be misread."""
    general = [each for each in problems if not each.cell][:WARNINGS_SHOWN]
    of_cells = [each for each in problems if each.cell][:CELLS_SHOWN]
    return sorted((*general, *of_cells), key=problems.index)


def _overview(preview: Preview, is_small: bool) -> Iterator[Paragraph]:
    overview = overview_of(preview)
    if overview is None:
        return
    title = ", ".join(filter(None, (overview.setup.league, preview.basho)))
    if isinstance(overview, ReadyOverview):
        yield heading(f"{title}: {len(overview.outcome.readied)} rikishi readied")
        yield from readying.rows(overview)
        return
    state = "settled" if preview.settled else "not settled yet"
    yield heading(f"{title}: {counted(overview.outcome.bouts, 'bout')}, {state}")
    # After a correction a gyoji wants to see the difference, so only the Money row is kept.
    is_correction = overview.is_rerun and preview.settled and (is_small or preview.is_empty)
    yield from (each for each in basho.rows(overview) if each.label == "Money" or not is_correction)


def _draft(preview: BanzukePreview, with_reasons: bool) -> Iterator[Paragraph]:
    if preview.draft:
        yield heading(f"Banzuke for {preview.basho}")
    pairs = groupby(preview.draft, lambda each: each.rank and (each.rank.title, each.rank.number))
    for _, pair in () if with_reasons else pairs:
        yield Paragraph("".join(f"{each.rank!s:>7}  {each.shikona:<24}" for each in pair).rstrip())
    for each in (*(preview.draft if with_reasons else ()), *preview.off):
        yield Paragraph(f"{each.rank or 'Off'!s:>7} ", f"{each.shikona}: {each.why}", indent=9)
    if preview.learnt:
        yield row("Habits", " ".join(preview.learnt))


def _extent(preview: Preview, provisional: bool) -> str:
    overview = overview_of(preview)
    if preview.is_empty:
        return " ".join(["Nothing to change."] * bool(overview) + list(preview.notes))
    sentences = []
    if preview.changes:
        edits = sum(change.rule == Rule.HAND_EDIT for change in preview.changes)
        people = len({change.id for change in preview.changes})
        by_hand = f", {edits:,} of them hand edits" if edits else ""
        sentences.append(f"{counted(len(preview.changes), 'change')} to {people} rikishi{by_hand}.")
    elif overview:
        sentences.append("No career changes; it only brings the records up to date.")
    if preview.rolls:
        card = card_of(preview)
        is_seeded = overview.setup.dice_seed if overview else card and card.is_seeded
        fate = "the Dice seed will repeat them" if is_seeded else "a real run rolls again"
        marked = f" (provisional: {fate})" if provisional else ""
        sentences.append(f"{counted(len(preview.rolls), 'new roll')}{marked}.")
    return " ".join((*sentences, *preview.notes))


def details(preview: Preview, provisional: bool = False) -> Iterator[Paragraph]:
    yield from _changes(preview.changes)
    if preview.rolls:
        yield heading("Provisional rolls" if provisional else "New rolls")
    for roll in preview.rolls:
        dice = " ".join(map(str, roll.dice))
        yield Paragraph(
            text=f"{roll.shikona}, {roll.roll}: {roll.formula} [{dice}] = {roll.result}", indent=2
        )
    if isinstance(overview := overview_of(preview), Overview) and overview.outcome.lacking:
        yield from basho.lacking(overview)
    yield BLANK


def _changes(changes: Sequence[Change]) -> Iterator[Paragraph]:
    several = len({change.basho for change in changes}) > 1
    for (rikishi_id, shikona), theirs in groupby(changes, lambda each: (each.id, each.shikona)):
        yield heading(f"{shikona} ({rikishi_id})")
        for change in theirs:
            when = f" [{change.basho}]" if several else ""
            text = f"{value(change.old)} -> {value(change.new)}. {change.why}{when}"
            yield Paragraph(f"  {change.field}", text, indent=19)


def for_the_bot(messages: Sequence[str]) -> Iterator[Paragraph]:
    if len(messages) > 1 and not any("\n" in message for message in messages):
        yield heading(f"For the bot, {len(messages)} messages. Send each line on its own:")
        yield from (*map(Paragraph, messages), BLANK)
        return
    for number, message in enumerate(messages, 1):
        yield heading(f"For the bot, message {number} of {len(messages)}:")
        yield from (
            Paragraph(line) for line in message.split("\n")
        )  # As a label, so never wrapped.
        yield BLANK


def unwritten(preview: Preview) -> str:
    return f"{preview.book} {'has not been made' if _source_of(preview) else 'is as it was'}."


def _source_of(preview: Preview) -> str:
    """The league's own sheet, if the plan is to make a new one from it."""
    moving_in = preview.moving_in if isinstance(preview, AdoptPreview) else None
    return moving_in.source if moving_in else ""


def afterwards(preview: Preview, book: str, in_full: bool) -> Iterator[Paragraph]:
    """Tell the gyoji what to do once the plan has been written."""
    lines = sum(message.count("\n") + 1 for message in preview.register)
    is_readying = isinstance(preview, ReadyPreview)
    if in_full or is_readying or lines <= BOT_LINES_SHOWN:
        yield from for_the_bot(preview.register)
    else:
        yield row("Bot", f"For the {lines} !register lines: sheetsync register {book}")
    if card := card_of(preview):
        yield from dohyo.for_discord(card)
        yield row("Next", ready_to_type(card.advice, book))
    elif is_readying:
        yield row("Bot", f"To ready them in the bot too: sheetsync register {book} --ready")
        yield row(
            "Next", f"Run this again for late answers. Then enter bouts: sheetsync sync {book}"
        )
    elif _source_of(preview):
        yield row("Next", f"sheetsync check {book}. Keep the league in that sheet from now on.")
    elif isinstance(preview, AdoptPreview | RepairPreview):
        yield row("Next", f"sheetsync check {book}. To go back: sheetsync undo {book}")
    elif isinstance(preview, BanzukePreview):
        yield row(
            "Next", f'Once the team is content: sheetsync ready {book} --basho "{preview.basho}"'
        )
    elif isinstance(preview, SyncPreview) and preview.settled:
        yield row("Next", f"For the banzuke team: sheetsync report {book} --out report")
    elif isinstance(preview, SyncPreview):
        yield row(
            "Next", "Enter what is waiting, then sync again. --final settles it as it stands."
        )
