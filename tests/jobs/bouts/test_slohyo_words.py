"""Slohyo forms whose questions and answers are in ordinary words."""

import csv

import pytest

import sheetsync
from sheetsync.workbook.answers import moves
from sheetsync.workbook.answers.slohyo_questions import columns_asked_for
from sheetsync.workbook.tabs import slohyo as form
from sheetsync.workbook.values import cells
from tests.jobs.bouts.test_slohyo import PART_ONE, load, send, sheet  # noqa: F401
from tests.support.sheet import Sheet, warnings_of

QUESTIONS = {
    "What's your rikishi called?": "Shikona",
    "Your Discord username": "",
    "Opponent's shikona": "Opponent",
    "Who are you fighting?": "Opponent",
    "What day is this match?": "Day",
    "Which basho is this for?": "Basho",
    "Pick your opening move": "Tachiai",
    "Tachiai (this decides which kimarite you can use)": "Tachiai",
    "Round 2, if attacking": "Kimarite",
    "If you win the tachiai, what do you do?": "Kimarite",
    "If your opponent wins the tachiai, what do you do?": "Defense",
    "If your opponent loses the tachiai, what do you do?": "Kimarite",
    "Which defence against their kimarite?": "Defense",
    "Round 2 move": "",
    "Kimarite and defense": "",
    "Backup kimarite": "",
    "Spend a Fatigue Die on your defense?": "Defense Fatigue Die",
    "Focus or Fatigue Die for round one?": "Tachiai Die",
    "Use a Focus Die? (kimarite)": "Kimarite Focus Die",
    "Focus die in round 2?": "",
    "How much Focus do you have left?": "",
    "Your attacks from round 3 on, in order": "Later Kimarite",
    "Part 2: defenses": "Later Defenses",
    "In which rounds will you use Focus Dice?": "Later Focus Dice",
    "Any comments on your tachiai?": "",
}


@pytest.mark.parametrize(("question", "column"), QUESTIONS.items())
def test_a_question_in_ordinary_words(question, column):
    assert columns_asked_for([question]) == [column]


def test_a_bare_question_about_a_die_goes_with_the_move_before_it_unless_it_could_be_any():
    tachiai, kimarite, defense, die = "Your tachiai", "Your kimarite", "Your defense", "Focus die?"
    asked = columns_asked_for([tachiai, die, kimarite, die, defense, die])
    assert asked[1::2] == ["Tachiai Focus Die", "Kimarite Focus Die", "Defense Focus Die"]
    assert columns_asked_for([tachiai, kimarite, defense, die])[-1] == ""


FOCUS_OR_NOT = moves.die(form.Die.FOCUS)


@pytest.mark.parametrize(
    ("parse", "typed", "meant"),
    [
        (form.FIRST_MOVE.parse, "I'll go with a quick tachiai please!", "Quick"),
        (form.FIRST_MOVE.parse, "Powerful [POW + BAL]", "Powerful"),
        (form.ATTACK.parse, "hit him with the yorikiri \U0001f4aa", "Y1"),
        (form.ATTACK.parse, "Y-1, thanks", "Y1"),
        (form.DEFENSE.parse, "defend with tawara", "D3"),
        (FOCUS_OR_NOT, "yes please", "Focus Die"),
        (FOCUS_OR_NOT, True, "Focus Die"),
        (FOCUS_OR_NOT, "use one", "Focus Die"),
        (FOCUS_OR_NOT, "nah, saving it", None),
        (FOCUS_OR_NOT, False, None),
        (form.LATER_FOCUS.parse, "rounds three and five please", (3, 5)),
        (form.DAY.parse, "the 3rd day", 3),
        (form.DAY.parse, "Day two (Tuesday)", 2),
    ],
)
def test_a_plain_answer(parse, typed, meant):
    read = parse(typed)
    assert getattr(read, "code", read) == meant


@pytest.mark.parametrize(
    ("parse", "typed"),
    [
        (form.FIRST_MOVE.parse, "quick or evasive"),
        (form.FIRST_MOVE.parse, "quick?"),
        (form.FIRST_MOVE.parse, "whatever beats Powerful"),
        (form.ATTACK.parse, "Y1 (or Y2 if he is tired)"),
        (form.ATTACK.parse, "my best one"),
        (FOCUS_OR_NOT, "if I have enough"),
        (FOCUS_OR_NOT, "yeah no"),
        (form.PART_ONE[form.ATTACK].parse, "yes"),
        (form.LATER_FOCUS.parse, "when I need it"),
        (form.DAY.parse, "3 or 4"),
    ],
)
def test_a_vague_answer(parse, typed):
    with pytest.raises(cells.UnreadableError):
        parse(typed)


