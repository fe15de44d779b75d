"""The Discord bot, as a process of its own that ends when the console does."""

import json
import subprocess
import sys
import threading

from sheetsync.console.book import Book

COMMAND = (sys.executable, *["-I"] * sys.flags.isolated, "-m", "sheetsync")
_PATIENCE = 30  # Seconds for it to finish a write. Its outbox loses nothing if it is then killed.


class BotProcess:
    def __init__(self) -> None:
        self.book: Book | None = None  # The league that it was last started for.
        self.why_it_stopped = ""  # Empty unless it stopped by itself.
        self._child: subprocess.Popen[bytes] | None = None
        self._watcher = threading.Thread()
        self._changing = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._watcher.is_alive()

    def start(self, book: Book) -> None:
        given = {"signup": book.signup, "credentials": book.credentials}
        options = [f"--{name}={value}" for name, value in given.items() if value]
        with self._changing:
            if self.is_running:
                return
            self.book, self.why_it_stopped = book, ""
            self._child = subprocess.Popen(
                [*COMMAND, "bot", "--for-console", *options, book.location],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # Its log is in a file too.
            )
            self._watcher = threading.Thread(target=self._watch, args=(self._child,), daemon=True)
            self._watcher.start()

    def stop(self) -> None:
        with self._changing:
            if self._child and self._child.stdin and self.is_running:
                self._child.stdin.close()
                self._watcher.join(_PATIENCE)
                self._child.kill()
                self._watcher.join()
                self.why_it_stopped = ""

    def _watch(self, child: "subprocess.Popen[bytes]") -> None:
        assert child.stdout
        with child:
            printed = child.stdout.read()
        if child.returncode:
            self.why_it_stopped = _cause(printed, child.returncode)


def _cause(printed: bytes, status: int) -> str:
    try:
        return " ".join(each["message"] for each in json.loads(printed)["problems"])
    except ValueError:
        return f"It crashed, or another program ended it (status {status}). Its outbox is kept."
