"""The board on a workbook: opening it, saving it, and what `ready` and `undo` then do."""

import random

import pytest

import sheetsync
from sheetsync.app import League, StaleError, this_user
from sheetsync.app.board import BoardOf, SaveBoard, Turn
from tests.jobs.banzuke.test_banzuke_job import DRAFTED, FOUR, NEXT, by_hand, league, tab
from tests.stores.test_stores import home  # noqa: F401
from tests.support.sheet import Sheet, warnings_of


class Member:
    """One of the banzuke team, whose browser keeps only the texts between turns."""

    def __init__(self, book):
        self.league, self.texts = League(book, max_age=0), {}
        self.does("")

    def does(self, *moves):
        for move in moves:
            self.opened = opened = self.league.ask(BoardOf())
            turn = Turn.of(opened.board, opened.directory, **self.texts)
            self.turn = turn.then(*move.split(" ", 2))
            self.texts = self.turn.texts
        return self

    @property
    def sees(self):
        return ", ".join(f"{each.member.shikona} {each.rank}" for each in self.turn.view.ranked)

    def proposes(self):
        return self.league.propose(SaveBoard(BoardOf(), **self.texts), this_user())

    def saves(self):
        proposal = self.proposes()
        self.league.apply(proposal)
        self.does("")
        return proposal.preview


def test_what_is_saved_twice_is_readied_and_can_be_undone(home):  # noqa: F811
    sheet = league()
    sheet.setting("Format", 2)
    book = home.hold(sheet)
    one = Member(book).does("move Dai M1e", "note Dai =1+1 <b>")
    one.saves()
    assert one.turn.is_saved
    assert one.proposes().preview.is_empty
    one.does("off Aoi", "resize Makuuchi 2", "note Aoi Away").saves()
    assert tab(home.contents()) == "Dai M1e, Chie M1w, Beni J1e, Aoi Banzukegai"
    assert Member(book).turn.now.notes == one.turn.now.notes
    assert list(one.turn.now.notes.values()) == ["Away", "=1+1 <b>"]
    assert sheetsync.plan_banzuke(book).is_empty

    readying = sheetsync.plan_ready(book, NEXT)
    readying.write()
    after = home.contents()
    assert [each for each in readying.problems if each.tab == "Banzuke"] == []
    assert [after[name].rank for name in ("Dai", "Chie", "Beni", "Aoi")] == ["M1e", "M1w", "J1e", 0]
    assert after["Aoi"].status == "Banzukegai"

    for left in (None, "Dai M1e, Aoi M1w, Chie M2e, Beni M2w", ""):
        sheetsync.plan_undo(book).write()
        assert left in (None, tab(home.contents()))
    assert one.does("").sees == DRAFTED


def test_a_readied_banzuke_can_be_changed_and_readied_again():
    sheet = league()
    Member(sheet).does("off Dai").saves()
    sheet.ready()
    one = Member(sheet).does("move Dai M1e", "move Beni M1w")
    assert one.opened.is_readied
    assert "readied already" in one.saves().notes[-1]
    assert [each for each in warnings_of(sheet.ready()) if each.startswith("Banzuke")] == []
    assert [sheet[name].rank for name in ("Dai", "Beni", "Aoi")] == ["M1e", "M1w", "M2e"]
    assert sheet["Dai"].status in ("Active", 0)


@pytest.mark.parametrize(
    ("choice", "saved"),
    [
        ("mine", "Chie M1e, Aoi M1w, Beni M2e, Dai M2w"),
        ("theirs", "Aoi M1e, Chie M1w, Dai M2e, Beni M2w"),
        ("both", "Chie M1e, Aoi M1w, Dai M2e, Beni M2w"),
    ],
)
def test_a_second_save_waits_for_a_choice(choice, saved):
    sheet = league()
    one, other = Member(sheet).does("up Chie"), Member(sheet).does("up Dai")
    previewed = one.proposes()
    other.saves()
    with pytest.raises(StaleError) as stale:
        one.league.apply(previewed)
    assert "differs for Dai, Beni, Aoi and Chie" in stale.value.anew.preview.problems[0].message
    assert one.does("pin Aoi").proposes().preview.has_errors
    one.does(choice).saves()
    assert tab(sheet) == saved


