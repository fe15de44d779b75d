"""The rules of moving on the board."""

import random
from dataclasses import replace

import pytest

from sheetsync.banzuke.board import moves
from sheetsync.banzuke.board.arrangement import Arrangement, PinnedError
from sheetsync.banzuke.board.combining import combined
from sheetsync.banzuke.board.moves import RefusedError
from sheetsync.banzuke.ladder import places_down_to
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.workbook.values.cells import rank

TWELVE = "Y1e O1e O1w S1e S1w K1e K1w M1e M1w M2e J1e J1w"


def board(ranks=TWELVE, pins=""):
    """The rikishi are a, b, c and so on, from the top down."""
    seats = zip("abcdefghijklmnop", map(rank, ranks.split()), strict=False)
    return Arrangement(dict(seats), pins=frozenset(pins))


def told(now):
    return "".join(now.ranks), " ".join(map(str, now.ranks.values()))


@pytest.mark.parametrize(
    ("who", "to", "pins", "order", "ranks"),
    [
        ("k", "K1w", "", "abcdefkghijl", TWELVE),
        ("d", "J1w", "", "abcefghijkld", TWELVE),
        ("k", "K1w", "hk", "abcdefkhgijl", TWELVE),
        ("l", "M2w", "", "abcdefghiljk", TWELVE),
        ("l", "M1", "", "abcdefglhijk", TWELVE),
        ("e", "O1w", "", "abecdfghijkl", "Y1e O1e O1w O2w S1e S1w K1e K1w M1e M1w J1e J1w"),
        ("e", "Ozeki", "", "abcedfghijkl", "Y1e O1e O1w O2w S1e S1w K1e K1w M1e M1w J1e J1w"),
        ("c", "Yokozuna", "", "acbdefghijkl", "Y1e Y1w O1e S1e S1w K1e K1w M1e M1w M2e J1e J1w"),
        ("b", "M1e", "", "acdefgbhijkl", "Y1e O1w S1e S1w K1e K1w M1e M1w M2e M2w J1e J1w"),
        ("b", "Sekiwake", "", "acdebfghijkl", "Y1e O1w S1e S1w S2e K1e K1w M1e M1w M2e J1e J1w"),
        ("a", "Y1w", "", "abcdefghijkl", TWELVE.replace("Y1e", "Y1w")),
    ],
)
def test_the_rest_make_way(who, to, pins, order, ranks):
    assert told(moves.move(board(pins=pins), who, rank(to))) == (order, ranks)


def test_a_move_into_a_gap_closes_it():
    assert told(moves.move(board("M1e M2e M2w"), "c", rank("M1w"))) == ("acb", "M1e M1w M2e")


def test_a_pinned_rank_is_neither_taken_nor_done_away_with():
    with pytest.raises(PinnedError):
        moves.move(board(pins="h"), "l", rank("M1e"))
    with pytest.raises(PinnedError):
        moves.resize(board(pins="j"), Title.SEKIWAKE, 3)


def test_a_nudge_passes_over_pins_and_makes_no_ozeki():
    assert told(moves.nudge(board(pins="i"), "j", is_up=True))[0] == "abcdefgjihkl"
    with pytest.raises(RefusedError, match="Ozeki"):
        moves.nudge(board(), "d", is_up=True)


@pytest.mark.parametrize(
    ("what", "places", "ranks"),
    [
        (Title.SEKIWAKE, 3, "Y1e O1e O1w S1e S1w S2w K1e K1w M1e M1w J1e J1w"),
        (Title.KOMUSUBI, 0, "Y1e O1e O1w S1e S1w M1e M1w M2e M2w M3e J1e J1w"),
        (Division.MAKUUCHI, 8, "Y1e O1e O1w S1e S1w K1e K1w M1e J1e J1w J2e J2w"),
        (Division.MAKUUCHI, 12, "Y1e O1e O1w S1e S1w K1e K1w M1e M1w M2e M2w M3e"),
        (Division.JURYO, 1, "Y1e O1e O1w S1e S1w K1e K1w M1e M1w M2e J1e Ms1e"),
    ],
)
def test_places_change_and_the_order_stays(what, places, ranks):
    assert told(moves.resize(board(), what, places)) == ("abcdefghijkl", ranks)


@pytest.mark.parametrize(
    ("what", "places"), [(Division.MAKUUCHI, 6), (Division.JURYO, 3), (Title.KOMUSUBI, 8)]
)
def test_places_that_cannot_be_filled_are_refused(what, places):
    with pytest.raises(RefusedError):
        moves.resize(board(), what, places)


def test_two_peoples_moves_are_combined():
    began = board()
    theirs = moves.note(moves.move(began, "l", rank("M1w")), "l", "Theirs")
    theirs = moves.leave_off(moves.move(theirs, "e", rank("Ozeki")), "a")
    mine = moves.note(moves.move(began, "j", rank("K1e")), "l", "Mine")
    both = combined(began, theirs, mine)
    assert told(both) == ("bcedjfghlik", "O1e O1w O2e S1e S1w K1e K1w M1e M1w M2e J1e")
    assert (both.off, both.notes) == ({"a"}, {"l": "Theirs / Mine"})


def any_move(rng, now):
    who = rng.choice("abcdefghijkl")
    to = Rank(rng.choice(list(Title)), *rng.choice([(), (1, "e"), (1, "w"), (2, "e"), (2, "w")]))
    what = rng.choice([Title.SEKIWAKE, Title.KOMUSUBI, *Division])
    move, *arguments = rng.choice(
        [
            *[(moves.move, who, to)] * 4,
            (moves.nudge, who, rng.random() < 0.5),
            (moves.pin, who, rng.random() < 0.5),
            (moves.leave_off, who),
            (moves.bring_on, who),
            (moves.resize, what, rng.randrange(12)),
        ]
    )
    try:
        return arguments[0], move(now, *arguments)
    except (RefusedError, PinnedError):
        return who, now


def assert_whole(now):
    ranks = list(now.ranks.values())
    assert ranks == sorted(set(ranks), key=lambda each: each.order)
    assert all(places_down_to(each) <= now.shape[each.title] for each in ranks)
    assert sorted([*now.ranks, *now.off]) == list("abcdefghijkl")


@pytest.mark.parametrize("seed", range(20))
def test_any_moves_leave_a_whole_banzuke_and_disturb_nobody_else(seed):
    rng, now = random.Random(seed), board()
    seen = [now]
    for _ in range(150):
        who, after = any_move(rng, now)
        assert_whole(after)
        others = [each for each in now.ranks if each != who]
        free = [each for each in others if each not in now.pins]
        assert [each for each in after.ranks if each in free] == free
        for each in others:
            old, new = now.ranks[each], after.ranks[each]
            assert new == old or each in free
            assert new.title is old.title or not any(r.is_ozeki_or_yokozuna for r in (old, new))
        now = after
        seen.append(now)
        began, other = rng.choices(seen, k=2)
        assert_whole(combined(began, other, now))
        assert list(combined(began, began, now).ranks) == list(now.ranks)
        assert list(combined(began, now, replace(began)).ranks) == list(now.ranks)
