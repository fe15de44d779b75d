"""`League`: answers that are kept, and proposals that are applied once."""

import ast
import gc
import pickle
import re
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from types import SimpleNamespace

import pytest

import sheetsync
from sheetsync import app
from sheetsync.app import AppliedError, Author, League, StaleError, Sync, Why
from sheetsync.app.mahjong import Mahjong
from sheetsync.league.advice import NextStep, Option
from sheetsync.stores.opening import open_store
from tests.conftest import ROOT
from tests.stores.test_stores import home  # noqa: F401
from tests.support.jungyo import Parlour
from tests.support.sheet import BASHO, Sheet

GYOJI = Author("Kimura", datetime(2024, 9, 22, 21, 30, tzinfo=timezone(timedelta(hours=9))))


def run(league, request):
    proposal = league.propose(request, GYOJI)
    league.apply(proposal)
    return proposal.preview


@pytest.fixture
def begun():
    """Day 1 of 3 is fought, with an injury to roll and no Dice seed. Day 2 is on the torikumi."""
    sheet = Sheet(days=3, dice_seed="").rikishi("Aoi", "M1e").rikishi("Beni", "M2e")
    sheet.bout(1, "Aoi", "Beni", west_injuries=6)
    sheet.bout(2, "Beni", winner="")
    return sheet


def test_a_stale_plan_is_refused_though_its_store_has_read_again(home, small):  # noqa: F811
    store = open_store(home.hold(small))
    first, second = sheetsync.plan_sync(store), sheetsync.plan_sync(store)
    second.write()
    sheetsync.register(store)
    with pytest.raises(sheetsync.StoreError, match="has changed since it was read"):
        first.write()
    assert len(home.contents().rows("History")) == 2


def test_a_proposal_is_made_on_one_thread_stored_and_applied_once_by_others(home, small):  # noqa: F811
    league = League(home.hold(small))

    def apply(stored):
        try:
            return bool(league.apply(pickle.loads(stored)))
        except AppliedError:
            return False

    with ThreadPoolExecutor(4) as threads:
        stored = pickle.dumps(threads.submit(league.propose, Sync(), GYOJI).result())
        assert sorted(threads.map(apply, [stored] * 4)) == [False, False, False, True]
    small.sync()
    assert home.contents().careers() == small.careers()
    [row] = home.contents().rows("Runs")
    assert (row["Who"], row["Time"]) == ("Kimura", "2024-09-22 12:30 UTC")


def test_after_a_restart_it_is_applied_once_even_if_that_run_was_undone(home, small):  # noqa: F811
    book = home.hold(small)
    stored = pickle.dumps(League(book).propose(Sync(), GYOJI))
    League(book).apply(pickle.loads(stored))
    with pytest.raises(StaleError) as stale:
        League(book).apply(pickle.loads(stored))
    assert stale.value.anew.preview.is_empty
    run(League(book), app.Undo())
    with pytest.raises(StaleError):
        League(book).apply(pickle.loads(stored))
    assert [row["Job"] for row in home.contents().rows("Runs")] == ["sync", "undo"]


def test_every_jobs_proposal_can_be_stored(tmp_path):
    parlour = Parlour().four_rounds()
    league = League(parlour.save(tmp_path / "league.xlsx"))
    for request in (
        *(app.Adopt(), app.Init(), Mahjong(), app.Torikumi(1), app.Slohyo(deadline=1), Sync()),
        *(app.Banzuke(), app.Ready("Kyushu 2024"), app.Undo(), app.Mirror(tmp_path / "copy.xlsx")),
    ):
        proposal = league.propose(request, GYOJI)
        recalled = pickle.loads(pickle.dumps(proposal))
        assert (recalled, recalled.preview.is_empty) == (proposal, False), request
        League(league.book).apply(recalled)


def test_a_confirmed_sync_applies_what_it_showed_and_later_rows_wait(begun):
    league = League(begun)
    proposal = league.propose(Sync(), GYOJI)
    begun.type_in("Matches", 2, winner="Beni")
    begun.bout(2, "Aoi")
    begun.tabs["Matches"][1:] = begun.tabs["Matches"][:0:-1]
    league.apply(proposal)
    assert [row["Dice"] for row in begun.rows("Rolls")] == [
        " ".join(map(str, each.dice)) for each in proposal.preview.rolls
    ]
    assert (begun["Aoi"].kensho, begun["Beni"].kensho) == (200, 0)
    run(league, Sync())
    assert (begun["Aoi"].kensho, begun["Beni"].kensho) == (400, 200)


