"""The list of sign-ups, and the training planner."""

import pytest

from sheetsync.console.book import Book
from tests.console.test_every_page import serious_faults
from tests.support.console import Gyoji, browsing, served
from tests.support.sheet import ATTRIBUTES, Sheet


@pytest.fixture
def sheet():
    sheet = Sheet().rikishi("Aoi", tp=2).rikishi("Beni", "M2e", tp=3, tp_spent=12, fatigue=50)
    sheet.rikishi("<b>龍</b>", "M3e", tp=1, momentum=1).rikishi("Daigo", "M4e", tp=1, player="Kai")
    sheet.sign_up("Aoi", "probably", training="all in pow", degeiko="20 + 5 jungyo")
    sheet.sign_up("Beni", "yep", training="a bit of everything")
    sheet.sign_up("<b>龍</b>", "hell yeah", training="+1 spi", momentum="tech")
    return sheet


@pytest.fixture
def book(sheet, tmp_path):
    return sheet.save(tmp_path / "league.xlsx")


def click(gyoji, page, id):
    [button] = [each for each in page.forms[0].buttons if each["id"] == id]
    sent = {**page.forms[0].fields, "answer": button["value"]}
    return gyoji.open(page.forms[0].action + "?" + "&".join(f"{k}={v}" for k, v in sent.items()))


def mends(book):
    return [row for row in Sheet.load(book).rows("Sign-up") if row.get("Sheetsync Entry")]


def test_the_list_tells_who_has_answered_what_and_who_has_not(book):
    page = Gyoji(book).open("/sign-ups")
    for told in (
        "3 of 4 have answered 2 to mend",
        "Aoi, your sign-up for Aki 2024 could not be applied",
        "+1 spi read as Spirit 1",
        "Stat line 5 5 5 5 5 → 5 5 5 6 6",
        "Still to answer: - Daigo (Kai)",
        "Daigo, before you sign up for Aki 2024",
    ):
        assert told in page.text
    assert "<b>龍" not in page.html
    assert ("Ready Aki 2024", "/jobs/ready?basho=Aki+2024") in page.links


def test_a_message_to_a_player_has_no_markup_of_theirs(tmp_path):
    sheet = Sheet().rikishi("_Aoi_", tp=2)
    sheet.sign_up("_Aoi_", training="@all [x](http://a)")
    page = Gyoji(sheet.save(tmp_path / "league.xlsx")).open("/sign-ups")
    assert r"\_Aoi\_, your sign-up" in page.text
    assert 'Training is "\uff20all \\[x\\](http\\://a)"' in page.text


def test_faulty_answers_are_mended_one_after_another(book):
    gyoji = Gyoji(book)
    page = gyoji.follow(gyoji.open("/sign-ups"), "Mend them")
    assert "Stat line 7 5 5 5 5" in page.text
    page = gyoji.press(page, "Save, and go to the next")
    assert "Aoi's answer is in: Yes; Training: Power 2; Degeiko: 25." in page.text
    assert "all TP must be spent" in gyoji.press(page, "Save").text
    page = click(gyoji, page, "more-training-Spirit")
    assert "Too few TP are left" in page.text
    page = gyoji.press(click(gyoji, page, "more-training-Rest"), "Save")
    assert "to mend" not in page.text
    assert "own words: Participation: yep | Training: a bit of everything" in page.text
    page = gyoji.follow(page, "Ready Aki 2024")
    gyoji.client.post(page.address, data=page.forms[0].fields)
    assert Sheet.load(book)["Beni"].values("spirit fatigue tp") == (6, 10, 0)


def test_an_answer_is_saved_once_and_a_sound_one_is_left_in_its_own_words(book):
    gyoji = Gyoji(book)
    page = gyoji.follow(gyoji.open("/sign-ups"), "Mend them")
    assert gyoji.press(page, "Save").status == gyoji.press(page, "Save").status == 200
    gyoji.press(gyoji.follow(gyoji.open("/sign-ups"), "Change it for <b>"), "Save")
    assert len(mends(book)) == 1


def test_an_answer_that_came_meanwhile_is_shown_before_it_is_replaced(sheet, book):
    gyoji = Gyoji(book)
    page = gyoji.follow(gyoji.open("/sign-ups"), "Mend them")
    sheet.sign_up("Aoi", "sorry, kyujo")
    sheet.save(book)
    page = gyoji.press(page, "Save")
    assert (page.status, "sorry, kyujo" in page.text, mends(book)) == (409, True, [])
    gyoji.press(page, "Save")
    assert mends(book)[0]["Training"] == "Power 2"


def test_nothing_is_lost_to_a_slip_or_to_excel(book):
    gyoji, lock = Gyoji(book), book.with_name("~$league.xlsx")
    page = gyoji.follow(gyoji.open("/sign-ups"), "Mend them")
    slip = gyoji.press(page, "Save", {"degeiko": "lots"})
    assert ("Give a whole number" in slip.text, 'value="lots"' in slip.html) == (True, True)
    lock.touch()
    page = gyoji.press(page, "Save", {"degeiko": "30"})
    lock.unlink()
    gyoji.press(page, "Try again")
    assert mends(book)[0]["Degeiko"] == 30


