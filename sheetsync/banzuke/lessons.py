"""What was learnt of a team's habits, in plain words."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sheetsync.banzuke.habits import NEVER, WEIGHTS, Custom, Liberty
from sheetsync.banzuke.reasons import named
from sheetsync.league.banzuke_settings import MAY_SKIP
from sheetsync.league.rank import Title
from sheetsync.league.words import counted, listed

_NOTABLE = 1.5  # places
_MOST_TOLD = 4
_LIBERTIES = {
    Liberty.RISE: "a losing record rise",
    Liberty.FALL: "a winning record fall",
    Liberty.SKIP: "a rikishi skip a division",
}


class _Example(NamedTuple):
    """A case in which a team may differ from the professionals."""

    amounts: Mapping[str, float]  # of each weight
    sentence: str
    kinder: str
    harsher: str
    beyond: Mapping[str, float] = {}  # The amounts of a milder case, which may say it all.


_FIVE_TEN = {"net loss": 5, "net loss near the top": 2.5}
_TEN_FIVE = {"winning record": 1, "net win": 5, "net win near the top": 2.5}
_EXAMPLES = (
    _Example(
        _FIVE_TEN,
        "drops a losing record {} than the professionals do, by {} for a 5-10",
        "less far",
        "further",
    ),
    _Example(
        _TEN_FIVE,
        "lifts a winning record {} than the professionals do, by {} for a 10-5",
        "further",
        "less far",
    ),
    _Example(
        {"net loss": 11, "net loss near the top": 5.5, "net loss beyond five": 6},
        "drops a 2-13 {} than the professionals do, by {}",
        "less far",
        "further",
        beyond=_FIVE_TEN,
    ),
    _Example(
        {"winning record": 1, "net win": 11, "net win near the top": 5.5, "net win beyond five": 6},
        "lifts a 13-2 {} than the professionals do, by {}",
        "further",
        "less far",
        beyond=_TEN_FIVE,
    ),
    _Example(
        {"sanyaku": 1},
        "cushions a fall from sanyaku {} than the professionals do, by {}",
        "more",
        "less",
    ),
    _Example(
        {"below Makuuchi": 1, "place below Makuuchi": 4, "net win below Makuuchi": 3},
        "favours {} more than the professionals do, by {} for a 9-6 at J3",
        "Juryo against Makuuchi",
        "Makuuchi against Juryo",
    ),
    _Example(
        {"net loss below Makuuchi": 5},
        "is {} on a losing record in Juryo than in Makuuchi, by {} for a 5-10",
        "easier",
        "harder",
    ),
    _Example(
        {"net win below Juryo": 5},
        "gives {} for a winning record below Juryo than in it, by {} for a 10-5",
        "more",
        "less",
    ),
    _Example(
        {"net loss below Juryo": 5},
        "is {} on a losing record below Juryo than in it, by {} for a 5-10",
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

    def difference(amounts: Mapping[str, float]) -> float:
        return sum((weights.get(name, 0) - WEIGHTS.get(name, 0)) * n for name, n in amounts.items())

    found = []
    for place, each in enumerate(_EXAMPLES):
        places, milder = difference(each.amounts), difference(each.beyond)
        is_told_already = abs(milder) >= _NOTABLE and milder * places > 0
        if abs(places) >= _NOTABLE and not is_told_already:
            ranks = f"about {counted(round(abs(places) / 2), 'rank')}"
            words = each.sentence.format(each.kinder if places > 0 else each.harsher, ranks)
            found.append((min(place, 2), -abs(places), f"Your team {words}."))
    told = [sentence for *_, sentence in sorted(found)[:_MOST_TOLD]]
    return told or ["Your team weighs a record much as the professionals do."]


def of_liberties(liberties: Collection[Liberty], barred: Collection[Liberty]) -> Iterator[str]:
    if allowed := [words for each, words in _LIBERTIES.items() if each in liberties]:
        yield f"Your team often lets {listed(allowed)}, so the draft does too."
    if Liberty.SKIP in barred:
        yield (
            f"Your team often lets {_LIBERTIES[Liberty.SKIP]}. For the draft to do so too, set "
            f'"{MAY_SKIP.name}" to Yes.'
        )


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
