"""The pages of the tabs that gyoji type in."""

import pytest

import sheetsync
from sheetsync.app.forms import kinds_of_event, tab_names
from sheetsync.workbook import event_kinds
from sheetsync.workbook.schema import Column
from sheetsync.workbook.tabs import events, perks, settings
from sheetsync.workbook.values import cells
from tests.app.test_entering import filled, four
from tests.jobs.setup.test_adopt import adopt
from tests.stores import test_stores
from tests.support import their_way
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import BASHO, Sheet

home = test_stores.home


@pytest.fixture
def path(tmp_path):
    return tmp_path / "league.xlsx"


@pytest.fixture
def gyoji(path):
    return Gyoji(four().save(path))


def settings_in(path):
    return {row["Setting"]: row["Value"] for row in Sheet.load(path).rows("Settings")}


def edit_by_hand(path, change):
    sheet = Sheet.load(path)
    change(sheet)
    sheet.save(path)


def test_a_new_league_fills_its_roster_one_after_another(path):
    sheetsync.plan_init(path, basho=BASHO).write()
    gyoji = Gyoji(path)
    page = gyoji.follow(gyoji.open("/tabs/rikishi"), "Add a rikishi")
    for name in ("<b>Aoi", "=1+1", "青風"):
        typed = {"Shikona": name, "Rank": "maegashira 1", "Starting Build": "Oshi"}
        page = gyoji.press(page, "then another", typed)
        assert f"Added: {name}" in page.text
    page = gyoji.press(page, "then another", {"Shikona": "Beni", "Rank": "top"})
    assert (page.status, page.forms[0].fields["Shikona"]) == (422, "Beni")
    assert 'Rank is "top"' in page.text
    assert "<b>Aoi" not in gyoji.open("/tabs/rikishi").html
    assert [row["Shikona"] for row in Sheet.load(path).rows("Rikishi")] == [
        "<b>Aoi",
        "=1+1",
        "青風",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Big Goro, J2w, Oshi, Kita, mika\n\n",
        "1. J2w Big Goro 2 3 4 2 4 Kita",
        "J2w | Big Goro | 2/3/4/2/4 | Kita",
        '"Big Goro";Juryo 2 west;2;3;4;2;4;Kita',
        "Name\tStable\tRank\tStats\tLuck\r\nBig Goro\tKita\tJ2w\t2 3 4 2 4\t7\r\n",
        "Rikishi,Rank,POW,BAL,FW,TECH,SPI,Heya\nBig Goro,J2w,2,3,4,2,4,Kita",
    ],
)
def test_a_pasted_roster_is_read_however_it_is_laid_out(gyoji, path, text):
    read = gyoji.press(gyoji.open("/tabs/rikishi/paste"), "Read", {"text": text})
    assert ("taken from Luck" in read.text) == ("Luck" in text)
    for _ in range(2):
        gyoji.press(read, "Add it")
    assert Sheet.load(path)["Big Goro"].values("heya power footwork") == ("Kita", 2, 4)


def test_a_faulty_line_holds_up_the_whole_paste(gyoji, path):
    typed = {"text": "Goro, J1e, Oshi\nAoi, J2e, Oshi\nHana, J3e"}
    page = gyoji.press(gyoji.open("/tabs/rikishi/paste"), "Read", typed)
    assert "2 lines need mending" in page.text
    assert "Aoi is in the roster already" in page.text
    assert page.forms[-1].fields["text"] == typed["text"]
    assert len(Sheet.load(path).rows("Rikishi")) == 4


def test_an_event_is_added_changed_and_removed(home):
    gyoji = Gyoji(home.hold(four()))
    page = gyoji.follow(gyoji.open("/tabs/events/add"), "Kyujo")
    assert "The first day missed" in page.text
    page = gyoji.press(page, "Add", {"Shikona": "Aoy", "Value": "3"})
    assert 'Did you mean "Aoi"?' in page.text
    for _ in range(2):
        listed = gyoji.press(page, "Add", {"Shikona": "Aoi"})
    assert len(home.contents().rows("Events")) == 1
    listed = gyoji.press(gyoji.follow(listed, "Aoi goes kyujo from day 3"), "Save", {"Value": "4"})
    listed = gyoji.press(gyoji.follow(listed, "Aoi goes kyujo from day 4"), "remove it")
    assert "Removed: Aoi goes kyujo from day 4." in listed.text
    assert "Event" not in filled(home.contents(), "Events")[0]


