"""A job's preview for a gyoji, what is said once it is written, and where the basho stands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from sheetsync.dohyo.live import LiveBout
from sheetsync.jobs.bouts.card import Card, CardBout, card_of, in_sections
from sheetsync.jobs.bouts.slohyo.job import SlohyoPreview
from sheetsync.jobs.careers.undo import UndoPreview
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.queries.timeline.records import State, Timeline, Todo
from sheetsync.league.problem import Level, Problem
from sheetsync.league.words import (
    basho_key,
    counted,
    for_discord,
    listed,
    sentence_for_discord,
    some,
)
from sheetsync.reports.discord.advice import said
from sheetsync.reports.discord.message import Fact, Message, Panel, mention
from sheetsync.reports.plan_outline import outline_of
from sheetsync.reports.text import plans

_FACT_LENGTH, _GLANCE_LENGTH, _LINE_LENGTH = 1000, 300, 450
_FEW = 8  # The changes of so many rikishi are listed in the message itself.
_TAKEN_BACK = (
    "**The last slohyo is taken back.** Its bouts are open again, and its forfeits do not count. "
    "Any rounds that were rolled still stand."
)
_MARKS = {State.DONE: "✅", State.NOW: "▶️", State.AHEAD: "▫️", State.PASSED: "➖"}  # noqa: RUF001


def as_shown(preview: Preview) -> Preview:
    """A slohyo's rounds are left out, or a gyoji could read an opponent's moves and cancel."""
    return (preview.blind if isinstance(preview, SlohyoPreview) else None) or preview


def plan_in_full(preview: Preview) -> str:
    paragraphs = plans.verdict(preview) if preview.has_errors else plans.summary(preview, True)
    lines = ("".join(line).rstrip() for each in paragraphs for line in each.lines(100))
    return "\n".join(lines).strip() + "\n"


def undertakings(preview: Preview) -> list[str]:
    """A slohyo's bouts count one by one, so that it still stands if some are fought meanwhile.

    A warning of no cell, such as who is fighting now, is left for `written` to repeat.
    """
    if not (isinstance(preview, SlohyoPreview) and preview.card):
        # So do the rolls, as a live bout enters those that its two rikishi were still owed.
        return [plan_in_full(replace(preview, rolls=())), *map(str, preview.rolls)]
    bouts = (_bout(each) for each in preview.card.bouts if not each.waits_for)
    return [preview.basho, *bouts, *(each.message for each in preview.problems if each.cell)]


def preview_of(preview: Preview, cautions: Sequence[str] = ()) -> Message:
    """`cautions` are the bot's own warnings, in markdown."""
    errors = [each for each in preview.problems if each.level is Level.ERROR]
    warnings = [*cautions, *(_told(each) for each in preview.problems if each not in errors)]
    if errors:
        text = f"**{counted(len(errors), 'thing has', 'things have')} to be mended first.**"
        facts = [_list("Errors", list(map(_told, errors)))]
    else:
        text = "\n".join((f"**{_headline(preview)}**", *map(said, preview.notes)))
        facts = [_list(f"⚠️ {counted(len(warnings), 'warning')}", warnings), *_summary(preview)]
    is_open = not (errors or preview.is_empty)
    footer = "Nothing is written until you confirm. The file has the whole plan." * is_open
    panel = Panel(_title(preview), text, tuple(each for each in facts if each.text), footer)
    return Message(panel=panel, file=(f"{preview.job}.txt", plan_in_full(preview)))


def at_stake(preview: Preview, live: Iterable[LiveBout]) -> tuple[str, ...]:
    """A warning for each bout of the torikumi that is being fought, and that the run would hurt."""
    card = card_of(preview) if preview.job == "slohyo" else None
    closed = [{e.east, e.west} for e in (card.bouts if card else ()) if not e.waits_for]
    settles = preview.job == "sync" and preview.settled
    harm = "settles the basho without it" if settles else "decides it by forms or by forfeit"
    pairs = (
        (bout.channel, [seat.fighter.shikona for seat in bout.seats])
        for bout in live
        if basho_key(bout.basho) == basho_key(preview.basho) and not bout.cancelled
    )
    return tuple(
        f"**{' v '.join(map(for_discord, pair))} is being fought now**, in <#{channel}>. This run "
        f"{harm}, so wait until it is over."
        for channel, pair in pairs
        if settles or set(pair) in closed
    )


