"""What the rulebook leaves open about a bout and the torikumi."""

from typing import Any

from sheetsync.league.settings import Setting

BLOCK_DAYS = tuple(
    Setting(
        f"Days in block {number}",
        days,
        "The rulebook's blocks have 6, 6, 2 and 1 days. Any days left after the fourth block "
        "make a fifth.",
        low=1,
        high=99,
    )
    for number, days in enumerate((6, 6, 2, 1), 1)
)
STABLEMATES_MEET = Setting(
    "Stablemates may meet",
    False,
    "With No, rikishi of the same heya meet only in a playoff, as in professional sumo.",
)
MEET_TWICE = Setting(
    "Rikishi may meet twice",
    False,
    "With No, two rikishi meet again only in a playoff, as in professional sumo. With Yes, the "
    "torikumi repeats a bout rather than give someone a bot.",
)
TOP_RANKS = Setting(
    "Top ranks who meet last",
    4,
    "The bouts between this many of the highest ranks are kept for the last days. Four rikishi "
    "need three days, which is blocks 3 and 4.",
    high=16,
)
REROLLS_ADD = Setting(
    "ir values add up",
    True,
    'With Yes, ir3 and ir4 on one roll make ir7, since the rulebook says that each "adds" ir. '
    "With No, only the highest counts.",
)
SPEC_IS_REROLL = Setting(
    "A spec gives ir4",
    True,
    "The rulebook says +ir4 in two places and +4 in one. With No, a spec adds 4 to the base die "
    "instead.",
)
MATTA_IS_A_ROUND = Setting(
    "A matta counts as a round",
    False,
    "With Yes, a matta counts towards fatigue like any round. The rulebook says that it should "
    "not, although the bot may count it.",
)
MATTA_SPENDS_DICE = Setting(
    "A matta uses up dice",
    False,
    "With No, a Focus or Fatigue Die still applies when the tachiai is rolled again.",
)
MATTA_INJURES = Setting(
    "A matta can injure",
    True,
    "With Yes, a roll in a matta can injure, since the rulebook counts any roll that reaches the "
    "injury threshold.",
)
BEST_MOVES = Setting(
    "Bots: best moves",
    2,
    "How many moves a bot counts as the best ones, plus any that are just as good. With 1, a bot "
    "is easy to predict.",
    low=1,
    high=8,
)
BOT_ATTRIBUTES = Setting(
    "Bots: attributes",
    3,
    "Each attribute of a bot that has none in the roster. Five 3s add up to a newcomer's 15.",
    low=1,
    high=99,
)

DOHYO_SETTINGS: tuple[Setting[Any], ...] = (
    *BLOCK_DAYS,
    STABLEMATES_MEET,
    MEET_TWICE,
    TOP_RANKS,
    REROLLS_ADD,
    SPEC_IS_REROLL,
    MATTA_IS_A_ROUND,
    MATTA_SPENDS_DICE,
    MATTA_INJURES,
    BEST_MOVES,
    BOT_ATTRIBUTES,
)
