"""The .cmd files: the download's, and the template for a sheetsync that pip has installed."""

import shutil

import pytest
from computers import CHECKOUT, windows_path

PAUSED = "Press any key"


@pytest.mark.parametrize("name", ["Aoi & Beni", "sheetsync (2)", "100% sumo", "Banzai! Banzai!"])
def test_the_download_runs_from_any_folder(windows, tmp_path, name):
    moved = windows.download.rename(tmp_path / name)
    try:
        result = windows.run('sheetsync init "..\\Aoi & Beni!.xlsx"', moved)
    finally:
        moved.rename(windows.download)
    assert result.status == 0, result.text
    assert (tmp_path / "Aoi & Beni!.xlsx").is_file()


def test_another_python_is_ignored(windows, tmp_path):
    for name in ("click.py", "sitecustomize.py", "sheetsync.py"):
        (tmp_path / name).write_text("raise SystemExit('The wrong one ran.')")
    names = ("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONEXECUTABLE", "PYTHONPLATLIBDIR")
    result = windows.sheetsync(
        "--version", tmp_path, **dict.fromkeys(names, windows_path(tmp_path))
    )
    assert (result.status, result.text.split()[:2]) == (0, ["sheetsync,", "version"])


def test_a_league_in_the_download_gets_a_warning(windows):
    result = windows.sheetsync("init league.xlsx", windows.download)
    (windows.download / "league.xlsx").unlink()
    assert (result.status, "delete when you upgrade" in result.text) == (0, True)


def test_a_double_click_inside_the_zip_says_to_unzip_it(windows, tmp_path):
    shutil.copy(windows.download / "sheetsync.cmd", tmp_path)  # As Explorer does.
    result = windows.sheetsync("", tmp_path)
    assert (result.status, "Extract All" in result.text, PAUSED in result.text) == (3, True, True)


@pytest.mark.parametrize(("typed", "waits"), [("", True), (r"C:\a.xlsx", True), ("demo", False)])
def test_a_failure_stays_on_screen_unless_it_was_typed(windows, tmp_path, typed, waits):
    library = windows.download / "python/Lib/site-packages/click"
    lost = library.rename(tmp_path / "lost")
    try:
        result = windows.sheetsync(typed, tmp_path)
    finally:
        lost.rename(library)
    assert (result.status, "No module named 'click'" in result.text) == (1, True)
    assert (PAUSED in result.text) == waits


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (None, "does not have it"),
        ("@exit /b 9009", "does not have it"),  # What the Microsoft Store's stand-in does.
        ('@if "%~2"=="import tomllib" exit /b 0\r\n@exit /b 1', "python -m pip install"),
    ],
)
def test_the_template_says_what_is_missing(windows, tmp_path, python, advice):
    shutil.copy(CHECKOUT / "templates/sheetsync.cmd", tmp_path)
    if python:
        (tmp_path / "python.bat").write_text(python)
    result = windows.sheetsync("", tmp_path)
    assert (result.status, advice in result.text, PAUSED in result.text) == (3, True, True)


def test_the_template_opens_the_console(windows, tmp_path):
    shutil.copy(CHECKOUT / "templates/sheetsync.cmd", tmp_path)
    result = windows.sheetsync(
        "--help", tmp_path, WINEPATH=windows_path(windows.download / "python")
    )
    assert (result.status, "Run the league in your browser." in result.text) == (0, True)