def test_a_hand_edit_is_shown_if_there_is_no_work_and_is_never_saved_over():
    sheet = league()
    idle, busy = Member(sheet), Member(sheet).does("note Aoi Mine")
    by_hand(sheet, "Dai M1e")
    assert idle.proposes().preview.has_errors
    assert idle.does("").sees.startswith("Dai M1e")
    assert idle.turn.view.ranked[0].is_pinned
    assert busy.does("").turn.differences[0].member.shikona == "Dai"


def test_the_leagues_own_cells_stay_with_their_rikishi():
    sheet = by_hand(league(), DRAFTED)
    sheet.type_in("Banzuke", 4, player="dai#1")
    Member(sheet).does("move Dai M1e").saves()
    assert [(row["Shikona"], row["Rank"]) for row in sheet.rows("Banzuke") if row["Player"]] == [
        ("Dai", "M1e")
    ]


def test_work_outlasts_a_change_of_name_a_retirement_and_a_newcomer():
    sheet = league()
    one = Member(sheet).does("move Dai M1e", "pin Dai", "pin Beni")
    sheet.edit("Aoi", status="Retired")
    sheet.edit("Dai", shikona="Daiho", former_shikona="Dai")
    sheet.rikishi("Ema", "", status="Amateur", gauntlet="5 wins")
    assert one.does("").sees == "Daiho M1e, Chie M1w, Beni M2e, Ema M2w"
    assert one.turn.view.ranked[0].is_pinned


def test_a_redraft_keeps_pins_places_titles_and_who_is_off():
    sheet = league("Aoi M1e 9-6, Beni M1w 6-9, Chie M2e 8-7, Dai M2w 4-11, Ema M3e 10-5")
    sheet.rikishi("Fuji", "", status="Amateur")
    one = Member(sheet).does("move Fuji M1e", "move Dai Ozeki", "off Chie", "resize Komusubi 1")
    one.does("resize Makuuchi 4", "move Beni M1e", "pin Beni", "redraft")
    assert one.sees == "Dai O1e, Aoi K1w, Beni M1e, Ema M1w, Fuji J1e"
    assert one.does("restart").sees == Member(sheet).sees


def test_findings_and_luck_follow_a_move():
    one = Member(league())
    assert (one.turn.view.findings, one.turn.view.lucky) == ([], [])
    view = one.does("move Dai M1e").turn.view
    assert "Dai goes up from M2w to M1e on 4-11" in " ".join(f.message for f in view.findings)
    assert [(each.member.shikona, str(each.par)) for each in view.lucky] == [("Dai", "M2w")]


def test_a_new_league_arranges_its_first_banzuke():
    sheet = Sheet().rikishi("Aoi", "", status="Amateur").rikishi("Beni", "", status="Amateur")
    one = Member(sheet.rikishi("Chie", "", status="Amateur").rikishi("Dai", "Ozeki"))
    assert (one.sees, one.opened.problems) == ("Dai O1e, Aoi M1e, Beni M1w, Chie M2e", ())
    one.does("move Chie Yokozuna", "off Beni", "resize Makuuchi 2").saves()
    sheet.ready()
    assert [sheet[name].rank for name in ("Chie", "Dai", "Aoi", "Beni")] == ["Y1e", "O1e", "J1e", 0]
    assert sheet["Beni"].status == "Amateur"


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("move Dai top", '"top" should be a rank such as M3e'),
        ("move Dai M9e", "This banzuke has no M9e."),
        ("move Dai M1e", "Aoi is pinned at M1e"),
        ("resize Juryo lots", "The number of places should be"),
        ("up Nobody", '"Nobody" is no longer on the board.'),
        ("note Dai " + "x" * 501, "500 characters"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, said):
    one = Member(league()).does("pin Aoi", move)
    assert said in one.turn.said
    assert (one.turn.is_refused, one.sees) == (True, DRAFTED)


