"""The sign-up, a click at a time. Each button carries the whole answer that it leads to."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from sheetsync.jobs.queries.sign_up_list import Player, Standing
from sheetsync.league.event import Intention
from sheetsync.league.readying import Part, Wishes
from sheetsync.league.words import counted, for_discord, sentence_for_discord
from sheetsync.reports.discord.message import (
    Blank,
    Button,
    Fact,
    Form,
    Look,
    Menu,
    MenuItem,
    Message,
    Panel,
)
from sheetsync.reports.sign_up_readings import effects
from sheetsync.rules.readying.planning import Choice, TrainingPlan
from sheetsync.rules.readying.writing_down import as_cells, packed

POINTS = "points"
NOT_SENT = "**Not sent.** This answer does not keep the rules as things now stand."


class Doings(NamedTuple):
    """What the planner's controls do, given an answer as it is packed."""

    step: Callable[[str, str], str]  # After a name for the button, as no two may be the same.
    pick: Callable[[str], str]  # Given only the menu's name, as its items carry the answers.
    degeiko: Callable[[str], str]
    send: Callable[[str], str]


def planner(player: Player, plan: TrainingPlan, does: Doings, note: str = "") -> Message:
    wishes = plan.wishes

    def step(label: str, choice: Choice) -> Button:
        to = does.step(label[:3].lower(), packed(choice.wishes))
        return Button(label, to, is_open=not choice.barred)

    send = Button("Send", does.send(packed(wishes)), Look.YES, is_open=not plan.faults)
    entries = [
        step("Compete" if each is Intention.YES else each, choice)
        for each, choice in plan.entries.items()
        if each is not wishes.entry and not choice.barred
    ]
    extras = []
    if Part.DEGEIKO not in player.planner.locked:
        extras.append(Button("Degeiko points", does.degeiko(packed(wishes))))
    note, panel = note or _standing(player), _panel(player, plan, "Sign-up")
    if wishes.entry is not Intention.YES:
        return Message(note, panel, buttons=((send, *entries, *extras),))

    finished = player.planner.suggestion(wishes)
    if finished != wishes and (plan.faults or plan.momentum_left):
        extras.append(step("Finish it for me", Choice(finished)))
    if plan.blank != wishes:
        extras.append(step("Start again", Choice(plan.blank)))
    levels = tuple(step(f"{each.name} +1", each.more) for each in plan.levels)
    rows = [levels, (step("Rest +1", plan.rest.more), *extras)]
    if player.rikishi.tp <= 0:
        rows = [tuple(extras)]
    buttons = (*filter(None, rows), (send, *entries))
    return Message(note, panel, _menus(plan, does), buttons)


def _standing(player: Player) -> str:
    if player.standing is Standing.FAULTY:
        return "Your earlier answer could not be applied in full. Mend it here, and press Send."
    if player.answer:
        return "You have answered already. Sending this replaces that answer."
    return "Nothing counts until you press Send."


def _menus(plan: TrainingPlan, does: Doings) -> tuple[Menu, ...]:
    toward = tuple(
        MenuItem(f"Toward {each}", packed(choice.wishes), is_chosen=each is plan.wishes.toward)
        for each, choice in plan.toward.items()
        if not choice.barred
    )
    momentum = tuple(
        MenuItem(f"Momentum in {each.name}", packed(each.more.wishes), "+1, for this basho only")
        for each in plan.momentum
        if not each.more.barred
    )
    menus = (
        Menu(f"The {plan.tp_left} TP left over go toward…", does.pick("toward"), toward),
        Menu(f"Place momentum ({plan.momentum_left} left)…", does.pick("momentum"), momentum),
    )
    return tuple(each for each in menus if each.items)


def _panel(player: Player, plan: TrainingPlan, heading: str) -> Panel:
    name, basho = player.rikishi.shikona, player.planner.circumstances.basho.name
    title = f"{heading}: {for_discord(name)}, {for_discord(basho)}"
    chosen = (f"{part}: **{text}**" for part, text in as_cells(plan.wishes).items())
    lines = [*chosen, *(f"- {sentence_for_discord(e)}" for e in (*plan.faults, *plan.cautions))]
    if plan.wishes.entry is not Intention.YES:
        return Panel(title, "\n".join((*lines, "You sit this basho out, and your TP wait.")))
    if player.withdrawal:
        lines.append(
            f"⚠️ **Your {player.withdrawal.lower()} for this basho still stands,** whatever you "
            "answer here. To take it back, ask a gyoji to clear its row of Events."
        )
    facts = [Fact("TP left", f"{plan.tp_left} of {max(0, player.rikishi.tp)}")]
    if plan.tp_left > 0:
        facts.append(Fact("Price", f"Next level {plan.price} TP, rest 1 TP"))
    for what, (old, new) in effects(player, plan.after).items():
        if what != "TP" and (old != new or what in ("Stat line", "Fatigue")):
            facts.append(Fact(what, f"**{new}**" if old == new else f"{old} → **{new}**"))
    notes = [f"{plan.working}."]
    if plan.tp_left >= plan.price:
        notes += (f"{each.name}: {each.more.barred}" for each in plan.levels if each.more.barred)
    return Panel(title, "\n".join(lines), tuple(facts), "\n".join(notes))


def sent(player: Player, plan: TrainingPlan, is_in: bool) -> Message:
    where = "is in" if is_in else "is safe, and will go into the Master Sheet as soon as it can"
    text = f"**Your answer {where}.** To change it, use `/signup` again."
    if player.planner.circumstances.basho.fought:
        text += " The bouts have begun, so tell a gyoji, who has to run ready again."
    return Message(text, replace(_panel(player, plan, "Signed up"), footer=""))


def degeiko(wishes: Wishes, does: str) -> Form:
    label, now = "Points earned since the last basho", str(wishes.degeiko or "")
    return Form("Degeiko points", does, (Blank(POINTS, label, False, 4, now),))


def logged(player: Player) -> str:
    points = player.planner.logged
    return f"Your spars give {counted(points, 'point')}, and the higher counts." if points else ""
