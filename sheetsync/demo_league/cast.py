"""The careers that give the demo's last review its hard cases, whatever the dice do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetsync.league.attributes import Stats
from sheetsync.league.rikishi import Rikishi, Status

NATSU, NAGOYA, AKI = "Natsu 2026", "Nagoya 2026", "Aki 2026"


@dataclass(frozen=True)
class Cast:
    """By basho. An empty one leaves everything to chance."""

    losing_days: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    kyujo: dict[str, tuple[str, ...]] = field(default_factory=dict)
    amateurs: dict[str, list[Rikishi]] = field(default_factory=dict)
    events: dict[str, list[tuple[str, str, object]]] = field(default_factory=dict)
    returner: str = ""  # Who signs up again once the last basho is over.

    @property
    def shikona(self) -> set[str]:
        """Those who have a part, and so must not be absent by chance."""
        return set().union(*self.losing_days.values(), *self.kyujo.values())


def cast_of(people: Sequence[Rikishi]) -> Cast:
    """`people` is the first banzuke. The newcomer will take the place of one who drops off it."""
    ozeki, sekiwake, renamed, returner, leaver = (people[n].shikona for n in (3, 4, 10, 78, 88))
    name, build = "Asatsuyu", Stats(4, 3, 3, 3, 2)._asdict()
    return Cast(
        # Each record has a win to spare either way, for the day on which these two meet.
        losing_days={
            NATSU: {sekiwake: (1, 4, 6, 9, 12, 14), ozeki: (2, 5, 7, 10, 11, 15)},
            NAGOYA: {sekiwake: (3, 8, 11, 15), ozeki: (1, 4, 8, 9, 13, 14)},
            AKI: {sekiwake: (2, 7, 10, 13), ozeki: (1, 3, 4, 6, 9, 10, 12, 14, 15)},
        },
        kyujo={NAGOYA: (returner, leaver), AKI: (returner, leaver)},
        amateurs={AKI: [Rikishi(name, name, heya=people[0].heya, status=Status.AMATEUR, **build)]},
        events={
            AKI: [
                (name, "Maezumo", 2),
                (name, "Gauntlet", 6),
                (renamed, "Shikona change", "Daiseiun"),
            ]
        },
        returner=returner,
    )
