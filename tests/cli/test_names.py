"""A name means one file, and a name or folder that cannot be used is told by its cause."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from sheetsync.app import memory, paths
from sheetsync.cli import main
from tests.support.console import Gyoji

WRITERS = {
    "init": lambda book, place: ("init", place),
    "adopt": lambda book, place: ("adopt", book, "--into", place, "--counted", "none", "--yes"),
    "mirror": lambda book, place: ("mirror", book, place, "--yes"),
    "sync": lambda book, place: ("sync", book, "--mirror", place, "--yes"),
    "report": lambda book, place: ("report", book, "--out", place),
    "demo": lambda book, place: ("demo", place),
}
BAD_NAMES = {
    "con.xlsx": "reserves the name CON",
    "Lpt1 .old.xlsx": "reserves the name LPT1",
    "new/aux/league.xlsx": "reserves the name AUX",
    "what?.xlsx": 'does not allow "?"',
    "lea*.xlsx": 'does not allow "*"',
    "a|b/league.xlsx": 'does not allow "|"',
    "a:b.xlsx": 'does not allow ":"',
    "league.xlsx:b.xlsx": 'does not allow ":"',
    "league.xlsx.": "end in a dot",
    "new /league.xlsx": "end in a space",
    "deep/" * 45 + "league.xlsx": "too long for Windows",
    "x" * 300 + ".xlsx": "is too long",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def everything():
    return {each: each.is_file() and each.read_bytes() for each in Path().rglob("*")}


def refusal(cli, *arguments):
    before, result = everything(), cli(*arguments)
    assert (result.exit_code, everything()) == (3, before)
    return result.stderr


def run(*arguments, **options):
    command = [sys.executable, "-m", "sheetsync", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, **options)


def lock(monkeypatch, folder):
    """Permissions do not bind an administrator, and on Windows chmod does not bind a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    monkeypatch.setattr(paths, "_takes_files", lambda each: each != folder.absolute())


@pytest.mark.parametrize("name", ["league [1].xlsx", "~league.xlsx", "%OS%.xlsx", "'24 相撲.xlsx"])
def test_a_name_means_that_file(book, name):
    for each in (name, "league 1.xlsx", "Windows_NT.xlsx"):
        shutil.copy(book, each)
    before = everything()
    assert run("sync", name, "--yes").returncode == 0
    assert [str(each) for each, was in before.items() if each.read_bytes() != was] == [name]
    assert len(list(Path(f"{Path(name).stem} backups").glob("0001 *"))) == 1
    assert memory.located(name) == str(Path(name).resolve())


def test_click_is_told_to_expand_nothing(monkeypatch):
    monkeypatch.setattr(click.Group, "main", lambda self, **options: options)
    assert main() == {"windows_expand_args": False}


def test_only_a_folder_named_with_a_tilde_is_home(cli, book, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert cli("mirror", book, "~/copy.xlsx").exit_code == 0
    assert cli("report", "~/copy.xlsx", "--out", "~/report").exit_code == 0
    assert cli("report", book, "--out", "~report").exit_code == 0
    assert {"home/report/index.html", "~report/index.html"} <= {e.as_posix() for e in everything()}


def test_input_from_nowhere_is_no_answer(book):
    assert (run("sync", book).returncode, run().returncode) == (2, 2)


def test_a_pipe_gets_utf_8_whatever_the_system_prefers():
    western = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    made = subprocess.run(
        [sys.executable, "-c", "from sheetsync.cli import main; main(['\\u76f8\\u64b2'])"],
        env=western,
        capture_output=True,
    )
    assert "相撲".encode() in made.stderr


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
def test_what_windows_cannot_name_is_refused_by_its_cause(cli, book, writer, monkeypatch):
    monkeypatch.setattr(paths, "ON_WINDOWS", True)
    for name, cause in BAD_NAMES.items():
        assert cause in refusal(cli, *writer(book, name))


@pytest.mark.parametrize("name", ["console.xlsx", "a.con.xlsx", "com10.xlsx", "../up.xlsx", "."])
def test_names_that_only_look_bad_are_allowed(name, monkeypatch):
    monkeypatch.setattr(paths, "ON_WINDOWS", True)
    assert paths.fault_of_name(Path(name)) == ""


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
def test_a_folder_that_cannot_be_written_is_named(cli, book, writer, tmp_path, monkeypatch):
    lock(monkeypatch, tmp_path / "locked")
    for name in ("locked/new.xlsx", "locked/deeper/new.xlsx"):
        assert f"{tmp_path / 'locked'} is read-only" in refusal(cli, *writer(book, name))
    assert "where a folder is needed" in refusal(cli, *writer(book, f"{book}/new.xlsx"))


@pytest.mark.parametrize("folder", [".", "league backups", "league backups/entries"])
def test_so_is_one_that_the_backups_need(cli, book, folder, tmp_path, monkeypatch):
    lock(monkeypatch, tmp_path / folder)
    assert f"{tmp_path / folder} is read-only" in refusal(cli, "sync", book, "--yes")


def test_the_demo_makes_no_workbook_if_it_could_make_no_report(cli, monkeypatch):
    lock(monkeypatch, Path("demo/report"))
    assert "read-only" in refusal(cli, "demo", "demo")


def test_a_write_that_fails_leaves_no_new_folder(cli, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in refusal(cli, "init", "new/deeper/league.xlsx")


def test_the_console_names_the_same_causes(book, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "ON_WINDOWS", True)
    lock(monkeypatch, tmp_path / "locked")
    gyoji, before = Gyoji(book), everything()
    causes = {name: cause for name, cause in BAD_NAMES.items() if not name.startswith("deep")}
    for where, cause in (causes | {"locked/new.xlsx": "is read-only"}).items():
        typed = {"name": "East", "basho": "Aki 2024", "where": where}
        assert cause in gyoji.press(gyoji.open("/start/new"), "Make", typed).text
    assert "name CON" in gyoji.open("/runs/mirror?file=con.xlsx").text
    assert everything() == before


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="chmod does not bind here")
def test_a_real_read_only_folder(cli):
    Path("locked").mkdir(0o555)
    assert "is read-only" in refusal(cli, "init", "locked/new.xlsx")
