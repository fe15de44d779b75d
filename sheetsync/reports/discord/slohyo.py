"""What `/slohyo` shows a player: their open bouts, their forms, and the menus that fill one in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum

from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.filling_in import LONGEST_LIST, Picks, Question
from sheetsync.dohyo.state import MOVES
from sheetsync.jobs.queries.discord.own_forms import FormBout
from sheetsync.league.bout import day_name
from sheetsync.league.moves import STANCES, Move
from sheetsync.league.words import for_discord, listed
from sheetsync.reports.discord.message import Fact, Menu, MenuItem, Panel

_ABOUT = {1: "Part 1: rounds 1 and 2", 2: "Part 2: round 3 on"}
_ASKED = {
    (1, Question.TACHIAI): "Tachiai",
    (1, Question.KIMARITE): "If you win the tachiai",
    (1, Question.DEFENSE): "If you lose the tachiai",
    (2, Question.DEFENSE): "Defenses, in turn",
    (2, Question.KIMARITE): "Kimarite, in turn",
}
_HOW = {
    1: "Round 2 takes your kimarite if you win the tachiai, and your defense if you lose it.",
    2: "Each defense takes the next on its list, and so does each attack, round and round. A "
    "kimarite that your stances do not allow is passed over.",
}


class Unseen(StrEnum):
    """Why a player is shown no moves for a part."""

    NOT_SENT = "Not sent."
    TYPED = "Your answer in the league's sheet or form stands."
    LOST = "⚠️ The bot has lost this form. Please send it again."
    ANOTHERS = "It was sealed from another Discord account."


Sent = Mapping[int, Picks | Unseen]


def billing(bout: FormBout) -> str:
    """It is not markdown."""
    return f"{day_name(bout.day)}: {bout.fighter.shikona} v {bout.opponent}"


def status(bout: FormBout, sent: Sent) -> str:
    parts = [str(part) for part, each in sent.items() if each not in (Unseen.NOT_SENT, Unseen.LOST)]
    if Unseen.LOST in sent.values():
        return "A form of yours was lost. Please send it again."
    if bout.has_begun and bout.can_send(2) and "2" not in parts:
        return "It has gone past round 2, and waits for your part 2."
    return f"You have sent part {listed(parts)}." if parts else "You have sent no form."


def forms_of(bout: FormBout, sent: Sent) -> Panel:
    if bout.is_past_round_2:
        text = "Its rounds have been rolled, so the forms can no longer be changed."
    elif bout.has_begun:
        text = f"Rounds 1 and 2 have been run. {_round_3(bout)}"
    else:
        text = "Part 2 is needed only if the bout goes past round 2. You may send it in advance."
    facts = tuple(
        Fact(_ABOUT[part], each if isinstance(each, Unseen) else _sealed(each), is_wide=True)
        for part, each in sent.items()
    )
    footer = "Nobody else sees a move until its round is run. A live bout overrides these forms."
    return Panel(_title(bout.day, bout.fighter, bout.opponent), text, facts, footer)


def filling_in(day: int, fighter: Fighter, opponent: str, picks: Picks) -> Panel:
    text = "\n".join((f"**{_ABOUT[picks.part]}**", _HOW[picks.part], "", *_lines(picks)))
    footer = "It counts only once you press Seal."
    return Panel(_title(day, fighter, opponent), text, footer=footer)


def menus(
    fighter: Fighter, picks: Picks, for_move: Callable[[Question, int], str], for_die: str
) -> Iterator[Menu]:
    """A die's value is its slot, and then its name unless it is to be taken off."""
    for question in picks.questions:
        chosen, is_list = picks.answer(question), picks.part == 2
        items = tuple(
            _item(fighter, each, not is_list and each.code in chosen)
            for each in picks.open_moves(question)
        )
        if items and len(chosen) < LONGEST_LIST:
            prompt = f"Add a {question}" if is_list else f"Choose your {question}"
            yield Menu(prompt, for_move(question, len(chosen) if is_list else 0), items)
    dice = (
        *(MenuItem(f"Take off the {die} {_when(slot)}", f"{slot}:") for slot, die in picks.dice),
        *(MenuItem(f"{die} {_when(slot)}", f"{slot}:{die.name}") for slot, die in picks.open_dice),
    )
    if dice:
        yield Menu("Add a die, if you wish", for_die, dice)


def _title(day: int, fighter: Fighter, opponent: str) -> str:
    return f"Slohyo for {day_name(day)}: {for_discord(fighter.shikona)} v {for_discord(opponent)}"


def _round_3(bout: FormBout) -> str:
    if bout.round_3 is None:
        return ""
    stances = dict.fromkeys(STANCES[code[0]] for code in bout.round_3.opening)
    what = f"attack, from {listed(stances, 'or')}" if stances else "defend"
    return f"In round 3 you {what}."


def _sealed(picks: Picks) -> str:
    return "\n".join(("🔒 Sealed", *_lines(picks)))


def _lines(picks: Picks) -> Iterator[str]:
    dice = dict(picks.dice)
    for question in picks.questions:
        moves = _names(picks.answer(question))
        with_die = f", with a {dice[question]}" if question in dice else ""
        yield f"{_ASKED[picks.part, question]}: {f'**{moves}**' if moves else '…'}{with_die}"
    if dice and picks.part == 2:
        yield f"Dice: {listed(f'a {die} {_when(slot)}' for slot, die in picks.dice)}"


def _names(codes: Sequence[str]) -> str:
    return ", ".join(MOVES[code].name for code in codes)


def _when(slot: str) -> str:
    return f"in round {slot}" if slot.isdecimal() else f"with the {slot}"


def _item(fighter: Fighter, move: Move, is_chosen: bool) -> MenuItem:
    name = move.name if move.code == move.name else f"{move.code} {move.name}"
    notes = (
        f"Value {fighter.value(move)}" + ", your spec" * (move.code in fighter.specs),
        f"Counters {', '.join(move.counters)}",
        f"Leads to {move.leads_to}" if move.stances else STANCES[move.code[0]],
    )
    return MenuItem(name, move.code, " · ".join(notes), is_chosen)
