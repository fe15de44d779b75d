"""The answer to `why`, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sheetsync.jobs.queries.omissions import Omission
from sheetsync.jobs.queries.why import Story
from sheetsync.league.change import Change, Rule
from sheetsync.league.rikishi import Field
from sheetsync.league.words import basho_key
from sheetsync.reports.text.layout import BLANK, Paragraph, heading, problem_rows, value

_INDENT = 4
_ROLLED: dict[str, str | tuple[str, ...]] = {
    Field.TP: "Training",
    Field.INJURIES: ("Injury", "Recovery"),
    Field.INJURY_COUNT: "Injury",
}


def tell(story: Story) -> Iterator[Paragraph]:
    yield from _one_field(story, story.field) if story.field else _last_basho(story)
    if story.is_doubtful:
        yield BLANK
        yield from problem_rows(story.problems)


def _one_field(story: Story, field: str) -> Iterator[Paragraph]:
    """Tell how one field has changed over the rikishi's whole career."""
    yield heading(f"{story.shikona} ({story.id}): {field} is {value(story.values.get(field, ''))}")
    if field in story.workings:
        yield Paragraph(text=story.workings[field], indent=2)
    elif not story.changes:
        yield Paragraph(
            text="No run has changed it, so it is as it was typed in the roster.", indent=2
        )
    lines = zip(story.runs, story.changes, strict=True)
    for basho, theirs in groupby(lines, key=lambda line: line[1].basho):
        yield BLANK
        yield _basho_heading(story, basho)
        yield from (_line(run, change) for run, change in theirs)
    yield from _rolls(story, field)
    yield from _omissions(story.omissions)


def _last_basho(story: Story) -> Iterator[Paragraph]:
    yield heading(f"{story.shikona} ({story.id})")
    lines = [
        (run, change)
        for run, change in zip(story.runs, story.changes, strict=True)
        if change.rule != Rule.DERIVED
    ]
    basho = lines[-1][1].basho if lines else story.basho
    if lines:
        yield _basho_heading(story, basho)
    else:
        yield Paragraph(text="No run has changed anything, so all is as it was typed in.", indent=2)
    lines = [line for line in lines if basho_key(line[1].basho) == basho_key(basho)]
    for field, now in story.values.items():
        theirs = [_line(run, change) for run, change in lines if change.field == field]
        if theirs or field in story.workings:
            yield heading(f"  {field}: {value(now)}")
            yield from theirs or [Paragraph(text=story.workings[field], indent=_INDENT)]
    yield from _rolls(story, None)
    # The basho before is told too, as readying for the next one is what shows that TP are missing.
    shown = {*map(basho_key, (basho, story.basho, *list(story.records)[-1:]))}
    earlier = set(map(basho_key, story.records)) - shown
    yield from _omissions(
        [each for each in story.omissions if basho_key(each.basho) not in earlier]
    )
    yield BLANK
    yield Paragraph(text="For one number over the whole career, add its name, such as Kensho.")


def _omissions(omissions: Sequence[Omission]) -> Iterator[Paragraph]:
    if omissions:
        yield from (BLANK, heading("What did not happen"))
    for each in omissions:
        yield Paragraph(f"  {each.basho}:", each.why, indent=_INDENT)


def _basho_heading(story: Story, basho: str) -> Paragraph:
    record = story.records.get(basho)
    return heading(f"{basho}: {record}" if record else basho)


def _line(run: int, change: Change) -> Paragraph:
    when = f"run {run}" if run else "since the last run"
    moved = f"{value(change.old)} -> {value(change.new)}"
    return Paragraph(f"{' ' * _INDENT}{moved}.", f"{change.why} ({when})", indent=_INDENT + 2)


def rolls_behind(story: Story, field: str | None) -> list[str]:
    """The basho's rolls that bear on it, as the Ledger omits those that changed nothing."""
    return [roll for roll in story.rolls if not field or roll.startswith(_ROLLED.get(field, ()))]


def _rolls(story: Story, field: str | None) -> Iterator[Paragraph]:
    if rolls := rolls_behind(story, field):
        yield Paragraph(f"  Rolls of {story.basho}:", "; ".join(rolls), indent=_INDENT)