def test_each_kind_of_event_has_its_own_form(gyoji):
    pages = {
        each.name: gyoji.open(f"/tabs/events/add?Event={each.name}") for each in kinds_of_event()
    }
    assert {page.status for page in pages.values()} == {200}
    assert "Value" not in pages["Intai"].forms[0].fields
    assert "Footwork" in pages["Heya bonus"].text
    assert 'value="Y1 Yorikiri"' in pages["Spec"].html
    assert (
        "Added"
        in gyoji.press(pages["Spec"], "Add", {"Shikona": "Aoi", "Value": "Y1 Yorikiri"}).text
    )


def test_a_new_column_event_or_setting_needs_no_page(gyoji, path, monkeypatch):
    stock = Column("Stock", cells.whole(0, 9), 0, "How many are left.")
    for name in ("columns", "readable"):
        monkeypatch.setitem(vars(perks.TAB), name, (*getattr(perks.TAB, name), stock))
    page = gyoji.press(gyoji.open("/tabs/perks/add"), "finish", {"Code": "X", "Stock": "10"})
    assert "from 0 to 9" in page.text
    assert "X Stock 3" in gyoji.press(page, "finish", {"Stock": "3"}).text

    salt = event_kinds.Kind("Salt", "For a fine throw.", event_kinds.JOINED.make, "a height")
    monkeypatch.setattr(event_kinds, "FOR_READY", (*event_kinds.FOR_READY, salt))
    monkeypatch.setitem(vars(events.EVENT), "parse", cells.one_of(event_kinds.FOR_READY))
    page = gyoji.follow(gyoji.open("/tabs/events/add"), "Salt For a fine throw")
    assert "A height" in page.text
    assert (
        "Aoi has the event Salt: 3"
        in gyoji.press(page, "Add", {"Shikona": "Aoi", "Value": "3"}).text
    )

    drums = Column("Drums", cells.yes_or_no, False, "Whether they sound.")
    monkeypatch.setitem(settings.NAMED, "drums", drums)
    page = gyoji.open("/tabs/settings")
    assert "Whether they sound. Default: No" in page.text
    gyoji.press(page, "Save", {"Drums": "Yes"})
    assert settings_in(path)["Drums"] == "Yes"


def test_a_row_that_has_changed_comes_back_with_both_changes(gyoji, path):
    page = gyoji.follow(gyoji.open("/tabs/rikishi"), "Beni")
    edit_by_hand(path, lambda sheet: sheet.edit("Beni", focus=20))
    page = gyoji.press(page, "Save", {"Heya": "Kita"})
    assert 'Focus is now "20"' in page.text
    assert Sheet.load(path)["Beni"].heya == 0
    gyoji.press(page, "Save")
    assert Sheet.load(path)["Beni"].values("heya focus") == ("Kita", 20)


def test_a_link_finds_its_row_after_a_sort(path):
    sheet = four()
    sheet.event("Aoi", "Ginosho"), sheet.event("Beni", "Kantosho")
    gyoji = Gyoji(sheet.save(path))
    listed = gyoji.open("/tabs/events")
    sheet.tabs["Events"][1:] = sheet.tabs["Events"][:0:-1]
    sheet.save(path)
    assert gyoji.follow(listed, "Aoi wins").forms[0].fields["Shikona"] == "Aoi"


def test_a_list_starts_with_the_current_basho_and_can_be_searched(path):
    sheet = four()
    sheet.add("Events", basho="Nagoya 2024", shikona="Chiyo", event="Yusho")
    sheet.event("Aoi", "Ginosho"), sheet.event("Beni", "Kantosho")
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.open("/tabs/events")
    assert [name in page.text for name in ("Aoi", "Beni", "Chiyo")] == [True, True, False]
    page = gyoji.follow(gyoji.press(page, "Search", {"q": "chíyo"}), "every basho")
    assert [name in page.text for name in ("Aoi", "Chiyo wins the yusho")] == [False, True]


