"""A rikishi as they step onto the dohyo. Rulebook: Spar vs Fight, and Matches versus bots."""

from dataclasses import dataclass, replace

from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.dohyo_settings import BOT_ATTRIBUTES
from sheetsync.league.moves import Move
from sheetsync.league.rikishi import Field, Rikishi, Status
from sheetsync.league.settings import Settings
from sheetsync.rules import derived, specs
from sheetsync.rules.bouts import focus_die_price
from sheetsync.rules.games.alter_egos import AlterEgo


@dataclass(frozen=True)
class Fighter:
    id: str
    shikona: str
    line: Stats
    base_die: int
    is_top: bool = False  # Ozeki or Yokozuna.
    specs: frozenset[str] = frozenset()
    # Bots, and everyone in a spar, have no dice to spend and cannot be injured.
    focus_dice: int = 0  # As many as they can pay for.
    fatigue_dice: int = 0
    fatigue: int = 0
    threshold: int | None = None

    def value(self, move: Move) -> int:
        first, second = move.attributes
        return self.line[first] + self.line[second]


def rulebook_bot(name: str) -> Rikishi:
    return Rikishi(name, name, status=Status.BOT)


def step_up(rikishi: Rikishi, settings: Settings, spar: bool = False) -> Fighter:
    if rikishi.is_bot:
        values = (value or settings[BOT_ATTRIBUTES] for value in rikishi.trained)
        rikishi = rikishi.with_values(dict(zip(map(Field.trained, Attribute), values, strict=True)))
    rank = rikishi.rank
    fighter = Fighter(
        rikishi.id,
        rikishi.shikona,
        Stats(*map(int, derived.stat_line(rikishi, settings)[0].split())),
        derived.base_die(rikishi, settings)[0],
        is_top=bool(rank and rank.is_ozeki_or_yokozuna),
        specs=frozenset(specs.usable(rikishi, settings)),
    )
    if spar or rikishi.is_bot:
        return fighter
    return replace(
        fighter,
        focus_dice=rikishi.focus // focus_die_price(rank),
        fatigue_dice=int(bool(rank and rank.is_sekitori)),
        fatigue=rikishi.fatigue,
        threshold=derived.injury_threshold(rikishi, settings)[0],
    )


def disguised(fighter: Fighter, ego: AlterEgo) -> Fighter:
    """For a spar. The name says who is behind it, so that nobody can pose as another."""
    shikona, is_top = f"{ego.shikona} ({fighter.shikona})", ego.rank.is_ozeki_or_yokozuna
    return Fighter(fighter.id, shikona, ego.line, ego.base_die, is_top, frozenset(ego.specs))
