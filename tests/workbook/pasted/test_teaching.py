"""A new wording is made from one marked example."""

import pytest

from sheetsync.app import League, Paste
from sheetsync.app.bouts import LinesOf, Teaching
from sheetsync.workbook.pasted.wording import USUAL
from tests.support.sheet import Sheet


@pytest.fixture
def sheet():
    sheet = Sheet().rikishi("Aoi", player="kenji").rikishi("Beni").rikishi("Stand by Me")
    return sheet.rikishi("青の海").rikishi("Chiyo")


def teach(sheet, example, *more, marks=()):
    paste = Paste("paste", "\n".join((example, *more)).encode())
    return League(sheet).ask(Teaching(paste, example, marks))


@pytest.mark.parametrize(
    ("example", "wording"),
    [
        ("Aoi beats Beni (Y1)", "{winner} beats {loser} ({kimarite})"),
        ("**Beni** loses to **Aoi** via oshidashi!", "{loser} loses to {winner} via {kimarite}!"),
        ("Beni was thrown down by Aoi", "{loser} was thrown down by {winner}"),
        (
            "Day 4: Beni vs Aoi. Winner: Aoi (Y1), 5 rounds",
            "Day {day}: {east} vs {west}. Winner: {winner} ({kimarite}), {rounds} rounds",
        ),
        ("Beni vs Aoi - Aoi wins by Y1", "{east} vs {west} - {winner} wins by {kimarite}"),
        ("Aoi wins! Beni v Aoi", "{winner} wins! {east} v {west}"),
        (
            "Loser: Beni | Winner: Aoi | Rounds: 4",
            "Loser: {loser} | Winner: {winner} | Rounds: {rounds}",
        ),
        ("Winner: Aoi Loser: Beni", "Winner: {winner} Loser: {loser}"),
        (
            "Aoi (3-1) tops Beni (0-4) with O4",
            "{winner} ({any}) tops {loser} ({any}) with {kimarite}",
        ),
        ("M1e Aoi tops M2w Beni", "{winner} tops {any} {loser}"),
        ("[18:30] Gyoji Bot: Aoi tops Beni", "{winner} tops {loser}"),
        ("⚫ Beni - Aoi ⚪", "● {loser} - {winner} ○"),
        ("@kenji tops Stand by Me", "@{winner} tops {loser}"),
        ("Aoiが青の海に勝ち", "{winner}が{loser}に勝ち"),
        ("Aoi wins by forfeit over Beni", "{winner} wins by forfeit over {loser}"),
        ("Aoi tops Beni. Hurt: Power 2", "{winner} tops {loser}. Hurt: {loser injuries}"),
        ("Aoi tops Beni, called by Chiyo", "{winner} tops {loser}, called by {commentators}"),
        ("Aoi {tops} OR pips Beni", "{winner} (tops) or pips {loser}"),
        ("Winner\nAoi\nLoser\nBeni", "Winner {winner} Loser {loser}"),
        ("Aoi tops Beni by critical tachiai", "{winner} tops {loser} by {kimarite}"),
        ("Aoi (Y1e) tops Beni (Ozeki)", "{winner} ({any}) tops {loser}"),
        ("Beni 0-1 Aoi", "{loser} 0-1 {winner}"),
        ("Loser\nBeni\nWinner\nAoi", "Loser {loser} Winner {winner}"),
    ],
)
def test_the_first_guess_is_right(sheet, example, wording):
    lesson = teach(sheet, example)
    assert (lesson.wording, lesson.fault) == (wording, "")
    assert ("winner", "Aoi") in lesson.example.read_as


def test_it_shows_what_would_now_be_read_and_keeps_the_wordings_there(sheet):
    old = "Aoi defeats Chiyo by Y1 in 2 rounds"
    lesson = teach(sheet, "Aoi tops Beni", old, "gg", "Chiyo tops Stand by Me")
    assert [each.text for each in lesson.changed] == ["Aoi tops Beni", "Chiyo tops Stand by Me"]
    assert (lesson.setting, lesson.misread) == (USUAL + " OR {winner} tops {loser}", 0)


def test_marks_overrule_the_guess(sheet):
    lesson = teach(sheet, "Aoi cannot stop Beni", marks=("loser", "", "", "winner"))
    assert lesson.example.read_as == (("winner", "Beni"), ("loser", "Aoi"))


