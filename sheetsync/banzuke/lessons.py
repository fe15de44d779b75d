"""What was learnt of a team's habits, in plain words."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sheetsync.banzuke.habits import NEVER, WEIGHTS, Custom
from sheetsync.banzuke.reasons import named
from sheetsync.league.rank import Title
from sheetsync.league.words import counted

_NOTABLE = 1.5  # places
_MOST_TOLD = 4


class _Example(NamedTuple):
    """A case in which a team may differ from the professionals."""

    amounts: Mapping[str, float]  # of each weight
    sentence: str
    kinder: str
    harsher: str


_EXAMPLES = (
    _Example(
        {"net loss": 5, "net loss near the top": 2.5},
        "drops a losing record {} than the professionals do, by {} for a 5-10",
        "less far",
        "further",
    ),
    _Example(
        {"winning record": 1, "net win": 5, "net win near the top": 2.5},
        "lifts a winning record {} than the professionals do, by {} for a 10-5",
        "further",
        "less far",
    ),
    _Example(
        {"net loss beyond five": 6},
        "is {} on a very bad record, by {} for a 2-13",
        "easier",
        "harder",
    ),
    _Example(
        {"net win beyond five": 6},
        "gives {} for a very good record, by {} for a 13-2",
        "more",
        "less",
    ),
    _Example({"sanyaku": 1}, "cushions a fall from sanyaku {}, by {}", "more", "less"),
    _Example(
        {"below Makuuchi": 1, "place below Makuuchi": 4, "net win below Makuuchi": 3},
        "is {} to promote to Makuuchi, by {} for a 9-6 at J3",
        "quicker",
        "slower",
    ),
    _Example(
        {"net loss below Makuuchi": 5},
        "is {} on a losing record below Makuuchi, by {} for a 5-10",
        "easier",
        "harder",
    ),
    _Example(
        {"net win below Juryo": 5},
        "gives {} for a winning record below Juryo, by {} for a 10-5",
        "more",
        "less",
    ),
    _Example(
        {"net loss below Juryo": 5},
        "is {} on a losing record below Juryo, by {} for a 5-10",
        "easier",
        "harder",
    ),
    _Example(
        {"absence": 10}, "is {} on an absence than on a loss, by {} for 10 days", "easier", "harder"
    ),
    _Example({"declared kyujo": 1}, "is {} on a declared kyujo, by {}", "easier", "harder"),
    _Example({"yusho": 1}, "gives {} for a yusho than for its wins alone, by {}", "more", "less"),
    _Example(
        {"earlier net win": 7},
        "counts a good basho before the last {} a rikishi, by {} for an 11-4",
        "for",
        "against",
    ),
)


def of_weights(weights: Mapping[str, float]) -> list[str]:
    """The first two examples say most, so they lead. Then the largest differences."""
    found = []
    for place, each in enumerate(_EXAMPLES):
        places = sum(
            (weights.get(name, 0) - WEIGHTS.get(name, 0)) * amount
            for name, amount in each.amounts.items()
        )
        if abs(places) >= _NOTABLE:
            ranks = f"about {counted(round(abs(places) / 2), 'rank')}"
            words = each.sentence.format(each.kinder if places > 0 else each.harsher, ranks)
            found.append((min(place, 2), -abs(places), f"Your team {words}."))
    told = [sentence for *_, sentence in sorted(found)[:_MOST_TOLD]]
    return told or ["Your team weighs a record much as the professionals do."]


def of_custom(title: Title, custom: Custom, usual: Custom) -> Iterator[str]:
    name = named(title)
    below = "a Komusubi" if title is Title.SEKIWAKE else "the top Maegashira"
    if custom.places != usual.places:
        yield f"Your team usually has {custom.places or 'no'} {name}."
    if custom.wins == NEVER != usual.wins:
        yield f"Your team opens no extra {name} place for {below} with {usual.wins} wins."
    elif custom.wins != usual.wins:
        yield f"Your team opens an extra {name} place for {below} with {custom.wins} wins of 15."
    if custom.example:
        yield f"Your team opens an extra {name} place for a record as good as {custom.example}."
