"""The draft follows a team's habits, and finds none where there are none."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from sheetsync.banzuke.draft import draft
from sheetsync.banzuke.field import Candidates
from sheetsync.banzuke.habits import WEIGHTS, Custom, Habits, Liberty
from sheetsync.banzuke.learning import learn
from sheetsync.banzuke.review import faults
from sheetsync.league.rank import Division, Rank, Title
from sheetsync.league.settings import Settings
from tests.banzuke.test_draft import league, place
from tests.banzuke.test_draft_properties import fields
from tests.support.teams import ACCEPTS, TEAMS, Reweighing, drafted, errors, seasons

HARSH, GENTLE = TEAMS["Drops losers further"], TEAMS["Drops losers gently"]
SWEEPING = TEAMS["Two ranks a net loss, and whims"]
CROWDED = TEAMS["Has 3 Sekiwake and 4 Komusubi"]


def after(teams, size=70, seed=0):
    """What there is to draft from, once each of `teams` has made a banzuke."""
    *_, (field, _) = seasons([*teams, ACCEPTS], size, seed)
    return field


def free_to_skip(field):
    return replace(field, settings=Settings({"Draft may skip a division": True}))


def share_of_error(teams, size=70, may_skip=False):
    found = [errors(*list(seasons(teams, size, seed))[-1], may_skip) for seed in range(3)]
    learnt, fixed = map(sum, zip(*found, strict=True))
    return learnt / fixed


def each_result(field, change):
    history = (tuple(filter(None, map(change, basho))) for basho in field.history)
    return replace(field, history=tuple(history))


@pytest.mark.parametrize("size", [30, 120])
@pytest.mark.parametrize("name", TEAMS)
def test_six_basho_halve_the_error(name, size):
    assert share_of_error([TEAMS[name]] * 6, size, may_skip=size == 30) <= 0.5


def test_however_often_a_team_skips_a_division_the_draft_waits_to_be_allowed():
    field = after([SWEEPING] * 6, size=30)
    field = replace(field, habits=learn(field))
    assert 'set "Draft may skip a division" to Yes' in field.habits.lessons[-1]
    reasons = [each.why for each in draft(field).places]
    assert any("nobody skips" in each for each in reasons)
    assert not any("past Juryo" in each for each in reasons)


def test_a_team_that_freely_makes_unusual_moves_is_followed_and_not_warned():
    field = free_to_skip(after([SWEEPING] * 6, size=30))
    field = replace(field, habits=learn(field))
    assert field.habits.lessons[-1] == (
        "Your team often lets a losing record rise, a winning record fall and a rikishi skip a "
        "division, so the draft does too."
    )
    places = draft(field).places
    assert any(each.why.endswith("past Juryo, as your team allows.") for each in places)
    assert not any("nobody skips" in each.why for each in places)
    written = {each.id: each.rank for each in places}
    assert faults(replace(field, pinned=written), list(written.items())) == []


def test_a_losing_record_that_passes_a_winning_one_is_a_fault_under_any_habits():
    field = league("Aoi M3e 9-6, Beni M9e 4-11", habits=Habits(liberties=frozenset(Liberty)))
    ranks = drafted(field)
    ranks["Aoi"], ranks["Beni"] = ranks["Beni"], ranks["Aoi"]
    assert {"Aoi", "Beni"} <= {fault.id for fault in faults(field, list(ranks.items()))}


@pytest.mark.parametrize(
    "teams",
    [[ACCEPTS] * 4 + [SWEEPING] * 2, [SWEEPING] * 6 + [HARSH] * 4, [HARSH] * 6],
    ids=["only twice", "given up", "never"],
)
def test_nobody_skips_a_division_unless_that_is_a_steady_habit(teams):
    assert not learn(free_to_skip(after(teams, size=30))).liberties


def test_an_exception_in_every_banzuke_is_not_a_rule():
    def favours_one(field, dice):
        ranks = HARSH(field, dice)
        lowest = [each for each in field.history[-1] if each.division is Division.MAKUSHITA]
        star = max(lowest, key=lambda each: each.wins).id
        order = [id for id in ranks if id != star]
        order.insert(15, star)  # the last place in Makuuchi
        return dict(zip(order, ranks.values(), strict=True))

    assert Liberty.SKIP not in learn(free_to_skip(after([favours_one] * 6, size=30))).liberties


def test_a_team_that_forgives_absences_is_not_taken_for_a_missing_basho():
    def absent(each):
        return replace(each, absences=15) if each.wins > 9 else each

    lessons = learn(each_result(after([HARSH] * 4), absent)).lessons
    assert lessons[0] == "The draft has learnt from 4 banzuke in History."


def test_a_team_that_lifts_less_far_is_not_said_to_give_more():
    told = " ".join(learn(after([TEAMS["Half a rank a net win"]] * 6)).lessons)
    assert "lifts a winning record less far" in told
    assert "13-2" not in told


@pytest.mark.parametrize("size", [30, 70])
def test_a_change_of_habit_is_followed(size):
    assert share_of_error([GENTLE] * 8 + [HARSH] * 6, size) <= 0.5


def test_a_habit_outlasts_the_drafts_that_the_team_then_accepts():
    def accepts(field, _dice):
        return drafted(replace(field, habits=learn(field)))

    field = after([HARSH] * 5 + [accepts] * 14)
    assert "drops a losing record further" in learn(field).lessons[1]


@pytest.mark.parametrize("size", [30, 120])
def test_a_team_that_accepts_every_draft_teaches_nothing(size):
    assert learn(after([ACCEPTS] * 8, size)) == Habits(
        lessons=(
            "The draft has learnt from 8 banzuke in History.",
            "Your team weighs a record much as the professionals do.",
        )
    )


def test_a_league_with_no_past_banzuke_has_the_professionals_habits():
    assert learn(Candidates(())) == learn(after([])) == Habits(WEIGHTS)


def test_a_setting_turns_learning_off():
    off = Settings({"Learn the team's habits": False})
    assert learn(replace(after([HARSH] * 3), settings=off)) == Habits()


@pytest.mark.parametrize(
    ("team", "words"),
    [
        (HARSH, "Your team drops a losing record further than the professionals do, by about"),
        (GENTLE, "drops a losing record less far"),
        (TEAMS["Lifts winners further"], "lifts a winning record further"),
        (TEAMS["Favours the lower divisions"], "favours Juryo against Makuuchi"),
        (TEAMS["Forgives half of an absence"], "is easier on an absence than on a loss"),
        (CROWDED, "Your team usually has 3 Sekiwake. Your team usually has 4 Komusubi."),
    ],
)
def test_a_habit_is_told_in_words(team, words):
    assert words in " ".join(learn(after([team] * 6)).lessons)


def titles(field):
    counts = Counter(rank.title for rank in drafted(replace(field, habits=learn(field))).values())
    return counts[Title.SEKIWAKE], counts[Title.KOMUSUBI]


def test_the_number_of_sanyaku_is_learnt_but_yields_to_a_setting_or_a_ruling():
    field = after([CROWDED] * 2)
    assert titles(field) == (3, 4)
    assert titles(replace(field, settings=Settings({"Fewest Komusubi": 3}))) == (3, 3)
    assert titles(replace(field, sanyaku_places={Title.KOMUSUBI: 5})) == (3, 5)


def test_a_small_league_may_have_fewer_sanyaku():
    sparing = Reweighing(sanyaku={Title.SEKIWAKE: 1, Title.KOMUSUBI: 1})
    customs = learn(after([sparing] * 8, size=30)).customs
    assert [custom.places for custom in customs.values()] == [1, 1]


def test_a_team_that_opens_places_for_strong_claims_is_followed():
    def generous(field, _dice):
        return drafted(replace(field, habits=Habits(customs={Title.KOMUSUBI: Custom(2, bar=-4)})))

    habits = learn(after([generous] * 12))
    assert habits.customs[Title.KOMUSUBI].places == 2
    assert "opens an extra Komusubi place for a record as good as" in habits.lessons[-1]
    strong, weak = (league(f"Aoi {line}", habits=habits) for line in ("M1w 11-4", "M4e 8-7"))
    assert place(strong).why.endswith("an extra Komusubi place, as is your team's habit.")
    assert place(weak).rank.title is Title.MAEGASHIRA


def test_nothing_is_learnt_across_a_missing_basho():
    field = after([ACCEPTS] * 6)
    habits = learn(replace(field, history=field.history[:3] + field.history[4:]))
    assert habits.weights == WEIGHTS
    assert habits.lessons[0] == "The draft has learnt from 4 banzuke in History."
    assert "A basho may be missing" in habits.lessons[-1]


@pytest.mark.parametrize(
    "change",
    [
        lambda each: each.division is Division.MAKUUCHI and each,
        lambda each: replace(each, rank=replace(each.rank, side="")),
        lambda each: random.Random(str(each)).random() > 0.2 and each,
    ],
    ids=["Makuuchi alone", "no sides", "rows missing"],
)
def test_a_partial_history_teaches_the_same(change):
    lessons = learn(each_result(after([HARSH] * 6), change)).lessons
    assert "drops a losing record further" in lessons[1]


@pytest.mark.parametrize(
    "change",
    [
        lambda each: replace(each, rank=Rank(each.rank.title)),
        lambda each: replace(each, wins=0, losses=0, absences=0),
        lambda each: replace(each, losses=0, absences=0),
    ],
    ids=["no numbers", "no records", "no losses"],
)
def test_a_history_that_tells_no_order_teaches_no_weights(change):
    assert learn(each_result(after([HARSH] * 4), change)).weights == WEIGHTS


def test_the_order_of_rows_does_not_matter():
    field = after([HARSH] * 4)
    backwards = tuple(basho[::-1] for basho in field.history)
    assert learn(replace(field, history=backwards)) == learn(field)


@pytest.mark.parametrize("seed", range(12))
def test_any_league_can_be_learnt_from_and_drafted(seed):
    for field in fields(seed):
        taught = replace(field, habits=learn(field))
        assert faults(taught, [(each.id, each.rank) for each in draft(taught).places]) == []
