"""Who is let in, and what they may send."""

import hashlib
import secrets
from typing import TypeVar
from urllib.parse import urlencode

from flask import (
    Flask,
    Response,
    abort,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    session,
)
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from sheetsync.console.desk import desk

UPLOAD_MB, FORM_MB = 25, 5
FRAME_FIELDS = ("csrf_token", "league", "nonce", "about")
"""What the `form` macro adds to every form."""

V = TypeVar("V")
_ONLY_LOOKING: set[object] = set()
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data: blob:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


def guard(site: Flask, token: str, port: int) -> None:
    site.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME=f"sheetsync-{port}",  # A browser shares cookies between ports.
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,  # A form may be left open overnight.
        MAX_CONTENT_LENGTH=UPLOAD_MB * 2**20,
        MAX_FORM_MEMORY_SIZE=FORM_MB * 2**20,
        MAX_FORM_PARTS=10_000,
    )
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    site.before_request(lambda: _admit(hosts, token))
    site.before_request(_limit_what_is_typed)
    CSRFProtect(site)
    site.before_request(_check_the_form)
    site.after_request(_with_headers)


def _admit(hosts: set[str], token: str) -> ResponseReturnValue | None:
    if request.headers.get("Host", "").lower() not in hosts:
        return _refusal()
    given = request.args.get("token", "")
    if request.method in ("GET", "HEAD") and secrets.compare_digest(given.encode(), token.encode()):
        session["admitted"] = True
        # One token for every tab, made now so that two first pages cannot each make their own.
        session.setdefault("csrf_token", secrets.token_hex(20))
        rest = urlencode([each for each in request.args.items(multi=True) if each[0] != "token"])
        return redirect(local(f"{request.path}?{rest}".removesuffix("?")))
    return None if session.get("admitted") else _refusal()


def _refusal() -> Response:
    return make_response(render_template("refused.html"), 403)


def _limit_what_is_typed() -> None:
    """MAX_FORM_MEMORY_SIZE covers only a form that could hold a file."""
    if request.mimetype != "multipart/form-data":
        request.max_content_length = FORM_MB * 2**20


def _check_the_form() -> None:
    """Getting started writes nothing to the open league, so it makes its own checks."""
    if request.method != "POST" or (request.blueprint or "").startswith("start"):
        return
    view = current_app.view_functions.get(request.endpoint or "")
    if desk().read_only and view not in _ONLY_LOOKING:
        abort(403, "This console is read-only, so nothing was written.")
    if desk().is_open and request.form.get("league", "") not in ("", desk().book.key):
        abort(409, "That page belongs to another league, so nothing was written. Open it again.")


def only_looks(view: V) -> V:
    """Marks a POST that writes nothing to a workbook, so that a read-only console allows it."""
    _ONLY_LOOKING.add(view)
    return view


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def local(address: str | None, otherwise: str = "/") -> str:
    """The address if it is one of the console's own, for a form that says where to go back to."""
    is_local = address and address.isprintable() and address[0] == "/" and address[1:2] not in "/\\"
    return address if address and (is_local or address == "/") else otherwise


def typed() -> list[tuple[str, str]]:
    return [each for each in request.form.items(multi=True) if each[0] not in FRAME_FIELDS]


def once() -> str:
    """An ID that is the same each time this form is sent with these values, and for no other."""
    if not request.form.get("nonce"):
        abort(400, "That form is not one of the console's.")
    sent = repr((request.form["nonce"], request.path, typed()))
    return "console-" + hashlib.sha256(sent.encode()).hexdigest()[:16]
