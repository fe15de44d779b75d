"""The banzuke board, as the team uses it."""

import struct
from io import BytesIO

import openpyxl
import pytest

import sheetsync
from sheetsync.app import League
from sheetsync.console.book import Book
from tests.console.test_every_page import serious_faults
from tests.jobs.banzuke.test_banzuke_job import DRAFTED, by_hand, league, tab
from tests.stores.test_stores import InGoogle
from tests.support.browser import PHONE
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import Sheet


@pytest.fixture
def book(tmp_path):
    return league().save(tmp_path / "league.xlsx")


@pytest.fixture
def link(book):
    with served(book) as link:
        yield link


@pytest.fixture
def page(browser, link):
    with browsing(browser, link, reduced_motion="reduce") as page:
        page.goto("/banzuke")
        yield page


def tile(page, name):
    page.locator("#board:not([aria-busy=true])").wait_for()
    return page.locator(f"[data-who='{name}']")


def order(page):
    tile(page, "")
    return " ".join(page.locator("[data-division] .tile b").all_inner_texts())


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
        tile(page, "")


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Write the banzuke").click()


def test_by_mouse_through_a_reload_and_a_failed_save(page, book):
    tile(page, "Chie").click()
    page.get_by_role("button", name="Pin", exact=True).click()
    tile(page, "Dai").drag_to(tile(page, "Aoi"))
    assert order(page) == "Dai Chie Aoi Beni"
    assert "Dai goes up from M2w to M1e on 4-11" in page.inner_text("#findings")
    assert "Dai" in page.inner_text("#luck")
    page.get_by_label("Note").fill("<b>By a vote</b>")
    page.reload()
    assert "<b>By a vote</b>" in tile(page, "Dai").inner_text()
    page.get_by_role("button", name="One Komusubi place more").click()
    tile(page, "Beni").drag_to(page.locator(".seat.off"))
    assert order(page) == "Dai Aoi Chie"

    in_excel = book.with_name(f"~${book.name}")
    in_excel.write_text("Someone")
    save(page)
    assert "open" in page.inner_text("#notices")
    in_excel.unlink()
    page.goto("/banzuke")
    assert order(page) == "Dai Aoi Chie"
    save(page)
    page.get_by_role("link", name="Open the board").click()
    page.get_by_text("Saved", exact=True).wait_for()
    assert tab(Sheet.load(book)) == "Dai K1e, Aoi M1e, Chie M1w, Beni Banzukegai"
    assert Sheet.load(book).rows("Banzuke")[0]["Note"] == "<b>By a vote</b>"


