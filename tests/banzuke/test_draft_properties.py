"""What holds for every draft, in random leagues that live on their own drafts."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks import banzuke as benchmark
from sheetsync.banzuke.cases import cases
from sheetsync.banzuke.draft import draft
from sheetsync.banzuke.field import Arrival, Candidates
from sheetsync.banzuke.review import faults
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.result import Participation, Result
from sheetsync.league.settings import Settings

SEEDS = range(25)


def fight(dice, place, days):
    [how] = dice.choices(list(Participation), [30, 2, 2, 1, 2, 1])
    fought = days if how is Participation.FULL else dice.randrange(days) * how.is_withdrawal
    wins = dice.randint(0, fought)
    return Result(place.id, place.id, "", place.rank, wins, fought - wins, days - fought, how)


def fields(seed, size=None, basho=5):
    dice = random.Random(seed)
    size = size or dice.choice([3, 5, 8, 20, 60])
    days = dice.choice([3, 8, 15, 15])
    minimums = {f"Fewest {title}": dice.randint(0, 3) for title in ("Sekiwake", "Komusubi")}
    sizes = {f"Division size: {name}": dice.randint(0, size // 2) for name in ("Makuuchi", "Juryo")}
    founders = tuple(Arrival(str(n), str(n)) for n in range(size))
    field = Candidates((), founders, settings=Settings(minimums | sizes))
    for number in range(basho):
        places = draft(field).places
        field = Candidates(
            (*field.history, tuple(fight(dice, place, days) for place in places)),
            tuple(
                Arrival(f"{number}.{n}", "New", dice.random() < 0.3, dice.choice([None, 2, 7]))
                for n in range(dice.randint(0, 3))
            ),
            frozenset(place.id for place in places if dice.random() < 0.05),
            {place.id: dice.randint(1, 2) for place in places if dice.random() < 0.08},
            settings=Settings(minimums),
        )
        yield field


def banzuke(field):
    return [(place.id, place.rank) for place in draft(field).places]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_draft_is_in_order_and_passes_review(seed):
    for field in fields(seed):
        ranks = [rank for _, rank in banzuke(field)]
        assert ranks == sorted(set(ranks), key=lambda rank: rank.order)
        assert all(rank.number and rank.side for rank in ranks)
        written = banzuke(field)
        assert faults(field, written) == faults(replace(field, pinned=dict(written)), written) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_reason_is_one_sentence_that_goes_the_way_of_the_rank(seed):
    for field in fields(seed):
        before = {result.id: result.rank.order for result in field.history[-1]}
        for place in draft(field).places:
            assert place.why.index(".") == len(place.why) - 1
            if place.why.startswith(("Up", "Promoted")):
                assert place.rank.order < before[place.id]
            if place.why.startswith(("Down", "Demoted")):
                assert place.rank.order > before[place.id]
        listings = cases(field, draft(field)).values()
        assert {case.id for found in listings for case in found} <= set(before)


@pytest.mark.parametrize("seed", SEEDS)
def test_pins_stay_and_the_rest_flow_round_them(seed):
    dice = random.Random(seed)
    for field in fields(seed):
        free = banzuke(field)
        ranks = [rank for _, rank in free if not rank.is_ozeki_or_yokozuna]
        ids = dice.sample([id for id, _ in free], min(len(ranks), 3))
        pins = dict(zip(ids, dice.sample(ranks, len(ids)), strict=True))
        pinned = replace(field, pinned=pins)
        found = banzuke(pinned)
        assert pins.items() <= set(found)
        assert sorted(id for id, _ in found) == sorted(id for id, _ in free)
        assert len({rank for _, rank in found}) == len(found)
        assert {fault.id for fault in faults(pinned, found)} <= {"", *pins}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pin_to_a_bare_title_is_kept(seed):
    dice = random.Random(seed)
    for field in fields(seed):
        pins = {id: Rank(dice.choice(list(Title))) for id, _ in banzuke(field)[::3]}
        found = dict(banzuke(replace(field, pinned=pins)))
        assert {id: Rank(found[id].title) for id in pins} == pins


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_history_rows_does_not_matter(seed):
    for field in fields(seed):
        backwards = tuple(basho[::-1] for basho in field.history)
        assert draft(replace(field, history=backwards)) == draft(field)


@pytest.mark.parametrize("size", [6, 9, 14, 20, 30, 45])
def test_a_division_is_skipped_only_if_the_places_cannot_be_filled_otherwise(size):
    level = list(Division).index
    for field in (each for seed in SEEDS for each in fields(seed, size, basho=2)):
        before = {result.id: level(result.division) for result in field.history[-1]}
        after = {id: level(rank.division) for id, rank in banzuke(field)}
        in_use, stayed = set(after.values()), before.keys() & after.keys()
        # In their old order, with any newcomers last, they move the least that they can.
        least = zip(sorted(before[id] for id in stayed), sorted(after.values()), strict=False)
        drafted = ((before[id], after[id]) for id in stayed)
        forced, found = (
            any(min(move) < each < max(move) for move in moves for each in in_use)
            for moves in (least, drafted)
        )
        assert found == forced


def test_a_league_of_a_thousand_keeps_its_division_sizes():
    [field] = fields(1, size=1000, basho=1)
    before = Counter(result.division for result in field.history[-1])
    after = Counter(rank.division for _, rank in banzuke(field))
    assert len(before) == 3
    assert all(after[each] == before[each] for each in (Division.MAKUUCHI, Division.JURYO))
    assert faults(field, banzuke(field)) == []


def test_the_draft_guesses_professional_banzuke_as_well_as_a_person(shared):
    rounds = benchmark.load(shared / "sumo")
    held_out = [each for each in rounds if each.basho >= benchmark.HELD_OUT_FROM]
    assert len(held_out) == 30
    assert benchmark.mean_score(held_out) >= 52.8
