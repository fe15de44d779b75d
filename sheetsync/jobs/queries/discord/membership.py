"""Who plays whom on Discord, and the bot's settings. No fault in the sheet stops it."""

from dataclasses import dataclass

from sheetsync.jobs.core.reading import Reading
from sheetsync.jobs.core.reconciling import discord_ids
from sheetsync.jobs.core.request import Books, Query
from sheetsync.league.discord_setup import DiscordSetup
from sheetsync.league.problem import NotFoundError
from sheetsync.league.rikishi import Status
from sheetsync.league.words import did_you_mean, fold, listed
from sheetsync.workbook.tabs import roster, roster_reading


@dataclass(frozen=True)
class Member:
    id: str
    shikona: str
    rank: str
    status: Status
    user: int | None  # The Discord ID of their player.
    former_shikona: tuple[str, ...] = ()
    heya: str = ""
    has_id: bool = True  # If not, no run has written it yet, and a newcomer may shift it.

    @property
    def handle(self) -> str:
        """By which `named` finds them later, as surely as can be."""
        return self.id if self.has_id else self.shikona


@dataclass(frozen=True)
class Membership:
    league: str
    basho: str
    setup: DiscordSetup
    members: tuple[Member, ...]

    def named(self, name: str) -> Member:
        """By shikona or ID. Retired rikishi and former names count where nobody else fits."""
        key = fold(name)
        holders = [each for each in self.members if key in (fold(each.shikona), fold(each.id))]
        found = (
            [each for each in holders if each.status is not Status.RETIRED]
            or holders
            or [each for each in self.members if key in map(fold, each.former_shikona)]
        )
        if len(found) > 1:
            ids = listed((each.id for each in found), "or")
            raise NotFoundError(f'"{name}" could mean {ids}. Give the ID.')
        if not found:
            hint = did_you_mean(name, (each.shikona for each in self.members))
            raise NotFoundError(f'There is no rikishi called "{name}".{hint}')
        return found[0]

    def played_by(self, user: int) -> tuple[Member, ...]:
        """Those who have not retired, the highest in the roster first."""
        return tuple(e for e in self.members if e.user == user and e.status is not Status.RETIRED)

    def suggested(self, typed: str) -> list[Member]:
        """Those whose shikona holds what has been typed so far, the likeliest first."""
        key = fold(typed)
        found = (each for each in self.members if key in fold(each.shikona))
        return sorted(
            found, key=lambda e: (e.status is Status.RETIRED, not fold(e.shikona).startswith(key))
        )


@dataclass(frozen=True)
class MembershipOf(Query[Membership]):
    def answer(self, books: Books) -> Membership:
        return membership_in(Reading.of(books.master()))


def membership_in(reading: Reading) -> Membership:
    setup, strayed = reading.setup, discord_ids.strayed(reading.witnesses)
    members = (_member(each, key in strayed) for key, each in reading.entries.items())
    return Membership(setup.league, setup.basho, setup.discord, tuple(members))


def _member(entry: roster_reading.RosterEntry, has_strayed: bool) -> Member:
    who, user = entry.rikishi, entry.discord_id
    return Member(
        who.id,
        who.shikona,
        str(who.rank or ""),
        who.status,
        int(user) if user and not has_strayed else None,
        who.former_shikona,
        who.heya,
        entry.row.has(roster.ID),
    )
