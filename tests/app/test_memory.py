"""The leagues that this computer remembers."""

import json

import pytest

from sheetsync.app import memory
from sheetsync.app.memory import Remembered

LINK = "https://docs.google.com/spreadsheets/d/abc"


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setattr("sheetsync.stores.config.folder", lambda: tmp_path)
    return tmp_path / "menu.json"


def test_each_league_keeps_its_own_choices_and_a_new_one_gets_the_key_and_the_name():
    first = Remembered("/a.xlsx", "/form.csv", ("/slohyo.csv",), "/key.json", "Konosuke")
    memory.keep(first)
    second = memory.recall("/b.xlsx")
    assert second == Remembered("/b.xlsx", credentials="/key.json", gyoji="Konosuke")
    memory.keep(second)
    assert (memory.recent(), memory.recall("/a.xlsx")) == ([second, first], first)
    memory.forget("/b.xlsx")
    assert memory.recent() == [first]


def test_what_the_first_release_remembered_is_kept(file):
    file.write_text(json.dumps({"book": "/a.xlsx", "signup": "/form.csv", "credentials": ""}))
    assert memory.recent() == [Remembered("/a.xlsx", "/form.csv")]


def test_a_damaged_file_is_no_leagues_and_the_list_has_an_end(file):
    file.write_text("{")
    assert memory.recent() == []
    for number in range(30):
        memory.keep(Remembered(f"/{number}.xlsx"))
    assert [each.book for each in memory.recent()] == [f"/{n}.xlsx" for n in range(29, 9, -1)]


def test_every_link_to_a_sheet_is_the_same_league():
    memory.keep(Remembered(f"{LINK}/edit#gid=0", "/form.csv"))
    assert memory.recall(f"{LINK}/edit?usp=sharing").signup == "/form.csv"
    assert memory.recall(f"{LINK}d/edit").signup == ""


@pytest.mark.parametrize("form", ['"{}"', " & '{}' ", "\u201c{}\u201d", "\u202a{}", "{uri}"])
def test_a_path_is_taken_as_people_paste_it(form, tmp_path):
    path = tmp_path / "our league.xlsx"
    assert memory.located(form.format(path, uri=path.as_uri())) == str(path)
