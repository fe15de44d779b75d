"""`/why` and `/odds`, in the same words as in the terminal."""

from dataclasses import replace

from sheetsync.jobs.queries.odds import Odds
from sheetsync.jobs.queries.why import Story
from sheetsync.league.words import sentence_for_discord
from sheetsync.reports.discord.advice import said
from sheetsync.reports.discord.look_ups.card import UNSYNCED
from sheetsync.reports.discord.message import Message
from sheetsync.reports.discord.pages import pages_of
from sheetsync.reports.text.dohyo import tell_odds
from sheetsync.reports.text.layout import Paragraph, Tone
from sheetsync.reports.text.stories import tell


def story_pages(story: Story, is_unsynced: bool) -> list[Message]:
    title, *rest = tell(replace(story, is_doubtful=False))  # Its advice is for a gyoji.
    footer = UNSYNCED if is_unsynced else ""
    return pages_of(sentence_for_discord(title.label), map(_line, rest), footer)


def odds_page(odds: Odds, is_unsynced: bool) -> Message:
    title, *rest = tell_odds(replace(odds, problems=()))
    # Problems in cells are for the gyoji, so players see only the others.
    caveats = (said(each.message) for each in odds.problems if not each.tab)
    text = "\n".join((*map(_line, rest), *caveats))
    return pages_of(sentence_for_discord(title.label), [text], UNSYNCED if is_unsynced else "")[0]


def _line(paragraph: Paragraph) -> str:
    label = sentence_for_discord(paragraph.label.replace("->", "→"))
    label = f"**{label}**" if label and paragraph.tone is Tone.HEADING else label
    return f"{label} {sentence_for_discord(paragraph.text)}".strip()
