"""A preview, arranged for a page: the basho at a glance, and each rikishi's changes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetsync.jobs.careers.overview import ReadyOverview, overview_of
from sheetsync.jobs.core.preview import NewRoll, Preview
from sheetsync.league.change import Change, Rule, Shown, signed
from sheetsync.league.rikishi import Field
from sheetsync.reports.text import basho, readying
from sheetsync.reports.text.layout import value

_BOOKKEEPING = (Field.BASHO_COMPLETED, Field.INJURY_COUNT, Field.BOOSTS)


@dataclass
class Changed:
    shikona: str = ""
    changes: list[Change] = field(default_factory=list)
    rolls: list[NewRoll] = field(default_factory=list)

    @property
    def net(self) -> dict[str, str]:
        """How far each number moves, and what each text becomes, less the bookkeeping."""
        ends: dict[str, tuple[Shown, Shown]] = {}
        for each in self.changes:
            if each.rule != Rule.DERIVED and each.field not in _BOOKKEEPING:
                ends[each.field] = ends.get(each.field, (each.old,))[0], each.new
        return {name: _in_brief(old, new) for name, (old, new) in ends.items() if old != new}


def _in_brief(old: Shown, new: Shown) -> str:
    if isinstance(old, int) and isinstance(new, int):
        return signed(new - old)
    return f"now {value(new)}"


@dataclass(frozen=True)
class PlanOutline:
    glance: dict[str, list[str]]  # Sentences, under labels such as Yusho.
    rikishi: list[Changed]


def outline_of(preview: Preview) -> PlanOutline:
    return PlanOutline(_glance(preview), by_rikishi(preview.changes, preview.rolls))


def by_rikishi(changes: Sequence[Change], rolls: Sequence[NewRoll] = ()) -> list[Changed]:
    people: dict[str, Changed] = defaultdict(Changed)
    for roll in rolls if changes else ():
        people[roll.id].rolls.append(roll)
        people[roll.id].shikona = roll.shikona
    for change in changes:
        people[change.id].changes.append(change)
        people[change.id].shikona = change.shikona
    order = dict.fromkeys([*(each.id for each in changes), *people])
    return [people[key] for key in order]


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
