"""How the players' own words on the sign-up were read."""

from collections.abc import Iterator
from typing import NamedTuple

from sheetsync.league.readying import Answer, Part, Readied
from sheetsync.league.rikishi import Rikishi
from sheetsync.league.words import squash
from sheetsync.rules.readying.judging import toward_after
from sheetsync.rules.readying.ready import Readiness
from sheetsync.workbook.answers.wording import is_nothing

COLUMNS = {Part.TRAINING: ("Training", "Stat Line", "Rest", "Toward")}


class AnswerRead(NamedTuple):
    id: str
    shikona: str
    answer: str  # Participation, Training, Momentum or Degeiko.
    typed: str
    read: str


def read_as(outcome: Readiness) -> Iterator[AnswerRead]:
    """Each answer that was applied, unless it was typed just as sheetsync would put it."""
    for key, rikishi in outcome.before_sign_up.items():
        answer = outcome.answers.get(key)
        if answer is None:
            continue
        for part, values in meanings(rikishi, answer, outcome.readied.get(key)):
            columns = COLUMNS.get(part, (str(part),))
            typed = {name: answer.typed[name] for name in columns if name in answer.typed}
            said = {
                name: squash(text)
                for name, text in typed.items()
                if name in values or not is_nothing(text)
            }
            meant = {name: squash(text) for name, text in values.items()}
            if said and said != meant:
                read = "; ".join(
                    text if name == part else f"{name} {text}" for name, text in values.items()
                )
                words = "; ".join(
                    text if name == part else f"{name}: {text}" for name, text in typed.items()
                )
                held = {Part.TRAINING: rikishi.tp, Part.MOMENTUM: rikishi.momentum}.get(part, 1)
                nothing = "none" if held > 0 else "none, as there is nothing to spend"
                yield AnswerRead(key, rikishi.shikona, str(part), words, read or nothing)


def meanings(
    rikishi: Rikishi, answer: Answer, readied: Readied | None
) -> Iterator[tuple[Part, dict[str, str]]]:
    """What each part came to, as the filled cells of a sign-up that would say the same."""
    if answer.entry:
        yield Part.PARTICIPATION, {"Participation": str(answer.entry)}
    if readied:
        wishes = readied.wishes
        toward = None if wishes.toward is None else toward_after(rikishi, wishes, readied.levels)
        values = {
            Part.TRAINING: {
                "Training": str(readied.levels),
                "Rest": str(wishes.rest or ""),
                "Toward": "" if toward is None else str(toward),
            },
            Part.MOMENTUM: {"Momentum": str(wishes.momentum)},
            Part.DEGEIKO: {"Degeiko": str(wishes.degeiko or "")},
        }
        for part, cells in values.items():
            if part not in readied.refused:
                yield part, {name: text for name, text in cells.items() if text}
    elif answer.wishes.degeiko:
        yield Part.DEGEIKO, {"Degeiko": str(answer.wishes.degeiko)}
