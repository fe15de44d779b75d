"""The object that `--json` prints. Keys may be added, but never renamed or removed."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from sheetsync.jobs.banzuke.job import BanzukePreview
from sheetsync.jobs.bouts.card import card_of
from sheetsync.jobs.careers.overview import Overview, ReadyOverview, overview_of
from sheetsync.jobs.core.preview import Preview
from sheetsync.jobs.queries.why import Story
from sheetsync.jobs.setup.adopt.moving_in import AdoptPreview
from sheetsync.league.change import Change
from sheetsync.league.problem import Problem
from sheetsync.reports.text import adoption
from sheetsync.reports.text.answers import read_as


def dumps(
    basho: str = "",
    settled: bool = False,
    changes: Iterable[Change] = (),
    problems: Iterable[Problem] = (),
    **more: object,
) -> str:
    core = {
        "basho": basho,
        "settled": settled,
        "changes": [vars(change) for change in changes],
        "problems": [vars(problem) for problem in problems],
    }
    return json.dumps(core | more, indent=2)


def of_preview(
    preview: Preview, written: bool, more_problems: Iterable[Problem] = (), **more: object
) -> str:
    overview, card = overview_of(preview), card_of(preview)
    draft = preview.draft if isinstance(preview, BanzukePreview) else ()
    lacking = overview.outcome.lacking if isinstance(overview, Overview) else {}
    closing = overview.closing if overview else {}
    answers = read_as(overview.outcome) if isinstance(overview, ReadyOverview) else ()
    return dumps(
        preview.basho,
        preview.settled,
        preview.changes,
        (*more_problems, *preview.problems),
        written=written,
        notes=preview.notes,
        register=preview.register,
        draft=[
            {"id": each.id, "shikona": each.shikona, "rank": str(each.rank), "why": each.why}
            for each in draft
        ],
        learnt=preview.learnt if isinstance(preview, BanzukePreview) else (),
        mapping=adoption.as_json(preview.moving_in if isinstance(preview, AdoptPreview) else None),
        not_read=adoption.strays_as_json(preview),
        bouts=[asdict(bout) for bout in card.bouts] if card else [],
        answers=[each._asdict() for each in answers],
        discord=card.discord if card else [],
        rolls=[asdict(roll) | {"provisional": not written} for roll in preview.rolls],
        waiting=[
            {"id": key, "shikona": closing[key].shikona, "days": days}
            for key, days in lacking.items()
        ],
        **more,
    )


def of_story(story: Story) -> str:
    return dumps(
        story.basho,
        story.basho in story.records,
        story.changes,
        story.problems,
        id=story.id,
        shikona=story.shikona,
        values=story.values,
        workings=story.workings,
        omissions=[asdict(each) for each in story.omissions],
    )
