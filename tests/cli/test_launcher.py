"""The launcher for macOS and Linux. `.ci/windows` tries those for Windows."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no sh")
PYTHON = f'PYTHONPATH="{ROOT}" exec "{sys.executable}" "$@"'


@pytest.mark.parametrize(
    ("programs", "status", "said"),
    [
        ({"python3": PYTHON}, 0, "Run the league in your browser."),
        ({"sheetsync": 'echo "pipx ran $*"'}, 0, "pipx ran console --help"),
        ({"sheetsync": "exit 2"}, 2, "Press Enter to close."),
        ({"python3": f'exec "{sys.executable}" -I -S "$@"'}, 3, "python3 -m pip install"),
        ({"python3": "exit 1"}, 3, "needs Python 3.11 or later"),
        ({}, 3, "needs Python 3.11 or later"),
    ],
)
def test_it_opens_the_console_or_says_what_is_missing(tmp_path, programs, status, said):
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    command = ["/bin/sh", ROOT / "templates" / "sheetsync.command", "--help"]
    result = subprocess.run(
        command, input="\n", env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert (result.returncode, said in result.stdout) == (status, True)
    assert ("Press Enter" in result.stdout) == bool(status)
