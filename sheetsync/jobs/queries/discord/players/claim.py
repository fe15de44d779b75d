"""Giving a rikishi to a player on Discord."""

from dataclasses import dataclass

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.request import Author, Books, Query
from sheetsync.jobs.entries.records import CellChange
from sheetsync.jobs.entries.shown_rows import ShownRow
from sheetsync.jobs.queries.discord.membership import Member, Membership, membership_in
from sheetsync.league.rikishi import Field
from sheetsync.workbook.tabs import roster


@dataclass(frozen=True)
class Seat:
    """One rikishi's row, and who plays whom, from the same reading."""

    member: Member
    membership: Membership
    row: ShownRow

    @property
    def player(self) -> str:
        """The name in the Player column."""
        return self.row[Field.PLAYER]

    @property
    def typed(self) -> str:
        """What the Discord ID cell holds, which may be no ID."""
        return self.row[roster.DISCORD_ID.name]

    def given_to(self, user: int | None, id: str, by: Author) -> CellChange:
        return CellChange(id, by, self.row, {roster.DISCORD_ID.name: str(user or "")})


@dataclass(frozen=True)
class SeatOf(Query[Seat]):
    name: str

    def answer(self, books: Books) -> Seat:
        reading = Reading.of(books.master())
        membership = membership_in(reading)
        member = membership.named(self.name)
        return Seat(member, membership, ShownRow.of(reading.entries[member.id].row))
