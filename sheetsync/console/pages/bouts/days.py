"""A day's bouts, with one of them open for its result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import StoreError
from sheetsync.app.bouts import Schedule, ScheduledBout, ScheduledDay, ScheduleOf
from sheetsync.console.desk import desk
from sheetsync.console.kept import KeptForm
from sheetsync.console.pages.bouts import form, outbox
from sheetsync.league.bout import PLAYOFF
from sheetsync.reports.day_torikumi import day_torikumi

pages = Blueprint("days", __name__, url_prefix="/bouts")


@dataclass(frozen=True)
class Line:
    """A bout as it will be once all that waits is written."""

    bout: ScheduledBout
    fields: Mapping[str, str]
    kept: KeptForm | None

    @property
    def is_open(self) -> bool:
        is_refused = self.kept and self.kept.faults
        return not (self.fields["Winner"] or self.fields["Kimarite"] or is_refused)


def _schedule() -> Schedule:
    """While Google is down, results are entered on the bouts as they were last read."""
    query = ScheduleOf(request.args.get("basho", ""))
    league, last = current_app.extensions.get("last schedule", (None, None))
    try:
        schedule = desk().ask(query)
    except StoreError:
        if league is desk().league and (query.basho or last.correctable[-1]) == last.basho:
            schedule = last
        else:
            raise
    current_app.extensions["last schedule"] = desk().league, schedule
    return schedule


def _name_of(day: ScheduledDay) -> str:
    """As the Day field has it."""
    return "none" if day.number is None else "Playoff" if day.number == PLAYOFF else str(day.number)


def _lines(day: ScheduledDay, kept: Sequence[KeptForm]) -> list[Line]:
    latest, lines = {dict(each.fields).get("key"): each for each in kept}, []
    for bout in day.bouts:
        last = latest.get(bout.key)
        is_waiting = last and not last.faults
        fields = form.wanted_by(dict(last.fields)) if last and is_waiting else None
        lines.append(Line(bout, fields or form.fields_of(bout.cells), last))
    return lines


def _page(template: str, schedule: Schedule, kept: list[KeptForm], **more: Any) -> str:
    mends = next((each for each in kept if each.id == request.args.get("mends")), None)
    return render_template(
        f"bouts/{template}.html",
        schedule=schedule,
        mends=mends if mends and mends.faults else None,
        waiting=[each for each in kept if not each.faults],
        refused=[each for each in kept if each.faults and each is not mends],
        bout_form=form,
        name_of=_name_of,
        address=lambda **given: url_for(".show", basho=schedule.basho or None, **given),
        mending=outbox.mending,
        on_its_way=outbox.ON_ITS_WAY,
        rest=outbox.rest(),
        **more,
    )


@pages.get("")
def show() -> ResponseReturnValue:
    schedule, kept, asked = _schedule(), outbox.kept(), request.args
    days_open = [day for day in schedule.days if day.is_open and _has_an_open_bout(day, kept)]
    paired = [day for day in schedule.days if day.bouts]
    key = asked.get("bout")
    holding = [day for day in paired if key and any(each.key == key for each in day.bouts)]
    named = [day for day in schedule.days if _name_of(day).lower() == asked.get("day", "").lower()]
    day = (*holding, *named, *days_open, *paired[-1:], *schedule.days)[0]
    if "mends" in asked and key and not holding:  # The bout has gone, so it can only be added.
        return redirect(url_for(".add", basho=asked.get("basho"), mends=asked["mends"]))
    lines, later = _lines(day, kept), schedule.days[schedule.days.index(day) + 1 :]
    onward = next((each for each in days_open if each in later), None)
    start = next((n + 1 for n, each in enumerate(lines) if each.bout.key == asked.get("after")), 0)
    chosen = [each for each in lines if each.bout.key == key]
    chosen += (each for each in (*lines[start:], *lines[:start]) if each.is_open)
    if "on" in asked and onward and not chosen:
        return redirect(url_for(".show", basho=asked.get("basho"), day=_name_of(onward)))
    return _page(
        "day",
        schedule,
        kept,
        day=day,
        lines=lines,
        chosen=chosen[0] if chosen else None,
        onward=onward or next((each for each in days_open if each is not day), None),
        is_later=bool(onward),
        unpaired=next((each for each in schedule.days if each.block and not each.bouts), None),
        discord=day_torikumi(schedule.basho, day),
    )


def _has_an_open_bout(day: ScheduledDay, kept: Sequence[KeptForm]) -> bool:
    return not kept or any(each.is_open for each in _lines(day, kept))


@pages.get("/add")
def add() -> str:
    schedule = _schedule()
    likely = (each for each in schedule.days if each.number and (each.is_open or not each.bouts))
    day = request.args.get("day") or next(map(_name_of, likely), "Playoff")
    return _page("add", schedule, outbox.kept(), day=day)
