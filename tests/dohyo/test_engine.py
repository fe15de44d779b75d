"""The rulebook's chapter "In the Dohyo", with scripted dice."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from sheetsync.dohyo import account, engine
from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.fighter import Fighter, rulebook_bot, step_up
from sheetsync.dohyo.strategies import Choice, Corner, PartTwo, Personality, Prompt, SlohyoForm
from sheetsync.league.attributes import Stats
from sheetsync.league.bout import Bout, Side
from sheetsync.league.moves import DEFENSES, FOLLOW_UPS, KIMARITE, STANCES, TACHIAI
from sheetsync.league.rikishi import Rikishi, Status
from sheetsync.league.settings import Settings
from sheetsync.rules.dice import Rolled
from sheetsync.workbook.values import cells

MOVES = {**TACHIAI, **KIMARITE, **DEFENSES}
NAMED = {move.name: move for move in MOVES.values()}
A = Fighter("A", "Aoi", Stats(5, 5, 5, 5, 5), 20, focus_dice=2, fatigue_dice=1, threshold=96)
B = replace(A, id="B", shikona="Beni")

SEQUENCES = (
    "Powerful > Reserved > Quick > Surprise > Evasive > Powerful",
    "Yorikiri > Tsuppari > Uwatehineri > Hanmi > Uwatenage > Tawara Kaiten > Shitatenage > Inashi"
    " > Yorikiri",
    "Kakenage > Inashi > Kotenage > Makikae > Sukuinage > Tsuppari > Kubinage > Hanmi > Kakenage",
    "Sotogake > Makikae > Ashitori > Tsuppari > Kekaeshi > Hanmi > Kirikaeshi > Tawara Kaiten"
    " > Sotogake",
    "Tsuridashi > Tawara Kaiten > Katasukashi > Inashi > Hikiotoshi > Makikae > Kimedashi"
    " > Tsuppari > Tsuridashi",
    "Hatakikomi > Hanmi > Okuridashi > Tawara Kaiten > Tsukidashi > Inashi > Oshidashi > Makikae"
    " > Hatakikomi",
)


def test_the_counters_are_the_rulebooks_sequences_and_no_others():
    told = {pair for each in SEQUENCES for pair in pairwise(each.split(" > "))}
    assert {(m.name, MOVES[code].name) for m in MOVES.values() for code in m.counters} == told


@pytest.mark.parametrize(
    ("defense", "counters", "countered_by"),
    [
        (
            "Inashi",
            "Yorikiri Kotenage Hikiotoshi Oshidashi",
            "Shitatenage Kakenage Katasukashi Tsukidashi",
        ),
        (
            "Makikae",
            "Sukuinage Ashitori Kimedashi Hatakikomi",
            "Kotenage Sotogake Hikiotoshi Oshidashi",
        ),
        (
            "Tawara Kaiten",
            "Shitatenage Sotogake Katasukashi Tsukidashi",
            "Uwatenage Kirikaeshi Tsuridashi Okuridashi",
        ),
        (
            "Hanmi",
            "Uwatenage Kakenage Kirikaeshi Okuridashi",
            "Uwatehineri Kubinage Kekaeshi Hatakikomi",
        ),
        (
            "Tsuppari",
            "Uwatehineri Kubinage Kekaeshi Tsuridashi",
            "Yorikiri Sukuinage Ashitori Kimedashi",
        ),
    ],
)
def test_the_counters_are_also_those_under_each_defense(defense, counters, countered_by):
    move = NAMED[defense]
    assert [MOVES[code].name for code in move.counters] == counters.split()
    assert [m.name for m in KIMARITE.values() if move.code in m.counters] == countered_by.split()


def test_each_moves_attributes_and_stances_are_the_rulebooks(shared):
    lines = (shared / "rulebook" / "rty-guide.txt").read_text("utf-8").splitlines()
    for move in MOVES.values():
        at = next(
            n
            for n, x in enumerate(lines)
            if x == move.code or x.startswith(f"{move.code} {move.name}")
        )
        text = " ".join(lines[at : at + 2 + (move.code in TACHIAI)])
        assert "{} + {}".format(*move.attributes) in text
        if move.stances:
            assert " or ".join(STANCES[each] for each in move.stances) in text


class Script:
    """Each round reads `A's move and total / B's`, then perhaps `/ the monoii's d10`."""

    def __init__(self, rounds):
        self.rounds = [[part.split() for part in each.split(" / ")] for each in rounds]
        self.formulas = []

    def choose(self, prompt):
        if prompt.exchange > len(self.rounds):
            return None
        code, _, *die = self.rounds[prompt.exchange - 1]["AB".index(prompt.own.fighter.id)]
        assert MOVES[code] in prompt.own.moves
        return Choice(MOVES[code], Die[die[0].upper()] if die else None)

    def throw(self, fighter, exchange, formula, choice):
        parts = self.rounds[exchange - 1]
        if choice is None:
            return Rolled(int(parts[2][0]), str(formula), ())
        self.formulas.append((exchange, fighter.id, str(formula)))
        return Rolled(int(parts["AB".index(fighter.id)][1]), str(formula), ())


def play(*rounds, a=A, b=B, earlier=(), settings=None):
    script = Script(rounds)
    strategies = script.choose, script.choose
    contest = engine.fight(1, (a, b), strategies, script, Settings(settings or {}), earlier)
    assert len(contest.exchanges) == len(rounds)
    return contest, [formula for *_, formula in sorted(script.formulas)]


A_ATTACKS = "Powerful 53 / Powerful 50"


@pytest.mark.parametrize(
    ("rounds", "winner", "kimarite", "length", "told"),
    [
        (["Quick 80 / Quick 30"], "A", "CRIT", 1, "Critical tachiai"),
        (["Quick 30 / Quick 80"], "B", "CRIT", 1, "Critical tachiai"),
        (["Quick 79 / Quick 30", "T1 53 / D1 50"], "A", "T1", 2, "Aoi takes the attack"),
        (["Quick 50 / Evasive 53", "D1 50 / K2 60"], "B", "K2", 2, "Beni takes the attack"),
        (
            ["Quick 52 / Quick 50", "Quick 50 / Quick 52", A_ATTACKS, "Y1 60 / D2 50"],
            "A",
            "Y1",
            2,
            "Matta",
        ),
        ([A_ATTACKS, "Y1 49 / D2 50", "D3 40 / O1 70"], "B", "O1", 3, "Beni holds"),
        ([A_ATTACKS, "Y1 9 / D2 59", "D3 40 / O1 70"], "B", "O1", 3, "Critical defense"),
        ([A_ATTACKS, "Y1 52 / D2 50 / 1"], "A", "Y1", 2, "gunbai doori"),
        ([A_ATTACKS, "Y1 50 / D2 50 / 7"], "A", "Y1", 2, "gunbai doori"),
        ([A_ATTACKS, "Y1 51 / D2 50 / 9"], "B", "R", 2, "sashichigae"),
        ([A_ATTACKS, "Y1 51 / D2 50 / 10"], "B", "R", 2, "sashichigae"),
        (
            [A_ATTACKS, "Y1 51 / D2 50 / 8", "Quick 9 / Quick 20", "D1 9 / Y2 20"],
            "B",
            "Y2",
            4,
            "torinaoshi",
        ),
    ],
)
def test_every_way_that_a_bout_can_go(rounds, winner, kimarite, length, told):
    contest, _ = play(*rounds)
    assert (contest.bout.winner, contest.bout.kimarite, contest.bout.rounds) == (
        winner,
        kimarite,
        length,
    )
    assert told in " ".join(account.rounds(contest))


def test_a_bout_waits_when_answers_run_out():
    contest, _ = play(A_ATTACKS, "Y1 40 / D2 50")
    assert (contest.bout.is_decided, set(contest.waits_for)) == (False, {"A", "B"})


def test_the_attack_bonus_is_the_round_and_starts_again_in_a_rematch():
    _, dice = play(A_ATTACKS, "Y1 40 / D2 50", "D2 50 / Y1 50 / 8", A_ATTACKS, "Y1 60 / D2 50")
    assert dice == [
        *("5d20", "5d20", "5d22", "5d20", "5d20", "5d23"),
        *("5d20", "5d20", "5d22", "5d20"),
    ]


@pytest.mark.parametrize(("defense", "third"), [(59, "5d23"), (60, "5d27")])
def test_a_critical_defense_adds_4_to_the_next_kimarite_only(defense, third):
    _, dice = play(
        A_ATTACKS, f"Y1 10 / D2 {defense}", "D2 50 / Y1 40", "Y1 40 / D2 50", "D2 9 / Y1 40"
    )
    assert (dice[5], dice[7], dice[9]) == (third, "5d20", "5d25")


@pytest.mark.parametrize(
    ("lead", "below", "top"), [(0, 0, 0), (1, 1, 2), (4, 1, 2), (5, 2, 3), (9, 2, 3), (10, 3, 4)]
)
def test_the_stat_bonus_goes_to_whoever_has_the_higher_value(lead, below, top):
    for is_top, bonus in ((False, below), (True, top)):
        b = replace(B, line=Stats(5 + lead, 5, 5, 5, 5), is_top=is_top)
        _, dice = play(A_ATTACKS, "Y1 60 / D2 50", b=b)
        assert dice == ["5d20", f"5d{20 + bonus}", "5d22", f"5d{20 + bonus}"]


SPEC, TOP = {"specs": frozenset({"Y1"})}, {"is_top": True}


@pytest.mark.parametrize(
    ("traits", "second", "settings", "expected"),
    [
        ({}, "Y1 60 / D5 50", {}, ["5d22 ir6", "5d20"]),
        ({}, "Y1 60 / D1 50", {}, ["5d22", "5d20 ir6"]),
        (TOP, "Y1 60 / D5 50", {}, ["5d22 ir8", "5d20"]),
        (SPEC, "Y1 60 / D2 50", {}, ["5d22 ir4", "5d20"]),
        (SPEC, "Y1 60 / D1 50", {}, ["5d22", "5d20 ir6"]),
        (SPEC, "Y2 60 / D2 50", {}, ["5d22", "5d20"]),
        (SPEC, "Y1 60 / D2 50", {"A spec gives ir4": False}, ["5d26", "5d20"]),
        ({}, "Y1 60 focus / D2 50 fatigue", {}, ["5d22 ir3", "5d20 ir4"]),
        (TOP, "Y1 60 focus / D2 50", {}, ["5d22 ir4", "5d20"]),
        (SPEC | TOP, "Y1 60 focus / D5 50", {}, ["5d22 ir16", "5d20"]),
        (SPEC | TOP, "Y1 60 focus / D5 50", {"ir values add up": False}, ["5d22 ir8", "5d20"]),
        ({"base_die": 4}, "Y1 60 / D5 50", {}, ["5d6 ir3", "5d20"]),
    ],
)
def test_counters_specs_and_dice(traits, second, settings, expected):
    assert play(A_ATTACKS, second, a=replace(A, **traits), settings=settings)[1][2:] == expected


def test_a_tachiai_counters_too():
    assert play("Powerful 90 / Reserved 9")[1] == ["5d20 ir6", "5d20"]


def test_dice_have_their_limits_and_a_torinaoshi_refunds_none():
    both = "Powerful 53 focus / Powerful 50 fatigue"
    contest, dice = play(both, "Y1 50 focus / D2 50 / 8", both, "Y1 60 / D2 50")
    assert dice[4:6] == ["5d20", "5d20"]
    assert [(side.focus_dice, side.fatigue_dice) for side in contest.bout.sides] == [(2, 0), (0, 1)]
    told = " ".join(account.rounds(contest))
    assert "too little Focus" in told
    assert "no Fatigue Die allowed" in told


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, (1, 1, 2)),
        ({"A matta counts as a round": True}, (2, 1, 2)),
        ({"A matta uses up dice": True}, (1, 2, 2)),
        ({"A matta can injure": False}, (1, 1, 1)),
    ],
)
def test_what_a_matta_costs(settings, expected):
    contest, dice = play("Quick 96 focus / Quick 95", "Quick 96 focus / Quick 9", settings=settings)
    bout = contest.bout
    assert (bout.rounds, bout.east.focus_dice, bout.west.injury_rolls) == expected
    assert (dice[2], bout.east.injury_rolls) == ("5d20 ir3", 0)


def test_a_defenders_roll_injures_too():
    contest, _ = play(A_ATTACKS, "Y1 95 / D2 96", "D2 9 / Y1 100")
    assert [side.injury_rolls for side in contest.bout.sides] == [2, 0]


@pytest.mark.parametrize(
    ("second", "had", "code"),
    [
        ("Y1 89 / D2 50", "", "Y1"),
        ("Y1 90 / D2 50", "", "Y1a"),
        ("Y1 90 / D1 50", "Y1a Y1b N1c", "Y1c"),
        ("Y2 99 / D2 50", "", "Y2"),
        ("Y1 90 / D2 90 / 9", "", "R"),
    ],
)
def test_a_special_variant_takes_the_next_letter(second, had, code):
    earlier = [Bout(1, Side("A"), Side("B"), "A", each) for each in had.split()]
    earlier.append(Bout(1, Side("A"), Side("B"), "B", "Y1a"))
    contest, _ = play(A_ATTACKS, second, a=replace(A, **SPEC), earlier=earlier)
    assert contest.bout.kimarite == code


def rikishi(rank, **values):
    line = Stats(8, 5, 3, 3, 3)._asdict()
    return Rikishi("A", "Aoi", rank=cells.rank(rank), focus=9, specs=("Y1", "N2"), **line, **values)


@pytest.mark.parametrize(
    ("who", "spar", "expected"),
    [
        (rikishi("O1e"), False, (1, 1, 94, {"Y1", "N2"})),
        (rikishi("M1e", fatigue=40), False, (2, 1, 86, {"Y1"})),
        (rikishi("M1e", injuries=Stats(power=1)), False, (2, 1, 96, set())),
        (rikishi("J1e"), False, (2, 1, 99, set())),
        (rikishi("Ms1e"), False, (2, 0, 99, set())),
        (rikishi("M1e"), True, (0, 0, None, {"Y1"})),
        (rikishi("M1e", status=Status.BOT), False, (0, 0, None, {"Y1"})),
    ],
)
def test_what_each_brings_to_the_dohyo(who, spar, expected):
    fighter = step_up(who, Settings(), spar)
    assert (fighter.focus_dice, fighter.fatigue_dice, fighter.threshold, fighter.specs) == expected


def test_a_bot_with_no_row_is_a_newcomer():
    bot = step_up(rulebook_bot("Makuho"), Settings())
    assert (bot.line, bot.base_die) == ((3, 3, 3, 3, 3), 20)


@pytest.mark.parametrize(
    ("personality", "expected"),
    [
        ("Basic", "Powerful Quick"),
        ("Aggressive", "Powerful Quick"),
        ("Defensive", "Powerful Reserved Surprise"),
        ("Balanced", "Powerful"),
        ("Random", "Powerful Reserved Quick Surprise Evasive"),
    ],
)
def test_personalities(personality, expected):
    """The opponent's best are Reserved and Surprise, which counter Quick and Evasive."""
    own = Corner(replace(A, line=Stats(9, 4, 2, 3, 2)), tuple(TACHIAI.values()))
    other = own._replace(fighter=replace(B, line=Stats(2, 3, 3, 2, 9)))
    rng, prompt = random.Random(1), Prompt(own, other, 1, 1)
    picked = {Personality(personality).pick(prompt, Settings(), rng) for _ in range(60)}
    assert picked == {Choice(MOVES[code]) for code in expected.split()}


def test_an_aggressive_bot_counters_even_with_a_weak_move():
    own = Corner(replace(A, line=Stats(9, 4, 2, 3, 2)), tuple(TACHIAI.values()))
    assert {m.name for m in Personality.AGGRESSIVE.shortlist(own, own, Settings())} == {
        "Evasive",
        "Reserved",
    }


@pytest.mark.parametrize(
    ("lead", "number", "expected"),
    [
        ("D1", 3, "Y1"),
        ("D1", 4, "Y1"),
        ("D1", 5, "K2"),
        ("D1", 9, "Y1"),
        ("D5", 3, "O3"),
        ("D4", 3, "N1"),
    ],
)
def test_part_2_takes_its_kimarite_in_turn_as_the_stances_allow(lead, number, expected):
    form = SlohyoForm(two=PartTwo(tuple(MOVES[code] for code in ("Y1", "O3", "K2")), ()))
    own = Corner(replace(A, line=Stats(2, 9, 2, 2, 8)), FOLLOW_UPS[MOVES[lead]])
    assert form.choose(Prompt(own, own, number, number)).move.code == expected
