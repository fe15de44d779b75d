"""Who has answered the sign-up, and a planner that mends or enters one player's answer."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from sheetsync.app import EntryStatus
from sheetsync.app.sign_ups import (
    Player,
    SignUpList,
    SignUpsFor,
    Standing,
    as_cells,
    packed,
    unpacked,
)
from sheetsync.console.desk import desk
from sheetsync.console.guard import once
from sheetsync.league.problem import NotFoundError, WorkbookError
from sheetsync.league.readying import Wishes
from sheetsync.league.words import fold, tidy
from sheetsync.reports.sign_up_readings import effects, read_parts

pages = Blueprint("sign_ups", __name__)

_GROUPS = ("faulty", "warned", "silent", "answered", "unranked")
_AT_A_GLANCE, _ON_A_PAGE = 8, 30


@pages.context_processor
def _for_the_templates() -> dict[str, object]:
    return {"read_parts": read_parts, "effects": effects, "packed": packed, "cells": as_cells}


def _sign_ups() -> SignUpList:
    return desk().ask(SignUpsFor(tidy(request.args.get("basho", "")) or None, desk().book.signup))


@pages.get("/sign-ups")
def show() -> str:
    found, find = _sign_ups(), request.args.get("find", "").strip()
    only = request.args.get("only") if request.args.get("only") in _GROUPS else None
    matching = [
        each
        for each in found.players.values()
        if not find or fold(find) in fold(f"{each.rikishi.shikona} {each.rikishi.player}")
    ]
    size = _ON_A_PAGE if only or find else _AT_A_GLANCE
    return render_template(
        "sign_ups/list.html",
        found=found,
        find=find,
        only=only,
        groups={name: [p for p in matching if _group_of(p) == name] for name in _GROUPS},
        number=max(1, request.args.get("page", 1, int)),
        size=size,
    )


def _group_of(player: Player) -> str:
    if player.standing in (Standing.FAULTY, Standing.SILENT, Standing.UNRANKED):
        return str(player.standing)
    return "warned" if player.letters or player.notes else "answered"


def _player(found: SignUpList, id: str) -> Player:
    if id not in found.players and WorkbookError(found.problems).problems:
        raise WorkbookError(found.problems)
    if id not in found.players:
        raise NotFoundError(f"That rikishi is not among those who sign up for {found.basho}.")
    return found.players[id]


def _following(found: SignUpList, player: Player) -> list[Player]:
    """The players who rank below this one, and whose sign-ups are in the same group."""
    group, order = _group_of(player), player.rikishi.order
    return [p for p in found.players.values() if p.rikishi.order > order and _group_of(p) == group]


@pages.get("/sign-ups/<path:id>")
def plan(id: str) -> str:
    found = _sign_ups()
    player, given = _player(found, id), request.args.get("answer")
    wishes = _unpacked(given) if given else player.start
    wishes = replace(wishes, degeiko=request.args.get("degeiko", wishes.degeiko, int))
    return _planner(found, player, wishes, request.args.get("seen", player.version))


def _planner(found: SignUpList, player: Player, wishes: Wishes, seen: str, **faults: object) -> str:
    return render_template(
        "sign_ups/planner.html",
        found=found,
        player=player,
        plan=player.planner.plan(wishes),
        seen=seen,
        following=_following(found, player),
        **faults,
    )


@pages.post("/sign-ups/<path:id>")
def save(id: str) -> ResponseReturnValue:
    found, form = _sign_ups(), request.form
    player, wishes = _player(found, id), _unpacked(form["answer"])
    name, typed = player.rikishi.shikona, form.get("degeiko", str(wishes.degeiko)).strip() or "0"
    if not (typed.isdecimal() and len(typed) <= 4):
        return _planner(found, player, wishes, form["seen"], bad_degeiko=typed), 422
    plan = player.planner.plan(replace(wishes, degeiko=int(typed)))
    if player.has_answered(plan.wishes):
        desk().tell(f"{name}'s answer is in: {_in_brief(plan.wishes)}.")
    elif form["seen"] != player.version:
        desk().tell(
            f"Nothing was saved, as {name}'s answer has changed since you opened it. Read the new "
            "one, and save again to put yours in its place.",
            "warning",
        )
        return _planner(found, player, plan.wishes, player.version), 409
    elif plan.faults or player.awaits_dice:
        return _planner(found, player, plan.wishes, player.version), 422
    else:
        [result] = desk().enter([player.entry(once(), desk().author(), plan.wishes)]).results
        if result.status is EntryStatus.REFUSED:
            return _planner(
                found, player, plan.wishes, player.version, refusal=result.problems
            ), 422
        desk().tell(f"{name}'s answer is in: {_in_brief(plan.wishes)}.")
    basho = request.args.get("basho") or None
    for each in _following(found, player)[:1]:
        return redirect(url_for(".plan", id=each.rikishi.id, basho=basho), 303)
    return redirect(url_for(".show", basho=basho), 303)


def _in_brief(wishes: Wishes) -> str:
    entry, *others = as_cells(wishes).items()
    return "; ".join([entry[1], *(f"{name}: {text}" for name, text in others)])


def _unpacked(text: str) -> Wishes:
    try:
        return unpacked(text)
    except (ValueError, TypeError):
        abort(400, "That address is not one of the planner's. Open the sign-ups again.")