def test_a_newcomer_is_brought_in_by_the_next_ready(gyoji, path):
    typed = {"Shikona": "Goro", "Starting Build": "Custom", "Maezumo": "5", "Power": "9"}
    typed |= dict.fromkeys(("Balance", "Footwork", "Technique", "Spirit"), "3")
    page = gyoji.press(gyoji.open("/tabs/newcomers"), "Add the newcomer", typed)
    assert "adds up to 15" in page.text
    page = gyoji.press(page, "Add the newcomer", {"Power": "3"})
    assert ("from 0 to 3" in page.text, len(Sheet.load(path).rows("Rikishi"))) == (True, 4)
    page = gyoji.press(page, "Add the newcomer", {"Maezumo": "2"})
    page = gyoji.press(gyoji.follow(page, "Gauntlet result"), "Add", {"Value": "6"})
    assert "Goro Needs only a place on the banzuke" in page.text
    sheetsync.plan_ready(path, BASHO).write()
    assert Sheet.load(path)["Goro"].values("maezumo gauntlet focus") == ("2 wins", "6 wins", 8)


def test_a_late_joiner_can_fight_once_readied(path):
    sheet = four()
    for number, name in enumerate(("Aoi", "Beni", "Chiyo", "Daichi"), 1):
        sheet.place(name, f"M{number}e"), sheet.sign_up(name)
    sheet.ready()
    sheet.bout(2, "Aoi", "Beni")
    sheet.sync()
    gyoji = Gyoji(sheet.save(path))
    typed = {"Shikona": "Goro", "Starting Build": "Oshi", "joins": BASHO, "Maezumo": "1"}
    page = gyoji.press(
        gyoji.open("/tabs/newcomers"), "Add the", typed | {"Joined": "4", "Rank": "Ms1e"}
    )
    assert "Added Goro" in page.text
    sheet = Sheet.load(path)
    sheet.ready()
    sheet.bout(4, "Goro")
    sheet.sync()
    assert sheet["Goro"].values("status rank") == ("Active", "Ms1e")


def test_settings_are_saved_together_or_not_at_all(gyoji, path):
    page = gyoji.open("/tabs/settings")
    assert "Nothing was changed" in gyoji.press(page, "Save").text
    edit_by_hand(path, lambda sheet: sheet.setting("Days", 9))
    page = gyoji.press(page, "Save", {"League": "RTY", "Days": "7", "Heya cap": "many"})
    assert 'Days is now "9"' in page.text
    assert 'Heya cap is "many"' in page.text
    assert "League" not in settings_in(path)
    gyoji.press(page, "Save", {"Heya cap": "8"})
    assert settings_in(path).items() >= {("League", "RTY"), ("Days", 7), ("Heya cap", 8)}


@pytest.mark.parametrize(
    ("tab", "typed", "sentence"),
    [
        ("spars", {"East": "Aoi", "West": "Beni"}, "Aoi sparred with Beni"),
        ("rolls", {"Shikona": "Aoi", "Roll": "Training", "Dice": "3 4"}, "Aoi rolled 3 4 for"),
        ("perks", {"Code": "X1", "Price": "50"}, "X1 costs 50"),
        ("mahjong", {"Event": "Ron", "Who": "Aoi", "From": "Beni"}, "Aoi wins by ron from Beni"),
        (
            "slohyo",
            {"Shikona": "Aoi", "Opponent": "Beni", "Later Kimarite": "Y1", "Later Defenses": "D1"},
            "Aoi against Beni",
        ),
    ],
)
def test_a_row_is_listed_as_a_sentence(gyoji, tab, typed, sentence):
    gyoji.press(gyoji.open(f"/tabs/{tab}/add"), "finish", typed)
    assert gyoji.follow(gyoji.open(f"/tabs/{tab}"), sentence).status == 200


