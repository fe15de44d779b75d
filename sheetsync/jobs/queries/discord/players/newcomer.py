"""What a gyoji should know of a newcomer before letting them in."""

from dataclasses import dataclass

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.core.roster_ids import next_id
from sheetsync.jobs.entries.records import NewRow
from sheetsync.jobs.queries.sign_up_basho import following_basho, sign_up_basho
from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.problem import NotFoundError
from sheetsync.league.readying import BUILDS
from sheetsync.league.rikishi import RULEBOOK_BOTS, Rikishi, Status
from sheetsync.league.settings import HEYA_CAP
from sheetsync.league.words import did_you_mean, fold, tidy
from sheetsync.rules.readying.newcomers import shikona_holder
from sheetsync.workbook.tabs import events
from sheetsync.workbook.values import cells


@dataclass(frozen=True)
class Screening:
    id: str  # Left to the next run, it could shift as others join, with a maezumo under way.
    shikona: str
    heya: str  # As the roster spells it.
    build: str
    line: Stats
    cautions: tuple[str, ...]

    def entry(self, id: str, by: Author, player: str, user: int) -> NewRow:
        typed = {"ID": self.id, "Shikona": self.shikona, "Heya": self.heya}
        typed |= {"Starting Build": self.build}
        typed |= {str(each): str(self.line[each]) for each in Attribute}
        typed |= {"Status": str(Status.AMATEUR), "Player": player, "Discord ID": str(user)}
        return NewRow(id, by, "Rikishi", typed)


@dataclass(frozen=True)
class ScreeningOf(Query[Screening]):
    shikona: str
    heya: str
    build: str
    stats: str = ""  # Five numbers, for a Custom build.

    def answer(self, books: Books) -> Screening:
        if cells.is_blank(self.shikona) or cells.is_blank(self.heya):
            raise NotFoundError("A newcomer needs both a shikona and a heya.")
        reading = Reading.of(books.master())
        everyone = reading.roster.values()
        present = [each for each in everyone if each.status is not Status.RETIRED]
        table, basho = reading.sheet[events.TAB], sign_up_basho(reading)
        coming = (*table.rows_of(basho), *table.rows_of(following_basho(reading, basho)))
        changes = events.pending_shikona(coming)
        names = (*(each.shikona for each in present), *(new for _, new in changes))
        taken = (*RULEBOOK_BOTS, *reading.roster, *names)
        if fold(self.shikona) in map(fold, taken):
            raise NotFoundError(f"The shikona {tidy(self.shikona)} is taken.")
        mates = [each for each in present if fold(each.heya) == fold(self.heya)]
        heya, cautions = mates[0].heya if mates else tidy(self.heya), []
        if holder := shikona_holder(Rikishi("", self.shikona), everyone):
            cautions.append(f"The shikona has been used before: {holder}.")
        if not mates:
            hint = did_you_mean(heya, (each.heya for each in present))
            cautions.append(f"Nobody is in the heya {heya} yet.{hint}")
        elif 0 < (cap := reading.setup.settings[HEYA_CAP]) <= len(mates):
            cautions.append(f"{heya} is full: the Heya cap is {cap}.")
        key = next_id(reading.sheet, reading.stored, everyone)
        return Screening(key, tidy(self.shikona), heya, self.build, self._line(), tuple(cautions))

    def _line(self) -> Stats:
        if self.build in BUILDS and not self.stats:
            return BUILDS[self.build]
        if self.build in BUILDS:
            raise NotFoundError("To give stats of your own, choose the Custom build.")
        try:
            return cells.stat_line(self.stats)
        except cells.UnreadableError:
            raise NotFoundError("A Custom build needs five stats, such as 4 4 2 3 2.") from None
