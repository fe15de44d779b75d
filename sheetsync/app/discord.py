"""What only the Discord bot asks, apart so that no command waits for it."""

from sheetsync.jobs.entries.as_if import AsIfEntered, WhyRefused
from sheetsync.jobs.queries.membership import Member, Membership, MembershipOf
from sheetsync.jobs.queries.overview import OverviewOf

__all__ = [
    "AsIfEntered",
    "Member",
    "Membership",
    "MembershipOf",
    "OverviewOf",
    "WhyRefused",
]