def written(preview: Preview, notes: Iterable[str]) -> Message:
    assert preview.write
    card = card_of(preview)
    lines = [f"**Written, as run {preview.write.run}.** {_headline(preview)}", *map(said, notes)]
    warnings = _list("⚠️ Warnings", list(map(_told, preview.problems)))
    facts = tuple(each for each in (_bouts(card), warnings) if each.text) if card else ()
    footer = "/gyoji next says what comes next, and /gyoji undo takes this back."
    panel = Panel(_title(preview), "\n".join(lines), facts, footer)
    return Message(panel=panel, file=(f"{preview.job}.txt", plan_in_full(preview)))


def accounts_of(preview: Preview, users: Mapping[str, int]) -> tuple[Message, ...]:
    """For the channel. `users` has the Discord ID of each rikishi that has one."""
    if isinstance(preview, UndoPreview) and preview.of_a_slohyo:
        return (Message(_TAKEN_BACK),)
    accounts = preview.accounts if isinstance(preview, SlohyoPreview) else ()
    owing = {each: [users[key] for key in each.owing if key in users] for each in accounts}
    texts = in_sections(
        (*each.lines, *[_ask_for_part_2(owing[each])] * bool(each.owing)) for each in accounts
    )
    pinged = dict.fromkeys(user for each in owing.values() for user in each)
    return tuple(
        Message(text, pings=tuple(each for each in pinged if mention(each) in text))
        for text in texts
    )


def standing(timeline: Timeline, elsewhere: Sequence[Todo]) -> Panel:
    """`elsewhere` has the next steps that the bot has no button for."""
    stages = [
        f"{_MARKS[each.state]} **{said(each.name)}**: {said(each.detail)}".removesuffix(": ")
        for each in timeline.stages
    ]
    waiting = [
        said(each.what) + (f": {some(list(map(for_discord, each.names)), 4)}" * bool(each.names))
        for each in timeline.waiting
    ]
    facts = (
        Fact("The basho", "\n".join(stages), is_wide=True),
        _list("Waiting", waiting, "more"),
        _list("Other steps, in the console", [said(each.words) for each in elsewhere], "more"),
    )
    title = ", ".join(map(for_discord, filter(None, (timeline.league, timeline.basho))))
    return Panel(title, said(timeline.next.why), tuple(each for each in facts if each.text))


def _ask_for_part_2(users: Sequence[int]) -> str:
    who = listed(map(mention, users))
    return f"{who}{': p' if who else 'P'}lease send part 2 within 24 hours, with `/slohyo`."


def _title(preview: Preview) -> str:
    return ": ".join(filter(None, (preview.job.capitalize(), for_discord(preview.basho))))


def _headline(preview: Preview) -> str:
    if preview.is_empty:
        return "There is nothing to write."
    if card := card_of(preview):
        block = f"{card.title}: " * (preview.job == "torikumi")
        return f"{block}{counted(len(card.bouts), 'bout')}."
    people = len({each.id for each in preview.changes})
    changes = f"{counted(len(preview.changes), 'change')} to {people} rikishi."
    settled = "The basho is settled. " * (preview.job == "sync" and preview.settled)
    return settled + (changes if preview.changes else "No career changes.")


def _summary(preview: Preview) -> Iterator[Fact]:
    outline = outline_of(preview)
    if card := card_of(preview):
        yield _bouts(card)
    for label, texts in outline.glance.items():
        yield Fact(label, _shortened(said(" ".join(texts)), _GLANCE_LENGTH), is_wide=True)
    moved = [each for each in outline.rikishi if each.net]
    if len(moved) <= _FEW:
        told = ((e.shikona, ", ".join(map(" ".join, e.net.items()))) for e in moved)
        yield _list("Changes", [f"**{for_discord(who)}**: {said(net)}" for who, net in told])


def _bouts(card: Card) -> Fact:
    return _list("Bouts", list(map(_bout, card.bouts)))


def _bout(bout: CardBout) -> str:
    day = f"Day {bout.day}" if isinstance(bout.day, int) else bout.day
    pair = f"{day}: {for_discord(bout.east)} v {for_discord(bout.west)}"
    return ". ".join(filter(None, (pair, sentence_for_discord(bout.outcome))))


def _told(problem: Problem) -> str:
    return str(replace(problem, tab=for_discord(problem.tab), message=said(problem.message)))


def _list(name: str, lines: Sequence[str], rest: str = "more, in the file") -> Fact:
    """As many lines as Discord has room for."""
    bullets = [f"- {_shortened(each, _LINE_LENGTH)}" for each in lines]
    ends = accumulate(len(each) + 1 for each in bullets)
    kept = [each for each, end in zip(bullets, ends, strict=True) if end < _FACT_LENGTH - len(rest)]
    left = len(lines) - len(kept)
    return Fact(name, "\n".join([*kept, *[f"And {left:,} {rest}."] * bool(left)]), is_wide=True)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"
