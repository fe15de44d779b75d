import random

from sheetsync.dohyo.bonuses import Die
from sheetsync.dohyo.filling_in import LONGEST_LIST, Picks, Question
from sheetsync.league.moves import FOLLOW_UPS


def at_random(picks, rng):
    for _ in range(40):
        question = rng.choice(picks.questions)
        if moves := picks.open_moves(question):
            place = rng.randint(0, len(picks.answer(question)))
            picks = picks.with_move(question, place, rng.choice(moves).code)
        slot = rng.choice([*Question, "2", "3", "4", "5"])
        picks = picks.with_die(str(slot), rng.choice([*Die, None]))
    return picks


def test_whatever_is_picked_can_be_played_and_paid_for():
    rng = random.Random(1)
    tried = [at_random(Picks(1, rng.randrange(3), rng.randrange(2)), rng) for _ in range(100)]
    complete = [each for each in tried if each.is_complete]
    assert len(complete) > 30
    for picks in complete:
        one, later = picks.as_part_one(), at_random(picks.for_part_2(), rng)
        assert one.kimarite.move in FOLLOW_UPS[one.tachiai.move]
        for second in (one.kimarite, one.defense):
            assert [one.tachiai.die, second.die].count(Die.FOCUS) <= picks.focus_dice
            assert [one.tachiai.die, second.die].count(Die.FATIGUE) <= picks.fatigue_dice
        two = later.as_part_two()
        reached = {move for lead in (one.defense.move, *two.defenses) for move in FOLLOW_UPS[lead]}
        assert set(two.kimarite) <= reached
        assert len(two.kimarite) <= LONGEST_LIST
        assert all(number >= 3 for number in two.dice)
        assert [one.tachiai.die, *two.dice.values()].count(Die.FOCUS) <= picks.focus_dice


def test_the_same_choice_twice_is_made_once():
    once = Picks(2).with_move(Question.DEFENSE, 0, "D1")
    assert once.with_move(Question.DEFENSE, 0, "D1").defense == ("D1",)
    assert once.with_move(Question.DEFENSE, 1, "D1").defense == ("D1", "D1")
