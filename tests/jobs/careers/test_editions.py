"""A step keeps the edition of the rules that it was first applied under."""

import pytest

import sheetsync
from sheetsync.league.editions import LATEST, Correction, Edition
from sheetsync.replay import journal
from tests.conftest import ROOT
from tests.jobs.careers.test_rebuilding import NEXT, backup, doubts, reading_of, rebuilt
from tests.rules.readying.test_signing_up import signed_up
from tests.rules.test_corrected_rules import ILLEGAL, VETERANS
from tests.support.sheet import BASHO, Sheet


def readied(sheet):
    sheet.ready()
    return sheet


def stays_illegal():
    sheet = signed_up({"training": "Footwork 1, Technique 1"}, tp=2, **ILLEGAL)
    return readied(sheet)["Aoi"].footwork, sheet


def mends_despite_toward():
    sheet = signed_up({"training": "Footwork 2"}, tp=2, toward="Spirit", **ILLEGAL)
    return readied(sheet)["Aoi"].footwork, sheet


def veteran_signs_up():
    sheet = signed_up({"rest": 2}, VETERANS, basho_completed=20, fatigue=90)
    return readied(sheet)["Aoi"].fatigue, sheet


def veteran_fights():
    sheet = Sheet(days=1, **VETERANS).rikishi("Aoi", basho_completed=20).record("Aoi", "x")
    sheet.roll("Aoi", "Training", "40 1 1 1")
    sheet.sync()
    return sheet["Aoi"].tp, sheet


def transfers_late():
    sheet = readied(signed_up({}, heya="One", kensho=1000)).record("Aoi", "x")
    sheet.sync()
    sheet.event("Aoi", "Heya transfer", "Two")
    return readied(sheet)["Aoi"].heya, sheet


def transfers_in_time():
    sheet = signed_up({}, heya="One", kensho=1000)
    sheet.event("Aoi", "Heya transfer", "Two")
    readied(sheet).record("Aoi", "x").sync()
    return sheet["Aoi"].heya, sheet


def trains_for_a_spec():
    sheet = signed_up({"training": "Power 1"}, power=7, tp=1, kensho=3000)
    sheet.event("Aoi", "Spec", "Y1")
    return readied(sheet)["Aoi"].kensho, sheet


def starts_exhausted(final=False):
    sheet = Sheet(days=1).rikishi("Aoi", fatigue=100).rikishi("Beni", "M2e").record("Beni", "o")
    sheet.sign_up("Aoi")
    sheet.sync(final=final)
    return sheet["Aoi"].kyujo_streak, sheet


def is_closed_out_exhausted():
    _, sheet = starts_exhausted(final=True)
    return sheet.history("Aoi")["Participation"], sheet


# Each story, with what it comes to in the first edition and in the second.
STORIES = {
    stays_illegal: (5, 4),
    mends_despite_toward: (4, 6),
    veteran_signs_up: (10, 90),
    veteran_fights: (4, 2),
    transfers_late: ("Two", "One"),
    transfers_in_time: ("Two", "Two"),
    trains_for_a_spec: (3000, 0),
    starts_exhausted: (0, 1),
    is_closed_out_exhausted: ("Auto-kyujo", "Kyujo"),
}


@pytest.fixture
def told(monkeypatch):
    """Runs a story with its new steps in that edition."""

    def tell(story, edition):
        with monkeypatch.context() as patch:
            patch.setattr(journal, "LATEST", edition)
            return story()

    return tell


def steps_of(sheet):
    return reading_of(sheet).stored.steps


def reruns(sheet):
    plans = {"ready": sheetsync.plan_ready, "sync": sheetsync.plan_sync}
    return [plans[step.job](sheet, basho=step.basho) for step in steps_of(sheet)]


@pytest.mark.parametrize("edition", Edition)
@pytest.mark.parametrize("story", STORIES)
def test_a_rerun_changes_nothing_even_after_the_journal_is_rebuilt(told, story, edition):
    value, sheet = told(story, edition)
    assert value == STORIES[story][edition - 1]
    assert {step.edition for step in steps_of(sheet)} == {edition}
    assert all(plan.is_empty for plan in reruns(sheet))

    mended = rebuilt(sheet)
    assert doubts(mended) == []
    assert [plan.changes for plan in reruns(mended)] == [()] * len(steps_of(sheet))
    assert [step.results for step in steps_of(mended)] == [s.results for s in steps_of(sheet)]


def test_an_older_journal_keeps_its_edition_where_either_would_fit(told):
    _, sheet = told(transfers_in_time, Edition.FIRST)
    older = backup(sheet)
    sheet.record("Aoi", "o", 2).sync()
    assert {step.edition for step in steps_of(rebuilt(sheet, older))} == {Edition.FIRST}
    assert {step.edition for step in steps_of(rebuilt(sheet))} == {LATEST}


def test_the_next_basho_has_the_new_rules_and_a_correction_of_the_last_the_old(told):
    _, sheet = told(veteran_fights, Edition.FIRST)
    sheet.basho = NEXT
    readied(sheet).record("Aoi", "x").sync()
    assert sheet["Aoi"].tp == 4 + 2
    sheet.add("Events", basho=BASHO, shikona="Aoi", event="Kantosho")
    sheet.sync(basho=BASHO)
    assert sheet["Aoi"].tp == 5 + 2
    for each in (sheet, rebuilt(sheet)):
        assert [step.edition for step in steps_of(each)] == [Edition.FIRST, LATEST, LATEST]


def test_a_step_that_is_undone_is_run_again_by_the_new_rules(told):
    _, sheet = told(trains_for_a_spec, Edition.FIRST)
    sheet.undo()
    assert readied(sheet)["Aoi"].specs == "Y1"


def test_a_released_workbook_is_of_the_first_edition_which_has_no_correction():
    sheet = Sheet.load(ROOT / "tests" / "fixtures" / "format-1.xlsx")
    assert {step.edition for step in steps_of(sheet)} == {Edition.FIRST}
    assert not any(map(Edition.FIRST.has, Correction))
    assert all(map(LATEST.has, Correction))
