"""A job's messages in Discord's words: harmless, and with each next step as a slash command."""

from collections.abc import Iterable

from sheetsync.league.advice import NextStep, Part, without_pointers
from sheetsync.league.problem import Problem
from sheetsync.league.words import counted, sentence_for_discord

GYOJI_JOBS = ("torikumi", "slohyo", "sync", "ready", "undo")
_PROBLEMS_SHOWN = 5


def said(message: str) -> str:
    return "".join(map(_spelt, without_pointers(message).parts)).strip()


def problem_lines(problems: Iterable[Problem]) -> list[str]:
    lines = list(dict.fromkeys(f"- {said(each.message)}" for each in problems))
    if more := len(lines[_PROBLEMS_SHOWN:]):
        return [*lines[:_PROBLEMS_SHOWN], f"- And {counted(more, 'other')}."]
    return lines


def _spelt(part: Part) -> str:
    if not isinstance(part, NextStep):
        # Escaping trims spaces, so the text is put in brackets, which are then cut off.
        return sentence_for_discord(f"({part})")[1:-1]
    if part.job not in GYOJI_JOBS:
        return f"{sentence_for_discord(str(part))} in the console"
    option = f" (with {sentence_for_discord(str(part.option))})" if part.option else ""
    return f"`/gyoji {part.job}`{option}"
