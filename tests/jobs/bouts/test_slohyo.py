import cProfile
import json
from datetime import datetime
from itertools import permutations

import pytest

import sheetsync
from sheetsync.app import League, Slohyo, this_user
from sheetsync.league.advice import NextStep, steps_in
from sheetsync.workbook.tabs import slohyo as form
from sheetsync.workbook.tabs.common import ENTRY_IDS
from sheetsync.workbook.tabs.matches_reading import order_fought
from tests.stores.test_stores import home  # noqa: F401
from tests.support.sheet import BASHO, BOT, Sheet, warnings_of

PART_ONE = {"tachiai": "Powerful", "kimarite": "Y1", "defense": "D2"}
PART_TWO = {"later_kimarite": "O1, Y3", "later_defenses": "D3"}
RESULT = ("Winner", "Kimarite", "Rounds")


def send(sheet, who, against=None, day=1, **answers):
    against = against or {"Aoi": "Beni", "Beni": "Aoi"}[who]
    return sheet.add("Slohyo", shikona=who, opponent=against, day=day, **answers)


def load(sheet, *totals, day=1, names=("Aoi", "Beni")):
    """Types in Aoi's and Beni's total for each exchange."""
    for number, pair in enumerate(totals, 1):
        for name, total in zip(names, pair, strict=True):
            sheet.roll(name, f"Bout Day {day} #{number}", result=total)


def run(sheet, **options):
    plan = sheetsync.plan_slohyo(sheet, **options)
    plan.write()
    assert sheetsync.plan_slohyo(sheet, **options).is_empty
    return plan


def cells_of(sheet, names=RESULT, row=0):
    return tuple(sheet.rows("Matches")[row].get(name, "") for name in names)


@pytest.fixture
def sheet():
    sheet = Sheet().rikishi("Aoi", "M1e", focus=8, player="aoi#1").rikishi("Beni", "M2e")
    sheet.bout(1, "Aoi", "Beni", winner="")
    return sheet


@pytest.fixture
def both(sheet):
    send(sheet, "Aoi", **PART_ONE, tachiai_die="Focus")
    send(sheet, "Beni", **PART_ONE, defense_die="Fatigue")
    return sheet


@pytest.fixture
def waiting(both):
    """Beni holds in round 2."""
    load(both, (60, 50))
    both.roll("Aoi", "Bout Day 1 #2", "1 1 1 1 1")
    run(both)
    return both


def test_both_forms_fill_the_row_and_a_sync_pays_the_same(both):
    both.edit("Beni", fatigue=33)
    load(both, (91, 50), (100, 50))
    both.roll("Beni", "Injury Day 1 #1", "1 40 1 1")
    both.roll("Beni", "Injury Day 1 #2", "5 40 40 1")
    [account] = run(both).card.discord
    names = (*RESULT, "East Focus Dice", "West Fatigue Dice", "West Injuries")
    assert cells_of(both, names) == ("Aoi", "Y1", 2, 1, 1, "Power 1, Spirit 2")
    assert "Beni: a Fatigue Die; 2 injury rolls, injured: Power 1, Spirit 2." in account
    both.sync()
    assert both["Beni"].values("fatigue injuries") == (40, "Power 1, Spirit 2")
    assert both["Aoi"].focus == 5


def test_a_live_bout_is_left_alone(both):
    both.type_in("Matches", 1, winner="Beni")
    assert sheetsync.plan_slohyo(both, deadline=1).is_empty


def test_a_long_bout_waits_and_says_whom_to_ping(waiting):
    send(waiting, "Beni", **PART_TWO)
    plan = sheetsync.plan_slohyo(waiting, deadline=1)
    assert (plan.is_empty, plan.card.bouts[0].waits_for) == (True, ("Aoi",))
    assert "To ping: aoi\\#1." in plan.card.discord[0]
    assert "In round 3, Beni attacks from Yotsu or Oshi." in plan.card.discord[0]
    assert "Hatakikomi" not in plan.card.discord[0]
    assert cells_of(waiting) == ("", "", "")


