"""A one-screen summary of what `ready` does."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from sheetsync.jobs.careers.overview import ReadyOverview
from sheetsync.league.change import Rule
from sheetsync.league.rikishi import Field, Rikishi, Status
from sheetsync.league.words import counted, some
from sheetsync.reports.text.answers import read_as
from sheetsync.reports.text.layout import Paragraph, row
from sheetsync.rules.specs import suspended

_EVENTS = (
    Rule.OYAKATA,
    Rule.SPEC,
    Rule.TRANSFER,
    Rule.RECOVERY_DIE,
    Rule.REWARD,
    Rule.MOSHI_AI,
    Rule.PERK,
)


def rows(overview: ReadyOverview) -> Iterator[Paragraph]:
    outcome, closing = overview.outcome, overview.closing

    def names(ids: Iterable[str]) -> str:
        return some([closing[key].shikona for key in ids])

    pairs = [(overview.opening[key], now) for key, now in closing.items()]
    sections = {
        "Ranks": _ranks(overview, pairs),
        "Newcomers": some([_newcomer(now) for was, now in pairs if _is_new(was, now)], 4),
        "Renamed": some(
            [f"{was.shikona} to {now.shikona}" for was, now in pairs if was.shikona != now.shikona],
            4,
        ),
        "Intai": some(
            [
                f"{who.shikona} (purse {each.amount:,})"
                for who, each in overview.effects(Field.INTAI_PURSE, Rule.INTAI)
            ],
            4,
        ),
        "Events": _events(overview),
        "Specs off": _specs_off(overview),
        "Retiring": outcome.retiring and f"{names(outcome.retiring)}. Add their Intai events.",
        "Sitting out": names(outcome.sitting_out),
        "No answer": names(outcome.silent),
        "Held up": outcome.held_up
        and f"{names(outcome.held_up)}. Send each player the warning about their answer.",
    }
    yield from (row(label, text) for label, text in sections.items() if text)
    for number, (shikona, theirs) in enumerate(groupby(read_as(outcome), attrgetter("shikona"))):
        told = (f'{each.answer} "{each.typed}" as {each.read}.' for each in theirs)
        yield row("" if number else "Read", f"{shikona}: {' '.join(told)}")


def _ranks(overview: ReadyOverview, pairs: list[tuple[Rikishi, Rikishi]]) -> str:
    groups = {
        "Promotions with momentum": [
            f"{who.shikona} {who.rank}"
            for who, effect in overview.effects(Field.MOMENTUM, Rule.MOMENTUM)
            if who.rank and "promotion" in effect.reason
        ],
        "Back": [now.shikona for was, now in pairs if was.status is Status.BANZUKEGAI and now.rank],
        "Banzukegai": [
            now.shikona for was, now in pairs if was.rank and now.status is Status.BANZUKEGAI
        ],
    }
    moved = sum(was.rank != now.rank for was, now in pairs)
    lists = [f"{label}: {some(names, 4)}." for label, names in groups.items() if names]
    return " ".join([f"{moved} changed."] * bool(moved) + lists)


def _is_new(was: Rikishi, now: Rikishi) -> bool:
    is_ranked = was.status is Status.AMATEUR and now.status is Status.ACTIVE
    return is_ranked or (was.maezumo, was.gauntlet) != (now.maezumo, now.gauntlet)


def _newcomer(rikishi: Rikishi) -> str:
    facts = (rikishi.rank, *rikishi.honours, rikishi.gauntlet and f"gauntlet {rikishi.gauntlet}")
    told = ", ".join(str(each) for each in facts if each)
    return f"{rikishi.shikona} ({told})" if told else rikishi.shikona


def _events(overview: ReadyOverview) -> str:
    careers = overview.outcome.careers.values()
    counts = Counter(rule for career in careers for rule in {each.rule for each in career.effects})
    parts = [
        f"{rule}: {counted(counts[rule], 'rikishi', 'rikishi')}" for rule in _EVENTS if counts[rule]
    ]
    kings = [
        who.shikona
        for who, _ in overview.effects(Field.HONOURS, Rule.KING)
        if Rule.KING in who.honours
    ]
    return "; ".join(parts + [f"{Rule.KING}: {name}" for name in kings[-1:]])


def _specs_off(overview: ReadyOverview) -> str:
    off = [
        f"{rikishi.shikona}'s {code} needs {lack}"
        for rikishi in overview.closing.values()
        if rikishi.status is Status.ACTIVE
        for code, lack in suspended(rikishi, overview.setup.settings).items()
    ]
    return "; ".join(off[:3]) + (f"; and {len(off) - 3} more" if off[3:] else "")
