"""A one-screen summary of a basho."""

from collections import defaultdict
from collections.abc import Iterator

from sheetsync.jobs.careers.overview import Overview
from sheetsync.league.change import Rule
from sheetsync.league.event import TITLES, Prize
from sheetsync.league.rank import Division
from sheetsync.league.result import Participation, Result
from sheetsync.league.rikishi import Field
from sheetsync.league.words import counted, day_spans, listed, some
from sheetsync.reports.text.layout import Paragraph, heading, row

_STREAKS = {
    2: "Second absence running, so off the banzuke",
    3: "Third absence running, so intai is proposed",
}


def rows(overview: Overview) -> Iterator[Paragraph]:
    settled = overview.outcome.settled
    sections = {
        "Yusho": _champions(overview) if settled else "",
        "Jun-yusho": _runners_up(overview),
        "Prizes": _prizes(overview) if settled else "",
        "Leaders": "" if settled else _leaders(overview),
        "Kinboshi": _kinboshi(overview),
        "Money": _money(overview),
        "Injuries": _injuries(overview),
        "Absent": _absences(overview) if settled else "",
        "Fatigue 100": some([overview.closing[key].shikona for key in overview.outcome.exhausted]),
        "Defaults": _defaults(overview),
        "Waiting": _waiting(overview),
    }
    return (row(label, text) for label, text in sections.items() if text)


def _won(overview: Overview, prize: Prize) -> list[Result]:
    return [result for result in overview.outcome.results if prize in result.prizes]


def _champions(overview: Overview) -> str:
    champions = _won(overview, Prize.YUSHO)
    return "; ".join(f"{each.division}: {each.shikona} {each.record}" for each in champions)


def _runners_up(overview: Overview) -> str:
    return some([f"{each.shikona} {each.record}" for each in _won(overview, Prize.JUN_YUSHO)])


def _leaders(overview: Overview) -> str:
    parts = []
    for division in Division:
        field = [each for each in overview.outcome.results if each.division is division]
        if most := max((each.wins for each in field), default=0):
            names = some([each.shikona for each in field if each.wins == most], 3)
            parts.append(f"{division}: {names} on {counted(most, 'win')}")
    return "; ".join(parts)


def _prizes(overview: Overview) -> str:
    closing = overview.closing
    winners = [
        f"{closing[key].shikona}: {', '.join(awarded)}"
        for key, won in overview.outcome.prizes.items()
        if (awarded := [prize for prize in won if prize not in TITLES])
    ]
    return "; ".join(winners) or "None entered. You can add them as events, and sync again."


def _kinboshi(overview: Overview) -> str:
    return some(
        [f"{who.shikona} {each.detail}" for who, each in overview.effects(Field.KINBOSHI)], 4
    )


def _money(overview: Overview) -> str:
    totals = [f"{overview.total(Field.KENSHO):,} kensho"]
    if overview.outcome.settled:
        totals.append(f"{overview.total(Field.MOCHIKYUKIN):,} mochikyukin")
        totals.append(f"{overview.total(Field.TP):,} TP")
    caveat = (
        " The rates are starting values. Enter yours in Settings, and set Rates confirmed to Yes."
    )
    return f"{listed(totals)}.{'' if overview.setup.rates_confirmed else caveat}"


def _injuries(overview: Overview) -> str:
    injuries = overview.effects(Field.INJURY_COUNT)
    if not injuries:
        return ""
    hurt = len({who.id for who, _ in injuries})
    text = f"{counted(len(injuries), 'injury', 'injuries')} to {hurt} rikishi"
    if overview.outcome.settled:
        text += f"; {sum(bool(each.injuries) for each in overview.closing.values())} still hurt"
    for label, effects in (
        ("Permanent", overview.effects(Field.BASE_FATIGUE, Rule.PERMANENT_INJURY)),
        ("Die drop", overview.effects(Field.DIE_DROPS, Rule.DIE_DROP)),
    ):
        if names := list(dict.fromkeys(who.shikona for who, _ in effects)):
            text += f". {label}: {some(names, 4)}"
    return f"{text}."


def _absences(overview: Overview) -> str:
    groups = defaultdict(list)
    for kind in Participation:
        for result in overview.outcome.results:
            if result.participation is kind and kind is not Participation.FULL:
                groups[str(kind)].append(result.shikona)
    missed = {who.id: who for who, _ in overview.effects(Field.KYUJO_STREAK, Rule.KYUJO)}
    for who in missed.values():
        if who.kyujo_streak >= 2:
            groups[_STREAKS[min(who.kyujo_streak, 3)]].append(who.shikona)
    return " ".join(f"{label}: {some(names, 4)}." for label, names in groups.items())


def _defaults(overview: Overview) -> str:
    """What withdrawn rikishi got by default, in full, as a gyoji may want to overrule any."""
    parts = []
    for default in overview.outcome.defaults:
        got = [] if default.tp is None else [f"gets {default.tp} TP"]
        if default.counted is not None:
            got.append(f"{'completes' if default.counted else 'does not complete'} the basho")
        parts.append(f"{default.shikona} {listed(got)}")
    advice = ". To rule otherwise, add a Training ruling or Count basho event."
    return "; ".join(parts) + advice if parts else ""


def _waiting(overview: Overview) -> str:
    outcome = overview.outcome
    if not outcome.bouts:
        return "the first result: Matches has no decided bout of this basho"
    largest = _by_days_lacking(overview)
    parts = [f"{day_spans(days)} for {some(names, 4)}" for days, names in largest[:4]]
    if rest := sum(len(names) for _, names in largest[4:]):
        parts.append(f"other days for {rest} more")
    parts += [f"the {tie.division} playoff" for tie in outcome.ties]
    return "; ".join(parts)


def lacking(overview: Overview) -> Iterator[Paragraph]:
    """List every rikishi who still has days with no result, and those days."""
    yield heading("Still to be accounted for")
    for days, names in _by_days_lacking(overview):
        yield Paragraph(f"  {day_spans(days)}", listed(names), indent=19)


def _by_days_lacking(overview: Overview) -> list[tuple[tuple[int, ...], list[str]]]:
    """Group shikona by the days that they have no result for, the largest group first."""
    groups, closing = defaultdict(list), overview.closing
    for key, days in overview.outcome.lacking.items():
        groups[days].append(closing[key].shikona)
    return sorted(groups.items(), key=lambda group: -len(group[1]))
