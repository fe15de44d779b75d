"""What a kyujo, a kosho, a shikona, a transfer or a spec would do, for player and gyoji alike."""

from sheetsync.jobs.queries.discord.players.purchase import Purchase
from sheetsync.jobs.queries.discord.players.withdrawal import Absence
from sheetsync.league.event import Intention
from sheetsync.league.moves import KIMARITE
from sheetsync.league.words import day_spans, for_discord, sentence_for_discord
from sheetsync.reports.discord.message import Button, Fact, Look, Message, Panel


def absence(found: Absence) -> Panel:
    name, basho, day = for_discord(found.shikona), for_discord(found.basho), found.first_day
    if day == 1:
        lines = [f"{name} sits {basho} out, and gets no training or recovery rolls for it."]
    else:
        lines = [f"{name} withdraws from day {day} of {basho}, and earns no mochikyukin for it."]
    if found.kind == Intention.KOSHO:
        lines.append("This uses the one kosho of their career.")
    paired = f"Already paired on {day_spans(found.paired)}." if found.paired else ""
    return Panel(f"{found.kind} for {name}", " ".join(lines), footer=paired)


def purchase(found: Purchase) -> Panel:
    before, after = found.before, found.after
    name, fee = for_discord(before.shikona), before.kensho - after.kensho
    if after.shikona != before.shikona:
        title = f"{name} becomes {for_discord(after.shikona)}"
    elif after.heya != before.heya:
        title = f"{name} moves to {for_discord(after.heya)}"
    else:
        title = f"{name} buys the spec {after.specs[-1]} {KIMARITE[after.specs[-1]].name}"
    lines = [
        f"{sentence_for_discord(found.working)}." * (bool(fee) and after.specs == before.specs),
        f"It takes effect when {for_discord(found.basho)} is readied{' again' * found.is_readied}.",
        _in_mid_basho(found),
        *(f"- {sentence_for_discord(each)}" for each in found.cautions),
    ]
    facts = (
        Fact("Entered as", found.cells["Event"]),
        Fact("Fee", f"{fee:,} kensho" if fee else "None"),
        Fact("Kensho left", f"{after.kensho:,}"),
    )
    return Panel(title, "\n".join(filter(None, lines)), facts)


def _in_mid_basho(found: Purchase) -> str:
    if not found.under_way:
        return ""
    told = (
        f"Nothing changes during {for_discord(found.under_way)}. The fee and the rules will go by "
        "the kensho and the rank at that time."
    )
    is_limited = found.cells["Event"] == "Shikona change" or found.after.heya != found.before.heya
    return told + " The rulebook keeps such a change for the Degeiko period." * is_limited


def offer(panel: Panel, ask: str, has_changed: bool = False) -> Message:
    text = "**This has changed since you saw it.** " * has_changed + "Nothing has been asked yet."
    return Message(text, panel, buttons=((Button("Ask the gyoji", ask, Look.MAIN),),))


def approved(panel: Panel) -> str:
    return f"A gyoji has approved your request: **{panel.title}**.\n{panel.text}"
