"""What a number's story needs, beyond the Ledger, to end on the number that a page shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetsync.league.attributes import Attribute
from sheetsync.league.change import Change, Rule, Shown
from sheetsync.league.rikishi import Derived, Field

Line = tuple[int, Change]
"""With its run, or 0 if no run has seen it."""


def up_to_date(lines: Sequence[Line], now: Shown) -> list[Line]:
    """A derived value follows a hand edit at once, but gets its Ledger line at the next run."""
    if not lines or str(lines[-1][1].new) == str(now):
        return list(lines)
    last = lines[-1][1]
    is_derived = last.field in tuple(Derived)
    why = "Follows from a change to the roster or Settings" if is_derived else "Not in the Ledger"
    return [*lines, (0, replace(last, old=last.new, new=now, rule=Rule.DERIVED, why=why))]


def in_a_bout(values: Mapping[str, Shown]) -> dict[str, int]:
    """Each attribute as the stat line has it, with injuries and boosts. A bot has no stat line."""
    line = map(int, str(values.get(Derived.STAT_LINE, "")).split())
    return dict(zip((str(Field.trained(each)) for each in Attribute), line, strict=False))
