"""What is said of a claim, a newcomer, and a gyoji's change to who plays whom."""

from collections.abc import Sequence

from sheetsync.jobs.queries.discord.membership import Member
from sheetsync.jobs.queries.discord.players.claim import Seat
from sheetsync.jobs.queries.discord.players.newcomer import Screening
from sheetsync.league.rikishi import Status
from sheetsync.league.words import for_discord, listed, sentence_for_discord
from sheetsync.reports.discord.message import Fact, Panel, mention

_SCREENING = "Check that no real Yokozuna, and no well-known sekitori, has had this shikona."


def why_not_claimed(member: Member, user: int) -> str:
    """Empty if it may be."""
    name = for_discord(member.shikona)
    if member.user == user:
        return f"{name} is yours already."
    if member.status is Status.BOT:
        return f"{name} is a bot, which nobody plays."
    if member.status is Status.RETIRED:
        return f"{name} has retired. For a new rikishi, use `/join`."
    if member.user:
        return (
            f"{name} is played by {mention(member.user)}. If that is wrong, a gyoji can change it "
            "with `/gyoji assign` or `/gyoji release`."
        )
    return ""


def claim(seat: Seat, user: int, is_contested: bool) -> Panel:
    who = seat.member
    facts = {
        "Rank": who.rank or str(who.status),
        "Heya": who.heya,
        "Player, by the roster": seat.player,
        "It replaces this Discord ID": seat.typed,
    }
    name = for_discord(who.shikona)
    # What may change without bearing on this claim goes in the footer.
    notes = ["Someone else has claimed this rikishi too."] * is_contested
    return Panel(
        f"Claim to {name}",
        f"{mention(user)} would sign up and fight as {name}.",
        tuple(Fact(label, for_discord(text)) for label, text in facts.items() if text),
        " ".join((*notes, *_plays_too(seat.membership.members, user))),
    )


def _plays_too(members: Sequence[Member], user: int) -> list[str]:
    own = [each for each in members if each.user == user]
    active = [each.shikona for each in own if each.status is not Status.RETIRED]
    retired = [each.shikona for each in own if each.status is Status.RETIRED]
    told = {
        f"This player has {listed(active)} already.": active,
        f"This player had {listed(retired)}. An heir needs a Prestige event.": retired,
    }
    return [text for text, applies in told.items() if applies]


def claimed(member: Member) -> str:
    return f"**{for_discord(member.shikona)}** is yours. Sign up for a basho with `/signup`."


def given_to_another(member: Member) -> str:
    return f"A gyoji has given {for_discord(member.shikona)} to another player."


def newcomer(found: Screening, members: Sequence[Member], user: int) -> Panel:
    name = for_discord(found.shikona)
    cautions = (f"- {sentence_for_discord(each)}" for each in found.cautions)
    return Panel(
        f"New rikishi: {name}",
        "\n".join((f"{name} would join the roster as an amateur.", *cautions)),
        (
            Fact("Heya", for_discord(found.heya)),
            Fact("Starting build", f"{found.build} ({found.line.line})"),
        ),
        " ".join((_SCREENING, *_plays_too(members, user))),
    )


def joined(found: Screening) -> str:
    name, heya = for_discord(found.shikona), for_discord(found.heya)
    return f"Welcome! **{name}** has joined {heya}. Maezumo is next."


def seated(member: Member, user: int | None) -> str:
    now = f"is now played by {mention(user)}" if user else "now has no player"
    before = f" It was {mention(member.user)}." if member.user and member.user != user else ""
    return f"**{for_discord(member.shikona)}** {now}.{before}"


def which_of(own: Sequence[Member]) -> str:
    names = listed(for_discord(each.shikona) for each in own)
    return f"You play {names}. Give the command again, and say which under `rikishi`."