def test_every_tab_of_an_adopted_sheet_has_its_pages(path):
    sheet = their_way.league()
    their_way.with_one_line(sheet)
    their_way.as_hoshitori(sheet)
    adopt(sheet)
    gyoji = Gyoji(sheet.save(path), read_only=True)
    for name in tab_names():
        assert {gyoji.open(f"/tabs/{name}{end}").status for end in ("", "/add", "/paste")} == {200}


def test_what_was_typed_for_a_row_that_is_gone_can_still_be_added(path):
    sheet = four()
    sheet.event("Aoi", "Kyujo", 3)
    gyoji = Gyoji(sheet.save(path))
    page = gyoji.follow(gyoji.open("/tabs/events"), "Aoi goes")
    edit_by_hand(path, lambda sheet: sheet.tabs["Events"].pop())
    page = gyoji.press(gyoji.press(page, "Save", {"Value": "5"}), "as a new row")
    assert "Added: Aoi goes kyujo from day 5." in page.text


def test_in_a_browser_spars_are_added_by_keyboard_with_each_next_name_suggested(browser, path):
    with served(four().save(path)) as link, browsing(browser, link) as page:
        page.goto("/tabs/spars/add")
        page.wait_for_selector("#field-East:focus")
        for name in ("Aoi", "Beni"):
            page.keyboard.type(name)
            page.keyboard.press("Tab")
        page.keyboard.type("Chiyo, ")
        assert page.locator("option[value='Chiyo, Daichi']").count() == 1
        page.keyboard.type("Daichi\n")
        page.wait_for_selector(
            "text=Added: Aoi sparred with Beni, with commentary by Chiyo, Daichi"
        )
        page.wait_for_selector("#field-East:focus")


@pytest.mark.parametrize(
    ("address", "button", "typed", "done"),
    [
        ("events/add?Event=Kyujo", "Add", {"Shikona": "Aoi", "Value": "3"}, "Added"),
        ("newcomers", "Add", {"Shikona": "Goro", "Starting Build": "Oshi"}, "Added"),
        ("settings", "Save", {"Rates confirmed": "Yes"}, "Saved"),
    ],
)
def test_a_form_sent_again_does_not_claim_to_have_written(gyoji, address, button, typed, done):
    page = gyoji.open(f"/tabs/{address}")
    assert done in gyoji.press(page, button, typed).text
    again = gyoji.press(page, button, typed).text
    assert (done in again, "nothing was written this time" in again) == (False, True)


def test_a_double_click_is_told_only_that_it_worked(gyoji):
    page, typed = gyoji.open("/tabs/events/add?Event=Intai"), {"Shikona": "Aoi"}
    gyoji.client.post(page.forms[0].action, data=page.forms[0].fields | typed)
    told = gyoji.press(page, "Add", typed).text
    assert ("Added: Aoi" in told, "nothing was written" in told) == (True, False)


def test_a_removed_row_is_not_said_to_be_added_by_its_old_form(gyoji):
    page, typed = gyoji.open("/tabs/events/add?Event=Kyujo"), {"Shikona": "Aoi", "Value": "3"}
    gyoji.press(gyoji.follow(gyoji.press(page, "Add", typed), "Aoi goes"), "remove it")
    assert "Aoi goes" not in gyoji.press(page, "Add", typed).text
    fresh = gyoji.open("/tabs/events/add?Event=Kyujo")
    assert "Added: Aoi goes" in gyoji.press(fresh, "Add", typed).text


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Goro, J1e, Nagate, Kita", 'Did you mean "Nagete"?'),
        ("Goro, Yokozna, Oshi", 'Did you mean "Yokozuna"?'),
        ("Goro, J1e, Kita", "should be Yotsu, Nagete, Kakete, Tokushuwaza or Oshi"),
        ("Goro, J1e, 5 5 5 5 5, Nagato", "Goro of Nagato"),
    ],
)
def test_a_pasted_slip_is_not_taken_for_a_heya(gyoji, line, told):
    assert told in gyoji.press(gyoji.open("/tabs/rikishi/paste"), "Read", {"text": line}).text
