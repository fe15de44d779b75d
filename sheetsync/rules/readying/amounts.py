"""What an answer such as "all in Power" comes to in numbers, for the rikishi who gave it."""

from dataclasses import replace
from math import ceil

from sheetsync.league import settings as s
from sheetsync.league.attributes import NO_STATS, Attribute, Stats
from sheetsync.league.readying import Resting, Share, Sharing, Wishes
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import counted, listed
from sheetsync.rules.readying import legality
from sheetsync.rules.readying.judging import spent_after_rest

REST_PER_TP = 40


class VagueError(Exception):
    """The answer could come to several things. `nearest` is one of them, to offer."""

    def __init__(self, reason: str, nearest: Wishes) -> None:
        super().__init__(reason)
        self.nearest = nearest


def rest_needed(rikishi: Rikishi) -> int:
    """The TP that would bring fatigue down to base fatigue."""
    return ceil(max(0, rikishi.fatigue - rikishi.base_fatigue) / REST_PER_TP)


def training(rikishi: Rikishi, asked: Wishes, settings: s.Settings) -> Wishes:
    """The Training, Rest and Toward that `asked` comes to, whether or not they keep the rules."""
    tp, needed = max(0, rikishi.tp), rest_needed(rikishi)
    rest = min(needed, tp) if asked.resting in (Resting.SOME, Resting.ENOUGH) else asked.rest
    wishes = Wishes(asked.entry, asked.training, asked.stat_line, rest, asked.toward)
    wishes = _with_targets(rikishi, asked, wishes)
    wishes, set_aside = _with_tp_in(rikishi, asked.tp_in, wishes, settings)
    left = tp - rest - set_aside - _price(rikishi, wishes, settings)
    if left < 0:
        _refuse_values_given_as_levels(rikishi, wishes, settings)
    if asked.resting is Resting.ALL:
        return replace(wishes, rest=max(0, left))
    if asked.training_share.attributes:
        wishes = _with_share(rikishi, asked.training_share, wishes, left, settings)
    if asked.resting is Resting.SOME:
        return _with_some_rest(rikishi, asked, wishes, left)
    return wishes


def momentum(rikishi: Rikishi, asked: Wishes) -> Wishes:
    share, left = asked.momentum_share, max(0, rikishi.momentum - sum(asked.momentum))
    wishes = Wishes(momentum=asked.momentum.plus(_dealt(share, left)))
    if not _is_plain(share, left):
        raise VagueError(_how_many(f"your {left} momentum", share, left), wishes)
    return wishes


def _with_targets(rikishi: Rikishi, asked: Wishes, wishes: Wishes) -> Wishes:
    now = rikishi.trained
    rises = Stats.of((a, asked.raised_to[a] - now[a]) for a in Attribute if asked.raised_to[a])
    for each in Attribute:
        if asked.raised_from[each] not in (0, now[each]):
            reason = f"your trained {each} is {now[each]}, not {asked.raised_from[each]}"
            raise VagueError(reason, replace(wishes, training=wishes.training.plus(rises)))
    return replace(wishes, training=wishes.training.plus(rises))


def _refuse_values_given_as_levels(rikishi: Rikishi, wishes: Wishes, settings: s.Settings) -> None:
    """Someone with Power 6 who cannot pay for "Power 8" most likely means two levels."""
    named = [each for each in Attribute if wishes.training[each]]
    rises = Stats.of((each, wishes.training[each] - rikishi.trained[each]) for each in named)
    meant = replace(wishes, training=rises)
    left = rikishi.tp - wishes.rest - _price(rikishi, meant, settings)
    is_all_spent = left >= 0 and not _buy(rikishi, meant, left, settings)[0]
    if named and min(rises) >= 0 and rises and is_all_spent:
        cost = wishes.rest + _price(rikishi, wishes, settings)
        raise VagueError(
            f"a number is the levels to add, so it costs {cost} TP, and you have {rikishi.tp}. For "
            f'a new value, write "{named[0]} to {wishes.training[named[0]]}"',
            meant,
        )