@pytest.mark.parametrize(
    "change",
    [
        lambda sheet: sheet.type_in("Matches", 1, winner="Beni"),
        lambda sheet: sheet.edit("Aoi", kensho=50),
        lambda sheet: sheet.setting("Kensho per win: Makuuchi", 300),
    ],
)
def test_if_something_it_used_has_changed_it_is_shown_anew_with_the_same_dice(begun, change):
    league = League(begun)
    proposal = league.propose(Sync(), GYOJI)
    change(begun)
    begun.bout(2, "Aoi")
    with pytest.raises(StaleError) as stale:
        league.apply(proposal)
    anew = stale.value.anew
    assert begun.rows("Runs") == []
    assert anew.preview.rolls == proposal.preview.rolls != ()
    assert league.propose(Sync(), GYOJI).preview.rolls != anew.preview.rolls
    league.apply(anew)
    assert league.propose(Sync(), GYOJI).preview.is_empty


def test_a_torikumi_never_passes_over_a_bout_that_was_entered_since():
    sheet = Sheet(days=1).rikishi("Aoi", "M1e").rikishi("Beni", "M2e")
    league = League(sheet)
    proposal = league.propose(app.Torikumi(1), GYOJI)
    sheet.bout(1, "Aoi", "Beni")
    with pytest.raises(StaleError):
        league.apply(proposal)
    assert len(sheet.rows("Matches")) == 1


def test_a_file_is_read_again_only_when_it_has_changed(small, book):
    league = League(book)
    first = league.ask(Why("Aoi"))
    assert league.ask(Why("Aoi")) is first
    small.edit("Aoi", kensho=1001)
    small.save(book)
    assert league.ask(Why("Aoi")).values["Kensho"] == 1001


def test_old_files_of_results_are_let_go_and_their_proposals_still_apply(
    begun, tmp_path, monkeypatch
):
    monkeypatch.setattr("sheetsync.app.league._OTHERS_KEPT", 2)
    league, files = League(begun), [tmp_path / f"{number}.csv" for number in range(4)]
    for file in files:
        file.write_text("Day,East,West,Winner,Kimarite,Rounds\n3,Aoi,Beni,Beni,Y1,2\n")
    first, *_ = [league.propose(Sync(matches=file), GYOJI) for file in files]
    assert set(league._snapshots) == {None, *files[2:]}
    league.apply(first, strictly=True)
    assert len(begun.rows("Matches")) == 3


def test_on_google_an_answer_may_be_old_but_a_proposal_is_not(google, small, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(
        "sheetsync.app.snapshots.time", SimpleNamespace(monotonic=lambda: clock.now)
    )
    link = google.host(small)
    league = League(link, max_age=15)
    assert league.ask(Why("Aoi")).changes == league.ask(app.RegisterLines()) == ()
    sheetsync.plan_sync(link).write()
    clock.now = 14
    assert league.ask(Why("Aoi")).changes == ()
    assert league.propose(Sync(), GYOJI).preview.is_empty
    clock.now = 15
    assert league.ask(Why("Aoi")).changes != ()
    run(league, app.Undo())
    assert league.ask(Why("Aoi")).values["Kensho"] == 1000


def test_an_answer_from_an_older_revision_is_let_go(book):
    league = League(book)
    old = weakref.ref(league.ask(app.Check()))
    assert old() is not None
    run(league, Sync())
    league.ask(app.WhatNext())
    gc.collect()
    assert old() is None


def test_many_threads_get_the_answers_that_one_does(book):
    sheetsync.plan_sync(book).write()
    queries = [Why("Aoi"), Why("Beni", "Focus"), app.Check(), app.WhatNext(), app.RegisterLines()]
    league = League(book)
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(league.ask, queries * 4))
    assert found == [League(book).ask(each) for each in queries] * 4


def test_a_next_step_is_a_record_that_the_public_functions_spell_as_a_command(begun):
    [problem] = League(begun).propose(app.Ready("Kyushu 2024"), GYOJI).preview.problems
    assert problem.next_steps == (NextStep("sync", Option("basho", BASHO)),)
    assert "--" not in problem.message
    assert sheetsync.plan_ready(begun, "Kyushu 2024").problems == (
        replace(
            problem,
            message=f"{BASHO} is not settled, so Kyushu 2024 cannot start. Finish it with "
            f'`sheetsync sync BOOK --basho "{BASHO}"`, and --final if bouts are missing.',
        ),
    )


def test_no_text_below_the_reports_holds_a_flag_or_a_command_line():
    found = [
        f"{path.name}:{node.lineno}"
        for package in ("app", "jobs", "stores", "workbook", "rules")
        for path in (ROOT / "sheetsync" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.search(r"(?<![\w!-])--[a-z]{3}|`sheetsync ", node.value)
    ]
    assert found == []


def test_a_read_with_the_ledger_serves_the_queries_and_the_run_after_it(begun, monkeypatch):
    league, reads, read = League(begun), [], begun.read
    monkeypatch.setattr(begun, "read", lambda wanted: reads.append(wanted) or read(wanted))
    league.ask(Why("Aoi"))
    league.ask(app.WhatNext())
    run(league, Sync())
    assert len(reads) == 1
    assert league.ask(Why("Aoi")).changes
