"""A preview, arranged for a page: the basho at a glance, and each rikishi's changes."""

from collections import defaultdict
from dataclasses import dataclass, field

from sheetsync.jobs.careers.overview import ReadyOverview, overview_of
from sheetsync.jobs.core.preview import NewRoll, Preview
from sheetsync.league.change import Change, Rule, Shown
from sheetsync.reports.text import basho, readying


@dataclass
class Changed:
    shikona: str = ""
    changes: list[Change] = field(default_factory=list)
    rolls: list[NewRoll] = field(default_factory=list)

    @property
    def net(self) -> dict[str, tuple[Shown, Shown]]:
        """Where each value starts and ends, less those that only follow from the others."""
        ends: dict[str, tuple[Shown, Shown]] = {}
        for each in self.changes:
            if each.rule != Rule.DERIVED:
                ends[each.field] = ends.get(each.field, (each.old,))[0], each.new
        return {name: (old, new) for name, (old, new) in ends.items() if old != new}


@dataclass(frozen=True)
class PlanOutline:
    glance: dict[str, list[str]]  # Sentences, under labels such as Yusho.
    rikishi: list[Changed]


def outline_of(preview: Preview) -> PlanOutline:
    people: dict[str, Changed] = defaultdict(Changed)
    for roll in preview.rolls if preview.changes else ():
        people[roll.id].rolls.append(roll)
        people[roll.id].shikona = roll.shikona
    for change in preview.changes:
        people[change.id].changes.append(change)
        people[change.id].shikona = change.shikona
    order = dict.fromkeys([*(each.id for each in preview.changes), *people])
    return PlanOutline(_glance(preview), [people[key] for key in order])


def _glance(preview: Preview) -> dict[str, list[str]]:
    overview = overview_of(preview)
    if overview is None:
        return {}
    rows = readying.rows(overview) if isinstance(overview, ReadyOverview) else basho.rows(overview)
    glance: dict[str, list[str]] = {}
    label = ""
    for each in rows:
        label = each.label or label
        glance.setdefault(label, []).append(each.text)
    return glance