def test_by_keyboard_alone(page, book):
    while not page.evaluate("document.activeElement.matches('.tile')"):
        page.keyboard.press("Tab")
    keys(page, "ArrowDown", "ArrowRight", "Space", "ArrowUp", "ArrowLeft", "Space", "p")
    assert order(page) == "Dai Aoi Chie Beni"
    keys(page, "ArrowRight", "Space", "ArrowDown", "Escape", "Shift+ArrowDown")
    assert order(page) == "Dai Chie Aoi Beni"
    keys(page, "Control+z")
    assert order(page) == "Dai Aoi Chie Beni"
    keys(page, "Control+y", "Enter", "Tab", "Enter")  # Its second button is Down.
    assert order(page) == "Dai Chie Beni Aoi"
    keys(page, "Escape")
    while page.evaluate("document.activeElement.textContent") != "Save":
        page.keyboard.press("Shift+Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    while page.evaluate("document.activeElement.textContent") != "Write the banzuke":
        page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert tab(Sheet.load(book)) == "Dai M1e, Chie M1w, Beni M2e, Aoi M2w"


def test_by_touch_on_a_phone(browser, link):
    phone = {"has_touch": True, "is_mobile": True, "viewport": {"width": PHONE, "height": 900}}
    with browsing(browser, link, color_scheme="dark", reduced_motion="reduce", **phone) as page:
        page.goto("/banzuke")
        finger = page.context.new_cdp_session(page)
        for kind, name in (("Start", "Dai"), ("Move", "Beni"), ("Move", "Aoi"), ("End", "Aoi")):
            box = tile(page, name).locator(".grip").bounding_box()
            points = [{"x": box["x"] + 9, "y": box["y"] + 9}]
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.get_by_text("Dai is M1e.").wait_for()
        tile(page, "Beni").tap()
        assert serious_faults(page) == []
        page.get_by_role("button", name="Pick a place").tap()
        tile(page, "Aoi").tap()
        assert order(page) == "Dai Beni Aoi Chie"
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE


def test_two_tabs_are_told_what_differs(page, book):
    other = page.context.new_page()
    other.goto("/banzuke")
    tile(page, "Chie").drag_to(tile(page, "Aoi"))
    tile(other, "Dai").drag_to(tile(other, "Beni"))
    save(other)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("row", name="Dai M2w M2e M2w").wait_for()
    assert serious_faults(page) == []
    page.get_by_role("button", name="Combine both").click()
    save(page)
    page.get_by_text("Written to").wait_for()
    assert tab(Sheet.load(book)) == "Chie M1e, Aoi M1w, Dai M2e, Beni M2w"


def test_work_outlasts_the_console_and_an_idle_tab_does_not_displace_it(book):
    gyoji = Gyoji(book)
    form = gyoji.open("/banzuke").forms[1].fields.to_dict()
    gyoji.client.post("/banzuke/move", data=form | {"move": "up", "who": "Chie"})
    gyoji.client.post("/banzuke/move", data=form)
    later = Gyoji(book)
    later.press(later.press(later.open("/banzuke"), "Save"), "Write the banzuke")
    assert tab(Sheet.load(book)) == "Chie M1e, Aoi M1w, Beni M2e, Dai M2w"


def test_a_changed_size_is_offered_to_settings(tmp_path):
    sheet = league()
    sheet.setting("Division size: Makuuchi", 4)
    sheet.setting("Division size: Juryo", 28)
    gyoji = Gyoji(book := sheet.save(tmp_path / "league.xlsx"))
    board = gyoji.open("/banzuke")
    assert "Change Settings too" not in gyoji.press(board, "Save").text
    move = {"move": "resize", "who": "Makuuchi", "to": "3"}
    gyoji.client.post("/banzuke/move", data=board.forms[1].fields.to_dict() | move)
    preview = gyoji.press(gyoji.open("/banzuke"), "Save")
    assert "The next draft goes back to 4 places" in preview.text
    gyoji.press(gyoji.press(preview, "Change Settings too"), "Write the banzuke")

    def sizes():
        rows = Sheet.load(book).rows("Settings")
        return [row["Value"] for row in rows if "size" in row["Setting"]]

    assert (tab(Sheet.load(book)), sizes()) == ("Aoi M1e, Chie M1w, Beni M2e, Dai J1e", [3, 28])
    sheetsync.plan_undo(book).write()
    assert sizes() == [4, 28]


def test_on_google_a_move_reads_nothing_and_a_save_sees_a_hand_edit(google):
    home = InGoogle(google)
    gyoji = Gyoji(Book(home.hold(by_hand(league(), DRAFTED))))
    gyoji.desk.open(gyoji.desk.book, League(gyoji.desk.book.location, max_age=0))
    board = gyoji.open("/banzuke")
    form = board.forms[1].fields.to_dict()
    home.type_in("Banzuke", 3, 1, "J1e")
    turn = gyoji.client.post("/banzuke/move", data=form | {"move": "up", "who": "Chie"}).json
    assert turn["said"] == "Chie is M1e. 1 rikishi made way."
    assert "Nothing was saved" in gyoji.press(board, "Save", {"now": turn["now"]}).text
    form |= {"now": turn["now"], "move": "both"}
    turn = gyoji.client.post("/banzuke/move", data=form).json
    preview = gyoji.press(board, "Save", {name: turn[name] for name in ("began", "now")})
    gyoji.press(preview, "Write the banzuke")
    assert tab(home.contents()) == "Chie M1e, Aoi M1w, Dai M2e, Beni J1e"


def test_the_picture_grows_to_hold_a_long_name(browser, tmp_path):
    widths = []
    for name in ("Aoi", "大" * 40):
        book = league(f"{name} M1e 9-6, Beni M1w 6-9").save(tmp_path / f"{len(name)}.xlsx")
        with served(book) as link, browsing(browser, link) as page:
            page.goto("/banzuke")
            page.get_by_role("button", name="Picture for Discord").click()
            with page.expect_download() as download:
                page.get_by_role("button", name="Download").click()
            kind, width = struct.unpack(">x3s12xI", download.value.path().read_bytes()[:20])
            widths.append(width)
            assert (kind, download.value.suggested_filename) == (b"PNG", "Kyushu 2024 banzuke.png")
    assert widths[0] < widths[1]


def test_the_worksheets_have_the_board_and_are_set_up_to_print(book):
    gyoji = Gyoji(book, read_only=True)
    board = gyoji.open("/banzuke")
    assert "M1w Chie M2e 8-7 M1w Up from M2e" in gyoji.press(board, "Print a worksheet").text
    content = gyoji.client.get("/banzuke/worksheet?xlsx").data
    ranks = openpyxl.load_workbook(BytesIO(content))["Banzuke"]
    assert ", ".join(f"{row[2]} {row[1]}" for row in list(ranks.values)[1:]) == DRAFTED
    assert (ranks.print_title_rows, ranks.page_setup.orientation) == ("$1:$1", "landscape")
    assert ranks["F2"].alignment.wrap_text
    assert ranks.sheet_properties.pageSetUpPr.fitToPage


def with_no_ranks_in_history():
    sheet = league("Aoi M1e 9-6")
    sheet.type_in("History", 1, rank="")
    return sheet


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (Sheet, "There is nobody to rank yet"),
        (lambda: Sheet().rikishi("Aoi"), "There is no History to draft from"),
        (lambda: Sheet().rikishi("Aoi").record("Aoi", "o"), "The basho is not settled yet"),
        (with_no_ranks_in_history, "The rows of Aki 2024 have no Rank"),
        (lambda: by_hand(league(), "Aoy M1e"), 'Did you mean "Aoi"?'),
    ],
)
def test_it_says_what_to_do(tmp_path, sheet, words):
    assert words in Gyoji(sheet().save(tmp_path / "league.xlsx")).open("/banzuke").text


def test_in_the_middle_of_a_basho_it_leads_to_the_next_step(tmp_path):
    gyoji = Gyoji(Sheet().rikishi("Aoi").record("Aoi", "o").save(tmp_path / "league.xlsx"))
    assert gyoji.follow(gyoji.open("/banzuke"), "See what is next").address == "/"
