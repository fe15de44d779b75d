"""`why`, for what did not happen."""

import copy
import json

import pytest

import sheetsync
from tests.support import mishaps
from tests.support.sheet import Sheet


def omitted(sheet, shikona, field=None):
    return " | ".join(each.why for each in sheetsync.why(sheet, shikona, field).omissions)


@pytest.fixture
def settled():
    sheet = Sheet(days=3).rikishi("Aoi").rikishi("Beni", "M2e").rikishi("Chiyo", "M3e")
    sheet.record("Aoi", "ooo").record("Beni", "o")
    sheet.event("Beni", "Kyujo")
    sheet.event("Chiyo", "Kyujo")
    sheet.sync()
    return sheet


def test_no_training_and_no_mochikyukin(settled):
    assert omitted(settled, "Aoi") == ""
    assert omitted(settled, "Beni", "TP") == ""
    assert omitted(settled, "Beni", "Mochikyukin").endswith("this was mid-basho kyujo.")
    assert omitted(settled, "Chiyo", "TP").startswith("No training roll")
    for asked in ("Training", "Power"):
        assert omitted(settled, "Chiyo", asked).startswith("No training roll")
    assert omitted(settled, "Chiyo", "Kensho") == ""


def test_a_ruling_that_gives_training_is_no_omission_until_it_is_taken_back(settled):
    row = settled.event("Chiyo", "Training ruling", 2)
    settled.sync()
    assert omitted(settled, "Chiyo", "TP") == ""
    settled.type_in("Events", row, value=0)
    settled.sync()
    assert omitted(settled, "Chiyo", "TP").startswith("No training roll")


def test_nothing_is_paid_until_the_basho_is_settled():
    sheet = Sheet().rikishi("Aoi").record("Aoi", "o")
    sheet.sync()
    assert "when it is settled" in omitted(sheet, "Aoi", "Mochikyukin")


@pytest.mark.parametrize(
    ("answer", "field", "told"),
    [
        ({"training": "Power 3"}, "Power", '"Power 3" was not applied: it costs 3 TP, and you'),
        ({"training": "idk"}, "TP", 'Training is "idk", but should be'),
        ({"training": "pow", "momentum": "pow"}, "Boosts", "they had none to place"),
        ({"training": "pow", "degeiko": "a lot"}, "Focus", "The Degeiko answer was not applied"),
        ({"participation": "perhaps"}, "TP", 'Participation is "perhaps"'),
        ({"participation": "nah", "training": "pow"}, "Power", "it says Kyujo"),
        ({"participation": "retiring"}, "TP", "takes an Intai event"),
        ({"basho": "Hatsu 2030"}, "TP", "No sign-up was read"),
    ],
)
def test_an_answer_that_was_not_applied(answer, field, told):
    sheet = Sheet().rikishi("Aoi", tp=2)
    sheet.sign_up("Aoi", **answer)
    sheet.ready()
    assert told in omitted(sheet, "Aoi", field)
    assert omitted(sheet, "Aoi", "Kensho") == ""


def test_an_answer_that_waits_for_ready_is_applied_and_then_is_locked():
    sheet = Sheet().rikishi("Aoi", tp=2)
    sheet.sign_up("Aoi", training="all in power")
    assert "Sign-up B2 is not applied yet" in omitted(sheet, "Aoi", "Power")
    sheet.ready()
    assert omitted(sheet, "Aoi") == ""
    sheet.record("Aoi", "o").sync()
    sheet.sign_up("Aoi", training="all in spirit")
    sheet.ready()
    assert "after their first bout" in omitted(sheet, "Aoi", "Spirit")


def test_the_command_tells_it(cli, settled, tmp_path):
    book = settled.save(tmp_path / "league.xlsx")
    assert "What did not happen\n  Aki 2024: No training roll" in cli("why", book, "Chiyo").stdout
    [told] = json.loads(cli("why", book, "Chiyo", "TP", "--json").stdout)["omissions"]
    assert (told["basho"], told["fields"][:2]) == ("Aki 2024", ["TP", "Power"])


def test_an_older_roster_is_not_told_as_a_hand_edit(cli, tmp_path):
    sheet = Sheet(days=2)
    for number, shikona in enumerate(("Aoi", "Beni", "Chiyo", "Dai"), 1):
        sheet.rikishi(shikona, f"M{number}e").record(shikona, "o")
    sheet.sync()
    older = copy.deepcopy(sheet.tabs)
    for shikona in ("Aoi", "Beni", "Chiyo", "Dai"):
        sheet.record(shikona, "o", 2)
    sheet.sync()
    edited = sheet.copy()
    edited.edit("Aoi", kensho=5)
    story = sheetsync.why(edited, "Aoi", "Kensho")
    assert (story.changes[-1].why[:14], story.problems) == ("Edited by hand", ())

    mishaps.restore_tab(sheet.tabs, "Rikishi", older)
    shown = cli("why", sheet.save(tmp_path / "league.xlsx"), "Aoi", "Kensho").stdout
    assert "Edited by hand" not in shown
    assert "Run `sheetsync repair`" in shown
