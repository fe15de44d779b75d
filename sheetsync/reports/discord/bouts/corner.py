"""What one player sees alone: the moves and dice that are open to them."""

from collections.abc import Callable, Iterator
from itertools import groupby

from sheetsync.dohyo import bonuses
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.fighter import Fighter
from sheetsync.dohyo.live import LiveBout, Seat
from sheetsync.dohyo.state import MOVES
from sheetsync.dohyo.strategies import Corner
from sheetsync.league.moves import KIMARITE, Move
from sheetsync.league.words import listed
from sheetsync.reports.discord.bouts.ringside import name
from sheetsync.reports.discord.message import Button, Look, Message, Panel
from sheetsync.rules.bouts import FATIGUE_PER_DIE, FOCUS_DIE_COST, FOCUS_DIE_COST_AT_THE_TOP


def choices(
    bout: LiveBout,
    seat: Seat,
    die: Die | None,
    make: Callable[[str], str],
    take: Callable[[str], str],
) -> Message:
    """`make` gives what a move's button does, and `take` what a die's does. "" puts a die back."""
    prompt = bout.state.prompts[seat.fighter.id]
    own, other, fighter = prompt.own, prompt.other, prompt.own.fighter
    attacks = own.moves[0].code in KIMARITE
    # Eight kimarite make a row for each stance.
    rows = [
        tuple(_move_button(fighter, each, make(each.code)) for each in moves)
        for _, moves in groupby(own.moves, lambda move: attacks and move.code[0])
    ]
    lines = [_about(each, own, other) for each in own.moves]
    if carried := bout.state.carried_die(fighter.id):
        lines.append(f"\nYour {carried} from the matta still holds.")
    elif prompt.dice:
        lines += ["", *_about_dice(bout, fighter, prompt.dice, die)]
        rows.append(
            tuple(
                Button(f"✓ {each}", take(""), Look.YES)
                if each is die
                else Button(each, take(each.name))
                for each in prompt.dice
            )
        )
    what = "attack" if attacks else "defense"
    title = "Your tachiai" if prompt.round == 1 else f"Round {prompt.round}: your {what}"
    theirs = ", ".join(_label(other.fighter, each) for each in other.moves)
    footer = f"{other.fighter.shikona} chooses from {theirs}."
    return Message(panel=Panel(title, "\n".join(lines), footer=footer), buttons=tuple(rows))


def chosen(bout: LiveBout, seat: Seat, code: str, die: Die | None) -> Message:
    text = f"You chose **{MOVES[code].name}**{f' with a {die}' if die else ''}."
    is_sealed = bout.state.sealed is not None
    return Message(text + f" It is sealed until {name(bout.opponent_of(seat))} moves." * is_sealed)


def _label(fighter: Fighter, move: Move) -> str:
    return f"{move.name}{'+' * (move.code in fighter.specs)} {fighter.value(move)}"


def _move_button(fighter: Fighter, move: Move, does: str) -> Button:
    return Button(_label(fighter, move), does, Look.MAIN)


def _about(move: Move, own: Corner, other: Corner) -> str:
    """Only counters that could happen in this round are named."""
    beats = [each.name for each in other.moves if each.code in move.counters]
    fears = [each.name for each in other.moves if move.code in each.counters]
    notes = (
        move.code in own.fighter.specs and "spec",
        beats and f"counters {listed(beats)}",
        fears and f"fears {listed(fears)}",
        move.stances and f"leads to {move.leads_to}",
    )
    return f"**{_label(own.fighter, move)}** · {'; '.join(each for each in notes if each)}"


def _about_dice(
    bout: LiveBout, fighter: Fighter, dice: tuple[Die, ...], taken: Die | None
) -> Iterator[str]:
    price = FOCUS_DIE_COST_AT_THE_TOP if fighter.is_top else FOCUS_DIE_COST
    left = fighter.focus_dice - bout.state.dice_used(fighter.id).count(Die.FOCUS)
    costs = {
        Die.FOCUS: f"{price} Focus. You can pay for {left}",
        Die.FATIGUE: f"{FATIGUE_PER_DIE} fatigue, once a bout",
    }
    for die in dice:
        [bonus] = bonuses.for_die(fighter, die)
        yield f"A {die} adds ir{bonus.reroll} for {costs[die]}."
    yield (
        f"**Your next move takes a {taken}.**" if taken else "To use one, tap it before your move."
    )
