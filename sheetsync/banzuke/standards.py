"""The sanyaku titles that a rikishi earns or keeps by right, whatever the others did."""

from enum import Enum, auto
from itertools import takewhile

from sheetsync.banzuke.form import BashoRecord
from sheetsync.league import banzuke_settings as s
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division, Title
from sheetsync.league.settings import Settings

OZEKI_RUN = 3  # basho


class Right(Enum):
    """Within a title, rikishi stand in this order."""

    KEEPS = auto()
    RETURNS_TO_OZEKI = auto()
    EARNS = auto()
    LOSES_OZEKI = auto()


def title_by_right(form: BashoRecord, settings: Settings) -> tuple[Title, Right] | None:
    title = form.rank.title
    if earns_yokozuna(form, settings):
        return Title.YOKOZUNA, Right.EARNS
    if losing_basho_as_ozeki(form) > 1:
        return Title.SEKIWAKE, Right.LOSES_OZEKI
    if form.rank.is_ozeki_or_yokozuna:
        return title, Right.KEEPS
    if not form.rank.is_sanyaku or form.is_losing:
        return None
    if form.is_winning:
        if has_just_lost_ozeki(form) and form.wins >= settings[s.OZEKI_RETURN_WINS]:
            return Title.OZEKI, Right.RETURNS_TO_OZEKI
        if earns_ozeki(form, settings):
            return Title.OZEKI, Right.EARNS
    return title, Right.KEEPS


def as_ozeki(form: BashoRecord) -> list[BashoRecord]:
    """The present spell at Ozeki, latest first."""
    if form.rank.title is not Title.OZEKI:
        return []
    return list(takewhile(lambda each: each.rank.title is Title.OZEKI, form.run))


def losing_basho_as_ozeki(form: BashoRecord) -> int:
    """In a row: one is kadoban, and two lose the rank."""
    losing = len(list(takewhile(lambda each: each.is_losing, as_ozeki(form))))
    return min(losing, 1) if form.is_kosho else losing


def earns_yokozuna(form: BashoRecord, settings: Settings) -> bool:
    spell = as_ozeki(form)
    if len(spell) < 2 or form.honour is not Prize.YUSHO or not form.is_winning:
        return False
    first = spell[1]
    if first.honour is Prize.JUN_YUSHO:
        return first.wins + form.wins >= settings[s.YOKOZUNA_WINS]
    return first.honour is Prize.YUSHO


def has_just_lost_ozeki(form: BashoRecord) -> bool:
    earlier = form.before.run if form.before else []
    return (
        form.rank.title is Title.SEKIWAKE and bool(earlier) and earlier[0].rank.title is Title.OZEKI
    )


def ozeki_run(form: BashoRecord, settings: Settings, to_come: int = 0) -> list[BashoRecord]:
    """The basho, latest first, that count towards a run that ends `to_come` basho from now."""
    run = []
    for back, each in enumerate(form.run[: OZEKI_RUN - to_come], start=to_come):
        is_high_enough = each.rank.is_sanyaku or back >= settings[s.OZEKI_SANYAKU_BASHO]
        if each.rank.division is not Division.MAKUUCHI or not is_high_enough or each.is_losing:
            break
        run.append(each)
    return run


def earns_ozeki(form: BashoRecord, settings: Settings) -> bool:
    run = ozeki_run(form, settings)
    return (
        form.rank.title is Title.SEKIWAKE
        and len(run) == OZEKI_RUN
        and form.wins >= settings[s.OZEKI_LAST_WINS]
        and round(sum(each.wins for each in run), 6) >= settings[s.OZEKI_WINS]
    )