def test_it_resumes_from_the_same_rolls_whatever_has_changed_since(waiting):
    waiting.setting("Dice Seed", "")
    rolls = waiting.rows("Rolls")
    assert [rolls[-1][each] for each in ("Against", "Move")] == ["Aoi", "Makikae, Fatigue Die"]
    waiting.edit("Beni", power=2, spirit=2)
    send(waiting, "Beni", **{**PART_ONE, "defense": "D1"}, **PART_TWO)
    send(waiting, "Aoi", **PART_TWO)
    waiting.roll("Beni", "Bout Day 1 #3", result=90)
    waiting.roll("Aoi", "Bout Day 1 #3", result=20)
    plan = run(waiting)
    assert cells_of(waiting, (*RESULT, "West Fatigue Dice")) == ("Beni", "O1", 3, 1)
    assert waiting.rows("Rolls")[: len(rolls)] == rolls
    assert f"5d20 ir4 [{rolls[-1]['Dice']}]" in plan.card.discord[0]
    assert "Makikae, Fatigue Die, which stands" in warnings_of(plan)[0]


@pytest.mark.parametrize(
    ("senders", "expected"), [(["Beni"], ("Beni", "F", "")), ([], ("", "L", ""))]
)
def test_only_the_deadline_makes_a_forfeit(sheet, senders, expected):
    sheet.bout(7, "Aoi", winner="")
    for each in senders:
        send(sheet, each, **PART_ONE)
    assert run(sheet).is_empty
    assert run(sheet, part_2_deadline=True).is_empty
    plan = run(sheet, deadline=1)
    assert ("name it with --forms" in " ".join(warnings_of(plan))) == (not senders)
    assert "1 by forfeit. If one was fought live" in plan.notes[0]
    assert (cells_of(sheet), cells_of(sheet, row=1)) == (expected, ("", "", ""))
    assert sheet.errors() == []


@pytest.mark.parametrize(("senders", "expected"), [(["Aoi"], ("Aoi", "F")), ([], ("", "L"))])
def test_a_forfeit_over_part_2_keeps_what_the_rounds_cost(waiting, senders, expected):
    for each in senders:
        send(waiting, each, **PART_TWO)
    run(waiting, part_2_deadline=True)
    assert cells_of(waiting, (*RESULT, "East Focus Dice", "West Fatigue Dice")) == (
        *expected,
        2,
        1,
        1,
    )


def test_nobody_forfeits_over_a_part_2_that_was_never_asked_for(both):
    plan = run(both, deadline=1, part_2_deadline=True)
    assert plan.is_empty
    assert (
        "No new bout is started. To start one, run this again without --part-2-deadline."
        in plan.notes
    )


def test_a_bot_needs_no_form_and_is_never_hurt(sheet):
    sheet.type_in("Matches", 1, west=BOT)
    sheet.bout(1, "Beni", winner="")
    send(sheet, "Aoi", BOT, **PART_ONE)
    sheet.roll("Aoi", "Bout Day 1 #1", result=100)
    sheet.roll(BOT, "Bout Day 1 #1", result=20, against="Aoi")
    run(sheet, deadline=1)
    assert cells_of(sheet, (*RESULT, "West Injuries")) == ("Aoi", "CRIT", 1, "")
    assert cells_of(sheet, row=1) == (BOT, "F", "")


def test_state_takes_in_unsynced_bouts_and_this_runs_own():
    sheet = Sheet().rikishi("Aoi", "M1e", focus=7, fatigue=80).rikishi("Beni", "M2e")
    sheet.rikishi("Chiyo", "M3e").setting("Dice Seed", "")
    sheet.bout(1, "Aoi", east_focus_dice=1, east_injuries=1)
    for day, name in ((2, "Beni"), (3, "Chiyo")):
        sheet.bout(day, "Aoi", name, winner="")
        send(sheet, "Aoi", name, day, **PART_ONE, tachiai_die="Focus")
        send(sheet, name, "Aoi", day, **PART_ONE)
        load(sheet, (60, 10), day=day, names=("Aoi", name))
    plan = run(sheet)
    assert [cells_of(sheet, ["East Focus Dice"], row) for row in (1, 2)] == [(1,), ("",)]
    [roll] = plan.rolls
    assert sheet.sync().rolls == ()
    assert sheet["Aoi"].values("injuries focus") == (roll.result, 2)


def test_an_earlier_injury_weakens_the_roll_and_a_later_row_does_not(both):
    later = both.copy()
    later.bout(2, "Beni", east_injuries="Power 2")
    both.tabs["Matches"] = [later.tabs["Matches"][each] for each in (0, 2, 1)]
    assert [run(each).rolls[0].formula for each in (both, later)] == ["5d21 ir3", "5d20 ir3"]


