"""Whatever goes wrong, each form that writes loses nothing, and writes once."""

from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from sheetsync.app import config
from tests.support.console import TOKEN, Gyoji, browsing, served
from tests.support.sheet import Sheet
from tests.support.stand_in.schema import ApiError
from tests.support.stand_in.server import HangUpError

NEWCOMER = {"Shikona": "Goro", "Starting Build": "Oshi"}
ROWS = {"text": "Goro, J1e, Oshi\r\nHana, J2e, Oshi"}
FORMS = {  # The page, its button, what is typed, and a cell that is then in the workbook.
    "result": ("/bouts", "Save", {"Winner": "West", "Kimarite": "O4"}, "O4"),
    "sign-up": ("/sign-ups/R002", "Save", {"degeiko": "77"}, 77),
    "event": ("/tabs/events/add?Event=Intai", "Add", {"Shikona": "Aoi"}, "Intai"),
    "roster": ("/tabs/rikishi/change?who=Aoi", "Save", {"Player": "=1+1"}, "=1+1"),
    "newcomer": ("/tabs/newcomers", "Add the newcomer", NEWCOMER, "Goro"),
    "settings": ("/tabs/settings", "Save", {"League": "RTY"}, "RTY"),
}
each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@pytest.fixture
def sheet():
    sheet = Sheet().rikishi("Aoi").rikishi("Beni", "M2e")
    sheet.bout(1, "Aoi", "Beni", winner="")
    return sheet


@pytest.fixture
def book(sheet, tmp_path):
    return sheet.save(tmp_path / "league.xlsx")


def times_in(sheet, cell):
    tabs = ("Matches", "Sign-up", "Events", "Rikishi", "Settings")
    return sum(row.count(cell) for tab in tabs for row in sheet.tabs.get(tab, ()))


def sender(gyoji, form):
    address, button, typed, _ = form
    page = gyoji.open(address)
    return lambda by=gyoji: by.press(page, button, typed)


def restarted(gyoji, book=None):
    """A new console, in the same browser."""
    new = Gyoji(book)
    new.client._cookies = gyoji.client._cookies
    return new


@contextmanager
def failing(google, lands):
    """It is down from the start, or from just after a write has landed."""
    up, writes = google.meddle, []

    def fail(call, serve):
        if writes or not lands:
            raise ApiError(503, "Down")
        if call.kind != "write":
            return serve()
        writes.append(serve())
        raise HangUpError

    google.meddle = fail
    yield
    google.meddle = up


def try_again(gyoji):
    gyoji.press(gyoji.open("/unsaved"), "Try again")
    assert "Everything is saved" in gyoji.open("/unsaved").text


@each_form
@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (lambda book: book.with_name(f"~${book.name}").touch(), "is open in Excel"),
        (lambda book: book.unlink(), "There is no file"),
        (lambda book: book.write_bytes(b"PK"), "league.xlsx"),
    ],
    ids=["open", "deleted", "damaged"],
)
def test_a_form_waits_for_the_file_and_outlasts_the_console(book, excel, form, mishap, told):
    gyoji, sound = Gyoji(book), book.read_bytes()
    send = sender(gyoji, form)
    mishap(book)
    assert [told in send().text, told in send().text] == [True, True]
    excel.unlink(missing_ok=True)
    book.write_bytes(sound)
    try_again(Gyoji(book))
    send()
    assert times_in(Sheet.load(book), form[-1]) == 1


@each_form
@pytest.mark.parametrize("lands", [False, True], ids=["down", "reply lost"])
def test_a_form_waits_for_google(google, sheet, form, lands):
    gyoji = Gyoji(google.host(sheet))
    send = sender(gyoji, form)
    with failing(google, lands):
        assert "Google" in send().text
    try_again(gyoji)
    assert times_in(google.books["master"].as_a_sheet(), form[-1]) == 1


