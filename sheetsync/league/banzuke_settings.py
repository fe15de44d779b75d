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
        f"Places in {division}; 0 keeps its last size, or all who are left if it is the lowest.",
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
    "Of 30, for an Ozeki whose yusho follows a jun-yusho; two yusho running always suffice.",
    high=31,
)
OZEKI_WINS = Setting(
    "Ozeki: wins over three basho",
    33,
    "Of 45, all in Makuuchi and ending at Sekiwake.",
    low=1,
    high=46,
)
OZEKI_LAST_WINS = Setting(
    "Ozeki: wins in the last basho", 10, "Of 15, in the basho that ends an Ozeki run.", high=15
)
OZEKI_SANYAKU_BASHO = Setting(
    "Ozeki: basho in sanyaku",
    2,
    "How many of a run's three basho, counting back, must be in sanyaku.",
    low=1,
    high=3,
)
OZEKI_RETURN_WINS = Setting(
    "Ozeki: wins to return",
    10,
    "Of 15, in the basho straight after losing the rank.",
    low=1,
    high=16,
)
EXTRA_SEKIWAKE_WINS = Setting(
    "Sekiwake: wins for an extra place",
    11,
    "Of 15, with which a Komusubi rises even when no place is open.",
    low=1,
    high=16,
)
LEARN_HABITS = Setting(
    "Learn the team's habits",
    True,
    "The draft follows the banzuke in History. With no, it ranks as the professionals did.",
)
MAY_SKIP = Setting(
    "Draft may skip a division",
    False,
    "With yes, the draft lets a rikishi skip a division, once your team has often done so.",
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