def test_focus_that_a_later_row_has_spent_is_not_spent_again(both):
    both.bout(2, "Aoi", east_focus_dice=2)
    assert run(both).rolls[0].formula == "5d20"


def test_focus_that_a_waiting_bout_has_spent_is_not_spent_again(waiting):
    waiting.edit("Aoi", focus=4)
    waiting.bout(2, "Aoi", winner="")
    waiting.tabs["Matches"][1:] = waiting.tabs["Matches"][:0:-1]
    for name in ("Aoi", "Beni"):  # As sheetsync would have kept it.
        row = next(n for n, each in enumerate(waiting.rows("Rolls"), 1) if each["Shikona"] == name)
        waiting.type_in("Rolls", row, move="Powerful, Focus Die" if name == "Aoi" else "Powerful")
    send(waiting, "Aoi", BOT, 2, **PART_ONE, tachiai_die="Focus")
    assert "too little Focus" in run(waiting).card.discord[0]


def test_a_die_that_held_through_a_matta_is_set_aside_once(both):
    both.bout(2, "Aoi", winner="")
    both.tabs["Matches"][1:] = both.tabs["Matches"][:0:-1]
    for number, (aoi, beni) in enumerate(((50, 50), (60, 50), (10, 50)), 1):
        move = "Powerful, Focus Die" if number < 3 else "Yorikiri"
        both.roll("Aoi", f"Bout Day 1 #{number}", result=aoi, move=move)
        both.roll("Beni", f"Bout Day 1 #{number}", result=beni)
    send(both, "Aoi", BOT, 2, **PART_ONE, tachiai_die="Focus")
    assert "Focus Die ir3" in run(both).card.discord[0].partition("**Day 1")[0]


def test_where_bouts_go_by_time_a_slohyo_comes_last(both):
    both.bout(2, "Beni", east_injuries="Power 2", fought=datetime(2090, 1, 1))
    load(both, (90, 20))
    assert "stats +1" in run(both).card.discord[0]
    assert cells_of(both, ["Fought"]) == ("2090-01-01 00:00:01",)
    assert not any("Fought" in each for each in warnings_of(both.sync()))


@pytest.mark.parametrize("order", [*permutations(("slohyo", "entered", "untimed"))], ids="-".join)
def test_a_result_with_no_time_leaves_a_slohyo_where_sync_puts_it(both, order):
    """Beni is hurt in the bout with no time, so Aoi has the better stats if that comes first."""
    entered = both.bout(2, "Beni", fought=datetime(2090, 1, 1))
    header = both.tabs["Matches"][0]
    header.append(ENTRY_IDS.name)
    both.put(both.tabs["Matches"], entered, len(header) - 1, "entry-1")
    both.bout(3, "Beni", east_injuries="Power 2")
    rows = dict(zip(("slohyo", "entered", "untimed"), both.tabs["Matches"][1:], strict=True))
    both.tabs["Matches"][1:] = [rows[each] for each in order]
    load(both, (90, 20))
    [account] = run(both).card.discord
    assert cells_of(both, ["Fought"], order.index("slohyo")) == ("2090-01-01 00:00:01",)
    times = {"entered": datetime(2090, 1, 1), "slohyo": datetime(2090, 1, 1, 0, 0, 1)}
    synced = [order[place] for place in order_fought([times.get(each) for each in order])]
    assert ("stats +1" in account) == (synced.index("untimed") < synced.index("slohyo"))


def test_someone_who_has_withdrawn_is_not_made_to_fight(both):
    both.event("Beni", "Kyujo", 1)
    plan = run(both, deadline=1)
    assert plan.is_empty
    told = "Beni has withdrawn (kyujo), so this bout is left alone. Run `sheetsync torikumi` for"
    assert told in warnings_of(plan)[0]
    [problem] = League(both).propose(Slohyo(deadline=1), this_user()).preview.problems
    assert steps_in(problem.message) == (NextStep("torikumi"),)


def test_a_deadline_makes_no_more_calls_for_each_bout_in_a_larger_league():
    def calls(bouts):
        sheet = Sheet()
        for number in range(1, bouts + 1):
            sheet.rikishi(f"E{number}", f"M{number}e").rikishi(f"W{number}", f"M{number}w")
            sheet.bout(1, f"E{number}", f"W{number}", winner="")
        with cProfile.Profile() as profile:
            assert len(sheetsync.plan_slohyo(sheet, deadline=1).card.bouts) == bouts
        return sum(each.callcount for each in profile.getstats())

    few, more, most = map(calls, (50, 50, 200))
    assert most < 4.1 * min(few, more)  # The first run also fills caches.


