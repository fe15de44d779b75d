"""Made-up rikishi. Rulebook: Jungyo, and Useful Bot Commands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sheetsync.league.attributes import Stats
from sheetsync.league.moves import KIMARITE
from sheetsync.league.rank import Rank
from sheetsync.league.rikishi import RULEBOOK_BOTS, Rikishi
from sheetsync.league.settings import Settings
from sheetsync.league.words import did_you_mean, squash
from sheetsync.rules import specs
from sheetsync.rules.readying.legality import WIDEST_GAP, gap, is_legal

MOST_ALTER_EGOS, LONGEST_SHIKONA = 5, 25
HIGHEST_ATTRIBUTE, LOWEST_DIE, HIGHEST_DIE = 30, 10, 40


@dataclass(frozen=True)
class AlterEgo:
    shikona: str
    line: Stats
    base_die: int
    rank: Rank
    specs: tuple[str, ...] = ()


def faults_of(ego: AlterEgo, roster: Iterable[Rikishi], settings: Settings) -> Iterator[str]:
    yield from _of_name(ego.shikona, roster)
    if min(ego.line) < 1 or max(ego.line) > HIGHEST_ATTRIBUTE:
        yield f"Each attribute should be from 1 to {HIGHEST_ATTRIBUTE}."
    elif not is_legal(ego.line):
        yield (
            f"{ego.line.line} is not legal: its highest value is {gap(ego.line)} above the middle "
            f"one, and may be {WIDEST_GAP} at most."
        )
    yield from _of_specs(ego, settings)


def _of_name(shikona: str, roster: Iterable[Rikishi]) -> Iterator[str]:
    names = (name for each in roster for name in (each.shikona, each.id, *each.former_shikona))
    if not squash(shikona) or len(shikona) > LONGEST_SHIKONA:
        yield f"A shikona needs a letter, and has {LONGEST_SHIKONA} characters at most."
    elif squash(shikona) in map(squash, (*names, *RULEBOOK_BOTS)):
        yield f"{shikona} is a name in the league already. An alter-ego needs one of its own."


def _of_specs(ego: AlterEgo, settings: Settings) -> Iterator[str]:
    if len(ego.specs) > len(specs.SLOTS):
        yield f"A rikishi has {len(specs.SLOTS)} specs at most."
        return
    rikishi = Rikishi("", ego.shikona, rank=ego.rank)
    for slot, code in enumerate(ego.specs):
        if code not in KIMARITE:
            hint = did_you_mean(code, (each.name for each in KIMARITE.values()))
            yield f'"{code}" is not a kimarite.{hint}'
        elif same := [each for each in ego.specs[:slot] if each in KIMARITE and each[0] == code[0]]:
            yield f"{same[0]} and {code} are of the same stance."
        elif lack := specs.lack(rikishi, code, slot, ego.line, settings):
            yield f"{code} needs {lack}."
