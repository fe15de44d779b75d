"""The list of sign-ups, and the planner whose answers are entered in place of a player's."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations_with_replacement

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sheetsync
from sheetsync.app import Author, EntryStatus, League
from sheetsync.app.sign_ups import SignUpsFor, Standing
from sheetsync.league.attributes import Attribute, Stats
from sheetsync.league.change import shown
from sheetsync.league.event import Intention
from sheetsync.league.readying import Answer, Wishes
from sheetsync.league.rikishi import Field
from sheetsync.league.settings import REST_IS_SPENT
from tests.support.sheet import ATTRIBUTES, BASHO, Sheet, warnings_of

KAI = Author("Kai", datetime(2024, 9, 8, 12, tzinfo=UTC))
SPIRIT = Wishes(training=Stats(spirit=2))


def listed(sheet, form=None, basho=None):
    return League(sheet).ask(SignUpsFor(basho, form))


def player(sheet, form=None, shikona="Aoi"):
    return next(p for p in listed(sheet, form).players.values() if p.rikishi.shikona == shikona)


def mend(sheet, wishes, form=None):
    entry = player(sheet, form).entry(f"mend-{len(sheet.rows('Sign-up'))}", KAI, wishes)
    [result] = League(sheet).enter([entry]).results
    assert result.status is EntryStatus.ENTERED, result.problems


def form_of(*rows):
    form = Sheet()
    form.tabs = {"Responses": [["Timestamp", "Shikona", "Participation", "Training"], *rows]}
    return form


def choices(plan):
    dials = (*plan.levels, plan.rest, *plan.momentum)
    steps = (each for dial in dials for each in (dial.more, dial.less))
    return [c for c in (*steps, *plan.toward.values(), *plan.entries.values()) if not c.barred]


def test_everyone_has_a_standing():
    sheet = Sheet()
    for number, name in enumerate(["Aoi", "Beni", "Chiyo", "Daigo", "@Ebi", "Fujinami"], 1):
        sheet.rikishi(name, f"M{number}e", tp=2)
    sheet.rikishi("Gin", "", status="Banzukegai").rikishi("Old", "", status="Retired")
    sheet.sign_up("Aoi", "hell yeah", training="all in pow")
    sheet.sign_up("Beni", training="power or spirit")
    sheet.sign_up("Chiyo", "can't make it")
    sheet.sign_up("Daigo", "I'm retiring")
    sheet.sign_up("Fujinamo", training="Power 2")
    sheet.sign_up("Nobody at all")
    found = listed(sheet)
    aoi, beni, *_, fuji, _ = found.players.values()
    assert [each.standing for each in found.players.values()] == [
        *("competing", "faulty", "sitting-out", "retiring", "silent", "faulty", "unranked")
    ]
    assert aoi.words == {"Participation": "hell yeah", "Training": "all in pow"}
    assert aoi.outcome.after.power == 7
    assert f"Sign-up B3: {beni.outcome.warnings[0]}" in warnings_of(sheet.copy().ready())
    assert (fuji.sent_as, fuji.start.training.power) == ("Fujinamo", 2)
    assert [each.name for each in found.strays] == ["Nobody at all"]
    assert found.reminder[0].endswith("Still to answer:\n- \uff20Ebi")
    assert (found.problems, beni.notes, sheet.writes) == ((), (), 0)


def test_an_answer_under_a_misspelt_name_is_settled_by_entering_it():
    sheet = Sheet().rikishi("Aoi", tp=2)
    sheet.sign_up("Aoii", training="Spirit 2")
    mend(sheet, SPIRIT)
    assert (player(sheet).standing, listed(sheet).strays) == (Standing.COMPETING, ())


def test_errors_take_the_place_of_the_list():
    found = listed(Sheet().rikishi("Aoi", tp="lots"))
    assert not found.players
    assert "lots" in found.problems[0].message


def test_it_starts_from_the_answer_and_says_why_a_choice_is_barred():
    sheet = Sheet().rikishi("Aoi", power=9, tp=2, momentum=1, kosho_used="Yes")
    sheet.sign_up("Aoi", training="Power 2", momentum="spirit", degeiko="20 + 5 jungyo")
    aoi = player(sheet)
    start = aoi.start
    assert start == Wishes(training=Stats(2), momentum=Stats(spirit=1), degeiko=25)
    assert aoi.planner.plan(start).faults[0].startswith("11 5 5 5 5 is illegal")
    plan = aoi.planner.plan(replace(start, training=Stats(1)))
    assert (plan.tp_left, plan.price, plan.trained.line) == (1, 1, "10 5 5 5 5")
    assert "illegal" in plan.levels[0].more.barred
    assert "their one kosho" in plan.entries[Intention.KOSHO].barred
    assert aoi.planner.plan(plan.levels[1].more.wishes).stat_line == "10 6 5 5 6"


@pytest.mark.parametrize("in_a_form", [False, True])
@pytest.mark.parametrize("hour", ["03", "21"])  # The form's clock is behind ours, or ahead.
def test_a_mend_counts_until_the_player_answers_anew(in_a_form, hour):
    sheet = Sheet().rikishi("Aoi", tp=2)
    answers = form_of([f"9/8/2024 {hour}:00:00", "Aoi", "yep", "power or spirit"])
    rows, form = answers.tabs["Responses"], answers if in_a_form else None
    if not in_a_form:
        sheet.tabs["Sign-up"] = rows
    sheet.setting("Date order", "Month first")
    mend(sheet, Wishes(training=Stats(balance=2)), form)
    mend(sheet, SPIRIT, form)
    assert player(sheet, form).in_place_of == "Participation: yep | Training: power or spirit"
    sheet.ready(signup=form)
    assert (sheet["Aoi"].spirit, sheet.ready().changes) == (7, ())
    assert listed(sheet, form).is_applied

    rows.append([f"9/8/2024 {hour}:30:00", "Aoi", "yep", "power"])
    sheet.ready(signup=form)
    assert (sheet["Aoi"].values("power spirit"), sheet.ready().changes) == ((7, 5), ())


@pytest.mark.parametrize("time", ["", "2024-09-08 10:00"])
def test_a_mend_counts_in_a_mirror(tmp_path, time):
    sheet, form = Sheet().rikishi("Aoi", tp=2), form_of([time, "Aoi", "yep", "power"])
    mend(sheet, SPIRIT, form)
    mirror = tmp_path / "mirror.xlsx"
    mirror.write_bytes(League(sheet.save(tmp_path / "league.xlsx")).copy(form))
    sheetsync.plan_ready(mirror, BASHO).write()
    assert Sheet.load(mirror)["Aoi"].values("power spirit") == (5, 7)


@pytest.mark.parametrize(
    ("first", "later"), [([], ""), (["9/8/2024 10:00"], "13/8/2024 10:00"), ([""], "")]
)
def test_a_new_answer_counts_though_the_form_puts_it_above_the_mend(first, later):
    sheet = Sheet().rikishi("Aoi", tp=2)
    answers = form_of(*([time, "Aoi", "yep", "power or spirit"] for time in first))
    sheet.tabs["Sign-up"] = answers.tabs["Responses"]
    mend(sheet, SPIRIT)
    sheet.tabs["Sign-up"].insert(1 + len(first), [later, "Aoi", "yep", "power"])
    sheet.ready()
    assert sheet["Aoi"].values("power spirit") == (7, 5)


def test_an_answer_that_is_only_remembered_can_be_mended():
    sheet = Sheet().rikishi("Aoi", tp=2)
    form = form_of(["", "Aoi", "yes", "power or spirit, " + "I really cannot decide " * 5])
    sheet.ready(signup=form)
    mend(sheet, SPIRIT)
    sheet.ready()
    assert (sheet["Aoi"].spirit, sheet.ready(signup=form).changes) == (7, ())


def test_a_mended_answer_holds_for_sync_and_is_not_taken_for_the_next_basho():
    sheet = Sheet(days=1).rikishi("Aoi", tp=2).rikishi("Beni", "M2e").record("Beni", "o")
    form = form_of(["2024-09-01 10:00", "Aoi", "yes", "power"])
    mend(sheet, Wishes(Intention.KYUJO), form)
    sheet.ready(signup=form)
    assert sheetsync.plan_sync(sheet, signup=form).settled
    sheet.sync()
    assert sheet.history("Aoi")["Participation"] == "Kyujo"
    assert player(sheet, form).standing is Standing.SILENT


def test_a_mend_goes_into_columns_that_the_league_keeps_by_attribute():
    sheet = Sheet().rikishi("Aoi", tp=2).rikishi("Beni", "M2e", tp=1)
    header = ["Shikona", "Participation", *(f"Training: {each}" for each in ATTRIBUTES)]
    sheet.tabs["Sign-up"] = [header, ["Aoi", "Yes", 9], ["Beni", "Yes", 1]]
    mend(sheet, SPIRIT)
    sheet.ready()
    assert (sheet["Aoi"].spirit, sheet["Beni"].power) == (7, 6)


def test_a_column_that_a_mend_adds_does_not_hide_a_question_that_is_not_read():
    sheet = Sheet().rikishi("Aoi", tp=2)
    header = ["Shikona", "Participation", "How many Degeiko matches did you fight?"]
    sheet.tabs["Sign-up"] = [header, ["Aoi", "Yes", 12]]
    mend(sheet, replace(SPIRIT, degeiko=12))
    assert "looks like Degeiko" in listed(sheet).problems[0].message


def test_after_a_bout_only_what_was_refused_can_change():
    sheet = Sheet().rikishi("Aoi", tp=2, momentum=1)
    sheet.sign_up("Aoi", training="a bit of everything", momentum="power")
    sheet.ready()
    sheet.record("Aoi", "o").sync()
    plan = player(sheet).planner.plan(replace(SPIRIT, entry=Intention.KYUJO))
    assert plan.wishes == replace(SPIRIT, momentum=Stats(1))
    assert "cannot be changed" in plan.momentum[0].less.barred
    mend(sheet, plan.wishes)
    sheet.ready()
    assert sheet["Aoi"].stat_line == plan.stat_line == "6 5 5 5 7"
    assert player(sheet).planner.is_locked


CAREERS = {
    "line": st.lists(st.integers(2, 13), min_size=5, max_size=5),
    "tp_spent": st.integers(0, 40),
    "toward": st.sampled_from(["", *ATTRIBUTES]),
    "rest_is_spent": st.sampled_from(["Yes", "No"]),
}


def with_aoi(line, rest_is_spent, **values):
    sheet = Sheet().rikishi("Aoi", **dict(zip(map(str.lower, ATTRIBUTES), line, strict=True)))
    sheet.edit("Aoi", **values)
    sheet.setting(REST_IS_SPENT.name, rest_is_spent)
    return sheet


@settings(max_examples=60)
@given(
    **CAREERS,
    tp=st.integers(-1, 12),
    fatigue=st.sampled_from([0, 50, 100]),
    momentum=st.integers(0, 3),
    injuries=st.sampled_from(["", "Power 2"]),
    said=st.sampled_from([None, "power", "power or spirit", "Spirit 40", "rest 1, rest in tech"]),
    in_a_form=st.booleans(),
    was_readied=st.booleans(),
    degeiko=st.integers(0, 70),
    clicks=st.lists(st.integers(0, 30), max_size=10),
)
def test_ready_does_what_the_planner_promised(said, in_a_form, was_readied, degeiko, clicks, **aoi):
    sheet = with_aoi(**aoi, heya="Kita").rikishi("Beni", "M2e")
    sheet.event("Kita", "Heya bonus", "Footwork")
    sheet.event("Aoi", "Reward", "TP 1")
    sheet.add("Spars", east="Aoi", west="Beni")
    form = form_of(["2024-09-09 10:00", "Aoi", "yes", said]) if said and in_a_form else None
    if said and not form:
        sheet.sign_up("Aoi", training=said)
    if was_readied:
        sheet.ready(signup=form)
        sheet.edit("Aoi", focus=sheet["Aoi"].focus + 3, spirit=sheet["Aoi"].spirit + 1)
    found = player(sheet, form)
    plan = found.planner.plan(replace(found.start, degeiko=degeiko))
    for click in clicks:
        plan = found.planner.plan(choices(plan)[click % len(choices(plan))].wishes)
    if plan.faults:
        plan = found.planner.plan(found.planner.suggestion(plan.wishes))
    assert not plan.faults

    mend(sheet, plan.wishes, form)
    assert "could not be applied" not in " ".join(warnings_of(sheet.ready(signup=form)))
    assert list(sheetsync.why(sheet, "Aoi").values.items())[:-3] == [
        (str(field), shown(plan.after[field])) for field in Field
    ]
    assert sheet["Aoi"].stat_line == plan.stat_line


@settings(max_examples=40)
@given(**CAREERS, tp=st.integers(0, 4))
def test_a_level_is_barred_just_when_no_legal_answer_has_it(**aoi):
    planner = player(with_aoi(**aoi)).planner
    counts = range(aoi["tp"] + 1)
    picks = (each for count in counts for each in combinations_with_replacement(Attribute, count))
    trainings = [Stats.of((each, 1) for each in pick) for pick in picks]
    answers = (
        Wishes(training=t, rest=r, toward=Attribute.POWER) for t in trainings for r in counts
    )
    legal = [each.training for each in answers if not planner.tried(Answer(each)).readied.refused]
    for training in (each for each in trainings if sum(each) < 3):
        for dial in planner.plan(Wishes(training=training)).levels:
            leads_on = any(min(each.minus(dial.more.wishes.training)) >= 0 for each in legal)
            assert leads_on == (not dial.more.barred), (training, dial)
