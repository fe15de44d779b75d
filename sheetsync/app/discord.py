"""The queries that several of the Discord bot's areas share. Only the bot imports this."""

from sheetsync.jobs.bouts.slohyo.sealed import SealedPart
from sheetsync.jobs.entries.as_if import AsIfEntered, WhyRefused
from sheetsync.jobs.queries.discord.membership import Member, Membership, MembershipOf
from sheetsync.jobs.queries.discord.overview import CorrectedIn, OverviewOf
from sheetsync.jobs.queries.discord.own_forms import FormBout, FormsOf
from sheetsync.jobs.queries.discord.players.claim import SeatOf
from sheetsync.jobs.queries.discord.players.newcomer import ScreeningOf
from sheetsync.jobs.queries.discord.players.purchase import PurchaseOf
from sheetsync.jobs.queries.discord.players.sign_up import why_closed
from sheetsync.jobs.queries.discord.players.withdrawal import AbsenceOf

__all__ = [
    "AbsenceOf",
    "AsIfEntered",
    "CorrectedIn",
    "FormBout",
    "FormsOf",
    "Member",
    "Membership",
    "MembershipOf",
    "OverviewOf",
    "PurchaseOf",
    "ScreeningOf",
    "SealedPart",
    "SeatOf",
    "WhyRefused",
    "why_closed",
]