def test_each_playoff_bout_of_two_rikishi_has_its_own_rolls(sheet):
    sheet.tabs["Matches"].pop()
    for name in ("Aoi", "Beni"):
        sheet.edit(name, fatigue=90, basho_completed=20)
    told = []
    for _ in range(2):
        sheet.bout("Playoff", "Aoi", "Beni", winner="")
        for name in ("Aoi", "Beni"):
            send(sheet, name, day="Playoff", **PART_ONE, **PART_TWO)
        told += [each.roll for each in run(sheet).rolls if each.shikona == "Aoi"]
    assert {"Bout Playoff #1", "Bout Playoff #101", "Injury Playoff #2"} <= set(told)
    assert sheet.sync().rolls == ()


@pytest.mark.parametrize(
    "typed",
    [
        {"tachiai": " POWERFUL (Power + Balance)", "kimarite": "yorikiri+", "defense": "Tawara"},
        {"kimarite": "Y1 Yorikiri", "defense": "D3 - Tawara Kaiten", "tachiai_die": "None"},
        {"defense": "tawara kaiten", "day": "Day 1", "kimarite_die": "No die"},
        {"tachiai": "Powerful tachiai", "defense": "D3 Tawara Kaiten 俵回転 Balance + Footwork"},
        {"kimarite": "Yotsu - Yorikiri", "defense": "D 3", "defense_die": "n/a"},
        {"defense": "TawaraKaiten", "later_kimarite": "N/A", "later_defenses": "none"},
        {"defense": "D3", "opponent": "Aoi (M1e, 3-2)"},
        {
            "defense": "d3",
            "day": "",
            "later_kimarite": "y1 o1",
            "later_defenses": "Inashi; D2",
            "later_focus_dice": "Rounds 3 and 5",
        },
    ],
)
def test_answers_as_players_type_them(sheet, typed):
    send(sheet, "Aoi", **PART_ONE)
    sheet.type_in("Slohyo", send(sheet, "beni ", "AOI", **PART_ONE), **typed)
    load(sheet, (60, 50), (60, 50))
    plan = run(sheet)
    assert plan.problems == ()
    assert "Beni, Tawara Kaiten: " in plan.card.discord[0]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"kimarite": "K1"}, "Sotogake is Kakete, but a Powerful tachiai leads to Yotsu or Nagete"),
        ({"kimarite": "Yorikri"}, 'Did you mean "Yorikiri"'),
        ({"kimarite": "Y1, Y2"}, "only one"),
        ({"defense": ""}, "Defense is empty"),
        ({"tachiai_die": "Focus and Fatigue"}, "a round allows one die"),
        ({"tachiai_die": "Not Focus"}, "Focus, Fatigue or None"),
        ({"kimarite": "not Y1"}, "should be a kimarite"),
        ({"day": 2}, "Beni and Aoi meet on Day 1"),
        ({"basho": "Aki"}, 'Basho is "Aki", but the current one is Aki 2024'),
        ({"opponent": "Aoy"}, 'Did you mean "Aoi"'),
        ({"opponent": BOT}, "Matches has no bout of"),
        ({"shikona": "Benni"}, 'Did you mean "Beni"'),
    ],
)
def test_a_faulty_answer_names_its_cell_and_forfeits_nobody(sheet, typed, told):
    send(sheet, "Aoi", **PART_ONE)
    sheet.type_in("Slohyo", send(sheet, "Beni", **PART_ONE), **typed)
    plan = run(sheet, deadline=1)
    [problem] = plan.problems
    assert (plan.is_empty, problem.level, problem.cell[1:]) == (True, "warning", "3")
    assert told in problem.message
    assert "See the warning on what Beni sent" in plan.card.bouts[0].outcome


