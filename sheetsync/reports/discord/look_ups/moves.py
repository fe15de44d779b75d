"""`/kimarite`: a kimarite, a tachiai or a defense."""

from collections.abc import Iterable

from sheetsync.league.moves import DEFENSES, FOLLOW_UPS, KIMARITE, STANCES, TACHIAI, Move
from sheetsync.league.words import listed
from sheetsync.reports.discord.message import Fact, Message, Panel

MOVES = KIMARITE | DEFENSES | TACHIAI


def label(move: Move) -> str:
    return f"{move.name} ({'tachiai' if move.code in TACHIAI else move.code})"


def move_card(move: Move) -> Message:
    facts = [
        Fact("Attributes", listed(map(str, move.attributes))),
        Fact("Counters", _named(MOVES[code] for code in move.counters)),
        Fact("Countered by", _named(each for each in MOVES.values() if move.code in each.counters)),
    ]
    if move.code in KIMARITE:
        kind = f"A kimarite of the {STANCES[move.code[0]]} stance."
        leads = (lead for lead, opened in FOLLOW_UPS.items() if move in opened)
        facts.append(Fact("Open after", _named(leads), is_wide=True))
    else:
        kind = f"A {'tachiai' if move.code in TACHIAI else 'defense'}. It leads to {move.leads_to}."
        facts.append(Fact("Opens", _named(FOLLOW_UPS[move]), is_wide=True))
    return Message(panel=Panel(label(move), kind, tuple(facts)))


def _named(moves: Iterable[Move]) -> str:
    return ", ".join(map(label, moves))
