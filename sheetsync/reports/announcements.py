"""The results and the banzuke, as messages to paste into Discord."""

from collections.abc import Callable, Iterator, Sequence

from sheetsync.jobs.queries.scoreboard import Scoreboard
from sheetsync.jobs.queries.survey import Survey
from sheetsync.league.event import Prize
from sheetsync.league.rank import Division
from sheetsync.league.result import Result
from sheetsync.league.words import fold, for_discord, in_messages
from sheetsync.reports.poster import PosterLine, poster


def messages(survey: Survey) -> list[str]:
    return [*in_messages(_results(survey)), *in_messages(_banzuke(survey))]


def announcements(survey: Survey) -> str:
    numbered = enumerate(messages(survey), 1)
    return "\n".join(f"===== Message {number} =====\n{text}\n" for number, text in numbered)


def with_record(result: Result, survey: Scoreboard) -> str:
    today = survey.shikona(result.id)
    now = f", now {for_discord(today)}" if fold(today) != fold(result.shikona) else ""
    return f"{for_discord(result.shikona)} ({result.rank}{now}) {result.record}"


def _results(survey: Survey) -> Iterator[str]:
    yield f"**{for_discord(survey.basho)}: {'results' if survey.settled else 'the race so far'}**"
    if survey.settled:
        yield from prize_lines(survey.standings, lambda each: with_record(each, survey))
    else:
        yield from leader_lines(survey)


def prize_lines(standings: Sequence[Result], named: Callable[[Result], str]) -> Iterator[str]:
    for prize in Prize:
        for each in standings:
            if prize in each.prizes:
                what = f"{each.division} yusho" if prize is Prize.YUSHO else prize
                yield f"{what}: {named(each)}"


def leader_lines(survey: Scoreboard) -> Iterator[str]:
    for division in Division:
        field = [each for each in survey.contenders(division) if each.wins]
        most = max((each.wins for each in field), default=0)
        leaders = (each for each in field if each.wins == most)
        yield from (f"{division} leader: {with_record(each, survey)}" for each in leaders)


def _banzuke(survey: Survey) -> Iterator[str]:
    basho, is_draft, divisions = poster(survey)
    yield f"**{for_discord(basho)}: {'draft banzuke' if is_draft else 'banzuke'}**"
    yield from banzuke_lines(divisions)


def banzuke_lines(divisions: dict[Division, list[PosterLine]]) -> Iterator[str]:
    for division, lines in divisions.items():
        heading = f"__{division}__\n"  # Kept with its first line, in the same message.
        for line in lines:
            names = (each for each in (line.east, line.west) if each)
            yield heading + " | ".join(f"{each.rank} {for_discord(each.shikona)}" for each in names)
            heading = ""