@pytest.mark.parametrize(
    ("column", "typed", "meant"),
    [
        (form.LATER_ATTACKS, "Y1 Yorikiri > K1 then oshidashi", ["Y1", "K1", "O4"]),
        (form.LATER_ATTACKS, "Y1 Y1 K2", ["Y1", "Y1", "K2"]),
        (form.LATER_DEFENSES, "Tawara Kaiten Hanmi and D1 (Footwork, Power)", ["D3", "D4", "D1"]),
        (form.LATER_FOCUS, "3-5, round 7", [3, 4, 5, 7]),
        (form.LATER_FOCUS, "3rd and 4th", [3, 4]),
        (form.LATER_FOCUS, 3.5, [3, 5]),  # "3,5", where a comma is the decimal point.
        (form.LATER_FATIGUE, "N/A", []),
    ],
)
def test_lists_as_players_type_them(column, typed, meant):
    assert [getattr(each, "code", each) for each in column.parse(typed)] == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Focus Die (4 FP)", "Focus Die"), ("use fatigue", "Fatigue Die"), ("No thanks", None)],
)
def test_dice_as_players_type_them(typed, meant):
    assert form.PART_ONE[form.FIRST_MOVE].parse(typed) == meant


def test_an_answer_with_both_names_misspelt_forfeits_nobody(sheet):
    send(sheet, "Aoi", **PART_ONE)
    send(sheet, "Benni", "Aoii", **PART_ONE)
    assert run(sheet, deadline=1).card.bouts[0].waits_for == ("Beni",)


def test_an_answer_with_no_day_is_not_lost_on_two_who_have_met_before(sheet):
    sheet.type_in("Matches", 1, winner="Aoi")
    sheet.bout("Playoff", "Aoi", "Beni", winner="")
    send(sheet, "Aoi", day="Playoff", **PART_ONE)
    row = send(sheet, "Beni", day="", **PART_ONE)
    plan = run(sheet, deadline="playoff")
    assert plan.is_empty
    assert "Day is empty, but these two meet on Day 1 and Playoff" in warnings_of(plan)[0]
    sheet.type_in("Slohyo", row, day=1)
    run(sheet, deadline="playoff")
    assert cells_of(sheet, row=1) == ("Aoi", "F", "")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"later_defenses": ""}, "Later Defenses is empty"),
        ({"later_focus_dice": 2}, "rounds from 3 on"),
        ({"later_focus_dice": "3+"}, "rounds from 3 on"),
        ({"later_focus_dice": datetime(2024, 3, 5)}, "rounds from 3 on"),
        ({"later_kimarite": "Y1, 押し出し"}, "kimarite in the order wanted"),
        ({"later_fatigue_die": "3, 4"}, "one Fatigue Die"),
        ({"later_fatigue_die": 3, "later_focus_dice": "3, 4"}, "Round 3 has a Focus Die too"),
    ],
)
def test_a_faulty_part_2(waiting, typed, told):
    send(waiting, "Aoi", **{**PART_TWO, **typed})
    plan = run(waiting, part_2_deadline=True)
    assert (plan.is_empty, told in warnings_of(plan)[0]) == (True, True)


def test_the_latest_answer_stands_and_last_bashos_does_not(sheet):
    sheet.add("Runs", run=1, time="2024-08-01 10:00 UTC", job="sync", basho="Nagoya 2024")
    sheetsync.plan_repair(sheet, accept=True).write()
    send(sheet, "Aoi", **PART_ONE, timestamp="2024-07-20 10:00")
    send(sheet, "Beni", **{**PART_ONE, "tachiai": "Quick"}, timestamp="2024-09-03 10:00")
    send(sheet, "Beni", **{**PART_ONE, "tachiai": "Oops"}, timestamp="2024-09-02 10:00")
    assert run(sheet).card.bouts[0].waits_for == ("Aoi",)
    send(sheet, "Aoi", **PART_ONE)
    plan = run(sheet)
    assert (plan.problems, "Beni, Quick" in plan.card.discord[0]) == ((), True)


@pytest.mark.parametrize(
    ("dice", "told"), [("1 2 3", "needs 5 faces"), ("1 2 3 4 21", "from 1 to 20")]
)
def test_a_typed_roll_that_cannot_be_is_an_error(both, dice, told):
    both.roll("Beni", "bout day 1 #1", dice)
    assert told in str(sheetsync.plan_slohyo(both).problems[0])


def test_a_monoii_is_kept_too(both):
    load(both, (60, 50), (50, 50))
    both.roll("Aoi", "Monoii Day 1 #2", 9)
    run(both)
    assert cells_of(both) == ("Beni", "R", 2)
    assert not any("Rolls" in each for each in warnings_of(both.sync()))