def test_an_answer_in_a_forms_own_file_is_mended_without_touching_it(book, tmp_path):
    form = tmp_path / "answers.csv"
    typed = "Timestamp,Your shikona?,Will you compete?,What do you want to train?\n"
    form.write_text(typed + "9/8/2024 23:10:00,Daigo,yes!,power or spirit\n")
    gyoji, before = Gyoji(Book(str(book), str(form))), form.read_bytes()
    page = gyoji.follow(gyoji.open("/sign-ups"), "Mend it for Daigo")
    page = gyoji.press(click(gyoji, click(gyoji, page, "clear"), "more-training-Balance"), "Save")
    assert "Balance 1 read as Balance 1" in page.text
    assert form.read_bytes() == before


def test_an_answer_in_a_forms_google_sheet_is_mended(google, sheet):
    form = Sheet()
    form.tabs = {"Responses": [["Shikona", "Participation"], ["Daigo", "maybe"]]}
    gyoji = Gyoji(Book(google.host(sheet), google.host(form, "form")))
    page = gyoji.follow(gyoji.open("/sign-ups"), "Mend it for Daigo")
    page = gyoji.press(click(gyoji, page, "entry-Kyujo"), "Save")
    assert "Sits out Change it for Daigo Entered in place of their own words" in page.text


def test_nothing_is_promised_before_a_newcomers_dice_are_rolled(tmp_path):
    sheet = Sheet().rikishi(
        "New", "", status="Amateur", **dict.fromkeys(map(str.lower, ATTRIBUTES), 3)
    )
    sheet.event("New", "Maezumo", 2)
    gyoji = Gyoji(sheet.save(tmp_path / "league.xlsx"))
    page = gyoji.follow(gyoji.open("/sign-ups"), "Answer for New")
    assert ("Their dice come first" in page.text, page.forms) == (True, [])


def test_a_read_only_console_can_plan_but_not_save(book):
    gyoji = Gyoji(book, read_only=True)
    page = click(gyoji, gyoji.open("/sign-ups/R002"), "less-training-Power")
    assert ("Stat line 6 5 5 5 5" in page.text, page.forms[1].buttons) == (True, [])


@pytest.mark.parametrize(
    ("address", "status", "told"),
    [
        ("/sign-ups/R999", 404, "not among those who sign up"),
        ("/sign-ups/R002?answer=Yes_1", 400, "not one of the planner's"),
        (
            "/sign-ups/R002?answer=Yes_-5_3_99999999_99999999999_0_0_0_0_0_0_0_0_0",
            200,
            "you have 2",
        ),
        ("/sign-ups?find=zzz&page=x", 200, "Nobody here"),
        ("/sign-ups?find=kai", 200, "No answer yet 1"),
    ],
)
def test_an_odd_address_gets_a_plain_page(book, address, status, told):
    page = Gyoji(book).open(address)
    assert (page.status, told in page.text) == (status, True), page.text


def test_with_no_roster_or_with_errors_it_says_what_to_do(tmp_path):
    assert "Add rikishi" in Gyoji(Sheet().save(tmp_path / "a.xlsx")).open("/sign-ups").text
    faulty = Gyoji(Sheet().rikishi("Aoi", tp="lots").save(tmp_path / "b.xlsx"))
    for address in ("/sign-ups", "/sign-ups/R002"):
        assert ("Go to the problems", "/problems") in faulty.open(address).links


def test_keys_that_are_pressed_faster_than_the_server_answers_all_count(browser, book):
    with served(book) as link, browsing(browser, link) as page:
        page.goto("/sign-ups/R002")
        page.click("#clear")
        page.keyboard.type("255s")  # The third level is barred.
        page.wait_for_url("**/R003")
        page.click("#more-training-Footwork")
        page.click("#toward-Spirit")
        page.fill("#degeiko", "10")
        page.wait_for_selector("text=Focus 0 → 2")
        assert page.inner_text("#stat-line") == "5 5 6 5 5"
        assert page.is_disabled("#more-training-Power")
        for scheme, width in (("dark", 360), ("light", 1366)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            assert serious_faults(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.press("#degeiko", "Enter")
        page.wait_for_url("**/sign-ups")
    aoi, beni = mends(book)
    assert (aoi["Training"], beni["Toward"], beni["Degeiko"]) == (
        "Balance 1, Spirit 1",
        "Spirit",
        10,
    )


@pytest.mark.parametrize(("placed", "group"), [("", "Worth a look"), ("Spirit 2", "In order")])
def test_momentum_that_would_lapse_is_not_in_order(tmp_path, placed, group):
    sheet = Sheet().rikishi("Aoi", tp=1, momentum=2)
    sheet.sign_up("Aoi", training="Power 1", momentum=placed)
    page = Gyoji(sheet.save(tmp_path / "league.xlsx")).open("/sign-ups")
    assert [each for each in ("Worth a look", "In order") if each in page.text] == [group]
