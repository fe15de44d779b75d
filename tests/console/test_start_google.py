"""Connecting a Google Sheet, on the stand-in."""

import json
import os
import webbrowser
from io import BytesIO
from pathlib import Path

import pytest

from tests.stores.google.test_google import Browser
from tests.support.console import Gyoji
from tests.support.stand_in.schema import ApiError
from tests.support.stand_in.server import EMAIL


@pytest.fixture
def key(google, monkeypatch):
    contents = Path(os.environ["GOOGLE_APPLICATION_CREDENTIALS"]).read_bytes()
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS")
    return contents


def upload(gyoji, contents, address="/start/google"):
    return gyoji.press(gyoji.open(address), "Check the key", {"key": (BytesIO(contents), "k.json")})


def test_a_sheet_is_connected_step_by_step_and_reopened(google, key, small, tmp_path):
    gyoji, link = Gyoji(), google.host(small)
    assert "opens once the key has been checked" in gyoji.open("/start/google").text
    page = upload(gyoji, key)
    assert EMAIL in page.text
    assert "PRIVATE KEY" not in page.html
    [kept] = (tmp_path / "config").glob("key-*.json")
    assert os.name == "nt" or kept.stat().st_mode & 0o777 == 0o600

    google.books["master"].role = "none"
    page = gyoji.press(page, "Check and open", {"link": link})
    assert f"make {EMAIL} an Editor" in page.text
    google.books["master"].role = "viewer"
    page = gyoji.press(page, "Check and open")
    assert "can view the sheet but not edit it" in page.text
    assert "Open it only to read" in page.text
    google.books["master"].role = "editor"
    assert gyoji.press(page, "Check and open").address == "/"

    later = Gyoji()
    assert later.press(later.open("/"), "Open Master").address == "/"
    assert later.desk.book.credentials == str(kept)


def test_an_empty_sheet_becomes_a_league(google, key, cli):
    gyoji, link = Gyoji(), google.host()
    page = gyoji.press(upload(gyoji, key), "Check and open", {"link": link})
    assert gyoji.press(page, "Make the league", {"basho": "Aki 2024"}).address == "/"
    assert cli("check", link, "--credentials", gyoji.desk.key).exit_code == 0


def test_a_link_that_is_pasted_as_a_file_waits_for_the_key(google, key, small):
    gyoji = Gyoji()
    page = gyoji.press(gyoji.open("/start/pick"), "Open", {"book": google.host(small)})
    assert gyoji.press(upload(gyoji, key, page.address), "Check and open").address == "/"


@pytest.mark.parametrize(
    ("contents", "fault"),
    [
        (b'{"private_key": "hush"}', "no usable Google key"),
        (b"\xff\xfe\x00hush", "no usable Google key"),
        (b'{"web": {"client_secret": "hush"}}', "Desktop app"),
        (b"hush" * 20_000, "under 64 KB"),
        (b"[" * 60_000, "no usable Google key"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_key_is_neither_kept_nor_shown(contents, fault, key, tmp_path):
    page = upload(Gyoji(), contents)
    assert fault in page.text
    assert "hush" not in page.html
    assert not (tmp_path / "config").exists()


@pytest.mark.parametrize(
    ("kind", "error", "fault"),
    [
        ("token", ApiError(400, "invalid_grant"), "does not accept the key"),
        ("read", ApiError(403, "Sheets API has not been used in project 1"), "click Enable"),
    ],
)
def test_a_step_that_was_missed_is_named_and_can_be_checked_again(kind, error, fault, google, key):
    def refuse(call, serve):
        if call.kind == kind:
            raise error
        return serve()

    gyoji, usual, google.meddle = Gyoji(), google.meddle, refuse
    page = upload(gyoji, key)
    assert fault in page.text
    google.meddle = usual
    assert EMAIL in gyoji.press(page, "Check the key").text


def test_signing_in_as_oneself_asks_once(google, key, small, monkeypatch):
    client = {"client_id": "id", "client_secret": "hush"}
    client |= {"auth_uri": f"{google.url}/consent", "token_uri": f"{google.url}/token"}
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")  # The stand-in speaks plain HTTP.
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(webbrowser, "get", lambda _: Browser())
    gyoji = Gyoji()
    page = upload(gyoji, json.dumps({"installed": client}).encode())
    assert "signed in as yourself" in page.text
    assert gyoji.press(page, "Check and open", {"link": google.host(small)}).address == "/"
    assert google.count("consent") == 1


def test_a_file_league_gets_a_key_and_a_sign_up_sheet_on_google(google, key, book):
    gyoji, link = Gyoji(book), google.host(key="form")
    page = gyoji.press(gyoji.open("/start/choices"), "Keep these", {"signup": link})
    assert "needs credentials" in page.text
    page = upload(gyoji, key, "/start/choices")
    assert EMAIL in page.text
    assert "is made" in gyoji.press(page, "Make a blank sign-up", {"signup": link}).text
    assert gyoji.desk.book.signup == link


def test_a_league_keeps_its_own_key_when_another_is_given(google, key, small):
    gyoji = Gyoji()
    gyoji.press(upload(gyoji, key), "Check and open", {"link": google.host(small)})
    first = gyoji.desk.book.credentials
    other = upload(gyoji, key.replace(EMAIL.encode(), b"other@league.example"))
    gyoji.press(other, "Check and open", {"link": google.host(small, "second")})
    assert gyoji.desk.book.credentials != first
    gyoji.press(gyoji.open("/start"), "Open Master")
    assert gyoji.desk.book.credentials == first
