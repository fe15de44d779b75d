"""The menu, completion and the launchers."""

import json
import os
import subprocess
import sys

import pytest

import sheetsync
from sheetsync.app import League, WhatNext
from sheetsync.cli import main
from sheetsync.cli.menu import ITEMS
from tests.jobs.setup.test_adopt import other_names
from tests.support.sheet import Sheet
from tests.support.their_way import league

KEYS = {item.command: str(number) for number, item in reversed(list(enumerate(ITEMS, 1)))}


@pytest.fixture
def menu(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sheetsync.stores.config.folder", lambda: tmp_path / "config")
    monkeypatch.setattr("sheetsync.cli.terminal.Terminal.can_ask", True)
    return lambda *typed: cli(input="".join(f"{each}\n" for each in typed))


def test_each_stage_of_a_basho_has_its_next_step(small):
    def step():
        now = League(small).ask(WhatNext())
        return now.next_job, now.basho

    assert step() == ("sync", "Aki 2024")
    small.sync()
    assert step() == ("banzuke", "Kyushu 2024")
    sheetsync.plan_banzuke(small).write()
    assert step() == ("ready", "Kyushu 2024")
    small.basho = "Kyushu 2024"
    small.ready()
    assert (step()[0], League(small).ask(WhatNext()).block) == ("torikumi", "1")
    small.bout(1, "Aoi", "Beni")
    assert step() == ("sync", "Kyushu 2024")
    small.edit("Aoi", focus="lots")
    assert step()[0] == "check"
    assert League(other_names(league())).ask(WhatNext()).next_job == "adopt"


def test_a_correction_asks_for_a_sync_but_a_hand_edit_does_not(small):
    small.sync()
    small.edit("Aoi", rank="K1e")
    assert League(small).ask(WhatNext()).next_job == "banzuke"
    small.type_in("Matches", 1, rounds=9)
    assert League(small).ask(WhatNext()).next_job == "sync"


def test_the_dohyos_commands_are_asked_for_what_they_need(menu, tmp_path):
    sheet = league()
    del sheet.tabs["Matches"][1:]
    sheet.save(tmp_path / "league.xlsx")
    typed = "", "", "y", "", KEYS["slohyo"], "", "", KEYS["odds"], "Aoi", "Beni", "", "q"
    lines = menu("1", "", *typed).stdout.splitlines()
    ran = [line.split()[2:3] + line.split()[4:] for line in lines if line.startswith("> ")]
    assert ran == [["torikumi", "--block", "1"], ["slohyo"], ["odds", "Aoi", "Beni"]]
    assert Sheet.load(tmp_path / "league.xlsx").rows("Matches")


def test_enter_takes_the_next_step_and_the_book_is_remembered(menu, book, tmp_path, monkeypatch):
    first = menu("1", "", "", "y", "", "q")
    assert (first.exit_code, Sheet.load(book)["Aoi"].basho_completed) == (0, 1)
    assert "settle a finished basho  <- next" in first.stdout
    monkeypatch.chdir(tmp_path / "config")
    second = menu("99", KEYS["why"], "Aoi", "", "q").stdout
    assert "The basho is settled. Kyushu 2024 has no banzuke yet." in second
    assert "Completed at 3-0" in second


def test_the_sign_up_and_the_key_are_remembered_and_used(
    menu, small, google, tmp_path, monkeypatch
):
    key = os.environ["GOOGLE_APPLICATION_CREDENTIALS"]
    monkeypatch.delenv("GOOGLE_APPLICATION_CREDENTIALS")
    (tmp_path / "the form.csv").write_text("Shikona,Participation\nAoy,Yes\n")
    link = google.host(small)
    menu(link, "& 'the form.csv'", f'"{key}"', "q")
    assert 'the form.csv A2: "Aoy" is not a shikona' in menu(KEYS["check"], "", "q").stdout
    kept = json.loads((tmp_path / "config" / "menu.json").read_text())
    assert (kept["book"], kept["credentials"]) == (link, key)
    assert kept["signup"] == str(tmp_path / "the form.csv")


def test_a_book_that_has_gone_can_be_replaced_by_a_blank_one(menu, book, tmp_path):
    menu("1", "", "q")
    book.unlink()
    result = menu("w", "new.xlsx", "y", "", "")
    assert "There is no file" in result.stdout
    assert "Fill in the Rikishi tab" in result.stdout
    assert result.exit_code == 0  # The input ends, as at Ctrl+C.


def test_the_report_is_opened(menu, book, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    menu("1", "", KEYS["report"], "", "q")
    assert opened == [str(tmp_path / "report" / "index.html")]
    assert (tmp_path / "report" / "index.html").exists()


def test_every_item_is_a_command():
    assert set(KEYS) <= set(main.commands)


def test_with_no_terminal_it_prints_the_help(cli):
    result = cli()
    assert (result.exit_code, "Commands:" in result.output) == (2, True)


@pytest.mark.parametrize("shell", ["powershell", "zsh", "fish"])
def test_a_completion_script_is_printed(cli, shell):
    assert "_SHEETSYNC_COMPLETE" in cli("completion", shell).stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [("sy", "plain,sync"), ("sync le", "file,le"), ("sync x --dr", "plain,--dry-run")],
)
def test_commands_options_and_files_are_completed(cli, words, offered):
    env = {"COMP_WORDS": f"sheetsync {words}", "COMP_CWORD": str(len(words.split()))}
    result = cli(prog_name="sheetsync", env=env | {"_SHEETSYNC_COMPLETE": "bash_complete"})
    assert result.stdout.split() == [offered]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no openpty")
def test_the_menu_opens_in_a_real_terminal(book, tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"q\n")
    env = os.environ | {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "sheetsync", "menu", book]
    result = subprocess.run(command, stdin=terminal, env=env, capture_output=True, timeout=120)
    assert b"You have synced 0 of 5 results." in result.stdout


def test_a_pipe_gets_every_character_whatever_the_locale(small, book):
    small.edit("Aoi", shikona="白鵬", former_shikona="Aoi")
    env = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "sheetsync", "register", small.save(book), "--everyone"]
    assert "白鵬".encode() in subprocess.run(command, env=env, capture_output=True).stdout