def test_on_either_store_an_undo_keeps_the_rolls_for_the_same_bout(both, home):  # noqa: F811
    both.setting("Dice Seed", "")
    for name in ("Aoi", "Beni"):
        both.edit(name, fatigue=85)
        send(both, name, **PART_TWO)
    book = home.hold(both)
    first = sheetsync.plan_slohyo(book)
    first.write()
    fought = home.contents()
    assert sheetsync.plan_slohyo(book).is_empty
    sheetsync.plan_undo(book).write()
    assert [each for each in home.contents().rows("Matches")[0].values() if each] == [
        BASHO,
        1,
        "Aoi",
        "Beni",
    ]
    again = sheetsync.plan_slohyo(book)
    again.write()
    assert (again.rolls, again.card.discord) == ((), first.card.discord)
    for tab in ("Matches", "Rolls"):
        assert home.contents().rows(tab) == fought.rows(tab)
    assert [row["Job"] for row in home.contents().rows("Runs")] == ["slohyo", "undo", "slohyo"]


def test_the_command_with_each_part_in_a_tab_of_a_second_sheet(cli, sheet, tmp_path):
    answers = Sheet()
    answers.tabs = {}
    for name, against in (("Aoi", "Beni"), ("Beni", "Aoi")):
        answers.add("Form Responses 1", shikona=name, opponent=against, **PART_ONE)
        answers.add("Form Responses 2", shikona=name, opponent=against, **PART_TWO)
    load(sheet, (60, 50), (40, 50))
    book, forms = sheet.save(tmp_path / "league.xlsx"), answers.save(tmp_path / "forms.xlsx")
    assert cli("slohyo", book, "--forms", book, "--yes").exit_code == 1
    assert cli("slohyo", book, "--forms", forms).exit_code == 2
    assert "not to be posted" in cli("slohyo", book, "--forms", forms, "--dry-run", "--all").stdout
    found = json.loads(cli("slohyo", book, "--forms", forms, "--yes", "--json").stdout)
    assert found["bouts"][0]["winner"] == cells_of(Sheet.load(book))[0] != ""
    assert "__Round 3__" in found["discord"][0]


@pytest.mark.parametrize(
    "slip", [{"tachiai": "Gentle"}, {"kimarite": "Z9"}, {"opponent": "Benni"}, {"day": 9}]
)
def test_check_tells_of_a_faulty_form_as_slohyo_does(both, slip):
    both.type_in("Slohyo", 1, **slip)
    told = [each for each in warnings_of(sheetsync.plan_slohyo(both)) if each.startswith("Slohyo")]
    assert told
    assert set(told) <= set(warnings_of(sheetsync.check(both)))


def test_a_bout_whose_rolls_were_cleared_is_played_anew_with_a_warning(both):
    assert not [each for each in warnings_of(run(both)) if "anew" in each]
    both.type_in("Matches", 1, **dict.fromkeys(list(both.rows("Matches")[0])[4:], ""))
    del both.tabs["Rolls"][1:]
    plan = run(both)
    assert plan.rolls
    assert "have rolled for this bout before" in " ".join(warnings_of(plan))


@pytest.mark.parametrize(
    ("day", "deadline", "is_run"),
    [(6, 1, True), (7, 1, False), (7, 2, True), (7, None, True), (15, 3, False), (6, 4, True)],
)
def test_a_deadline_leaves_the_bouts_of_later_blocks_waiting(day, deadline, is_run):
    sheet = Sheet().rikishi("Aoi").rikishi("Beni", "M2e")
    sheet.bout(day, "Aoi", "Beni", winner="")
    for name in ("Aoi", "Beni"):
        send(sheet, name, day=day, **PART_ONE, **PART_TWO)
    plan = run(sheet, deadline=deadline)
    assert (bool(cells_of(sheet)[0]), bool(sheet.rows("Rolls"))) == (is_run, is_run)
    assert ("Leaves 1 bout with forms waiting for a later deadline." in plan.notes) != is_run


def test_a_deadline_leaves_a_later_bout_that_has_begun():
    sheet = Sheet().rikishi("Aoi").rikishi("Beni", "M2e")
    sheet.bout(7, "Aoi", "Beni", winner="")
    for name in ("Aoi", "Beni"):
        send(sheet, name, day=7, **PART_ONE)
    load(sheet, (60, 50), (40, 50), day=7)
    assert run(sheet).card.bouts[0].waits_for
    assert run(sheet, deadline=1, part_2_deadline=True).is_empty
    run(sheet, deadline=2, part_2_deadline=True)
    assert cells_of(sheet)[:2] == ("", "L")