HEADER = [
    *("Timestamp", "Your shikona", "Who are you facing?", "Choose your tachiai"),
    *("Focus Die on the tachiai?", "Fatigue Die on the tachiai?"),
    *("If you win it, which kimarite?", "If you lose it, which defense?"),
]


def answers_in(path, header=HEADER, **changed):
    aoi = ["2024-09-08 10:00", "Aoi", "vs Beni", "go powerful", "yep", "no", "Y1", "D2"]
    beni = ["2024-09-08 11:00", "Beni", "@Aoi", "Powerful", "No", "No", "Y1", "D2"]
    for place, value in changed.items():
        beni[int(place[1:])] = value
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, aoi, beni])
    return path


def test_the_preview_shows_how_a_form_was_read(cli, sheet, tmp_path):  # noqa: F811
    load(sheet, (60, 50), (60, 50))
    book, forms = sheet.save(tmp_path / "league.xlsx"), answers_in(tmp_path / "forms.csv")
    shown = " ".join(cli("slohyo", book, "--forms", forms, "--yes").stdout.split())
    assert '"Who are you facing?" as Opponent.' in shown
    assert 'Aoi, Day 1: Tachiai "go powerful" as Powerful.' in shown
    [bout] = Sheet.load(book).rows("Matches")
    assert (bout["Winner"], bout["East Focus Dice"]) == ("Aoi", 1)


def test_two_dice_for_one_move_forfeit_nobody(sheet, tmp_path):  # noqa: F811
    forms = answers_in(tmp_path / "forms.csv", _4="Yes", _5="Yes")
    plan = sheetsync.plan_slohyo(sheet, forms=[forms], deadline=1)
    assert (plan.is_empty, "a round allows one" in warnings_of(plan)[0]) == (True, True)


def test_a_question_that_is_not_clear_is_named(sheet, tmp_path):  # noqa: F811
    header = [*HEADER[:4], "Focus Die in round 2?", *HEADER[5:]]
    plan = sheetsync.plan_slohyo(sheet, forms=[answers_in(tmp_path / "forms.csv", header)])
    assert '"Focus Die in round 2?" is not read' in warnings_of(plan)[0]


@pytest.mark.parametrize(
    ("name", "is_taken"), [("Aki 2024 slohyo.csv", True), ("Nagoya 2024 slohyo.csv", False)]
)
def test_a_form_belongs_to_the_basho_that_it_names(sheet, tmp_path, name, is_taken):  # noqa: F811
    plan = sheetsync.plan_slohyo(sheet, forms=[answers_in(tmp_path / name)])
    assert bool(plan.card.bouts) == is_taken
    assert any("is for Nagoya 2024" in each for each in warnings_of(plan)) != is_taken


def test_an_answer_whose_time_cannot_be_read_keeps_its_place(sheet):  # noqa: F811
    send(sheet, "Aoi", **PART_ONE, timestamp="just now")
    send(sheet, "Beni", **PART_ONE | {"defense": "D1"}, timestamp="teatime")
    send(sheet, "Beni", **PART_ONE | {"defense": "D3"}, timestamp="2024-09-08 11:00")
    load(sheet, (60, 50), (60, 50))
    plan = sheetsync.plan_slohyo(sheet)
    assert "Beni, Tawara Kaiten: " in plan.card.discord[0]
    assert all("The answer is used" in each for each in warnings_of(plan))


def test_the_case_of_questions_in_ordinary_words(shared):
    forms = shared / "cases" / "slohyo-questions.csv"
    _, *rows = csv.reader(forms.read_text("utf-8").splitlines())
    league = Sheet()
    for number, pair in enumerate(sorted({tuple(sorted(row[1:3])) for row in rows}), 1):
        league.rikishi(pair[0], f"M{number}e", focus=8).rikishi(pair[1], f"M{number}w", focus=8)
        league.bout(1, *pair, winner="")
    plan = sheetsync.plan_slohyo(league, forms=[forms])
    [warning] = warnings_of(plan)
    assert "Hatakikomi is Oshi, but a Quick tachiai" in warning
    assert "Focus Die" in "".join(plan.card.discord)