@pytest.mark.parametrize(
    ("example", "marks", "told"),
    [
        ("Aoi tops Beni", ("winner", "", ""), "Mark the winner and the loser"),
        ("", (), "Mark the winner and the loser"),
        ("Aoi tops Benu", ("winner", "", "loser"), 'Did you mean "Beni"?'),
        (
            "Aoi defeats Beni by Y1 in 2 rounds",
            ("loser", "", "winner", "", "kimarite", "", "rounds", ""),
            "reads it in another way",
        ),
    ],
)
def test_a_wording_that_would_not_work_is_explained(sheet, example, marks, told):
    assert told in teach(sheet, example, marks=marks).fault


def test_a_faulty_setting_is_not_replaced(sheet):
    sheet.setting("Match record", "{winer} pips {loser}")
    assert "Mend it in Settings" in teach(sheet, "Aoi tops Beni").fault
    assert League(sheet).ask(LinesOf(Paste("paste", b"Aoi tops Beni"))) == ()


BOTS = [
    "🏆 **{w}** has defeated **{l}** with a *{k}* after `{r}` rounds!",
    "💀 __{l}__ (0-{r}) goes down to __{w}__ (1-0) — {k} [{r}R]",
    "@{player} ({w}) takes the shiroboshi against @someone ({l}) • {k} • {r} rounds",
    "> **Winner:** {w}\n> **Loser:** {l}\n> **Kimarite:** {k} ({c})\n> **Rounds:** {r}",
    "Match #1{r} | {l} ❌ vs ✅ {w} | {c} | R{r}",
    ":kuroboshi: {l} :crossed_swords: {w} :shiroboshi:\n-# {k}, round {r}",
    "{w} ({rank}) def. {l} [{c} - {k}] ({r} rds)",
    "East: {l}\nWest: {w}\nResult: West wins by {k} in {r} rounds",
    "{l} vs. {w}\n{w} wins by {k}!\nThe bout lasted {r} rounds.",
    "Winner\n{w}\nLoser\n{l}\nKimarite\n{k}\nRounds\n{r}",
    "{k}! {w} over {l} in {r}",
    "{w} beat {l} by {k} in round {r}. {l} is hurt: Power 1",
]
FACTS = ("w", "l", "c", "r", "k", "player", "rank")
BOUTS = [
    ("Aoi", "Beni", "Y1", "3", "Yorikiri", "kenji", "Y1e"),
    ("Stand by Me", "青の海", "CRIT", "12", "Critical tachiai", "umi", "Ozeki"),
]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("line", [1, -2], ids=["first", "last"])
def test_one_line_of_one_result_teaches_all_of_a_bots(sheet, bot, line):
    results = (bot.format(**dict(zip(FACTS, each, strict=True))) for each in BOUTS)
    lines = "\n".join(("hello", *results, "gg")).splitlines()
    paste = Paste("paste", "\n".join(lines).encode())
    lesson = League(sheet).ask(Teaching(paste, "", line=line % len(lines)))
    found = (dict(each.read_as) for each in lesson.changed)
    parts = ("winner", "loser", "kimarite", "rounds")
    assert [tuple(map(each.get, parts)) for each in found] == [each[:4] for each in BOUTS]


@pytest.mark.parametrize(
    ("example", "other"),
    [
        ("Match 1: Aoi ✅ vs ❌ Beni", "Match 2: Aoi ❌ vs ✅ Chiyo"),
        ("Bout 1 | 🏆 Aoi vs Beni", "Bout 2 | Aoi vs 🏆 Chiyo"),
        ("Aoi 1-0 Beni", "Aoi 0-1 Chiyo"),
        ("Aoi tops Beni. Beni is hurt: Power 1", "Aoi tops Chiyo. Aoi is hurt: Power 1"),
    ],
)
def test_a_line_that_says_the_opposite_is_not_read_as_the_same(sheet, example, other):
    assert [each.text for each in teach(sheet, example, other).changed] == [example]


def test_either_side_may_be_said_to_win(sheet):
    lesson = teach(sheet, "Aoi vs Beni: East wins", "Aoi vs Chiyo: West wins")
    assert [dict(each.read_as)["winner"] for each in lesson.changed] == ["Aoi", "Chiyo"]