def _price(rikishi: Rikishi, wishes: Wishes, settings: s.Settings) -> int:
    levels = wishes.stat_line.minus(rikishi.trained) if wishes.stat_line else wishes.training
    spent = spent_after_rest(rikishi, wishes.rest, settings)
    return sum(legality.prices(spent, sum(levels), settings))


def _buy(rikishi: Rikishi, wishes: Wishes, tp: int, settings: s.Settings) -> tuple[int, int]:
    """How many more levels so many TP buy after those in `wishes`, and the TP that are left."""
    spent = spent_after_rest(rikishi, wishes.rest, settings) + _price(rikishi, wishes, settings)
    count = legality.levels_affordable(tp, spent, settings)
    return count, tp - sum(legality.prices(spent, count, settings))


def _with_tp_in(
    rikishi: Rikishi, tp_in: Stats, wishes: Wishes, settings: s.Settings
) -> tuple[Wishes, int]:
    """Also gives the TP that made no whole level. Only one attribute may be left with any."""
    if not tp_in:
        return wishes, 0
    cost = wishes.rest + _price(rikishi, wishes, settings) + sum(tp_in)
    chosen, outcomes = [each for each in Attribute if tp_in[each]], {}
    for order in (chosen, chosen[::-1]):  # The order matters where the price rises on the way.
        bought, over = wishes, {}
        for each in order:
            count, over[each] = _buy(rikishi, bought, tp_in[each], settings)
            bought = replace(bought, training=bought.training.plus(Stats.of([(each, count)])))
        short = [each for each in order if over[each]]
        if not short[1:] and (not short or wishes.toward in (None, short[0])):
            toward = short[0] if short else wishes.toward
            outcomes[replace(bought, toward=toward)] = sum(over.values())
    if cost > rikishi.tp:
        raise VagueError(f"it costs {cost} TP, and you have {rikishi.tp}", bought)
    if len(outcomes) != 1:
        raise VagueError("those TP do not come to whole levels, so please give levels", bought)
    return outcomes.popitem()


def _with_share(
    rikishi: Rikishi, share: Share, wishes: Wishes, left: int, settings: s.Settings
) -> Wishes:
    count, over = _buy(rikishi, wishes, max(0, left), settings)
    named, toward = share.attributes, wishes.toward
    if over and toward is None and len(set(named)) == 1:
        toward = named[0]
    elif over and toward is None and share.how is Sharing.IN_TURN and count < len(named):
        toward = named[count]
    shared = replace(wishes, training=wishes.training.plus(_dealt(share, count)), toward=toward)
    if not _is_plain(share, count):
        what = f"the {counted(count, 'level')} that your TP buy"
        raise VagueError(_how_many(what, share, count), shared)
    return shared


def _with_some_rest(rikishi: Rikishi, asked: Wishes, wishes: Wishes, left: int) -> Wishes:
    """Rest with no number is plain only if just one amount could be meant."""
    if asked.training_share.attributes:
        is_plain = rest_needed(rikishi) <= 1
    else:
        is_plain = left <= 0
        wishes = replace(wishes, rest=max(min(1, wishes.rest), wishes.rest + min(0, left)))
    if not is_plain:
        reason = (
            f"it does not say how many of your {rikishi.tp} TP go to rest and how many to levels. "
            f"Each takes off {REST_PER_TP} fatigue, and you have {rikishi.fatigue}"
        )
        raise VagueError(reason, wishes)
    return wishes


def _dealt(share: Share, count: int) -> Stats:
    """Share `count` among the attributes one at a time, starting with the first that is named."""
    if not share.attributes:
        return NO_STATS
    each, more = divmod(count, len(share.attributes))
    return Stats.of((name, each + (n < more)) for n, name in enumerate(share.attributes))


def _is_plain(share: Share, count: int) -> bool:
    named = len(share.attributes)
    if named <= 1 or count in (0, named):
        return True
    if share.how is Sharing.EVENLY:
        return count % named == 0
    return share.how is Sharing.IN_TURN and count < named


def _how_many(what: str, share: Share, count: int) -> str:
    names = listed(map(str, dict.fromkeys(share.attributes)))
    return f"it names {names}, but not {'which gets' if count == 1 else 'how to share'} {what}"
