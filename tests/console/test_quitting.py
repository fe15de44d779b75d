import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from sheetsync.app import League
from sheetsync.console.pages import quitting
from tests.support.console import Gyoji, browsing, served

STOPPED = "sheetsync has stopped"


def watched(gyoji):
    gyoji.quits = []
    gyoji.desk.on_quit = lambda: gyoji.quits.append(True)
    return gyoji


def quit_from(gyoji, page, words="Quit"):
    answer = gyoji.press(page, words)
    answer.response.close()
    return answer


def add_kyujo(gyoji, page=None):
    page = page or gyoji.open("/tabs/events/add?Event=Kyujo")
    return gyoji.press(page, "Add", {"Shikona": "Aoi"})


@pytest.mark.parametrize("address", ["/", "/start", "/start/new", "/bouts", "/nowhere"])
@pytest.mark.parametrize("read_only", [False, True])
def test_any_page_can_quit(book, address, read_only):
    for gyoji in (watched(Gyoji(book, read_only)), watched(Gyoji(None, read_only))):
        assert STOPPED in quit_from(gyoji, gyoji.open(address)).text
        assert gyoji.quits == [True]


def test_a_link_or_another_site_cannot_quit(book):
    gyoji = watched(Gyoji(book))
    gyoji.open("/quit").response.close()
    with gyoji.client.post("/quit") as answer:
        assert (answer.status_code, gyoji.quits) == (400, [])


def test_it_warns_of_an_unsaved_form_which_the_next_console_offers(book):
    gyoji = watched(Gyoji(book))
    book.with_name(f"~${book.name}").touch()
    warning = quit_from(gyoji, add_kyujo(gyoji))
    assert ("stays on this computer" in warning.text, gyoji.quits) == (True, [])
    assert STOPPED in quit_from(gyoji, warning, "Quit now").text
    assert "1 entry is not saved yet" in Gyoji(book).open("/").text


def test_it_says_so_if_an_unsaved_form_would_be_lost(book, tmp_path):
    (tmp_path / "config").touch()
    book.with_name(f"~${book.name}").touch()
    gyoji = Gyoji(book)
    assert "It will be lost" in quit_from(gyoji, add_kyujo(gyoji)).text


def test_a_write_finishes_first_and_a_later_one_is_refused(book, monkeypatch):
    begun, go_on, enter = threading.Event(), threading.Event(), League.enter

    def slowly(*arguments):
        begun.set()
        go_on.wait(60)
        return enter(*arguments)

    monkeypatch.setattr(League, "enter", slowly)
    gyoji, before = watched(Gyoji(book)), book.read_bytes()
    home, late = gyoji.open("/"), gyoji.open("/tabs/events/add?Event=Kyujo")
    with ThreadPoolExecutor() as pool, monkeypatch.context() as briefly:
        pool.submit(add_kyujo, gyoji)
        assert begun.wait(60)
        briefly.setattr(quitting, "PATIENCE", 0)
        busy = quit_from(gyoji, home)
        assert ("still busy" in busy.text, gyoji.quits) == (True, [])
        briefly.undo()
        threading.Timer(0.2, go_on.set).start()
        assert STOPPED in quit_from(gyoji, busy, "Wait, and then quit").text
        written = book.read_bytes()
    assert written != before
    assert "was not written" in add_kyujo(gyoji, late).text
    assert book.read_bytes() == written


def test_a_page_that_was_left_open_says_so(browser, book):
    with served(book) as link, browsing(browser, link) as left_open:
        other = left_open.context.new_page()
        other.goto("/runs")
        other.get_by_role("button", name="Quit").click()
        expect(other.get_by_role("heading")).to_have_text(STOPPED)
        expect(other.locator("body")).to_have_css("text-align", "center")
        expect(left_open.get_by_role("alert")).to_contain_text(STOPPED, timeout=60_000)
