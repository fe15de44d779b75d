"""The commands say and write on Windows what they do on Linux."""

import shutil

import openpyxl
import pytest
from computers import plain, windows_path


def same_on_both(both, typed):
    on_linux, on_windows = (
        computer.sheetsync(f"{typed} < {computer.nothing}", folder)
        for computer, folder in both.items()
    )
    assert on_windows.text.splitlines() == on_linux.text.splitlines()
    assert on_windows.status == on_linux.status
    return on_windows


def contents(path):
    """The hidden tabs hold times in packed form, so they are tested by the jobs that read them."""
    if path.suffix != ".xlsx":
        return plain(path.read_text("utf-8")).splitlines()
    tabs = (tab for tab in openpyxl.load_workbook(path) if tab.sheet_state == "visible")
    return [(tab.title, *(plain(str(cell)) for cell in row)) for tab in tabs for row in tab.values]


def assert_same_files(both):
    on_linux, on_windows = (
        {
            plain(str(path.relative_to(folder))): path
            for path in folder.rglob("*")
            if path.is_file() and not path.name.startswith(".")  # Locks, and digests of times.
        }
        for folder in both.values()
    )
    assert sorted(on_windows) == sorted(on_linux)
    for name, path in on_linux.items():
        assert contents(on_windows[name]) == contents(path), name


def test_the_demo_and_its_report(both):
    assert same_on_both(both, "demo").status == 0
    assert_same_files(both)


def test_a_sync_and_the_start_of_the_next_basho(both):
    for typed in (
        "sync league.xlsx --final --yes --all",
        "banzuke league.xlsx --yes",
        'ready league.xlsx --basho "Kyushu 2026" --yes',
        "torikumi league.xlsx --block 1 --yes",
        "check league.xlsx",
    ):
        assert same_on_both(both, typed).status == 0
    assert_same_files(both)


def test_a_name_means_that_file_and_no_other(both, unsynced):
    for folder in both.values():
        for name in ("league [1].xlsx", "league 1.xlsx"):
            shutil.copy(unsynced, folder / name)
    assert same_on_both(both, 'sync "league [1].xlsx" --yes').status == 0
    for folder in both.values():
        assert (folder / "league 1.xlsx").read_bytes() == unsynced.read_bytes()
        assert (folder / "league [1].xlsx").read_bytes() != unsynced.read_bytes()


def test_a_question_with_nobody_to_answer_it(both):
    assert same_on_both(both, "sync league.xlsx").status == 2


def test_a_read_only_folder(both, unsynced):
    for computer, folder in both.items():
        folder.chmod(0o555)
        result = computer.sheetsync("sync league.xlsx --yes", folder)
        assert (result.status, "read-only" in result.text) == (3, True), result.text
        assert (folder / "league.xlsx").read_bytes() == unsynced.read_bytes()


@pytest.mark.parametrize("name", ["con.xlsx", "what?.xlsx"])
def test_a_name_that_windows_does_not_allow(windows, tmp_path, name):
    result = windows.sheetsync(f'init "{name}"', tmp_path)
    assert (result.status, "Windows" in result.text) == (3, True), result.text
    assert not list(tmp_path.iterdir())


def test_the_bot_is_made_without_connecting(both, windows):
    folder = both[windows]
    (folder / "bot.py").write_text(
        "import discord, sheetsync, ssl, sqlite3\n"
        "ssl.create_default_context(), sqlite3.connect(':memory:')\n"
        "assert isinstance(sheetsync.discord_bot('league.xlsx'), discord.Client)\n"
    )
    result = windows.run(f'"{windows_path(windows.download)}\\python\\python.exe" bot.py', folder)
    assert result.status == 0, result.text