@each_form
def test_a_form_is_saved_though_our_own_folder_cannot_be_written(book, excel, form):
    config.folder().write_text("A file is in its place.")
    gyoji = Gyoji(book)
    send = sender(gyoji, form)
    excel.touch()
    send()
    assert "only while the console runs" in gyoji.open("/unsaved").text
    excel.unlink()
    try_again(gyoji)
    assert times_in(Sheet.load(book), form[-1]) == 1


@each_form
def test_a_form_that_was_open_over_a_restart_waits_for_its_league(book, form):
    old = Gyoji(book)
    send, new = sender(old, form), restarted(old)
    assert "what you typed is not lost" in send(new).text
    new.open(f"/?token={TOKEN}")
    assert "open that league" in send(new).text
    new.desk.open(old.desk.book)
    try_again(new)
    assert times_in(Sheet.load(book), form[-1]) == 1


def test_an_undo_whose_reply_was_lost_does_not_take_back_a_second_run(google, small):
    small.sync()
    gyoji = Gyoji(google.host(small))
    gyoji.press(gyoji.open("/jobs/banzuke"), "Write")
    page = gyoji.open("/jobs/undo")
    with failing(google, lands=True):
        page = gyoji.press(page, "Undo it")
    assert "may have been written after all" in gyoji.press(page, "Undo it").text
    assert len(google.books["master"].as_a_sheet().rows("Runs")) == 3


@pytest.mark.parametrize("read_only", [False, True])
def test_a_paste_is_read_with_nothing_written_to_our_own_folder(book, read_only):
    if not read_only:
        config.folder().write_text("A file is in its place.")
    gyoji = Gyoji(book, read_only)
    page = gyoji.press(
        gyoji.open("/bouts/paste"), "Read it", {"text": "Aoi defeats Beni by O4 in 2 rounds"}
    )
    assert ("Aoi beat Beni" in page.text, config.folder().is_dir()) == (True, False)


def test_an_answer_for_someone_who_has_gone_is_kept(sheet, book):
    gyoji = Gyoji(book)
    send = sender(gyoji, FORMS["sign-up"])
    Sheet().rikishi("Beni", id="R009").save(book)
    assert "not among those who sign up" in send().text
    sheet.save(book)
    try_again(gyoji)


def test_in_a_browser_all_that_wait_are_saved_and_forgotten(browser, book, excel):
    gyoji = Gyoji(book)
    page = gyoji.press(gyoji.open("/tabs/rikishi/paste"), "Read", ROWS)
    excel.touch()
    gyoji.press(page, "Add", ROWS)
    sender(gyoji, FORMS["event"])()
    excel.unlink()
    with served(book) as link, browsing(browser, link) as page:
        page.goto("/unsaved")
        page.get_by_role("button", name="Try all 2 again").click()
        page.get_by_role("heading", name="Everything is saved").wait_for()
    assert [times_in(Sheet.load(book), each) for each in ("Hana", "Intai")] == [1, 1]


def test_in_a_browser_back_sends_nothing_twice_but_a_new_visit_does(browser, book):
    address = "/tabs/events/add?Event=Intai&Shikona=Aoi"
    with served(book) as link, browsing(browser, link) as page:

        def added(told="Added: Aoi"):
            page.wait_for_url("**" + address)
            page.get_by_role("button", name="Add").first.click()
            page.get_by_text(told).wait_for()
            return times_in(Sheet.load(book), "Intai")

        page.goto(address)
        assert added() == 1
        page.evaluate("setTimeout(() => history.back())")
        assert added("nothing was written this time") == 1
        page.goto(address)
        assert added() == 2


def test_in_a_browser_a_form_is_sent_again_after_a_restart(browser, book):
    with browser.new_context() as context:
        page = context.new_page()
        with served(book) as link:
            page.goto(link.replace("/?", "/tabs/events/add?Event=Intai&Shikona=Aoi&"))
        with served(book, port=urlsplit(link).port) as link:
            page.get_by_role("button", name="Add").first.click()
            page.get_by_text("what you typed is not lost").wait_for()
            context.new_page().goto(link)
            page.reload()
            page.get_by_text("Added: Aoi").wait_for()
    assert times_in(Sheet.load(book), "Intai") == 1
