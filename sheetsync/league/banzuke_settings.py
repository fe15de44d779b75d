"""The shape of the banzuke, and the standards for its highest ranks.

Standards are in wins over 15 days, and a longer or shorter basho counts in proportion.
"""

from typing import Any

from sheetsync.league.rank import Division, Title
from sheetsync.league.settings import Setting

# Sandanme has no size, as there is nothing below it to overflow into.
DIVISION_SIZE = {
    division: Setting(
        f"Division size: {division}",
        0,
        f"The number of places in {division}. With 0 it keeps its last size or, if it is the "
        "lowest division, takes everyone who is left.",
        high=9999,
    )
    for division in (Division.MAKUUCHI, Division.JURYO, Division.MAKUSHITA)
}
SANYAKU_MINIMUM = {
    title: Setting(
        f"Fewest {title.name.title()}",
        2,
        f"The draft fills this many {title.name.title()} places, if enough rikishi can take them.",
        high=20,
    )
    for title in (Title.SEKIWAKE, Title.KOMUSUBI)
}
YOKOZUNA_WINS = Setting(
    "Yokozuna: wins over two basho",
    26,
    "An Ozeki whose yusho follows a jun-yusho needs this many wins out of 30 to be promoted. Two "
    "yusho in a row are always enough.",
    high=31,
)
OZEKI_WINS = Setting(
    "Ozeki: wins over three basho",
    33,
    "Promotion to Ozeki takes this many wins out of 45. All three basho must be in Makuuchi, and "
    "the last at Sekiwake.",
    low=1,
    high=46,
)
OZEKI_LAST_WINS = Setting(
    "Ozeki: wins in the last basho",
    10,
    "The last basho of an Ozeki run needs this many wins out of 15.",
    high=15,
)
OZEKI_SANYAKU_BASHO = Setting(
    "Ozeki: basho in sanyaku",
    2,
    "This many of an Ozeki run's three basho, counting back from the last, must be in sanyaku.",
    low=1,
    high=3,
)
OZEKI_RETURN_WINS = Setting(
    "Ozeki: wins to return",
    10,
    "A demoted Ozeki gets the rank back with this many wins out of 15 in the very next basho.",
    low=1,
    high=16,
)
EXTRA_SEKIWAKE_WINS = Setting(
    "Sekiwake: wins for an extra place",
    11,
    "With this many wins out of 15, a Komusubi becomes Sekiwake even when no place is open.",
    low=1,
    high=16,
)
LEARN_HABITS = Setting(
    "Learn the team's habits",
    True,
    "With Yes, the draft learns from your earlier banzuke in History. With No, it ranks as "
    "professional sumo does.",
)
MAY_SKIP = Setting(
    "Draft may skip a division",
    False,
    "With Yes, the draft may let a rikishi skip a division, if your team has often done so.",
)

BANZUKE_SETTINGS: tuple[Setting[Any], ...] = (
    *DIVISION_SIZE.values(),
    *SANYAKU_MINIMUM.values(),
    YOKOZUNA_WINS,
    OZEKI_WINS,
    OZEKI_LAST_WINS,
    OZEKI_SANYAKU_BASHO,
    OZEKI_RETURN_WINS,
    EXTRA_SEKIWAKE_WINS,
    LEARN_HABITS,
    MAY_SKIP,
)
