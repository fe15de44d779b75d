"""A line of commentary for each round, chosen by what happened in it.

In every line, `{a}` is whoever had the better of the round, and `{b}` is the other.
"""

import random

from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.state import Exchange, Throw
from sheetsync.dohyo.verdicts import Verdict
from sheetsync.league.words import for_discord

# A narrow and a wide margin of victory, and the round from which a bout counts as long.
_NARROW, _WIDE, _LONG = 5, 30, 5

_BY_VERDICT = {
    Verdict.MATTA: (
        "{a} jumps before {b} has both fists down, and the gyoji calls them back.",
        "A long stare, and neither will go first. Back for more salt.",
        "They are out of step, and the chief judge's hand goes up.",
        "{b} rocks forward too soon, and nods an apology to the judges.",
    ),
    Verdict.CRITICAL_TACHIAI: (
        "One blow! {b} is in the second row before the echo has died.",
        "{a} goes through {b} like a paper door.",
        "Anyone who blinked has missed it. {a} is already squatting for the envelopes.",
    ),
    Verdict.CRITICAL_DEFENSE: (
        "{b} might as well have pushed the Kokugikan. {a} has not moved, and now sees an opening.",
        "{a} turns the whole attack aside, and {b} is left facing the wrong way.",
        "{b} spends everything, and {a} shrugs it off. The hall can feel what is coming.",
    ),
    Verdict.UPHELD: (
        "Five judges climb up, and five climb down. The gyoji was right: it is {a}'s.",
        "There is a mark in the sand, and it is the heel of {b}.",
        "They fell together, but the replay has {b} down first by a knuckle.",
    ),
    Verdict.TORINAOSHI: (
        "Nobody can part them, not even the video room. The crowd roars for another.",
        "Both hit the clay in the same instant. They brush off the sand and do it all again.",
    ),
    Verdict.REVERSED: (
        "The fan pointed to {b}, but {a} had one toe on the straw. The judges overturn it!",
        "{b} touched down a hair too soon. {a} has stolen it at the very edge.",
        "A long conference, and a bad day for the gyoji: the bout goes to {a}.",
    ),
}
_BY_MOVE = {
    "Powerful": (
        "The crack of heads carries to the back row, and it is {b} who gives ground.",
        "{a} comes in like a temple bell's beam, and stands {b} upright.",
    ),
    "Reserved": (
        "{a} takes the charge on the chest, and calmly finds room to work.",
        "{b} brings the storm. {a} waits it out, and steps forward.",
    ),
    "Quick": (
        "{a} is inside before {b} has left the line.",
        "Two fast steps, and {a} has a hand on the mawashi.",
    ),
    "Surprise": (
        "A clap in the face! {b} blinks, and {a} is underneath.",
        "{a} opens with a slap that {b} never saw in the videos.",
    ),
    "Evasive": (
        "{a} slides to the left, and {b} charges a patch of air.",
        "A henka! The purists groan, but {a} has the angle.",
    ),
    "D1": (
        "{a} brushes the arm aside, and {b} stumbles past.",
        "A touch on the elbow from {a}, and all that force goes nowhere.",
    ),
    "D2": (
        "{a} snakes an arm inside, and the grip has changed hands.",
        "A wriggle and a heave, and it is {a} who has the better hold.",
    ),
    "D3": (
        "{a} dances along the straw, and somehow it is {b} who has the edge behind them.",
        "Heels on the bales, {a} spins away to safety.",
    ),
    "D4": (
        "{a} turns side-on and sinks, leaving {b} nothing to push.",
        "{a} drops a hip, and {b} cannot reach the belt.",
    ),
    "D5": (
        "A hail of thrusts from {a} drives {b} back to the middle.",
        "Left, right, left! {a} slaps the attack to a standstill.",
    ),
    "Y1": ("Chest to chest, {a} marches {b} over the straw.",),
    "Y2": ("{a} wrenches on the outside grip, and twists {b} down to the clay.",),
    "Y3": ("{a} reaches over the arm, turns, and bowls {b} across the ring.",),
    "Y4": ("From deep inside, {a} swings {b} over with an underarm throw.",),
    "N1": ("{a} hooks a leg and lifts it, and {b} hops twice and goes over.",),
    "N2": ("{a} locks up the arm, and {b} has to follow it to the floor.",),
    "N3": ("With no belt at all, {a} scoops {b} up and over.",),
    "N4": ("{a} wraps an arm round the neck, and rolls {b} over the hip.",),
    "K1": ("{a} hooks the calf from outside, and {b} falls like a cedar.",),
    "K2": ("{a} ducks, comes up with a leg, and walks {b} out on the other.",),
    "K3": ("One flick at the ankle from {a}, and {b} is on all fours.",),
    "K4": ("{a} plants a knee behind the thigh, and tips {b} backwards over it.",),
    "T1": ("{a} lifts {b} clear of the clay, legs kicking, and sets them down outside.",),
    "T2": ("A hand under the shoulder, a step back, and {a} swings {b} down.",),
    "T3": ("{a} gives way and pulls, and {b} lands on both palms.",),
    "T4": ("{a} clamps both arms, and carries a wincing {b} to the edge and out.",),
    "O1": ("{b} leans in too far, and {a} slaps them flat.",),
    "O2": ("{a} gets round behind, and shows {b} the way out.",),
    "O3": ("Thrust after thrust from {a}, until {b} runs out of ring.",),
    "O4": ("{a} stays low, keeps both feet moving, and shoves {b} out.",),
}
_COUNTERED = (
    "{a} read it all the way.",
    "It is just what {a} was waiting for.",
    "{b} walked right into that.",
)
_BY_DIE = {
    Die.FOCUS: ("That was Focus well spent.", "{a} has never looked so intent."),
    Die.FATIGUE: ("{a} will feel that tomorrow.", "It took all that {a} had left."),
}
_SPEC = ("The whole stable has been on the wrong end of that one.", "It is {a}'s trademark.")
_CLOSE = ("There was almost nothing in it.", "An inch the other way would have changed it.")
_ONE_SIDED = ("{b} had no answer.", "It was never in doubt.")
_WEARY = ("Both are blowing hard.", "The mawashi are coming loose, and the hall is on its feet.")
_SECOND_PREVAILS = (Verdict.DEFENDED, Verdict.CRITICAL_DEFENSE, Verdict.REVERSED)


def colour(exchange: Exchange, rng: random.Random) -> str:
    better, other = exchange.first, exchange.second
    if exchange.verdict in _SECOND_PREVAILS:
        better, other = other, better
    if lines := _BY_VERDICT.get(exchange.verdict):
        told = [rng.choice(lines)]
    else:
        remarks = _remarks(exchange, better, other)
        told = [rng.choice(each) for each in (_BY_MOVE[better.code], remarks) if each]
    return " ".join(told).format(a=for_discord(better.shikona), b=for_discord(other.shikona))


def _remarks(exchange: Exchange, better: Throw, other: Throw) -> tuple[str, ...]:
    margin = better.roll.result - other.roll.result
    return (
        *(_COUNTERED if other.code in better.move.counters else ()),
        *(_BY_DIE[better.die] if better.die else ()),
        *(_SPEC if better.is_spec else ()),
        *(_CLOSE if margin <= _NARROW else _ONE_SIDED if margin >= _WIDE else ()),
        *(_WEARY if exchange.round >= _LONG else ()),
    )
