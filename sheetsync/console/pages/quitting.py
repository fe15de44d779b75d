"""The Quit button. It waits for what is being written, and warns of what is not saved."""

import secrets
import threading

from flask import Blueprint, Response, current_app, g, make_response, render_template, request
from flask.typing import ResponseReturnValue

from sheetsync.console.desk import desk
from sheetsync.console.guard import only_looks
from sheetsync.console.pages.unsaved import unsaved_forms

pages = Blueprint("quitting", __name__)

PATIENCE = 20  # Seconds. After that a gyoji is asked, as a form may be waiting for a sign-in.


class Door:
    """Counts the forms that are being handled. Once it is shut, for Quit, it refuses new ones."""

    def __init__(self) -> None:
        self.is_shut, self._inside = False, 0
        self.change = threading.Condition()

    def enter(self) -> bool:
        with self.change:
            if not self.is_shut:
                self._inside += 1
            return not self.is_shut

    def leave(self) -> None:
        with self.change:
            self._inside -= 1
            self.change.notify_all()

    def is_clear(self, patience: float) -> bool:
        """Waits that long for everyone to leave."""
        with self.change:
            return self.change.wait_for(lambda: not self._inside, patience)


def _door() -> Door:
    found: Door = current_app.extensions.setdefault("door", Door())
    return found


@pages.before_app_request
def _enter() -> Response | None:
    if request.method != "POST" or request.blueprint == pages.name:
        return None
    g.is_inside = _door().enter()
    return None if g.is_inside else _farewell(503)


@pages.teardown_app_request
def _leave(_fault: BaseException | None) -> None:
    if g.pop("is_inside", False):
        _door().leave()


@pages.get("/quit")
def ask(is_busy: bool = False) -> str:
    return render_template("quit.html", is_busy=is_busy, would_be_lost=_would_be_lost())


@pages.post("/quit")
@only_looks
def quit_now() -> ResponseReturnValue:
    """`despite` is what the gyoji has been warned of."""
    despite = request.form.get("despite")
    desk().progress("Finishing what is being written")
    with _door().change:
        if despite != "busy" and not _door().is_clear(PATIENCE):
            return ask(is_busy=True)
        if not despite and (unsaved_forms() or _would_be_lost() or desk().bot.is_running):
            return ask()
        _door().is_shut = True
    desk().bot.stop()
    farewell = _farewell(200)
    farewell.call_on_close(desk().on_quit)
    return farewell


def _would_be_lost() -> bool:
    return any(desk().not_on_disk.copy().values())


def _farewell(status: int) -> Response:
    """The last page has its styles inline, as the server will have stopped."""
    g.style_nonce = secrets.token_hex(16)
    page = render_template("farewell.html", nonce=g.style_nonce, was_refused=status != 200)
    return make_response(page, status)
