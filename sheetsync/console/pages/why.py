"""The story of a rikishi's numbers."""

from dataclasses import dataclass, field

from flask import Blueprint, render_template, request

from sheetsync.app import Story, Why
from sheetsync.console.desk import desk
from sheetsync.console.pages.report import current_site
from sheetsync.league.change import Change, Rule, difference
from sheetsync.league.problem import NotFoundError
from sheetsync.league.words import basho_key
from sheetsync.reports.site.links import slug
from sheetsync.reports.site.stories import Line, in_a_bout, up_to_date
from sheetsync.reports.text.stories import rolls_behind

pages = Blueprint("why", __name__)

_GROUPS = {
    "Strength": ("Stat Line", "Power", "Balance", "Footwork", "Technique", "Spirit", "Base Die"),
    "To spend": ("Focus", "TP", "Momentum", "Kensho", "Mochikyukin"),
    "Health": ("Fatigue", "Base Fatigue", "Injuries", "Injury Threshold"),
}


@dataclass
class Chapter:
    """What one basho did, and did not do."""

    basho: str
    lines: list[Line] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)


@pages.get("/why")
def show() -> str | tuple[str, int]:
    name, asked = (request.args.get(each, "").strip() for each in ("shikona", "field"))
    if not name:
        return _ask_whose("")
    try:
        story = desk().ask(Why(name))  # One answer serves all of a rikishi's numbers.
    except NotFoundError as fault:
        return _ask_whose(str(fault)), 404
    wanted = asked if not asked or asked in story.values else desk().ask(Why(name, asked)).field
    chapters = _chapters(story, wanted)
    usual = {name for names in _GROUPS.values() for name in names}
    moved = {each.field for each in story.changes}.union([wanted or ""]) - usual
    return render_template(
        "report/why.html",
        story=story,
        wanted=wanted,
        groups=_GROUPS | {"Career": [each for each in story.values if each in moved]},
        chapters=chapters,
        course=_course(chapters) if wanted else "",
        in_a_bout=in_a_bout(story.values),
        rolls=rolls_behind(story, wanted),
        amount=_amount,
        slug=slug,
    )


def _ask_whose(fault: str) -> str:
    return render_template("report/whose.html", fault=fault, people=current_site().survey.people)


def _chapters(story: Story, wanted: str | None) -> list[Chapter]:
    """Latest first. With no field, they are those since the last basho that changed anything."""
    lines = list(zip(story.runs, story.changes, strict=True))
    if wanted:
        lines = up_to_date(
            [each for each in lines if each[1].field == wanted], story.values[wanted]
        )
    else:
        lines = [each for each in lines if each[1].rule != Rule.DERIVED]
    omissions = [each for each in story.omissions if not wanted or wanted in each.fields]
    named = (*story.records, *(c.basho for c in story.changes), *(o.basho for o in omissions))
    chapters = {basho_key(basho): Chapter(basho) for basho in named}
    for line in reversed(lines):
        chapters[basho_key(line[1].basho)].lines.append(line)
    for each in omissions:
        chapters[basho_key(each.basho)].omissions.append(each.why)
    told = [each for each in reversed(chapters.values()) if each.lines or each.omissions]
    return told if wanted else told[:2]


def _course(chapters: list[Chapter]) -> str:
    """The points of a line through each value that a number has had, in a square of 100."""
    changes = [change for chapter in chapters for _, change in chapter.lines][::-1]
    shown = [*(each.old for each in changes[:1]), *(each.new for each in changes)]
    values = [each for each in shown if isinstance(each, int)]
    if len(values) < 3:
        return ""
    low, span, last = min(values), max(values) - min(values) or 1, len(values) - 1
    points = ((100 * n / last, 85 - 80 * (each - low) / span) for n, each in enumerate(values))
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _amount(change: Change) -> object:
    return difference(change.old, change.new)
