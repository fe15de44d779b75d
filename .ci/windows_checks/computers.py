"""Two computers on which to type the same thing."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
SCRATCH = Path(os.environ["SCRATCH"])
PATIENCE = 600  # Seconds. Only a check that fails waits so long.


@dataclass(frozen=True)
class Result:
    status: int
    text: str


def plain(text):
    """Without what is meant to differ: line endings, the slash in a path, and the clock."""
    text = text.replace("\r\n", "\n").replace("\\\\", "/").replace("\\", "/")
    return re.sub(r"\d{4}-\d\d-\d\d[ T]\d\d[:.]\d\d([:.]\d\d)?", "(time)", text)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Computer:
    def sheetsync(self, typed, folder, **environment):
        return self.run(f"{self.program} {typed}", folder, **environment)

    def run(self, line, folder, **environment):
        with self.started(line, folder, **environment) as process:
            text, _ = process.communicate("", PATIENCE)
        return Result(process.returncode, plain(text))

    @contextmanager
    def started(self, line, folder, **environment):
        command, own = self.shell(line)
        with subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | own | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()


class Linux(Computer):
    nothing = "/dev/null"
    program = shlex.quote(str(Path(sys.executable).with_name("sheetsync")))

    def __init__(self, home):
        self.home = home

    def shell(self, line):
        command = ["setpriv", "--bounding-set", "-dac_override", "sh", "-c", f"exec {line}"]
        return command, {"XDG_CONFIG_HOME": str(self.home), "USER": "root"}


class Windows(Computer):
    """A new one, on which the download is unzipped and is on the PATH."""

    nothing = "NUL"
    program = "sheetsync"

    def __init__(self, home, download):
        self.download = download
        self.documents = home / "wine/drive_c/users/root/Documents"
        self.browsed = home / "browsed.txt"
        # Wine hands a link to this program, in place of a browser.
        opener = home / "xdg-open"
        opener.write_text(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(self.browsed))}\n')
        opener.chmod(0o755)
        self._own = {
            "HOME": str(home),
            "PATH": f"{home}:{os.environ['PATH']}",
            "USER": "root",
            "WINEPATH": windows_path(download),
            "WINEPREFIX": str(home / "wine"),
        }
        self._boot("--init")

    def shell(self, line):
        """By way of a variable, Command Prompt gets the line with its quotes as they were typed."""
        command = [CHECKOUT / ".ci/windows_wine", SCRATCH, "cmd", "/c", "%TYPED%"]
        return command, self._own | {"TYPED": line}

    def shut_down(self):
        self._boot("--kill", "--shutdown")

    def _boot(self, *options):
        subprocess.run(
            [CHECKOUT / ".ci/windows_wine", SCRATCH, "wineboot", *options],
            cwd=SCRATCH,
            env=os.environ | self._own,
            stdin=subprocess.DEVNULL,
            check=True,
        )