def test_a_newcomer_who_is_left_off_is_not_reported_as_new(tmp_path):
    sheet = league().rikishi("Ema", "", status="Amateur", gauntlet="5 wins")
    Member(sheet).does("off Ema").saves()
    assert "in the gauntlet" not in sheetsync.report(sheet, tmp_path).index.read_text("utf-8")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_done_the_tab_has_what_the_board_showed(seed):
    rng = random.Random(seed)
    sheet = league("Aoi Y1e 9-6, Beni O1w 6-9, Chie S1e 8-7, Dai M1e 4-11, Ema J1e 12-3")
    team = [Member(sheet.rikishi("Fuji", "", status="Amateur")), Member(sheet)]
    for _ in range(12):
        one = rng.choice(team)
        for who in rng.choices(["Aoi", "Beni", "Chie", "Dai", "Ema", "Fuji"], k=5):
            to = rng.choice(["Yokozuna", "Ozeki", "S1e", "K1w", "M1e", "M2w", "J1e"])
            places = f"{rng.choice(['Sekiwake', 'Makuuchi', 'Juryo'])} {rng.randrange(5)}"
            moves = f"move {who} {to}", f"note {who} {to}", f"resize {places}", "redraft"
            one.does(rng.choice([*moves, *(f"{each} {who}" for each in ("pin", "off", "on"))]))
        shown = one.does(rng.choice(["both", "both", "mine"])).sees, one.turn.now.notes
        one.saves()
        assert one.turn.is_saved
        assert (Member(sheet).sees, Member(sheet).turn.now.notes) == shown


@pytest.mark.parametrize(
    ("move", "finding"),
    [
        ("move Ema M1e", "Ema goes from Ms1e to M1e, and so skips Juryo."),
        ("move Beni Ms1e", "Beni goes from M1w to Ms1e, and so skips Juryo."),
    ],
)
def test_a_move_that_skips_a_division_is_found_on_the_board_and_in_the_tab(move, finding):
    sheet = league("Aoi M1e 9-6, Beni M1w 1-14, Chie J1e 8-7, Dai J1w 4-11, Ema Ms1e 15-0")
    one = Member(sheet)
    assert one.turn.view.findings == []
    assert finding in [each.message for each in one.does(move).turn.view.findings]
    one.saves()
    assert finding in [each.message for each in sheetsync.plan_banzuke(sheet).problems]


@pytest.mark.parametrize(
    ("move", "finding"),
    [
        ("move Chie Ozeki", "Chie is Ozeki, though the draft gives M1w."),
        ("move Aoi Sekiwake", "Aoi is Sekiwake, though the draft gives O1e."),
        ("up Chie", "Beni goes down to M1w on a kosho, though the draft gives M1e."),
    ],
)
def test_overruling_a_title_or_a_kosho_is_found(move, finding):
    one = Member(league("Aoi O1e 6-9, Beni M1e 0-0-15 Kosho, Chie M1w 9-6"))
    assert one.turn.view.findings == []
    assert [each.message for each in one.does(move).turn.view.findings] == [finding]


def test_a_correction_made_meanwhile_is_shown_before_a_save():
    sheet = league(f"{FOUR}, Ema M3e 3-12, Fuji M3w 2-13")
    one = Member(sheet).does("up Fuji")
    sheet.type_in("History", 1, wins=6, losses=9)
    assert one.proposes().preview.has_errors
    assert one.does("").turn.has_new_draft
    one.does("both").saves()
    assert tab(sheet) == "Chie M1e, Aoi M1w, Beni M2e, Dai M2w, Fuji M3e, Ema M3w"


def test_a_redraft_closes_gaps_that_were_typed_by_hand():
    one = Member(by_hand(league(), "Aoi M1e, Beni M5e, Chie M9w, Dai M12e"))
    assert one.does("pin Dai", "redraft").sees.endswith("Dai M12e")
    assert one.does("unpin Dai", "redraft").sees == DRAFTED
