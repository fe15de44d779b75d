"""Which open bouts have a form sealed in the Discord bot, for the jobs that would close them."""

from collections.abc import Iterator

from sheetsync.jobs.core.reading import Reading
from sheetsync.league.bout import Bout
from sheetsync.league.directory import Directory
from sheetsync.league.problem import Problems
from sheetsync.rules.basho import Basho
from sheetsync.workbook.master import MasterSheet
from sheetsync.workbook.tabs import slohyo
from sheetsync.workbook.values import cells

RUN_IT_THERE = "Run it from the bot, with /gyoji slohyo."


def sealed_bouts(
    reading: Reading, basho: Basho, directory: Directory
) -> Iterator[tuple[Bout, str]]:
    """Each with the ID of the rikishi who has sealed a form for it."""
    aside = Problems()
    pages = MasterSheet(reading.sheet.book, aside)[slohyo.TAB].pages
    if any(aside) and not any(slohyo.SEALED in each.places for each in pages):
        return  # The slohyo reports those faults.
    for row in filter(slohyo.seal_in, reading.sheet[slohyo.TAB].rows_of(basho.name, True)):
        who, against = (
            directory.find(cells.text(row.raw(each))) for each in (slohyo.SHIKONA, slohyo.OPPONENT)
        )
        for key in who:
            theirs = [each for each in basho.bouts_of(key) if each.opponent_of(key) in against]
            on_the_day = [each for each in theirs if each.day == row.attempt(slohyo.DAY)[0]]
            yield from ((each, key) for each in on_the_day or theirs if not each.is_decided)
