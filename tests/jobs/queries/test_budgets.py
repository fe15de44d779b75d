"""The message that each player gets before the sign-up."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sheetsync
from tests.support.answers import offer_in, offered_in
from tests.support.sheet import ATTRIBUTES, Sheet, warnings_of


def test_it_tells_what_there_is_to_spend_and_what_a_level_costs():
    sheet = Sheet().rikishi("Aoi", tp=5, tp_spent=10, fatigue=50, base_fatigue=6, toward="Spirit")
    [aoi] = sheetsync.budgets(sheet).players
    assert (aoi.tp, aoi.level_price, aoi.levels, aoi.momentum) == (5, 1, 3, 0)
    for told in (
        "A level costs 1 TP, or 2 after your first 2 levels. That buys 3 levels.",
        "the 1 TP left over",
        "must include Spirit",
        "takes off 40, down to 6",
    ):
        assert told in aoi.message
    assert sheet.writes == 0


def test_it_is_for_the_next_basho_and_counts_its_promotions_and_rewards(small):
    with pytest.raises(sheetsync.WorkbookError, match="Aki 2024 is not settled"):
        sheetsync.budgets(small)
    small.sync()
    assert "no banzuke yet" in warnings_of(sheetsync.budgets(small))[0]
    small.basho = "Kyushu 2024"
    small.place("Aoi", "M1e")
    small.place("Beni", "S1e")
    small.event("Beni", "Reward", "TP 2")
    found = sheetsync.budgets(small)
    beni, aoi = found.players
    assert (found.basho, found.problems, aoi.shikona) == ("Kyushu 2024", (), "Aoi")
    assert (beni.tp, beni.momentum) == (small["Beni"].tp + 2, 2)


def test_after_an_answer_it_gives_what_a_new_one_would_start_from():
    sheet = Sheet().rikishi("Aoi", tp=2)
    sheet.sign_up("Aoi", training="power")
    sheet.ready()
    [aoi] = sheetsync.budgets(sheet).players
    assert (aoi.tp, "answered already" in aoi.message) == (2, True)


def test_a_roll_that_has_not_been_made_is_not_promised():
    sheet = Sheet().rikishi("Aoi").rikishi("New", "", status="Amateur")
    sheet.type_in("Rikishi", 2, **dict.fromkeys(map(str.lower, ATTRIBUTES), 3))
    sheet.event("New", "Maezumo", 2)
    found = sheetsync.budgets(sheet)
    assert [each.shikona for each in found.players] == ["Aoi"]
    assert "no message yet for New" in " ".join(warnings_of(found))
    sheet.ready()
    assert sheetsync.budgets(sheet, "new").players[0].tp == sheet["New"].tp > 0


@given(
    line=st.lists(st.integers(2, 13), min_size=5, max_size=5),
    tp=st.integers(0, 12),
    tp_spent=st.integers(0, 40),
    fatigue=st.sampled_from([0, 50, 100]),
    momentum=st.integers(0, 3),
    toward=st.sampled_from(["", *ATTRIBUTES]),
)
def test_its_example_is_accepted(line, **values):
    sheet = Sheet().rikishi("Aoi", **dict(zip(map(str.lower, ATTRIBUTES), line, strict=True)))
    sheet.edit("Aoi", **values)
    [aoi] = sheetsync.budgets(sheet).players
    sheet.sign_up("Aoi", **offer_in(aoi.message) if offered_in(aoi.message) else {})
    warned = [each for each in warnings_of(sheet.ready()) if each.startswith("Sign-up")]
    assert [each for each in warned if values["tp"] or "fatigue 100" not in each] == []


def test_the_command_keeps_a_name_from_pinging(cli, tmp_path):
    sheet = Sheet().rikishi("@everyone", player="Kai", tp=1).rikishi("Beni", "M2e")
    book = sheet.save(tmp_path / "league.xlsx")
    shown = cli("budgets", book).stdout
    assert "For Kai:\n**\uff20everyone, before you sign up for Aki 2024**" in shown
    [beni] = json.loads(cli("budgets", book, "beni", "--json").stdout)["players"]
    assert "You have no TP to spend. A level costs 1 TP." in beni["message"]
    assert cli("budgets", book, "Benni").exit_code != 0
