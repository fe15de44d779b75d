"""The console's security checks: the host, the token, CSRF, size limits and read-only mode."""

import hashlib
import re
import secrets
from typing import TypeVar
from urllib.parse import urlencode

from flask import (
    Flask,
    Response,
    abort,
    current_app,
    g,
    make_response,
    redirect,
    render_template,
    request,
    session,
)
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect
from werkzeug.exceptions import Conflict

from sheetsync.console.desk import desk
from sheetsync.league.limits import MB

MOST_MB = 4
"""Of a file, and of all that is typed or pasted in a form."""
LONGEST_REQUEST = 4 * MOST_MB * MB  # A form may encode one byte as three, such as %20.
FRAME_FIELDS = ("csrf_token", "league", "nonce", "about")
"""What the `form` macro adds to every form."""

V = TypeVar("V")
_CSRF_COOKIE = "sheetsync-forms"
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


class OtherLeagueError(Conflict):
    description = "That page belongs to a league that is not open now, so nothing was written."


def guard(site: Flask, token: str, port: int) -> None:
    site.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME=f"sheetsync-{port}",  # A browser shares cookies between ports.
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,  # A form may be left open overnight.
        WTF_CSRF_SECRET_KEY=_CSRF_COOKIE,  # It only wraps the secret, which is in that cookie.
        MAX_CONTENT_LENGTH=LONGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LONGEST_REQUEST,
        MAX_FORM_PARTS=10_000,
    )
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    site.before_request(lambda: _admit(hosts, token))
    site.before_request(_distrust_other_sites)
    CSRFProtect(site)
    site.before_request(_check_the_form)
    site.after_request(_with_headers)


def _admit(hosts: set[str], token: str) -> ResponseReturnValue | None:
    if request.headers.get("Host", "").lower() not in hosts:
        return _refusal()
    given = request.args.get("token", "")
    if request.method in ("GET", "HEAD") and secrets.compare_digest(given.encode(), token.encode()):
        return _let_in()
    return None if session.get("admitted") else _refusal()


def _let_in() -> ResponseReturnValue:
    """The browser keeps its CSRF secret, so a form that was open over a restart can be sent."""
    secret = session.get("csrf_token") or request.cookies.get(_CSRF_COOKIE, "")
    secret = secret if re.fullmatch("[0-9a-f]{40}", secret) else secrets.token_hex(20)
    session.update(admitted=True, csrf_token=secret)
    rest = urlencode([each for each in request.args.items(multi=True) if each[0] != "token"])
    response = redirect(local(f"{request.path}?{rest}".removesuffix("?")))
    response.set_cookie(_CSRF_COOKIE, secret, httponly=True, samesite="Lax")
    return response


def _refusal() -> Response:
    return make_response(render_template("refused.html"), 403)


def _distrust_other_sites() -> ResponseReturnValue | None:
    """Refuse another site's forms, and strip the query from its links.

    A query could name a network path, and Windows signs in to any such path that it opens.
    """
    if request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site"):
        return None
    if request.method == "POST":
        return _refusal()
    return redirect(local(request.path)) if request.args else None


def _check_the_form() -> None:
    if sum(len(text.encode(errors="replace")) for _, text in typed()) > MOST_MB * MB:
        abort(413)
    if request.method != "POST" or is_starting():
        return
    view = current_app.view_functions.get(request.endpoint or "")
    if desk().read_only and view not in _ONLY_LOOKING:
        abort(403, "This console is read-only, so nothing was written.")
    if request.form.get("league", "") not in ("", desk().is_open and desk().book.key):
        raise OtherLeagueError


def is_starting() -> bool:
    """Getting started writes nothing to the open league, so it makes its own checks."""
    return (request.blueprint or "").startswith("start")


def only_looks(view: V) -> V:
    """Marks a POST that writes nothing to a workbook, so that a read-only console allows it."""
    _ONLY_LOOKING.add(view)
    return view


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if "style_nonce" in g:
        policy = response.content_security_policy
        policy.style_src = f"'nonce-{g.style_nonce}'"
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
    # A browser's form and our script send different line endings, so those are left out.
    fields = [(name, text.splitlines()) for name, text in typed()]
    sent = repr((request.form["nonce"], request.path, fields))
    return "console-" + hashlib.sha256(sent.encode()).hexdigest()[:16]
