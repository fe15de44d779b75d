"""Whether a sign-up keeps the rules and, if it does not, one like it that would."""

from dataclasses import replace

from sheetsync.league import settings as s
from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.editions import LATEST, Edition
from sheetsync.league.readying import Wishes
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import counted, listed
from sheetsync.rules.readying import legality

_LEVELS_PICKED = 100  # One by one. Any more come from a slip in the TP cell, and are spread evenly.


def levels_of(rikishi: Rikishi, wishes: Wishes) -> Stats:
    return wishes.training if wishes.stat_line is None else wishes.stat_line.minus(rikishi.trained)


def spent_after_rest(rikishi: Rikishi, rest: int, settings: s.Settings) -> int:
    return rikishi.tp_spent + rest * settings[s.REST_IS_SPENT]


def faults(
    rikishi: Rikishi, wishes: Wishes, settings: s.Settings, edition: Edition = LATEST
) -> list[str]:
    """Each rule that the sign-up breaks, in words for the player."""
    return training_faults(rikishi, wishes, settings, edition) + momentum_faults(rikishi, wishes)


def momentum_faults(rikishi: Rikishi, wishes: Wishes) -> list[str]:
    if sum(wishes.momentum) > rikishi.momentum:
        return [f"it places {sum(wishes.momentum)} momentum, and you have {rikishi.momentum}"]
    return []


def training_faults(
    rikishi: Rikishi, wishes: Wishes, settings: s.Settings, edition: Edition
) -> list[str]:
    levels, old = levels_of(rikishi, wishes), rikishi.trained
    if min(levels) < 0:
        lowered = listed(str(each) for each in Attribute if levels[each] < 0)
        return [
            f"it lowers {lowered}; your trained values, without boosts or injuries, are {old.line}"
        ]
    if wishes.training and wishes.training != levels:
        return ["its Training and its Stat Line disagree"]
    return line_faults(rikishi, levels, edition) + _tp_faults(rikishi, wishes, levels, settings)


def line_faults(rikishi: Rikishi, levels: Stats, edition: Edition) -> list[str]:
    found, old, new = [], rikishi.trained, rikishi.trained.plus(levels)
    if levels and not legality.may_become(old, new, edition):
        closer = "" if legality.is_legal(old) else ", and your TP must go to mending it first"
        found.append(
            f"{new.line} is illegal{closer}: the highest value may be at most 5 above the middle "
            f"one"
        )
    owed = legality.owed(rikishi, sum(levels), edition)
    if levels and owed is not None and not levels[owed]:
        found.append(
            f"your leftover TP went toward {rikishi.toward}, so this training must include it"
        )
    return found


def _tp_faults(rikishi: Rikishi, wishes: Wishes, levels: Stats, settings: s.Settings) -> list[str]:
    found = []
    spent = spent_after_rest(rikishi, wishes.rest, settings)
    price = sum(legality.prices(spent, sum(levels), settings))
    left = rikishi.tp - wishes.rest - price
    if left < 0 and (wishes.rest or levels):
        found.append(f"it costs {wishes.rest + price} TP, and you have {rikishi.tp}")
    elif left >= legality.level_price(spent + price, settings):
        more = counted(legality.levels_affordable(left, spent + price, settings), "more level")
        found.append(
            f"it leaves {left} of your {rikishi.tp} TP, enough for {more}, and all TP must be spent"
        )
    elif left > 0 and toward_after(rikishi, wishes, levels) is None:
        found.append(
            f"it leaves {left} TP, too few for a level, so Toward must say what they are for"
        )
    return found


def toward_after(rikishi: Rikishi, wishes: Wishes, levels: Stats) -> Attribute | None:
    """Leftover TP stay where they were assigned until that attribute is trained."""
    return wishes.toward if levels or rikishi.toward is None else rikishi.toward


def alternative(
    rikishi: Rikishi, wishes: Wishes, settings: s.Settings, edition: Edition = LATEST
) -> Wishes:
    """A sign-up that keeps the rules, and is as near as possible to what was asked for."""
    tp = max(0, rikishi.tp)
    rest = min(wishes.rest, tp)
    spent = spent_after_rest(rikishi, rest, settings)
    count = legality.levels_affordable(tp - rest, spent, settings)
    wanted = levels_of(rikishi, wishes)
    levels = _pick_levels(rikishi, wanted, count)
    is_left = tp - rest > sum(legality.prices(spent, count, settings))
    weakest = min(Attribute, key=rikishi.trained.plus(levels).__getitem__)
    toward = weakest if wishes.toward is None else wishes.toward
    placed = place_momentum(rikishi, wishes.momentum)
    offer = Wishes(
        wishes.entry, levels, None, rest, toward if is_left else None, placed, wishes.degeiko
    )
    # If no training satisfies both Toward and the stat line rules, offer to rest instead.
    return (
        replace(offer, training=NO_STATS, rest=tp, toward=None)
        if faults(rikishi, offer, settings, edition)
        else offer
    )


def place_momentum(rikishi: Rikishi, wanted: Stats) -> Stats:
    """As asked while it lasts. So that none lapses, the rest goes where the most was asked for."""
    left, placed = max(0, rikishi.momentum), []
    for each in Attribute:
        points = min(max(0, wanted[each]), left)
        placed.append((each, points))
        left -= points
    favourite = max(Attribute, key=lambda each: (wanted[each], rikishi.trained[each]))
    return Stats.of([*placed, (favourite, left)])


def _pick_levels(rikishi: Rikishi, wanted: Stats, count: int) -> Stats:
    # The same number on every attribute leaves a stat line as legal as it was.
    evenly = max(0, count - _LEVELS_PICKED) // len(Attribute)
    levels = Stats.of((each, evenly) for each in Attribute)
    for _ in range(count - sum(levels)):
        line = rikishi.trained.plus(levels)
        by_value = sorted(Attribute, key=line.__getitem__, reverse=True)
        owed = [each for each in Attribute if each is rikishi.toward and not levels[each]]
        asked = [each for each in Attribute if wanted[each] > levels[each]]
        steps = (Stats.of([(each, 1)]) for each in (*owed, *asked, by_value[2], *by_value))
        levels = levels.plus(
            next(step for step in steps if legality.may_become(line, line.plus(step)))
        )
    return levels
